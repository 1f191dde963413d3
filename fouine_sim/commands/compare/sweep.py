"""Variants of a card against one rival, all on the same duplicate deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import card_points, is_known, pair_row, sit
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Row
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Side
from fouine_sim.runner.jobs import Job, Tally, first_chunk

# Sides times deals in a batch, so that it stays in the CPU's cache.
BATCH_CELLS = 2**16


@dataclass
class SweepJob(Job):
    """The first sides are the variants, one for each value. Any others are set beside them."""

    sides: Sequence[Side]
    values: Sequence[int]
    rival: Side
    rules: Rules
    seed: int

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*(p for each in self.sittings for p in each.players))
        self.batch_size = min(Job.batch_size, max(2048, BATCH_CELLS // len(self.sides)))

    @property
    def key(self) -> str:
        return f"sweep | {self.rival.role}"

    @property
    def pairs(self) -> list[tuple[Side, Side]]:
        return [(side, self.rival) for side in self.sides]

    @cached_property
    def sittings(self) -> list[Seating]:
        """Each side as North-South, then each as East-West."""
        ours, theirs = [side.partners for side in self.sides], self.rival.partners
        return [Seating.of(us, theirs) for us in ours] + [Seating.of(theirs, us) for us in ours]

    def batch(self, numbers: Int64Array) -> Tally:
        contracts, taken, lead = sit(deal(self.seed, numbers), self.sittings, self.rules)
        count = len(self.sides)
        leads, points = lead[:count] + lead[count:], card_points(contracts, taken)
        # A batch's sums are far below 2**53, so floats hold them exactly, and multiply faster.
        floats = leads.astype(np.float64)
        return {
            "deals": np.array([len(numbers)]),
            "leads": leads.sum(axis=1),
            "products": (floats @ floats.T).astype(np.int64),
            "card_points": stats.moments(points),
        }

    def is_known(self, tally: Tally, precision: float) -> bool:
        return all(is_known(sums, int(tally["deals"][0]), precision) for sums in _moments(tally))

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        deals, leads, products = int(tally["deals"][0]), tally["leads"], tally["products"].tolist()
        best, rows = int(leads[: len(self.values)].argmax()), []
        for place, (side, sums) in enumerate(zip(self.sides, _moments(tally), strict=True)):
            squares = products[best][best] - 2 * products[best][place] + products[place][place]
            gap = (leads[best] - leads[place], squares)
            behind = stats.gain(gap, deals, per=2, exact=side == self.sides[best])
            value = self.values[place] if place < len(self.values) else None
            rows.append(
                {"a": side.name, "b": self.rival.name, "value": value}
                | pair_row(sums, tally["card_points"][place], deals, exact=side == self.rival)
                | behind.columns("behind_best")
            )
        return {"pairs": rows}


def _moments(tally: Tally) -> Int64Array:
    return np.stack([tally["leads"], tally["products"].diagonal()], axis=1)
