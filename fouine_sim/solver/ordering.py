"""Which card to try first. It changes speed, never a result."""

from fouine_sim.game.bits import bit_length, count, either, lowest_index
from fouine_sim.game.cards import TENS, Card, Cards, Suit, holding, of_suit, suit_cards
from fouine_sim.game.tricks import legal_cards
from fouine_sim.jit import compiled
from fouine_sim.solver.state import Solver, worth


@compiled
def _power(cards: Cards, led: Suit, trump: Suit) -> int:
    return holding(cards, trump) << 10 | holding(cards, led)


@compiled
def lead_promise(solver: Solver, left: Cards, seat: int, card: Card, hint: Card) -> int:
    w = solver.w
    led, trump = lowest_index(card) >> 4, solver.trump
    suit, trumps = suit_cards(led), suit_cards(trump)
    hand, partner = solver.dealt[seat & 3] & left, solver.dealt[seat + 2 & 3] & left
    second, fourth = solver.dealt[seat + 1 & 3] & left, solver.dealt[seat + 3 & 3] & left
    seconds, thirds, fourths = (
        legal_cards(second, led),
        legal_cards(partner, led),
        legal_cards(fourth, led),
    )
    theirs = _power(seconds | fourths, led, trump)
    own = _power(card, led, trump)
    helped = _power(thirds, led, trump)
    promise = w[0] * (card == hint) + w[1] * (card == solver.killer[count(left) + seat & 63])
    promise -= w[2] * (count(seconds) + count(fourths))
    promise -= (
        w[3] * (count(seconds & suit == 0) + count(fourths & suit == 0))
        if False
        else w[3] * (int(seconds & suit == 0) + int(fourths & suit == 0))
    )
    promise -= w[4] * count(left & suit & card - 1)
    if max(own, helped) > theirs:
        promise += w[5] if own > theirs else w[6]
        promise += w[7] * worth(solver, card) + w[8] * min(2, worth(solver, thirds))
        promise += w[9] * worth(solver, (second | fourth) & suit)
        promise += w[10] * (partner & suit == 0 and partner & trumps != 0)
        promise += w[11] * (own > theirs and helped > theirs)
    else:
        promise -= w[12] * worth(solver, card) + w[13] * min(2, worth(solver, seconds | fourths))
        promise -= w[14] * (led != trump and theirs >= 1024)
        promise += w[15] * (max(own, helped) > _power(fourths, led, trump))
        promise -= w[16] * worth(solver, (hand | partner) & suit)
        promise += w[23] * (own > _power(fourths, led, trump))
    if led == trump:
        ours = max(count(hand & trumps), count(partner & trumps))
        others = max(count(second & trumps), count(fourth & trumps))
        promise += w[17] + w[18] * (ours - others) if others else -w[19]
        promise += w[24] * (
            int(second & trumps != 0) + int(fourth & trumps != 0) - int(partner & trumps != 0)
        )
    else:
        if partner & trumps:
            promise += w[20] * (count(partner & suit) < count(hand & suit))
        if hand & trumps:
            promise += w[21] * (count(hand & suit) == 1)
        promise += w[22] * count(hand & suit)
    return promise


@compiled
def follow_promise(
    solver: Solver, left: Cards, seat: int, trick: Cards, led: Suit, card: Card
) -> int:
    w = solver.w
    trump, position = solver.trump, count(trick)
    hand, partner = solver.dealt[seat & 3] & left, solver.dealt[seat + 2 & 3]
    friends, foes = trick & partner, trick & ~partner
    friends |= legal_cards(partner & left, led) if position == 1 else 0
    foes |= legal_cards(solver.dealt[seat + 1 & 3] & left, led) if position < 3 else 0
    ours, theirs, own = (
        _power(friends, led, trump),
        _power(foes, led, trump),
        _power(card, led, trump),
    )
    suit = suit_cards(lowest_index(card) >> 4)
    promise = -w[30] * count(left & suit & card - 1)
    if ours > theirs:
        promise += w[31] * worth(solver, card) - w[32] * (own > ours)
    elif own > theirs:
        promise += (
            w[33] + w[34] * worth(solver, card) + w[35] * worth(solver, trick) + w[45] * position
        )
    else:
        promise -= w[36] * worth(solver, card)
        promise += w[37] * (own > _power(trick, led, trump))
    if not of_suit(card, led):
        if of_suit(card, trump):
            promise -= w[38] if own > theirs > ours else w[39]
        else:
            master = card > left & suit & ~hand
            promise += w[40] * count(hand & suit) - w[41] * master
            promise -= w[42] * (hand & suit & TENS & ~card != 0)
            promise += w[43] * (count(hand & suit) == 1 and of_suit(hand, trump) != 0)
            promise -= w[44] * (hand & suit > left & suit & ~hand)
    else:
        promise -= w[46] * (card > left & suit & ~hand)
    return promise
