"""What coach is asked."""

from dataclasses import dataclass, replace

from fouine_sim import catalog
from fouine_sim.commands.coach import web_app
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Lineup, LineupOptions, Side
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample
from fouine_sim.strategy.kinds import Strategy

DEALS = 2_000_000
CUSTOM, WELL, STUBBORN, OWN = "custom", "well", "stubborn", "own"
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
        return cls(
            out=web_app.read_out(out),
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
        lineups, player = {CUSTOM: self.lineup}, self.lineup.player
        for code, name in ((WELL, GOOD_BIDDER), (STUBBORN, STUBBORN)):
            side = Side.of(catalog.built_in_bidder(name), player)
            lineups[code] = Lineup(player, side, side)
        return lineups

    @property
    def offered_rules(self) -> tuple[Rules, Rules]:
        """Those asked for, and those on the other side of the page's switch."""
        other = "always" if self.rules.defenders_score == "never" else "never"
        return self.rules, replace(self.rules, defenders_score=other)

    def options(self) -> RunRecord:
        table = {} if self.own_table else {"bidder": None, "opponents": None}
        return {"out": self.out} | super().options() | self.lineup.options() | table

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role() | {"stand-in": catalog.bidder(GOOD_BIDDER)}
