"""What one thread's search works on: the deal, how it is counted, and the table."""

from typing import Any, TypeAlias

import numpy as np

from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK, FIVES, HOLDING, Cards
from fouine_sim.jit import compiled

Solver: TypeAlias = Any

BUCKETS, ROWS, ROW_WORDS = 2**15, 2**19, 5
SOLVER = np.dtype(
    [
        ("dealt", np.int64, (4,)),
        *(
            (name, np.int64)
            for name in ("trump", "prizes", "doubles", "rows_used", "nodes", "leads", "scans")
        ),
        ("w", np.int64, (64,)),
        ("killer", np.int64, (64,)),
        ("choices", np.int64, (64, 16)),
        ("buckets", np.int32, (BUCKETS,)),
        ("rows", np.int64, (ROWS, ROW_WORDS)),
    ],
    align=True,
)
# All the memory that a thread's solver ever takes: a little over 20 MiB.
TABLE_BYTES = SOLVER.itemsize


@compiled
def worth(solver: Solver, cards: Cards) -> int:
    """What cards count for: one for each of the `prizes`, and one more for the `doubles`."""
    return count(cards & solver.prizes) + count(cards & solver.doubles)


@compiled
def and_above(cards: Cards) -> Cards:
    """In each suit, the lowest of these cards and every rank above it."""
    fenced = cards | FIVES * (HOLDING + 1)
    return (cards | ~(fenced - FIVES)) & DECK
