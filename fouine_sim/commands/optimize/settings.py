"""What optimize is asked."""

from collections import ChainMap
from dataclasses import dataclass
from pathlib import Path

from fouine_sim import catalog
from fouine_sim.commands.optimize.search import USUAL_RULES
from fouine_sim.commands.optimize.self_play import USUAL_BIDDERS
from fouine_sim.errors import InputError
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Finder, LineupOptions, Side, source_of
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample, note_no_matches
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

DEALS = 2**19
MOST_RULES = 40


@dataclass(frozen=True, kw_only=True)
class OptimizeSettings(DealingSettings):
    command = "optimize"
    # The deals are part of the question: more of them would be another search, not a longer one.
    sizes = ()
    incidental = ("out",)

    out: str | None
    max_rules: int
    player: Player
    start: Bidder | None
    against: Side | None

    @classmethod
    def read(
        cls,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
        *,
        max_rules: object = None,
        out: object = None,
    ) -> "OptimizeSettings":
        """`named.bidder` is from --start, and `named.opponents` from --against."""
        path = read.out(out, may_be_card=True)
        if path is not None and Path(path).suffix.lower() != ".toml":
            raise InputError(
                tr("{path} is not named as a bidding card. End its name in .toml.", path=path)
            )
        with Finder(named.effort) as find:
            player = find.player(named.player)
            first = None if named.bidder is None else find.bidder(named.bidder)
            rival = None if named.opponents is None else find.side(named.opponents, player)
        note_no_matches(rules)
        return cls(
            out=path,
            max_rules=read.number(max_rules, "--max-rules", USUAL_RULES, MOST_RULES),
            rules=rules,
            sample=Sample.read(deals, seed, usual=DEALS),
            machine=machine,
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
        usual_bidders = {f"habit {name}": catalog.bidder(name) for name in USUAL_BIDDERS}
        sides = (side.strategies_by_role(role) for role, side in self.rivals.items())
        return {"player": self.player, **dict(ChainMap(*sides)), **usual_bidders}
