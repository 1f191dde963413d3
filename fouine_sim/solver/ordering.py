"""Which card to try first. It changes speed, never a result.

The weights are those that searched the fewest positions on random deals.
"""

from fouine_sim.game.bits import count
from fouine_sim.game.cards import Card, Cards, Suit, holding, suit_cards, suit_of
from fouine_sim.game.tricks import legal_cards
from fouine_sim.jit import compiled
from fouine_sim.solver.state import Solver, worth


@compiled
def _power(cards: Cards, led: Suit, trump: Suit) -> int:
    """Of two sets of cards, the one with more power has the card that would take the trick."""
    return holding(cards, trump) << 10 | holding(cards, led)


@compiled
def lead_promise(solver: Solver, left: Cards, seat: int, card: Card, hint: Card) -> int:
    """Best are the lead that worked in this shape before, winners, and suits with few replies."""
    led, trump = suit_of(card), solver.trump
    suit, trumps = suit_cards(led), suit_cards(trump)
    hand, partner = solver.dealt[seat & 3] & left, solver.dealt[seat + 2 & 3] & left
    seconds = legal_cards(solver.dealt[seat + 1 & 3] & left, led)
    fourths = legal_cards(solver.dealt[seat + 3 & 3] & left, led)
    replies = seconds | fourths
    ours = _power(card | legal_cards(partner, led), led, trump)

    opponents_out = (seconds & suit == 0) + (fourths & suit == 0)
    promise = 76 * (card == hint) - 7 * count(replies) - 11 * opponents_out
    if ours > _power(replies, led, trump):
        promise += 32 + 8 * worth(solver, card)
    else:
        finesse = ours > _power(fourths, led, trump)
        promise += 4 * finesse - 9 * worth(solver, card)
    wastes_a_trump = (led == trump) & (replies & trumps == 0)
    prepares_a_ruff = (led != trump) & (hand & suit == card) & (hand & trumps != 0)
    return promise + 9 * prepares_a_ruff - 52 * wastes_a_trump


@compiled
def follow_promise(
    solver: Solver, left: Cards, seat: int, trick: Cards, led: Suit, card: Card
) -> int:
    """Best is to win cheaply, to give points to partner, and to keep them from the opponents."""
    trump, position, suit = solver.trump, count(trick), suit_cards(suit_of(card))
    hand, partner = solver.dealt[seat & 3] & left, solver.dealt[seat + 2 & 3]
    friends = trick & partner | legal_cards(partner & left, led) * (position == 1)
    foes = trick & ~partner | legal_cards(solver.dealt[seat + 1 & 3] & left, led) * (position < 3)
    partners, theirs = _power(friends, led, trump), _power(foes, led, trump)
    own, value = _power(card, led, trump), worth(solver, card)

    promise = -2 * count(left & suit & card - 1)
    if partners > theirs:
        promise += 16 * value - 6 * (own > partners)
    elif own > theirs:
        promise += 56 + 6 * value
    else:
        forces_a_higher_card = own > _power(trick, led, trump)
        promise += 15 * forces_a_higher_card - 42 * value
    if not own:
        throws_a_winner = card > left & suit & ~hand
        prepares_a_ruff = (hand & suit == card) & (hand & suit_cards(trump) != 0)
        promise += 12 * prepares_a_ruff - 6 * throws_a_winner
    return promise
