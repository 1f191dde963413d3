"""What optimize is asked."""

from collections import ChainMap
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from fouine_sim import catalog
from fouine_sim.commands.optimize.league import HABITS
from fouine_sim.commands.optimize.search import USUAL_RULES
from fouine_sim.errors import InputError
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Finder, Side, source_of
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample, house_rules
from fouine_sim.options.values import Given
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

DEALS = 2**19
MOST_RULES = 40


@dataclass(frozen=True, kw_only=True)
class OptimizeSettings(DealingSettings):
    command = "optimize"
    # The deals are part of the question: more of them would be another search, not a longer one.
    sizes: ClassVar[tuple[str, ...]] = ()
    incidental: ClassVar[tuple[str, ...]] = ("out",)

    out: str | None
    max_rules: int
    player: Player
    start: Bidder | None
    against: Side | None

    @classmethod
    def read(cls, given: Given) -> "OptimizeSettings":
        out = read.file(given, "out")
        if out is not None and Path(out).suffix.lower() != ".toml":
            raise InputError(
                tr("{path} is not named as a bidding card. End its name in .toml.", path=out)
            )
        with Finder(given) as find:
            player, start, against = (
                find.player(given.get("player")),
                given.get("start"),
                given.get("against"),
            )
            first = None if start is None else find.bidder(start)
            rival = None if against is None else find.side(against, player)
        return cls(
            out=out,
            max_rules=read.number(given, "max_rules", USUAL_RULES, MOST_RULES),
            rules=house_rules(given),
            sample=Sample.read(given, DEALS),
            machine=Machine.read(given),
            player=player,
            start=first,
            against=rival,
        )

    @property
    def rivals(self) -> dict[str, Side]:
        named = {"start": self.start and Side.of(self.start, self.player), "against": self.against}
        return {role: each for role, each in named.items() if each}

    def options(self) -> RunRecord:
        own: RunRecord = {"out": self.out, "max_rules": self.max_rules}
        rivals = {role: source_of(side) for role, side in self.rivals.items()}
        return own | super().options() | {"player": source_of(self.player)} | rivals

    def strategies_by_role(self) -> dict[str, Strategy]:
        habits = {f"habit {name}": catalog.bidder(name) for name in HABITS}
        sides = (side.strategies_by_role(role) for role, side in self.rivals.items())
        return {"player": self.player, **dict(ChainMap(*sides)), **habits}
