"""What one thread's search works on: the deal, how it is counted, and the table."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.game.bits import count
from fouine_sim.game.cards import ACES, POINT_CARDS, TENS, Cards, Suit
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Address, Record

BUCKETS, SHAPES, FACTS = 2**14, 2**16, 2**18


# Neither of these two may end in padding: numpy would spell it all out at each call of the search.
class Shape(Record):
    """A leader, and the suit lengths of the four hands."""

    lengths: int
    leader: int
    best_lead: int
    next: Annotated[int, np.int32]
    first_fact: Annotated[int, np.int32]


class Fact(Record):
    """What a team was proved to take in a shape, given who holds the cards of `ranks`."""

    ranks: int
    east_west: int
    south_west: int
    high_tens: int
    holders: int
    next: Annotated[int, np.int32]
    team: Annotated[int, np.int16]
    takes: Annotated[int, np.int16]


class Solver(Record):
    dealt: Annotated[Int64Array, 4]
    trump: Suit
    prizes: Cards
    doubles: Cards
    epoch: int
    shapes_used: int
    facts_used: int
    search_address: Address
    ratings: Annotated[Int64Array, 64, 64]  # by the number of cards left, and by card
    buckets: Annotated[Int64Array, BUCKETS]
    shapes: Annotated[RecordArray, Shape, SHAPES]
    facts: Annotated[RecordArray, Fact, FACTS]


# All the memory that a thread's solver takes: a little over 14 MiB.
TABLE_BYTES = Solver.DTYPE.itemsize

POINTS_PER_UNIT = 5


@compiled
def start_deal(solver: Solver, hands: Sequence[Cards], trump: Suit, tricks: bool) -> None:
    """Turn to a new deal, and forget the last."""
    for seat in range(4):
        solver.dealt[seat] = hands[seat]
    solver.trump = trump
    # Every trick has one card of North's, so to count those is to count tricks.
    solver.prizes = hands[0] if tricks else POINT_CARDS
    solver.doubles = 0 if tricks else ACES | TENS
    # Buckets count from the epoch, so this empties them all.
    solver.epoch += SHAPES
    solver.shapes_used = solver.facts_used = 0


@compiled
def worth(solver: Solver, cards: Cards) -> int:
    """In fives of points, or in tricks: one for each of the prizes, and two for the doubles."""
    return count(cards & solver.prizes) + count(cards & solver.doubles)
