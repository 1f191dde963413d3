"""A job about one class of North's hands."""

from collections.abc import Sequence
from dataclasses import dataclass

from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Row
from fouine_sim.options.lineup import alike_once
from fouine_sim.runner.gathering import RowSource
from fouine_sim.runner.jobs import Job, Tally, first_chunk
from fouine_sim.strategy.kinds import Strategy


@dataclass
class ClassJob(Job):
    scenario: Scenario
    seed: int
    bids: tuple[int, ...]

    def __post_init__(self) -> None:
        self.topic = "hands"  # tells apart like jobs that feed different tables
        self.first_chunk = first_chunk(*self.scenario.seating.players)

    @property
    def key(self) -> str:
        north, seating = self.scenario.north, self.scenario.seating
        who = f"{_sources(seating.players)} against {_sources(seating.bidders[1::2])}"
        return f"{self.topic} | {self.setting} | {north.name} | {north.hand} | {self.bids} | {who}"

    @property
    def setting(self) -> str:
        raise NotImplementedError

    @property
    def names(self) -> Row:
        """The columns that say which class a row is about."""
        north = self.scenario.north
        names: Row = {"name": north.name, "hand": north.hand}
        return names if north.by_value is None else names | {"by_value": north.by_value}

    def heading(self, bid: int) -> Row:
        return self.names | {"bid": bid, "usual_bid": self.scenario.north.bid}

    def rows(self, tally: Tally) -> list[Row]:
        raise NotImplementedError

    @property
    def table_names(self) -> tuple[str, ...]:
        """The result tables that it fills."""
        return (self.setting,)

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        return {self.table_names[0]: self.rows(tally)}

    def source(self, deals: int) -> RowSource:
        return RowSource(self, deals, self.table_names, [self.scenario.north.name], self.tables)


def _sources(strategies: Sequence[Strategy]) -> str:
    return "+".join(str(each.source) for each in alike_once(strategies))
