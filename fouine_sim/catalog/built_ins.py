"""The strategies that come with the package, and their names."""

import functools
import importlib
import os
import re
from pathlib import Path

from fouine_sim import bidders
from fouine_sim.catalog.cards import card_from_text
from fouine_sim.errors import InputError
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder, Strategy

CARDS = Path(bidders.__file__).parent
CARD_NAMES = tuple(sorted(path.stem for path in CARDS.glob("*.toml")))
BIDDERS = tuple(sorted((*CARD_NAMES, "solved")))
PLAYERS = ("random", "club", "expert", "search", "open-cards")  # from weakest to strongest
TABLES = ("customary", "stubborn", "solved")  # the standard ones
# A release took a file of such a name for a card, so the file comes first.
NEWER = ("pocket", "pocket-defenders", "stubborn")


def tuned_for(rules: Rules) -> str:
    """The built-in card for this scoring. Each of the two loses heavily under the other's."""
    return "tuned" if rules.defenders_score == "never" else "tuned-defenders"


def pocket_for(rules: Rules) -> str:
    """The built-in pocket card for this scoring."""
    return "pocket" if rules.defenders_score == "never" else "pocket-defenders"


def built_in_name(text: str) -> str | None:
    name = standard_spelling(text)
    if name in NEWER and os.path.isfile(text):
        return None
    return name if name in (*BIDDERS, *PLAYERS) or re.fullmatch(r"search:[0-9]+", name) else None


def standard_spelling(text: str) -> str:
    return re.sub(r"[ _]", "-", text.lower())


@functools.cache
def built_in(name: str) -> Strategy:
    """Imported on first use, since some load large weights."""
    module = name.replace("-", "_")
    if name.startswith("search:"):
        effort = int(name.partition(":")[2][:12])
        found = importlib.import_module("fouine_sim.players.search").search_player(effort)
    elif name in PLAYERS:
        found = getattr(importlib.import_module(f"fouine_sim.players.{module}"), module)
    elif (CARDS / f"{name}.py").exists():
        found = getattr(importlib.import_module(f"fouine_sim.bidders.{name}"), name)
    else:
        path = CARDS / f"{name}.toml"
        found = card_from_text(path.read_text(encoding="utf-8"), path)
    found.source, found.built_in = name, True
    return found


def built_in_bidder(name: str) -> Bidder:
    """Whatever files there are."""
    found = built_in(name)
    assert isinstance(found, Bidder)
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
