"""The table of what has been proved about positions between tricks.

A bucket chains shapes: the leader and all sixteen suit lengths. A shape chains facts: a team
takes so much, wherever the cards whose ranks mattered lie in the same order in the same hands.
"""

from fouine_sim.game.bits import count, folded_product
from fouine_sim.game.cards import DECK, FIVES, POINT_CARDS, TENS, Cards
from fouine_sim.game.chance import STEP
from fouine_sim.jit import compiled
from fouine_sim.solver.packing import packed, unpacked
from fouine_sim.solver.state import BUCKETS, ROWS, Solver, and_above
from fouine_sim.solver.verdict import EAST_WEST_SUCCEED, MARGIN_PLACE, Verdict, success

LENGTHS, LEADER, NEXT_SHAPE, FIRST_FACT, BEST_LEAD = range(5)
RANKS, EAST_WEST, SOUTH_WEST, HIGH_TENS, HOLDERS = range(5)
TAG = 40
CARDS = (1 << TAG) - 1
ROW = ROWS - 1


@compiled
def shape_of(solver: Solver, left: Cards, leader: int) -> int:
    lengths = 0
    for seat in range(4):
        hand = solver.dealt[seat] & left
        hand -= hand >> 1 & FIVES * 0x5555
        hand = (hand & FIVES * 0x3333) + (hand >> 2 & FIVES * 0x3333)
        lengths |= (hand + (hand >> 4) + (hand >> 8) & FIVES * 15) << 4 * seat
    tag = leader
    if solver.w[63]:
        tag |= (left & POINT_CARDS & solver.w[63]) << 2
    bucket = folded_product(lengths + tag * 12345, STEP) & BUCKETS - 1
    shape = solver.buckets[bucket] & ROW
    while shape:
        row = solver.rows[shape & ROW]
        if (row[LENGTHS] == lengths) & (row[LEADER] == tag):
            return shape
        shape = row[NEXT_SHAPE]
    if solver.rows_used == ROW:
        return 0
    solver.rows_used = shape = solver.rows_used + 1
    row = solver.rows[shape & ROW]
    row[LENGTHS], row[LEADER], row[NEXT_SHAPE] = lengths, tag, solver.buckets[bucket]
    row[FIRST_FACT] = row[BEST_LEAD] = 0
    solver.buckets[bucket] = shape
    return shape


@compiled
def _picture(solver: Solver, left: Cards) -> tuple[int, int, int, int]:
    north, east, south, west = solver.dealt[0], solver.dealt[1], solver.dealt[2], solver.dealt[3]
    counters = left & POINT_CARDS
    holders = north & counters | (east & counters) << 1
    holders |= (south & counters) << 2 | (west & counters) << 3
    return packed(east | west, left), packed(south | west, left), packed(TENS, left), holders


@compiled
def recall(solver: Solver, shape: int, left: Cards, ns_need: int, ew_need: int) -> Verdict:
    east_west, south_west, tens, holders = _picture(solver, left)
    fact = solver.rows[shape & ROW, FIRST_FACT]
    previous = 0
    while fact:
        solver.scans += 1
        row = solver.rows[fact & ROW]
        if (row[EAST_WEST] ^ east_west | row[SOUTH_WEST] ^ south_west) & row[RANKS] & CARDS == 0:
            ranks = unpacked(row[RANKS], left)
            missing = row[HOLDERS] & ~(holders & ~((ranks & TENS) * 15))
            lost = count(missing) + count(missing & ~(FIVES * 15))
            lost += 2 * count(row[HIGH_TENS] & ~tens)
            team = row[SOUTH_WEST] >> TAG
            margin = (row[EAST_WEST] >> TAG) - lost - (ew_need if team else ns_need)
            if margin >= 0:
                if previous and solver.w[62]:
                    solver.rows[previous & ROW, RANKS] = (
                        solver.rows[previous & ROW, RANKS] & CARDS | row[RANKS] & ~CARDS
                    )
                    row[RANKS] = row[RANKS] & CARDS | solver.rows[shape & ROW, FIRST_FACT] << TAG
                    solver.rows[shape & ROW, FIRST_FACT] = fact
                return success(team, margin, ranks)
        previous, fact = fact, row[RANKS] >> TAG
    return -1


@compiled
def remember(solver: Solver, shape: int, left: Cards, verdict: Verdict, need: int) -> None:
    if solver.rows_used == ROW:
        return
    solver.rows_used = fact = solver.rows_used + 1
    east_west, south_west, tens, holders = _picture(solver, left)
    ranks = and_above(verdict & DECK)
    row = solver.rows[fact & ROW]
    row[RANKS] = packed(ranks, left) | solver.rows[shape & ROW, FIRST_FACT] << TAG
    row[EAST_WEST] = east_west | need + (verdict >> MARGIN_PLACE) << TAG
    row[SOUTH_WEST] = south_west | int(verdict & EAST_WEST_SUCCEED != 0) << TAG
    row[HIGH_TENS] = tens & row[RANKS]
    row[HOLDERS] = holders & ~((ranks & TENS) * 15)
    solver.rows[shape & ROW, FIRST_FACT] = fact
