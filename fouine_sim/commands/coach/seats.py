"""The computer's bidders, as data for the page. It can run a card or `solved`, and no plug-in."""

from collections.abc import Sequence

import numpy as np

from fouine_sim import catalog
from fouine_sim.arrays import Int16Array
from fouine_sim.bidders import solved
from fouine_sim.bidders.bidding_card import CardBidder
from fouine_sim.bidders.call_models import HOLDING_ROWS, MODEL_STEP, MOST_MODELS
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import has_card
from fouine_sim.files.sheets import harmless
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH, SOUTH
from fouine_sim.language import tr
from fouine_sim.options.lineup import Lineup
from fouine_sim.strategy.kinds import Bidder

SOLVED, STAND_IN = "solved", "stubborn"


def seated(lineup: Lineup) -> list[str | list[str]]:
    """By seat: SOLVED, or a card's data. In the reader's seat, the computer bids as partner does.

    The numbers are text, since a set of cards is too large for a script's number.
    """
    return [
        SOLVED if _is_solved(each) else list(map(str, _card(each).data))
        for each in _bidders(lineup)
    ]


def plug_ins(lineup: Lineup) -> list[Bidder]:
    return [n for n in dict.fromkeys(_bidders(lineup)) if not (_is_solved(n) or has_card(n))]


def stand_in_notice(plug_in: Bidder) -> str:
    return tr(
        "{name} is a plug-in, which a page cannot run. Under Play, someone who fights back takes "
        "its seat. Your calls are still judged for your own table.",
        name=harmless(plug_in.name),
    )


def solved_models(offered: Sequence[Rules]) -> Int16Array:
    """With zeros for those that these rules never use, which then take no room in the page."""
    used = set()
    for house in map(house_of, offered):
        for total in (0, 100):
            first = solved.first_model(house, total)
            priced = (solved.EITHER_SCORES, solved.WE_MAKE, solved.THEY_MAKE)
            used |= {solved.margin_model(house, total), *(first + each for each in priced)}
    models = solved.MODELS.copy()
    index = models[HOLDING_ROWS:].ravel()[: 2 * MOST_MODELS : 2]
    starts = MODEL_STEP * np.trim_zeros(index).astype(np.int64)
    for number, rows in enumerate(np.split(models, starts)[1:]):
        rows *= number in used
    return models


def _bidders(lineup: Lineup) -> Sequence[Bidder]:
    return lineup.seating.with_bidder(NORTH, lineup.seating.bidders[SOUTH]).bidders


def _is_solved(bidder: Bidder) -> bool:
    return bidder.built_in and bidder.source == SOLVED


def _card(bidder: Bidder) -> Bidder:
    if isinstance(bidder, CardBidder):
        return bidder
    own = bidder if has_card(bidder) else catalog.built_in_bidder(STAND_IN)
    return parse_card(catalog.card_text(own)).bidder()
