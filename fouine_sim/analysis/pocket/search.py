"""Searching for the grid that gains most for one reader, over a few tables."""

import hashlib
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fouine_sim.analysis.choices import Trial, try_together
from fouine_sim.analysis.pocket.grid import LENGTHS, Grid, GridLine, lines_for
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.bidding import AS_USUAL
from fouine_sim.engine.choice_loop import LEAD
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.game.auction import BIDS, LOWEST_BID, PASS
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.hands.classes import EVERY_HAND, parse_class
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.runner import Runner

# The search's deals are numbered from here, beyond any that a gain is measured on.
FIRST_DEAL = 2**51
OPENINGS, LIMITS = (PASS, *BIDS), (PASS, *BIDS[1:])
STEPS = (-2, -1, 1, 2)
START = Grid((GridLine(55, 65, PASS),) * len(LENGTHS))


@dataclass
class GridJob(Job):
    """North's lead by each grid, for each length of trumps, added up over the tables."""

    grids: Sequence[Grid]
    tables: Sequence[Seating]  # one that is listed twice counts twice
    rules: Rules
    seed: int

    @property
    def key(self) -> str:
        return f"pocket card | {hashlib.sha256(repr(self.grids).encode()).hexdigest()[:20]}"

    def batch(self, numbers: Int64Array) -> Tally:
        deals, anyone = deal(self.seed, FIRST_DEAL + numbers), parse_class(EVERY_HAND)
        lines = lines_for(deals.hands[:, NORTH])
        trials = [
            Trial(Scenario(anyone, table.with_bidder(NORTH, grid.bidder), self.rules), (AS_USUAL,))
            for table in self.tables
            for grid in self.grids
        ]
        played = try_together(trials, deals, lines, len(LENGTHS))
        leads = np.array([each.sums[:, 0, LEAD] for each in played])
        return {"lead": leads.reshape(len(self.tables), len(self.grids), -1).sum(axis=0)}


@dataclass
class GridSearch:
    runner: Runner
    tables: Sequence[Seating]
    rules: Rules
    seed: int
    deals: int

    def best(self, start: Grid = START) -> Grid:
        found = [self._improved(replace(start, counts_voids=each)) for each in (False, True)]
        return max(found, key=lambda each: each[1])[0]

    def _improved(self, grid: Grid) -> tuple[Grid, int]:
        """A hand is bid by one line alone, so every line takes its own best step at once."""
        while True:
            choices = [[line, *_neighbours(line)] for line in grid.lines]
            grids = [replace(grid, lines=lines) for lines in zip(*choices, strict=True)]
            job = GridJob(grids, self.tables, self.rules, self.seed)
            tally = self.runner.whole_tally(job, self.deals)
            lines = _best_lines(choices, tally["lead"].T.tolist())
            if lines == grid.lines:
                return grid, int(tally["lead"][0].sum())
            grid = replace(grid, lines=lines)


def _best_lines(choices: list[list[GridLine]], leads: list[list[int]]) -> tuple[GridLine, ...]:
    """A longer suit never bids less, which would read as a misprint. Between grids that score
    alike, the lowest is the truest description."""
    found: list[tuple[int, tuple[GridLine, ...]]] = [(0, ())]
    for own, gains in zip(choices, leads, strict=True):
        by_line = (
            [
                (loss - gain, (*lines, line))
                for loss, lines in found
                if not lines or all(map(operator.le, lines[-1], line))
            ]
            for line, gain in zip(own, gains, strict=True)
        )
        found = [min(each) for each in by_line if each]
    return min(found)[1]


def _neighbours(line: GridLine) -> Iterator[GridLine]:
    """Always as many. None opens above its limit, or outbids partner where it would not them."""
    for step in STEPS:
        opening = _moved(line.open, step, OPENINGS)
        them, partner = _moved(line.them, step, LIMITS), _moved(line.partner, step, LIMITS)
        yield GridLine(
            opening, opening if opening > max(line.them, LOWEST_BID) else line.them, line.partner
        )
        yield GridLine(min(line.open, max(them, LOWEST_BID)), them, min(line.partner, them))
        yield GridLine(line.open, max(line.them, partner), partner)


def _moved(bid: int, step: int, among: Sequence[int]) -> int:
    return among[min(max(among.index(bid) + step, 0), len(among) - 1)]
