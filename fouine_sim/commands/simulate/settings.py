"""What simulate is asked."""

from dataclasses import dataclass

from fouine_sim import limits
from fouine_sim.commands.simulate.measures import Measures, read_measures
from fouine_sim.errors import InputError, located
from fouine_sim.files import notices
from fouine_sim.formats.logs import log_writing
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import HandClass, parse_class, possible
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample, note_no_matches
from fouine_sim.strategy.kinds import Strategy

DEALS = 100_000


@dataclass(frozen=True, kw_only=True)
class SimulateSettings(DealingSettings):
    command = "simulate"
    incidental = ("out",)

    out: str | None
    first: int
    lineup: Lineup
    north: HandClass | None
    measures: Measures
    all_contracts: bool

    @classmethod
    def read(
        cls,
        out: object,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
        *,
        first: object,
        hand: object,
        measure: object,
        all_contracts: object,
    ) -> "SimulateSettings":
        note_no_matches(rules)
        with located("--measure"):
            measures = read_measures([] if measure is None else read.arguments(measure))
        return cls(
            out=read.out(out),
            first=read.number(first, "--first", 0, limits.DEALS, least=0),
            north=None if hand is None else _north(hand),
            measures=measures,
            all_contracts=read.flag(all_contracts, "all_contracts"),
            rules=rules,
            sample=Sample.read(deals, seed, usual=DEALS),
            machine=machine,
            lineup=Lineup.read(named),
        )

    def options(self) -> RunRecord:
        own: RunRecord = {"out": self.out, "first": self.first}
        extras: RunRecord = {
            "hand": self.north and self.north.hand,
            "measure": list(self.measures),
            "all_contracts": self.all_contracts,
        }
        # Only those in use, so that a checkpoint from before them asks the same question.
        own |= {name: value for name, value in extras.items() if value}
        return own | super().options() | self.lineup.options()

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role()

    @property
    def kind(self) -> str:
        """In memory the records are as in Parquet, so one checkpoint serves for both."""
        return "parquet" if self.out is None else log_writing.kind_of(self.out)


def _north(hand: object) -> HandClass:
    with located("--hand"):
        if not isinstance(hand, str):
            raise InputError(tr('give one hand, as text, such as "one-ace".'))
        found = possible(parse_class(hand))
    if found.raising:
        notices.notice(
            tr("Here {name} stands for its cards alone, whatever partner has bid.", name=found.name)
        )
    return found
