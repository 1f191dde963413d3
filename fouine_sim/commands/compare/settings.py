"""What compare is asked."""

import itertools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fouine_sim import limits
from fouine_sim.catalog.teams import Team, beside
from fouine_sim.commands.compare.variants import Sweep
from fouine_sim.engine.seating import Partners, Seat
from fouine_sim.errors import InputError
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import (
    Finder,
    LineupOptions,
    Side,
    cost_of,
    distinct_names,
    source_of,
)
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample, note_no_matches
from fouine_sim.strategy.kinds import Player, Strategy

log = logging.getLogger("fouine_sim")
# Matches that are played unasked, when something reads the score. The slower a strategy, the
# fewer: their number times its cost stays within the work.
MATCHES, MATCH_WORK, FEWEST_MATCHES = 10_000, 48_000, 20


@dataclass(frozen=True, kw_only=True)
class CompareSettings(DealingSettings):
    command = "compare"
    argument = "strategies"
    sizes = ("deals", "matches")
    incidental = ("full",)

    sides: tuple[Side, ...]
    shared: Side | Player  # the bidders or the player that the sides have in common
    card_play: bool
    matches: int
    against: Side | None = None
    sweep: Sweep | None = None
    variants: tuple[Side, ...] = ()  # of the first side, for each value of the sweep

    @classmethod
    def read(
        cls,
        strategies: Sequence[object],
        named: LineupOptions,
        rules: Rules,
        sample: Sample,
        machine: Machine,
        *,
        card_play: object = None,
        vary: object = None,
        matches: object = None,
        full: object = None,
    ) -> "CompareSettings":
        """`named.opponents` is the one that every strategy meets, from --against."""
        of_players = read.flag(card_play, "card_play")
        sweep = None if vary is None else Sweep.read(vary)
        if sweep and of_players:
            raise InputError(tr("--vary is for a bidding card, not a player. Drop --card-play."))
        table = named.table_alone(against=named.opponents, bidder=named.bidder)
        if table is not None:
            named = named._replace(**{"bidder" if of_players else "opponents": Team(table)})
        names = _names(strategies, least=2 if named.opponents is None and vary is None else 1)
        if table is not None and not of_players:
            names = [beside(name, table) for name in names]
        sides, shared = _sides(names, named, of_players)
        against = None if named.opponents is None else sides.pop()
        variants = sweep.variants(sides[0]) if sweep else []
        if len(sides) == 1 and not against:
            log.warning(
                tr(
                    "No opponent is named, so each variant meets {name} as it is written. "
                    "For another, add --against.",
                    name=sides[0].name,
                )
            )
        usual = _unasked([*sides, *filter(None, [against])], rules)
        if not (to_play := read.number(matches, "--matches", usual, limits.MATCHES, least=0)):
            note_no_matches(rules)
        return cls(
            rules=rules,
            sample=sample,
            machine=machine,
            sides=tuple(sides),
            shared=shared,
            card_play=of_players,
            matches=to_play,
            full=read.flag(full, "full"),
            against=against,
            sweep=sweep,
            variants=tuple(variants),
        )

    @property
    def meetings(self) -> list[tuple[Side, Side]]:
        """Who meets whom. In a sweep, a rival meets every variant."""
        ours = self.variants or self.sides[:1]
        if self.against:
            return [(side, self.against) for side in (*ours, *self.sides[1:])]
        if self.sweep:
            return [(side, rival) for rival in self.sides[1:] or self.sides for side in ours]
        return list(itertools.combinations(self.sides, 2))

    def options(self) -> RunRecord:
        names = [source_of(side) for side in self.sides]
        own: RunRecord = {"strategies": names, "card_play": self.card_play, "matches": self.matches}
        own |= {"against": source_of(self.against)} if self.against else {}
        own |= {"vary": str(self.sweep)} if self.sweep else {}
        shared = {"bidder" if self.card_play else "player": source_of(self.shared)}
        return own | super().options() | shared

    def strategies_by_role(self) -> dict[str, Strategy]:
        sides = {side.role: side for pair in self.meetings for side in pair}.values()
        if isinstance(self.shared, Side):
            players = {side.role: side.partners.first.player for side in sides}
            return {**self.shared.strategies_by_role("bidder"), **players}
        bidders = {
            role: each
            for side in sides
            for role, each in side.strategies_by_role(side.role).items()
        }
        return {"player": self.shared, **bidders}


def reads_the_score(side: Side) -> bool:
    return any(each.reads_score for seat in side.partners for each in seat)


def _unasked(sides: list[Side], rules: Rules) -> int:
    """How many matches to play without --matches."""
    if not (rules.reads_score or any(map(reads_the_score, sides))):
        return 0
    cost = max(cost_of(each) for side in sides for seat in side.partners for each in seat)
    return max(FEWEST_MATCHES, min(MATCHES, MATCH_WORK // cost))


def _names(strategies: Sequence[object], least: int) -> list[object]:
    names = read.arguments(strategies, dicts=True)
    if not least <= len(names) <= limits.CONTENDERS or any(name is None for name in names):
        raise InputError(
            tr(
                "Name from {least} to {most} strategies, as in: compare fighter customary",
                least=least,
                most=limits.CONTENDERS,
            )
        )
    return names


def _sides(
    names: Sequence[object], named: LineupOptions, card_play: bool
) -> tuple[list[Side], Side | Player]:
    """The one named by --against comes last."""
    if named.opponents is not None:
        names = [*names, named.opponents]
    if card_play and named.player is not None:
        raise InputError(tr("With --card-play, the players are the ones compared. Drop --player."))
    if not card_play and named.bidder is not None:
        raise InputError(
            tr("--bidder is for --card-play. To compare a bidder, name it with the others.")
        )
    shared: Side | Player
    with Finder(named.effort) as find:
        if card_play:
            players, bidder = [find.player(name) for name in names], named.bidder
            shared = find.side("customary" if bidder is None else bidder, players[0])
            sides = [_playing(shared, player) for player in players]
        else:
            shared = find.player(named.player)
            sides = [find.side(name, shared) for name in names]
    numbered = enumerate(zip(sides, distinct_names(sides), strict=True), 1)
    return [replace(side, name=name, role=f"strategy {n}") for n, (side, name) in numbered], shared


def _playing(bidders: Side, player: Player) -> Side:
    if bidders.own_players:
        raise InputError(
            tr("With --card-play, the players are the ones compared. Drop the @ from --bidder.")
        )
    partners = Partners(*(Seat(seat.bidder, player) for seat in bidders.partners))
    return Side(partners, player.name, player.source)
