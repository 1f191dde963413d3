"""The search: can the team on play take what it needs from the cards that are left?"""

from fouine_sim.game.bits import bit_length, count, lowest_index
from fouine_sim.game.cards import DECK, Card, Cards, Suit, suit_cards, suit_of
from fouine_sim.game.tricks import left_of, legal_cards, takes_lead, team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.solver.bounds import cash_out, top_trumps
from fouine_sim.solver.ordering import follow_promise, lead_promise
from fouine_sim.solver.state import Solver, and_above, worth
from fouine_sim.solver.table import BEST_LEAD, ROW, recall, remember, shape_of
from fouine_sim.solver.verdict import (
    EAST_WEST_SUCCEED,
    MARGIN_PLACE,
    PROOF,
    TAKES_TRICK,
    Verdict,
    success,
)


@compiled
def no_better(
    solver: Solver, card: Card, choices: Cards, others: Cards, verdict: Verdict, team: int
) -> tuple[Cards, Cards]:
    alike = choices & suit_cards(suit_of(card))
    if verdict & TAKES_TRICK << team:
        alike &= ~(solver.prizes if card & solver.prizes == 0 else 0)
        alike &= ~(solver.doubles if card & solver.doubles == 0 else 0)
    if verdict & TAKES_TRICK << 1 - team:
        alike &= solver.prizes if card & solver.prizes else DECK
        alike &= solver.doubles if card & solver.doubles else DECK
    above = others & -card
    touching = alike & (above & -above) - 1 & -1 << bit_length(others & card - 1)
    high = and_above(verdict & DECK)
    small = 0 if card & high else alike & ~high
    split = touching & high != 0 and touching & ~high != 0
    return touching | small, touching & -touching if split else 0


@kernel
def search(
    solver: Solver,
    left: Cards,
    seat: int,
    need: int,
    trick: Cards,
    led: Suit,
    best: Card,
    allowed: Cards,
) -> Verdict:
    solver.nodes += 1
    team, trump = team_of(seat), solver.trump
    hand = solver.dealt[seat & 3] & left
    their_need = worth(solver, left | trick) + 1 - need
    shape = hint = 0
    if not trick and allowed == DECK:
        solver.leads += 1
        won, ranks = top_trumps(solver, left, 1 - team)
        if worth(solver, won) >= their_need:
            return success(1 - team, worth(solver, won) - their_need, ranks)
        won, ranks = cash_out(solver, left, seat, need)
        if worth(solver, won) >= need:
            return success(team, worth(solver, won) - need, ranks)
        if count(left) > solver.w[61]:
            shape = shape_of(solver, left, seat)
            known = recall(
                solver, shape, left, their_need if team else need, need if team else their_need
            )
            if known >= 0:
                return known
            hint = solver.rows[shape & ROW, BEST_LEAD]

    choices = (legal_cards(hand, led) if trick else hand) & allowed
    order = solver.choices[count(left) & 63]
    size = 0
    rest = choices
    while rest:
        card = rest & -rest
        rest ^= card
        promise = 0
        if choices != card:
            promise = (
                follow_promise(solver, left, seat, trick, led, card)
                if trick
                else lead_promise(solver, left, seat, card, hint)
            )
        order[size & 15] = promise << 6 | 63 - lowest_index(card)
        size += 1

    proof, margin, verdict = 0, 31, 0
    while choices:
        top = -1 << 62
        for index in range(size):
            entry = order[index & 15]
            top = max(top, entry if choices >> (~entry & 63) & 1 else top)
        card = 1 << (~top & 63)
        suit = led if trick else suit_of(card)
        winning = card if takes_lead(card, best, suit, trump) else best
        cards, following = trick | card, left_of(seat)
        mine, theirs, shown = need, their_need, 0
        if count(trick) == 3:
            following = int(winning & (solver.dealt[1] | solver.dealt[3]) != 0)
            following += 2 * int(winning & (solver.dealt[2] | solver.dealt[3]) != 0)
            gain = worth(solver, cards)
            mine -= gain if team_of(following) == team else 0
            theirs -= 0 if team_of(following) == team else gain
            shown = TAKES_TRICK << team_of(following)
            shown |= winning if cards & suit_cards(suit_of(winning)) != winning else 0
            cards = winning = 0
        if mine <= 0:
            verdict = success(team, -mine, shown)
        elif theirs <= 0:
            verdict = success(1 - team, -theirs, shown)
        else:
            target = mine if team_of(following) == team else theirs
            verdict = shown | search(
                solver, left ^ card, following, target, cards, suit, winning, allowed | DECK
            )
        if (verdict & EAST_WEST_SUCCEED != 0) == team:
            if not trick:
                solver.rows[shape & ROW, BEST_LEAD] = solver.killer[count(left) + seat & 63] = card
            break
        refuted, ranks = no_better(solver, card, choices, left ^ hand | trick, verdict, team)
        choices ^= refuted
        proof |= verdict & PROOF | ranks
        margin = min(margin, verdict >> MARGIN_PLACE)
        verdict = margin << MARGIN_PLACE | proof

    if trick:
        return verdict
    if shape:
        remember(solver, shape, left, verdict, need if choices else their_need)
    return verdict & ~(3 * TAKES_TRICK)
