"""The deals, declarers and opponents that training sees."""

import copy
import runpy
from pathlib import Path

import numpy as np

from fouine_sim.arrays import FloatArray, Int64Array, RecordArray
from fouine_sim.batches.play import PlayBatch, sit_down
from fouine_sim.engine.dealing import deal
from fouine_sim.game.cards import ACES, best_suit, longest, voids
from fouine_sim.jit import compiled, kernel
from fouine_sim.players.expert import expert
from fouine_sim.players.network.features import ROWS
from fouine_sim.players.network.vectors import WIDTH
from fouine_sim.players.random import random
from fouine_sim.plugins.compiling import compile_once, handles
from fouine_sim.strategy import count

PLAIN = runpy.run_path(str(Path(__file__).parents[2] / "tests/yardsticks/plain.py"))["plain"]
JOB = np.dtype(
    [("hands", np.int64, (4,)), *((name, np.int64) for name in ("key", "declarer", "trump"))]
)
# The shares of deals on which East-West are the pupil, `plain` and `random`.
OPPONENTS = (0.58, 0.40, 0.02)
ODD_TRUMPS = 0.01


class Pupil:
    """`expert`, with weights that can be changed between deals."""

    def __init__(self) -> None:
        self.player = copy.copy(expert)
        self.words = compile_once(
            self.player
        ).data  # the engine's own copy, which its handles point at
        self.words[:] = 0
        self.rows = self.words.view(np.int8).reshape(4, ROWS, WIDTH)

    def line_ups(self, seed: int, first: int, size: int) -> list[tuple[Int64Array, RecordArray]]:
        """For each kind of opponent, the four seats' handles and the deals that they play."""
        jobs = contracts(seed, first, size)
        parts = np.split(jobs, (np.cumsum(OPPONENTS)[:-1] * size).astype(int))
        seats = (handles([self.player, other] * 2) for other in (self.player, PLAIN, random))
        return list(zip(seats, parts, strict=True))


def contracts(seed: int, first: int, size: int) -> np.ndarray:
    """Deals whose declarers range from anyone at all to the best hand at the table."""
    deals = deal(seed, np.arange(first, first + size))
    jobs = np.empty(size, JOB)
    jobs["hands"], jobs["key"] = deals.hands, deals.key
    _name_declarers(jobs, np.random.default_rng([seed, first]).random((size, 8)))
    return jobs


@kernel
def _name_declarers(jobs: RecordArray, luck: FloatArray) -> None:
    for row in range(len(jobs)):
        job, best = jobs[row], -1.0
        for_aces, for_length = 4 * luck[row, 4] ** 2, 3 * luck[row, 5] ** 2
        for seat in range(4):
            hand = job.hands[seat]
            claim = for_aces * count(hand & ACES) + for_length * (longest(hand) + voids(hand))
            if claim + 2 * luck[row, seat] > best:
                job.declarer, best = seat, claim + 2 * luck[row, seat]
        odd = luck[row, 6] < ODD_TRUMPS
        job.trump = int(4 * luck[row, 7]) if odd else best_suit(job.hands[job.declarer])


@compiled
def begin_play(batch: PlayBatch, jobs: RecordArray) -> None:
    batch.busy, batch.cards_played = len(jobs), 0
    for table in range(batch.busy):
        job = jobs[table]
        batch.chance[table] = job.key
        for seat in range(4):
            batch.dealt[seat, table] = job.hands[seat]
        sit_down(batch, table, job.declarer, job.trump)
