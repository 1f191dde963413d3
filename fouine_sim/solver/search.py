"""The search: can the team on play take what it needs from the cards that are left?"""

from fouine_sim.game.bits import count, lowest_index
from fouine_sim.game.cards import Card, Cards, Suit, of_suit, suit_of
from fouine_sim.game.tricks import left_of, legal_cards, takes_lead, team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.solver.bounds import cash_out, top_trumps
from fouine_sim.solver.equals import no_better
from fouine_sim.solver.ordering import follow_promise, lead_promise
from fouine_sim.solver.proof import NO_DOUBT, TAKES_TRICK, UNKNOWN, Proof, joined, success, victor
from fouine_sim.solver.state import SHAPES, Solver, worth
from fouine_sim.solver.table import NO_SHAPE, recall, remember, shape_of

WORST = -1 << 62


@kernel
def search(
    solver: Solver,
    left: Cards,
    seat: int,
    trick: Cards,
    led: Suit,
    best: Card,
    choices: Cards,
    need: int,
) -> Proof:
    """Whether one of `seat`'s `choices` takes `need`, which is from 1 to all that is at stake.

    `left` is the cards in all four hands, and `best` is winning the `trick` so far.
    """
    team, hand = team_of(seat), solver.dealt[seat & 3] & left
    their_need = worth(solver, left | trick) + 1 - need
    shape, hint = NO_SHAPE, 0

    if (trick == 0) & (choices == hand):
        # 1. Between tricks, one team may be sure of enough.
        won, ranks = top_trumps(solver, left, left_of(seat))
        if worth(solver, won) >= their_need:
            return success(1 - team, worth(solver, won) - their_need, ranks)
        won, ranks = cash_out(solver, left, seat, need)
        if worth(solver, won) >= need:
            return success(team, worth(solver, won) - need, ranks)

        # 2. Or a like position may have been settled.
        if count(hand) > 1:
            shape = shape_of(solver, left, seat)
            known = recall(solver, shape, left, team, need, their_need)
            if known != UNKNOWN:
                return known
            hint = solver.shapes[shape & SHAPES - 1].best_lead

    # 3. Rate the choices. A rating ends in its card's place.
    ply, rating = count(left) & 63, WORST | lowest_index(choices)
    unrated = choices if choices & choices - 1 else 0
    while unrated:
        card, place = unrated & -unrated, lowest_index(unrated) & 63
        if trick:
            promise = follow_promise(solver, left, seat, trick, led, card)
        else:
            promise = lead_promise(solver, left, seat, card, hint)
        solver.ratings[ply, place] = promise << 6 | place
        rating, unrated = max(rating, promise << 6 | place), unrated ^ card

    proof = NO_DOUBT
    while choices:
        # 4. Play the best rated card.
        card = 1 << (rating & 63)
        suit = led if trick else suit_of(card)
        top = card if takes_lead(card, best, suit, solver.trump) else best
        cards, turn, ours, theirs, shown = trick | card, left_of(seat), need, their_need, 0

        # 5. The fourth card gives the trick, and the lead, to the holder of the best.
        if count(cards) == 4:
            turn = _holder(solver, top)
            ours -= worth(solver, cards) * (team_of(turn) == team)
            theirs -= worth(solver, cards) * (team_of(turn) != team)
            by_rank = of_suit(cards, suit_of(top)) != top
            shown = TAKES_TRICK << team_of(turn) | top * by_rank
            cards = top = 0

        # 6. Search on, unless that gave a team all it needs.
        if min(ours, theirs) <= 0:
            outcome = success(team_of(turn), -min(ours, theirs), shown)
        else:
            held = solver.dealt[turn & 3] & left & ~card
            replies = legal_cards(held, suit) if cards else held
            target = ours if team_of(turn) == team else theirs
            outcome = shown | search(solver, left ^ card, turn, cards, suit, top, replies, target)

        # 7. One success is enough. A failure rules out the cards like this one too.
        if victor(outcome) == team:
            proof, hint = outcome, card
            break
        failed, ranks = no_better(solver, card, choices, left ^ hand | trick, outcome, team)
        proof, choices = joined(proof, outcome | ranks), choices ^ failed
        rating = _best_rating(solver, ply, choices)

    # 8. Keep what was proved.
    if shape != NO_SHAPE:
        solver.shapes[shape & SHAPES - 1].best_lead = hint
        remember(solver, shape, left, proof, need if choices else their_need)
    return proof if trick else proof & ~(TAKES_TRICK | TAKES_TRICK << 1)


@compiled
def _best_rating(solver: Solver, ply: int, choices: Cards) -> int:
    rating = WORST
    while choices:
        rating = max(rating, solver.ratings[ply & 63, lowest_index(choices) & 63])
        choices &= choices - 1
    return rating


@compiled
def _holder(solver: Solver, card: Card) -> int:
    east, south, west = solver.dealt[1], solver.dealt[2], solver.dealt[3]
    return (card & (east | west) != 0) + 2 * (card & (south | west) != 0)
