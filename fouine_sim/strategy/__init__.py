"""The plug-in API: decorators, and helpers for sets of cards. See docs/strategies.md."""

import functools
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
from fouine_sim.game.scoring import ALWAYS, NEVER, UNDER_100
from fouine_sim.game.tricks import left_of, partner_of, team_of
from fouine_sim.strategy.helpers import (
    is_declaring,
    partner_is_winning,
    random_below,
    random_card,
    unseen,
)
from fouine_sim.strategy.kinds import Bidder, Decision, Player
from fouine_sim.strategy.views import BidView, PlayView, View

__all__ = [
    "ACES", "ALWAYS", "CLUBS", "DECK", "DIAMONDS", "FIVES", "HEARTS", "JACKS", "KINGS", "NEVER",
    "PASS", "POINT_CARDS", "QUEENS", "SPADES", "TENS", "UNDER_100", "BidView", "PlayView", "View",
    "best_suit", "bidder", "card_of", "cheapest", "count", "either", "highest", "is_declaring",
    "left_of", "length", "longest", "lowest", "of_suit", "partner_is_winning", "partner_of",
    "player", "points", "random_below", "random_card", "rank_of", "shortest", "suit_cards",
    "suit_of", "team_of", "unseen", "voids",
]  # fmt: skip


def bidder(
    function: Decision | None = None,
    *,
    trump: Decision | None = None,
    name: str | None = None,
    data: object = None,
    reads_score: bool = False,
    compile: bool = True,
) -> Any:
    """Make a bidder of a function from a BidView to a bid or PASS.

    trump: a function from the final view to a suit. Without one, it names its best suit.
    name: what reports call it. By default, the function's name.
    data: an array that the function takes after the view, such as a model's weights.
    reads_score: say True if its calls depend on the match score.
    compile: with False it runs as plain Python, and may use anything. That is far slower.
    """
    make = functools.partial(
        Bidder, trump=trump, name=name, data=data, reads_score=reads_score, compile=compile
    )
    return make if function is None else make(function)


def player(
    function: Decision | None = None,
    *,
    reads_auction: bool = True,
    name: str | None = None,
    data: object = None,
    reads_score: bool = False,
    compile: bool = True,
) -> Any:
    """Make a player of a function from a PlayView to a card. The options are as for `bidder`.

    reads_auction: with False the dealer, contract, calls and scores read 0, and the engine can
        reuse a played deal for every auction with the same declarer and trump.
    """
    make = functools.partial(
        Player,
        reads_auction=reads_auction,
        name=name,
        data=data,
        reads_score=reads_score,
        compile=compile,
    )
    return make if function is None else make(function)
