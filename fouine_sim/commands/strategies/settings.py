"""What strategies is asked."""

from dataclasses import dataclass

from fouine_sim import catalog
from fouine_sim.catalog.teams import team_named
from fouine_sim.engine.seating import Partners
from fouine_sim.game.rules import Rules, every_mix
from fouine_sim.language import marked
from fouine_sim.options.lineup import Finder, Side, cost_of, source_of
from fouine_sim.options.settings import (
    DealingSettings,
    Machine,
    RunRecord,
    Sample,
    given,
    note_ignored,
)
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

EVERY_RULE = every_mix()
DEALS = 120_000


def note_only_for_check(**options: object) -> None:
    note_ignored(given(**options), marked("{option} is ignored without --check."))


def seated_alone(strategy: Strategy) -> Side:
    bidder = strategy if isinstance(strategy, Bidder) else catalog.bidder("customary")
    player = strategy if isinstance(strategy, Player) else catalog.player("club")
    return Side(Partners.alike(bidder, player), strategy.name, strategy.source)


@dataclass(frozen=True, kw_only=True)
class CheckSettings(DealingSettings):
    command = "strategies"

    side: Side
    kind: str

    @classmethod
    def read(cls, name: object, machine: Machine, deals: object, seed: object) -> "CheckSettings":
        team = team_named(name)
        if team.second is None and team.seats()[0].player is None:
            strategy = catalog.strategy(team.first)
            side, kind = seated_alone(strategy), strategy.kind
        else:
            side, kind = Finder().side(name, catalog.player("club")), Bidder.kind
        cost = max(cost_of(each) for seat in side.partners for each in seat)
        sample = Sample.read(deals, seed, usual=max(2 * len(EVERY_RULE), DEALS // cost))
        return cls(side=side, kind=kind, sample=sample, rules=Rules(), machine=machine)

    def options(self) -> RunRecord:
        return {"check": source_of(self.side), **super().options()}

    def strategies_by_role(self) -> dict[str, Strategy]:
        seats = enumerate(self.side.partners)
        return {f"{each.kind} {place}": each for place, seat in seats for each in seat}
