"""Who bids and who plays: from the names given to the strategies of one run."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from fouine_sim import catalog, limits
from fouine_sim.catalog.teams import NamedSeat, Team, team_named
from fouine_sim.engine.seating import Partners, Seat, Seating
from fouine_sim.errors import InputError
from fouine_sim.game.rules import option_for
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

log = logging.getLogger("fouine_sim")
UNCOMPILED_COST = 100


class Known(Protocol):
    """A strategy or a side."""

    @property
    def name(self) -> str: ...
    @property
    def source(self) -> str | None: ...


K = TypeVar("K", bound=Known)


@dataclass(frozen=True)
class Side:
    """A team in a study. Two are equal if the same strategies sit in their seats."""

    partners: Partners
    name: str = field(compare=False)
    source: str | None = field(default=None, compare=False)
    # Its place in the question, which no other side has. A name may be shared.
    role: str = field(default="", compare=False)
    own_players: bool = field(default=False, compare=False)  # whether it named any, with @

    @classmethod
    def of(cls, bidder: Bidder, player: Player) -> "Side":
        return cls(Partners.alike(bidder, player), bidder.name, bidder.source)

    @property
    def lone_bidder(self) -> Bidder | None:
        """Its bidder, if that is all that was named."""
        first, second = self.partners
        return first.bidder if first == second and not self.own_players else None

    def strategies_by_role(self, role: str) -> dict[str, Strategy]:
        """Its strategies, apart from the run's own player."""
        (first, second), by_role = self.partners, dict[str, Strategy]()
        by_role[role] = first.bidder
        if not self.lone_bidder:
            by_role[f"{role}, partner"] = second.bidder
        if self.own_players:
            by_role |= {f"{role} @": first.player, f"{role}, partner @": second.player}
        return by_role


class Finder:
    """Finds each strategy once for a run. A plug-in that is named twice is then compiled once.

    As a context, it checks at the end that --effort had a use.
    """

    def __init__(self, effort: object = None) -> None:
        self.effort = None if effort is None else read.count(effort, "--effort", limits.EFFORT)
        self._bidders: dict[object, Bidder] = {}
        self._players: dict[object, Player] = {}

    def __enter__(self) -> "Finder":
        return self

    def __exit__(self, failure: object, *_details: object) -> None:
        if failure or self.effort is None:
            return
        sources = dict.fromkeys(source_of(each) for each in self._players.values() if each.built_in)
        searchers = [source for source in sources if source.partition(":")[0] == "search"]
        if not searchers:
            raise InputError(tr("--effort is for the search player. Add --player search."))
        for source in searchers:
            if source not in ("search", f"search:{self.effort}"):
                log.warning(
                    tr(
                        "--effort {effort} is ignored for {player}, whose name sets its effort.",
                        effort=self.effort,
                        player=source,
                    )
                )

    def bidder(self, name: object) -> Bidder:
        if _key(name) not in self._bidders:
            self._bidders[_key(name)] = catalog.bidder(name)
        return self._bidders[_key(name)]

    def player(self, name: object) -> Player:
        """By default `club`. --effort applies to a plain `search`."""
        name = "club" if name is None else name
        if _key(name) not in self._players:
            self._players[_key(name)] = catalog.player(name)
        found = self._players[_key(name)]
        sets_effort = self.effort is not None and found.source == "search"
        return catalog.player(f"search:{self.effort}") if sets_effort else found

    def lineup(self, player: Player, us: object, them: object) -> "Lineup":
        """Strategies that share a name are told apart. Without `them`, they are as we are."""
        named = (us, us if them is None else them)
        names = Lineup(player, *(self.side(each, player) for each in named)).names
        return Lineup(player, *(self.side(each, player, names) for each in named))

    def side(self, name: object, player: Player, names: Mapping[Strategy, str] = {}) -> Side:
        """A bidder or a team. A seat with no player of its own gets `player`."""
        team = team_named(name)
        named = team.seats()
        partners = Partners(*(self._seat(each, player) for each in named))
        shown = [
            seat if own.player is not None else seat[:1]
            for seat, own in zip(partners, named, strict=True)
        ]
        seats = list(dict.fromkeys(shown))
        label = "+".join("@".join(names.get(each, each.name) for each in seat) for seat in seats)
        source = "+".join("@".join(map(source_of, seat)) for seat in seats)
        own_players = any(each.player is not None for each in named)
        return Side(partners, str(team.name or label), source, own_players=own_players)

    def _seat(self, named: NamedSeat, player: Player) -> Seat:
        own = player if named.player is None else self.player(named.player)
        return Seat(self.bidder(named.bidder), own)


def _key(name: object) -> object:
    return os.fspath(name).strip() if isinstance(name, str | os.PathLike) else id(name)


class LineupOptions(NamedTuple):
    """As they were given."""

    player: object = None
    effort: object = None
    bidder: object = None
    opponents: object = None
    table: object = None

    def table_alone(self, **others: object) -> object:
        """What --table names, if anything. It is refused beside these, by their options' names."""
        if self.table is None:
            return None
        for name, value in others.items():
            if value is not None:
                raise InputError(
                    tr(
                        "--table says how partner and both opponents bid. Drop it, or {option}.",
                        option=option_for(name),
                    )
                )
        if team_named(self.table).second is not None:
            raise InputError(
                tr("--table takes one bidder, not a team: the other three seats all bid alike.")
            )
        return team_named(self.table).first

    def seated(self, reader: object = None) -> "LineupOptions":
        """With --table spelled out. By default the reader bids as the table does."""
        if (table := self.table_alone(bidder=self.bidder, opponents=self.opponents)) is None:
            return self
        us = Team(table) if reader is None else Team(reader, table)
        return self._replace(bidder=us, opponents=Team(table), table=None)

    @property
    def names_no_bidder(self) -> bool:
        return self.bidder is None and self.opponents is None and self.table is None


@dataclass(frozen=True)
class Lineup:
    """One table: our side is North and South."""

    player: Player  # of each seat that names none of its own
    ours: Side
    theirs: Side

    @classmethod
    def read(cls, named: LineupOptions, bidder: str = "customary", opponents: str = "") -> "Lineup":
        """With no usual `opponents`, they are as our side is."""
        named = named.seated()
        us, them = named.bidder, named.opponents
        with Finder(named.effort) as find:
            them = opponents or None if them is None else them
            return find.lineup(find.player(named.player), bidder if us is None else us, them)

    @property
    def seating(self) -> Seating:
        return Seating.of(self.ours.partners, self.theirs.partners)

    @property
    def names(self) -> dict[Strategy, str]:
        """A name for each strategy that no other of its kind has here."""
        names: dict[Strategy, str] = {}
        for of_a_kind in (self.seating.bidders, (self.player, *self.seating.players)):
            unique: dict[object, Strategy] = {each.source or each: each for each in of_a_kind}
            own = dict(zip(unique, distinct_names(list(unique.values())), strict=True))
            names |= {each: own[each.source or each] for each in of_a_kind}
        return names

    def options(self) -> dict[str, object]:
        known: dict[str, Known] = {
            "player": self.player,
            "bidder": self.ours,
            "opponents": self.theirs,
        }
        return {role: source_of(each) for role, each in known.items()}

    def strategies_by_role(self) -> dict[str, Strategy]:
        return {
            "player": self.player,
            **self.ours.strategies_by_role("bidder"),
            **self.theirs.strategies_by_role("opponents"),
        }


def source_of(known: Known) -> str:
    """What finds it again."""
    return known.source or known.name


def alike_once(strategies: Sequence[K]) -> Sequence[K]:
    """One, if they are all the same, and else all of them."""
    return strategies[:1] if len(set(strategies)) == 1 else strategies


def distinct_names(known: Sequence[Known]) -> list[str]:
    """Their own names where those differ; else their files; else numbered."""
    own = [each.name for each in known]
    names = [source_of(each) if own.count(each.name) > 1 else each.name for each in known]
    labels: list[str] = []
    for name in names:
        label, number = name, 1
        while label in labels or (number > 1 and label in names):
            number += 1
            label = f"{name} ({number})"
        labels.append(label)
    return labels


def by_distinct_name(known: Sequence[K]) -> dict[str, K]:
    """Each one once, under a name of its own."""
    unique = list(dict.fromkeys(known))
    return dict(zip(distinct_names(unique), unique, strict=True))


def cost_of(strategy: Strategy) -> int:
    """Roughly how long a deal takes, in deals of `club`."""
    return strategy.cost if strategy.compiles else UNCOMPILED_COST
