"""Variants of a card against one rival, all on the same duplicate deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import card_points, margin_is_known, pair_row, sit
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Row
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Side
from fouine_sim.runner.gathering import RowSource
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

    def source(self, deals: int) -> RowSource:
        labels = [f"{side.name} / {self.rival.name}" for side in self.sides]
        return RowSource(self, deals, ["pairs"], labels, self.tables)

    @cached_property
    def sittings(self) -> list[Seating]:
        """Each side as North-South, then each as East-West."""
        ours, theirs = [side.partners for side in self.sides], self.rival.partners
        return [Seating.of(us, theirs) for us in ours] + [Seating.of(theirs, us) for us in ours]

    def batch(self, numbers: Int64Array) -> Tally:
        contracts, taken, lead = sit(deal(self.seed, numbers), self.sittings, self.rules)
        count = len(self.sides)
        payoffs = Payoffs.of(lead[:count] + lead[count:], with_blas=True)
        return {
            "deals": np.array([payoffs.deals]),
            "leads": payoffs.sums,
            "products": payoffs.products,
            "card_points": stats.moments(card_points(contracts, taken)),
        }

    def is_known(self, tally: Tally, precision: float) -> bool:
        payoffs = _payoffs(tally)
        return all(
            margin_is_known(payoffs.moments(place), payoffs.deals, precision)
            for place in range(len(self.sides))
        )

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        payoffs, rows = _payoffs(tally), []
        best, deals = payoffs.pick(np.arange(len(self.values))).best, payoffs.deals
        for place, side in enumerate(self.sides):
            leads, points = payoffs.moments(place), tally["card_points"][place]
            gap = payoffs.difference(best, place)
            behind = stats.gain(gap, deals, per=2, exact=side == self.sides[best])
            value = self.values[place] if place < len(self.values) else None
            rows.append(
                {"a": side.name, "b": self.rival.name, "value": value}
                | pair_row(leads, points, deals, exact=side == self.rival)
                | behind.columns("behind_best")
            )
        return {"pairs": rows}


def _payoffs(tally: Tally) -> Payoffs:
    """Each side's lead over both sittings of a deal."""
    return Payoffs(int(tally["deals"][0]), tally["leads"], tally["products"])
