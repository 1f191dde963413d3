"""What one thread's search works on: the deal, how it is counted, and the table."""

from typing import Any, TypeAlias

import numpy as np

from fouine_sim.game.bits import count
from fouine_sim.game.cards import ACES, POINT_CARDS, TENS, Cards, Suit
from fouine_sim.jit import compiled

Solver: TypeAlias = Any

BUCKETS, SHAPES, FACTS = 2**14, 2**16, 2**18
# Neither record may end in padding: numpy would spell it all out at each call of the search.
SHAPE = np.dtype(
    [(name, np.int64) for name in ("lengths", "leader", "best_lead")]
    + [(name, np.int32) for name in ("next", "first_fact")],
    align=True,
)
FACT = np.dtype(
    [(name, np.int64) for name in ("ranks", "east_west", "south_west", "high_tens", "holders")]
    + [("next", np.int32), ("team", np.int16), ("takes", np.int16)],
    align=True,
)
SOLVER = np.dtype(
    [
        ("dealt", np.int64, (4,)),
        *(
            (name, np.int64)
            for name in "trump prizes doubles epoch shapes_used facts_used search_address".split()
        ),
        ("ratings", np.int64, (64, 64)),  # by the number of cards left, and by card
        ("buckets", np.int64, (BUCKETS,)),
        ("shapes", SHAPE, (SHAPES,)),
        ("facts", FACT, (FACTS,)),
    ],
    align=True,
)
# All the memory that a thread's solver takes: a little over 14 MiB.
TABLE_BYTES = SOLVER.itemsize

POINTS_PER_UNIT = 5


@compiled
def take_up(solver: Solver, hands: Any, trump: Suit, tricks: bool) -> None:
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
