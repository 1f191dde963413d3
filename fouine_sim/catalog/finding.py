"""From a name or a file to a strategy."""

import copy
import os
from collections.abc import Mapping

from fouine_sim.catalog.built_ins import (
    BIDDERS,
    PLAYERS,
    built_in,
    built_in_name,
    standard_spelling,
)
from fouine_sim.catalog.cards import card_from_dict, read_card
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.language import tr
from fouine_sim.plugins.importing import load_plugin
from fouine_sim.strategy.kinds import Bidder, Player, Strategy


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
        raise InputError(" ".join([cause, suggestion(standard_spelling(text), likely), advice]))
    found = copy.copy(found)
    found.source, found.built_in = text, False
    return found
