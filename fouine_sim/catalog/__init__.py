"""From a name or a file to a strategy."""

import copy
import functools
import importlib
import os
import re
from pathlib import Path
from typing import Any, TypeVar

from fouine_sim import bidders, limits
from fouine_sim.catalog.cards import read_card
from fouine_sim.catalog.plugins import load_plugin
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.game.rules import Rules
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

S = TypeVar("S", bound=Strategy)

CARDS = Path(bidders.__file__).parent
BIDDERS = tuple(sorted(path.stem for path in CARDS.glob("*.toml")))
# From weakest to strongest, each with its rough cost in deals of `club`. It is a constant, not a
# timing, because it decides how many deals a slow player gets, and so what the tables hold.
PLAYERS = {"random": 1, "club": 1, "expert": 12, "search": 100_000, "open-cards": 12_000}


def tuned_for(rules: Rules) -> str:
    """The built-in card for this scoring. Each of the two loses heavily under the other's."""
    return "tuned" if rules.defenders_score == "never" else "tuned-defenders"


def bidder(name: Any) -> Bidder:
    return _of_kind(name, Bidder, BIDDERS)


def player(name: Any) -> Player:
    return _of_kind(name, Player, tuple(PLAYERS))


def cost(strategy: Strategy) -> int:
    return PLAYERS.get(strategy.name.partition(":")[0], 1) if strategy.built_in else 1


def _of_kind(name: Any, kind: type[S], built_ins: tuple[str, ...]) -> S:
    found = strategy(name, built_ins)
    if not isinstance(found, kind):
        hint = " To compare players, add --card-play." if kind is Bidder else ""
        raise InputError(
            f"{found.name} is a {found.kind}, and a {kind.kind} is needed here: "
            f"{', '.join(built_ins)} or your own.{hint}"
        )
    return found


def strategy(name: Any, likely: tuple[str, ...] = (*BIDDERS, *PLAYERS)) -> Strategy:
    """A built-in, a .toml card, file.py:function, package.module:function, or one already made."""
    if isinstance(name, Strategy):
        return name.for_one_run()
    if not isinstance(name, str | os.PathLike):
        raise InputError("A strategy is a name, a file, or a function under @bidder or @player.")
    text = str(os.fspath(name)).strip()
    key = re.sub(r"[ _]", "-", text.lower())
    if key in BIDDERS or key in PLAYERS or re.fullmatch(r"search:[0-9]+", key):
        return built_in(key)
    place, colon, function = text.rpartition(":")
    if text.lower().endswith(".py"):
        found = load_plugin(text, "")
    elif key.endswith(".toml") or os.path.isfile(text):
        found = read_card(text)
    elif colon and place:
        found = load_plugin(place, function)
    else:
        raise InputError(
            f"There is no strategy {quoted(text)}. {suggestion(key, likely)} "
            "Your own is a card.toml or file.py:function."
        )
    found = copy.copy(found).for_one_run()
    found.source = text
    return found


@functools.cache
def built_in(name: str) -> Strategy:
    if name == "open-cards":
        found = importlib.import_module("fouine_sim.engine.open_cards").open_cards
    elif name.startswith("search:"):
        effort = int(name.partition(":")[2][:12])
        if not 1 <= effort <= limits.EFFORT:
            raise InputError(f"The effort of search must be from 1 to {limits.EFFORT:,}.")
        found = importlib.import_module("fouine_sim.players.search").search_player(effort)
    elif name in PLAYERS:
        found = getattr(importlib.import_module(f"fouine_sim.players.{name}"), name)
    elif (CARDS / f"{name}.py").exists():
        found = getattr(importlib.import_module(f"fouine_sim.bidders.{name}"), name)
    else:
        found = read_card(CARDS / f"{name}.toml")
    found.source, found.built_in = name, True
    return found


def card_text(found: Strategy) -> str:
    """The TOML of a bidder that is a card, or has a twin that is."""
    if found.built_in and found.source in BIDDERS:
        return (CARDS / f"{found.source}.toml").read_text(encoding="utf-8")
    if not hasattr(found, "text"):
        raise InputError(f"{found.name} is not a bidding card. These are: {', '.join(BIDDERS)}.")
    return found.text
