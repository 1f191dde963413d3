"""From a name or a file to a strategy."""

import copy
import functools
import importlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from fouine_sim import bidders
from fouine_sim.catalog.cards import card_from_dict, read_card
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.plugins.loading import load_plugin
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

CARDS = Path(bidders.__file__).parent
CARD_NAMES = tuple(sorted(path.stem for path in CARDS.glob("*.toml")))
BIDDERS = tuple(sorted((*CARD_NAMES, "solved")))
PLAYERS = ("random", "club", "expert", "search", "open-cards")  # from weakest to strongest


def tuned_for(rules: Rules) -> str:
    """The built-in card for this scoring. Each of the two loses heavily under the other's."""
    return "tuned" if rules.defenders_score == "never" else "tuned-defenders"


def bidder(name: object) -> Bidder:
    if isinstance(found := strategy(name, BIDDERS), Bidder):
        return found
    raise InputError(
        tr(
            "{name} is a player, and a bidder is needed here: {choices} or your own. "
            "To compare players, add --card-play.",
            name=found.name,
            choices=", ".join(BIDDERS),
        )
    )


def player(name: object) -> Player:
    if isinstance(found := strategy(name, PLAYERS), Player):
        return found
    raise InputError(
        tr(
            "{name} is a bidder, and a player is needed here: {choices} or your own.",
            name=found.name,
            choices=", ".join(PLAYERS),
        )
    )


def strategy(name: object, likely: tuple[str, ...] = (*BIDDERS, *PLAYERS)) -> Strategy:
    """As `find`, ready for one run."""
    return find(name, likely).for_one_run()


def find(name: object, likely: tuple[str, ...] = (*BIDDERS, *PLAYERS)) -> Strategy:
    """A built-in, a card as a file or a dict, file.py:function, module:function, or one made."""
    if isinstance(name, Strategy):
        return name
    if isinstance(name, Mapping):
        return card_from_dict(name)
    if not isinstance(name, str | os.PathLike):
        raise InputError(
            tr(
                "One strategy is needed here: a name, a file, a card as a dict, or a function "
                "under @bidder or @player."
            )
        )
    text = str(os.fspath(name)).strip()
    if known := built_in_name(text):
        return built_in(known)
    place, colon, function = text.rpartition(":")
    if text.lower().endswith(".py"):
        found = load_plugin(text, "")
    elif text.lower().endswith(".toml") or os.path.isfile(text):
        found = read_card(text)
    elif colon and place:
        found = load_plugin(place, function)
    else:
        cause = tr("There is no strategy {name}.", name=quoted(text))
        advice = tr("Your own is a card.toml or file.py:function.")
        if "+" in text or "@" in text:
            advice = tr("One strategy is needed here, not a team.")
        elif os.path.isfile(card := f"{text}.toml"):
            raise InputError(" ".join([cause, suggestion(card, [card])]))
        raise InputError(" ".join([cause, suggestion(_spelt(text), likely), advice]))
    found = copy.copy(found)
    found.source, found.built_in = text, False
    return found


def built_in_name(text: str) -> str | None:
    name = _spelt(text)
    return name if name in (*BIDDERS, *PLAYERS) or re.fullmatch(r"search:[0-9]+", name) else None


def _spelt(text: str) -> str:
    return re.sub(r"[ _]", "-", text.lower())


@functools.cache
def built_in(name: str) -> Strategy:
    if name == "open-cards":
        found = importlib.import_module("fouine_sim.players.open_cards").open_cards
    elif name.startswith("search:"):
        effort = int(name.partition(":")[2][:12])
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
    if found.built_in and found.source in CARD_NAMES:
        return (CARDS / f"{found.source}.toml").read_text(encoding="utf-8")
    if not hasattr(found, "text"):
        raise InputError(
            tr(
                "{name} is not a bidding card. These are: {cards}.",
                name=found.name,
                cards=", ".join(CARD_NAMES),
            )
        )
    return found.text
