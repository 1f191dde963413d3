"""The table of what has been proved about positions between tricks.

A bucket chains shapes: the leader and all sixteen suit lengths. A shape chains facts: a team
takes so much wherever the high cards lie in the same order in the same hands. Index 0 ends a
chain. A full table learns nothing more until the next deal.
"""

from fouine_sim.game.bits import count, folded_product
from fouine_sim.game.cards import FIVES, POINT_CARDS, TENS, Cards
from fouine_sim.game.chance import STEP
from fouine_sim.jit import compiled
from fouine_sim.solver.packing import packed, unpacked
from fouine_sim.solver.proof import UNKNOWN, Proof, high_cards, margin_of, success, victor
from fouine_sim.solver.state import BUCKETS, FACTS, SHAPES, Solver

NO_SHAPE = 0
# `holders` has a bit for each point card, moved up by its holder's seat.
ANY_SEAT = 0b1111


@compiled
def shape_of(solver: Solver, left: Cards, leader: int) -> int:
    """Find this position's shape, or add it if there is room."""
    lengths = 0
    for seat in range(4):
        # A count of the bits of all four suits at once.
        hand = solver.dealt[seat] & left
        twos = hand - (hand >> 1 & FIVES * 0x5555)
        fours = (twos & FIVES * 0x3333) + (twos >> 2 & FIVES * 0x3333)
        lengths |= (fours + (fours >> 4) + (fours >> 8) & FIVES * 15) << 4 * seat
    bucket = folded_product(lengths ^ leader, STEP) & BUCKETS - 1
    index = first = max(solver.buckets[bucket] - solver.epoch, 0)
    while index:
        shape = solver.shapes[index & SHAPES - 1]
        if (shape.lengths == lengths) & (shape.leader == leader):
            return index
        index = shape.next
    index = solver.shapes_used + 1 & SHAPES - 1
    if index:
        shape = solver.shapes[index]
        shape.lengths, shape.leader, shape.next = lengths, leader, first
        shape.first_fact = shape.best_lead = 0
        solver.shapes_used, solver.buckets[bucket] = index, solver.epoch + index
    return index


@compiled
def _layout(solver: Solver, left: Cards) -> tuple[int, int, int, int]:
    """Who holds each card and where the tens come, by rank among those left; and `holders`."""
    north, east, south, west = solver.dealt[0], solver.dealt[1], solver.dealt[2], solver.dealt[3]
    counters = left & POINT_CARDS
    holders = north & counters | (east & counters) << 1
    holders |= (south & counters) << 2 | (west & counters) << 3
    return packed(east | west, left), packed(south | west, left), packed(TENS, left), holders


@compiled
def recall(solver: Solver, shape: int, left: Cards, team: int, need: int, theirs: int) -> Proof:
    """A proof from a fact that gives `team` its `need` or the opponents `theirs`, or UNKNOWN."""
    east_west, south_west, tens, holders = _layout(solver, left)
    index = solver.shapes[shape & SHAPES - 1].first_fact
    while index:
        fact = solver.facts[index & FACTS - 1]
        if (fact.east_west ^ east_west | fact.south_west ^ south_west) & fact.ranks == 0:
            # A point card that is not where the fact had it costs at most its own worth.
            high = unpacked(fact.ranks, left)
            missing = fact.holders & (~holders | (high & TENS) * ANY_SEAT)
            lost = count(missing) + count(missing & ~(FIVES * ANY_SEAT))
            lost += 2 * count(fact.high_tens & ~tens)
            margin = fact.takes - lost - (need if fact.team == team else theirs)
            if margin >= 0:
                return success(fact.team, margin, high)
        index = fact.next
    return UNKNOWN


@compiled
def remember(solver: Solver, shape: int, left: Cards, proof: Proof, need: int) -> None:
    """Store a proof, whose victor had this `need`."""
    index = solver.facts_used + 1 & FACTS - 1
    if index:
        fact, owner = solver.facts[index], solver.shapes[shape & SHAPES - 1]
        fact.east_west, fact.south_west, tens, holders = _layout(solver, left)
        high = high_cards(proof)
        fact.ranks = packed(high, left)
        # A high ten is known by its place in the suit, any other point card by its holder.
        fact.high_tens, fact.holders = tens & fact.ranks, holders & ~((high & TENS) * ANY_SEAT)
        fact.team, fact.takes = victor(proof), need + margin_of(proof)
        fact.next = owner.first_fact
        solver.facts_used = owner.first_fact = index
