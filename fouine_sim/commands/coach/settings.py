"""What coach is asked."""

from dataclasses import dataclass
from pathlib import Path

from fouine_sim import catalog
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, LineupOptions, Side
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample
from fouine_sim.strategy.kinds import Strategy

DEALS = 2_000_000
CUSTOM, WELL, OWN = "custom", "well", "own"
GOOD_BIDDER = "solved"


@dataclass(frozen=True, kw_only=True)
class CoachSettings(DealingSettings):
    command = "coach"

    out: str
    lineup: Lineup
    own_table: bool

    @classmethod
    def read(
        cls,
        out: object,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
    ) -> "CoachSettings":
        path = read.out(out) or ""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(
                tr("coach writes a web page. Give --out a name that ends in .html, as coach.html.")
            )
        writing.check_writable(path)
        return cls(
            out=path,
            rules=rules,
            sample=Sample.read(deals, seed, usual=DEALS),
            machine=machine,
            lineup=Lineup.read(named),
            own_table=not named.names_no_bidder,
        )

    @property
    def lineups(self) -> dict[str, Lineup]:
        if self.own_table:
            return {OWN: self.lineup}
        good = Side.of(catalog.bidder(GOOD_BIDDER), self.lineup.player)
        return {CUSTOM: self.lineup, WELL: Lineup(self.lineup.player, good, good)}

    def options(self) -> RunRecord:
        table = {} if self.own_table else {"bidder": None, "opponents": None}
        return {"out": self.out} | super().options() | self.lineup.options() | table

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role() | {"stand-in": catalog.bidder(GOOD_BIDDER)}
