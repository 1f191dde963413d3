"""Teams as people name them: `mine.toml+customary`, `tuned@expert`, or both."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.errors import InputError, quoted
from fouine_sim.language import tr


class NamedSeat(NamedTuple):
    bidder: object
    player: object = None  # by default, the run's


@dataclass(frozen=True)
class Team:
    """Two partners, wherever a bidder may be named.

    first: Who sits North or East: a bidder, or a pair (bidder, player) if it has its own player.
        Each may be an object, a name or a file.
    second: Its partner, likewise. By default, the same as the first.
    name: What reports call the team. By default, as in "mine@expert+customary".
    """

    first: object
    second: object = None
    name: str | None = None

    def seats(self) -> tuple[NamedSeat, NamedSeat]:
        return _seat(self.first), _seat(self.first if self.second is None else self.second)


def team_named(name: object) -> Team:
    """A lone bidder is a team of two alike."""
    if isinstance(name, Team):
        return name
    if not isinstance(name, str) or "+" not in name or _is_seat(name):
        return Team(name)
    halves = _split(name, "+", _is_seat, _is_seat) or name.split("+")
    if len(halves) != 2 or not all(half.strip() for half in halves):
        raise InputError(
            tr(
                "{name} is not a team. Join two bidders with one +, as in tuned+customary.",
                name=quoted(name),
            )
        )
    return Team(*halves)


def beside(reader: object, table: object) -> Team:
    """The reader, with a partner from this table."""
    team = team_named(reader)
    if team.second is not None:
        raise InputError(
            tr("The team names a partner already. Give a team or --table, but not both.")
        )
    return Team(team.first, table)


def _seat(name: object) -> NamedSeat:
    if isinstance(name, tuple) and len(name) == 2:
        return NamedSeat(*name)
    if isinstance(name, Team) or isinstance(name, str) and team_named(name).second is not None:
        raise InputError(tr("A seat takes one bidder, not a team. Name each partner apart."))
    if not isinstance(name, str) or "@" not in name or _is_one_strategy(name):
        return NamedSeat(name)
    halves = _split(name, "@", _is_one_strategy, _is_one_strategy) or name.split("@")
    if len(halves) != 2 or not all(half.strip() for half in halves):
        raise InputError(
            tr(
                "{name} is not a bidder with its player. Join them with one @, as in tuned@expert.",
                name=quoted(name),
            )
        )
    return NamedSeat(*(half.strip() for half in halves))


def _split(
    text: str, mark: str, before: Callable[[str], bool], after: Callable[[str], bool]
) -> list[str]:
    """At the first mark that has something known on each side, as a path may hold marks too."""
    places = (place for place, letter in enumerate(text) if letter == mark)
    cuts = ([text[:place], text[place + 1 :]] for place in places)
    return next((cut for cut in cuts if before(cut[0]) and after(cut[1])), [])


def _is_seat(text: str) -> bool:
    return _is_one_strategy(text) or bool(_split(text, "@", _is_one_strategy, _is_one_strategy))


def _is_one_strategy(text: str) -> bool:
    """Whether it names a single strategy that can be found."""
    place, _, function = (text := text.strip()).rpartition(":")
    if catalog.built_in_name(text) or os.path.isfile(os.path.expanduser(text)):
        return True
    is_module = all(part.isidentifier() for part in place.split("."))
    return function.isidentifier() and (is_module or os.path.isfile(os.path.expanduser(place)))
