"""The plug-in API: decorators, and helpers for sets of cards. See docs/strategies.md."""

import functools
from collections.abc import Callable
from typing import Any

from fouine_sim.game.auction import PASS
from fouine_sim.game.bits import count, either
from fouine_sim.game.cards import (
    ACES,
    CLUBS,
    DECK,
    DIAMONDS,
    FIVES,
    HEARTS,
    JACKS,
    KINGS,
    POINT_CARDS,
    QUEENS,
    SPADES,
    TENS,
    best_suit,
    card_of,
    cheapest,
    highest,
    length,
    longest,
    lowest,
    of_suit,
    points,
    rank_of,
    shortest,
    suit_cards,
    suit_of,
    voids,
)
from fouine_sim.game.tricks import left_of, partner_of, team_of
from fouine_sim.strategy.helpers import (
    is_declaring,
    partner_is_winning,
    random_below,
    random_card,
    unseen,
)
from fouine_sim.strategy.kinds import Bidder, Player
from fouine_sim.strategy.views import View

__all__ = [
    "ACES", "CLUBS", "DECK", "DIAMONDS", "FIVES", "HEARTS", "JACKS", "KINGS", "PASS",
    "POINT_CARDS", "QUEENS", "SPADES", "TENS", "View", "best_suit", "bidder", "card_of",
    "cheapest", "count", "either", "highest", "is_declaring", "left_of", "length", "longest",
    "lowest", "of_suit", "partner_is_winning", "partner_of", "player", "points", "random_below",
    "random_card", "rank_of", "shortest", "suit_cards", "suit_of", "team_of", "unseen", "voids",
]  # fmt: skip

Decision = Callable[[View], int]


def bidder(function: Decision | None = None, *, trump: Decision | None = None) -> Any:
    """Make a bidder of a function from a view to a bid or PASS.

    It names its best suit, unless `trump` is a function from the final view to a suit.
    """
    make = functools.partial(Bidder, trump=trump)
    return make if function is None else make(function)


def player(function: Decision | None = None, *, reads_auction: bool = True) -> Any:
    """Make a player of a function from a view to a card.

    With `reads_auction=False` the dealer, contract, bids and scores read 0, and the engine can
    reuse a played deal for every auction with the same declarer and trump.
    """
    make = functools.partial(Player, reads_auction=reads_auction)
    return make if function is None else make(function)
