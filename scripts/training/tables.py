"""The deals, declarers and opponents that training sees."""

import runpy
from pathlib import Path
from typing import Any

import numpy as np

from fouine_sim.engine.dealing import deal
from fouine_sim.engine.queue import line_up
from fouine_sim.game.cards import ACES, best_suit, longest, voids
from fouine_sim.jit import compiled, kernel
from fouine_sim.players.expert import PLACES, play_like_an_expert
from fouine_sim.players.network.features import ROWS
from fouine_sim.players.network.vectors import WIDTH
from fouine_sim.players.random import random
from fouine_sim.strategy import Player, count
from fouine_sim.strategy.calling import HANDLE, call
from fouine_sim.strategy.kinds import aligned_zeros
from fouine_sim.strategy.room import ROOM, begin_play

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
        words = aligned_zeros(4 * ROWS * WIDTH // 8)
        self.player = Player(play_like_an_expert, reads_auction=False, data=words, scratch=PLACES)
        self.player.handle()["data"] = words.ctypes.data
        self.words, self.rows = words, words.view(np.int8).reshape(4, ROWS, WIDTH)

    def line_ups(self, seed: int, first: int, size: int) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each kind of opponent, the two teams' handles and the deals that they play."""
        jobs = contracts(seed, first, size)
        parts = np.split(jobs, (np.cumsum(OPPONENTS)[:-1] * size).astype(int))
        teams = ([self.player.handle(), other.handle()] for other in (self.player, PLAIN, random))
        return [(np.array(pair, HANDLE), part) for pair, part in zip(teams, parts, strict=True)]


def contracts(seed: int, first: int, size: int) -> np.ndarray:
    """Deals whose declarers range from anyone at all to the best hand at the table."""
    deals = deal(seed, np.arange(first, first + size))
    jobs = np.empty(size, JOB)
    jobs["hands"], jobs["key"] = deals.hands, deals.key
    _name_declarers(jobs, np.random.default_rng([seed, first]).random((size, 8)))
    return jobs


@kernel
def _name_declarers(jobs: Any, luck: Any) -> None:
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


def new_rooms(size: int) -> np.ndarray:
    return aligned_zeros(size * ROOM.itemsize // 8).view(ROOM)


@compiled
def sit_down(room: Any, jobs: Any) -> None:
    room.busy = len(jobs)
    for table in range(room.busy):
        job = jobs[table]
        room.declarer[table], room.trump[table], room.chance[table] = (
            job.declarer,
            job.trump,
            job.key,
        )
        for seat in range(4):
            room.dealt[seat, table] = job.hands[seat]
    begin_play(room)


@compiled
def ask(room: Any, handles: Any) -> None:
    """Have each table's next card chosen."""
    room.first, room.last = 0, line_up(room, handles[0].entry != handles[1].entry)
    call(handles[0].entry, room, handles[0])
    room.first, room.last = room.last, room.busy
    call(handles[1].entry, room, handles[1])
