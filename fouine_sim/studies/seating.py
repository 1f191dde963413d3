"""Who bids and who plays: from the names given to the strategies of one run."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from fouine_sim import catalog, limits
from fouine_sim.errors import InputError
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder, Player, Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies.options import Given

log = logging.getLogger("fouine_sim")
S = TypeVar("S", bound=Strategy)


class Finder:
    """Finds each strategy once for a run. A plug-in that is named twice is then compiled once."""

    def __init__(self, given: Given) -> None:
        effort = given.get("effort")
        self.effort = None if effort is None else read.count(effort, "--effort", limits.EFFORT)
        self._bidders: dict[object, Bidder] = {}
        self._players: dict[object, Player] = {}

    def bidder(self, name: object, usual: str | Bidder = "customary") -> Bidder:
        """With no name, the usual one: a built-in, or a bidder that this run has found."""
        if name is None:
            return self.bidder(usual) if isinstance(usual, str) else usual
        if _key(name) not in self._bidders:
            self._bidders[_key(name)] = catalog.bidder(name)
        return self._bidders[_key(name)]

    def players(self, names: Sequence[object]) -> list[Player]:
        """All the players of a run, with --effort applied to any that is plain `search`."""
        for name in names:
            if _key(name) not in self._players:
                self._players[_key(name)] = catalog.player(name)
        found = [self._players[_key(name)] for name in names]
        if self.effort is None:
            return found
        searchers = [
            source
            for source in dict.fromkeys(source_of(each) for each in found if each.built_in)
            if source.partition(":")[0] == "search"
        ]
        if not searchers:
            raise InputError(tr("--effort is for the search player. Add --player search."))
        wanted = f"search:{self.effort}"
        for source in searchers:
            if source not in ("search", wanted):
                log.warning(
                    tr(
                        "--effort {effort} is ignored for {player}, whose name sets its effort.",
                        effort=self.effort,
                        player=source,
                    )
                )
        return [catalog.player(wanted) if each.source == "search" else each for each in found]

    def player(self, name: object) -> Player:
        return self.players(["club" if name is None else name])[0]


def _key(name: object) -> object:
    return os.fspath(name) if isinstance(name, str | os.PathLike) else id(name)


@dataclass(frozen=True)
class Seating:
    """One table. `bidder` bids for North and South, and `opponents` for East and West."""

    player: Player
    bidder: Bidder
    opponents: Bidder

    @classmethod
    def read(cls, given: Given, bidder: str = "customary", opponents: str = "") -> "Seating":
        """With no usual `opponents`, they bid as our side does."""
        find = Finder(given)
        player, ours = find.player(given.get("player")), find.bidder(given.get("bidder"), bidder)
        return cls(player, ours, find.bidder(given.get("opponents"), opponents or ours))

    @property
    def bidders(self) -> list[Bidder]:
        """By seat, from North."""
        return [self.bidder, self.opponents] * 2

    def cast(self) -> dict[str, Strategy]:
        return {"player": self.player, "bidder": self.bidder, "opponents": self.opponents}


def source_of(strategy: Strategy) -> str:
    """What finds it again."""
    return strategy.source or strategy.name


def sources(cast: Mapping[str, Strategy]) -> dict[str, object]:
    return {role: source_of(strategy) for role, strategy in cast.items()}


def distinct_names(strategies: Sequence[Strategy]) -> list[str]:
    """Their own names where those differ; else their files; else numbered."""
    own = [each.name for each in strategies]
    names = [source_of(each) if own.count(each.name) > 1 else each.name for each in strategies]
    labels: list[str] = []
    for name in names:
        label, number = name, 1
        while label in labels or (number > 1 and label in names):
            number += 1
            label = f"{name} ({number})"
        labels.append(label)
    return labels


def labelled(strategies: Sequence[S]) -> dict[str, S]:
    """Each strategy once, under a name of its own."""
    unique = list(dict.fromkeys(strategies))
    return dict(zip(distinct_names(unique), unique, strict=True))
