"""What optimize is asked."""

from collections import ChainMap
from dataclasses import dataclass

from fouine_sim import catalog
from fouine_sim.commands.optimize.search import USUAL_RULES
from fouine_sim.commands.optimize.self_play import USUAL_BIDDERS
from fouine_sim.game.rules import Rules
from fouine_sim.language import marked
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Finder, Lineup, LineupOptions, Side, source_of
from fouine_sim.options.settings import (
    DealingSettings,
    Machine,
    RunRecord,
    Sample,
    given,
    note_ignored,
    note_no_matches,
)
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

DEALS = 2**19
MOST_RULES = 40
CLUB_PLAYS = marked("{option} is ignored: a pocket card is searched with club playing the cards.")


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
    table: Lineup | None = None  # for a card that one reader follows
    wants_grid: bool = False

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
        path = read.card_out(out)
        table = named.table_alone(against=named.opponents)
        wants_grid = table is not None and named.bidder is None and max_rules is None
        if wants_grid:
            note_ignored(given(player=named.player, effort=named.effort), CLUB_PLAYS)
            named = named._replace(player=None, effort=None)
        with Finder(named.effort) as find:
            player = find.player(named.player)
            alike = None if table is None else Side.of(find.bidder(table), player)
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
            table=Lineup(player, alike, alike) if alike else None,
            wants_grid=wants_grid,
        )

    @property
    def rivals(self) -> dict[str, Side]:
        named = {"start": self.start and Side.of(self.start, self.player), "against": self.against}
        return {role: each for role, each in named.items() if each}

    def options(self) -> RunRecord:
        own: RunRecord = {"out": self.out, "max_rules": None if self.wants_grid else self.max_rules}
        rivals = {role: source_of(side) for role, side in self.rivals.items()}
        rivals |= {"table": source_of(self.table.theirs)} if self.table else {}
        return own | super().options() | {"player": source_of(self.player)} | rivals

    def in_a_repeat(self) -> RunRecord:
        return {"player": None} if self.wants_grid else {}

    def strategies_by_role(self) -> dict[str, Strategy]:
        usual_bidders = {f"habit {name}": catalog.bidder(name) for name in USUAL_BIDDERS}
        sides = (side.strategies_by_role(role) for role, side in self.rivals.items())
        table = self.table.theirs.strategies_by_role("table") if self.table else {}
        return {"player": self.player, **dict(ChainMap(*sides)), **usual_bidders, **table}
