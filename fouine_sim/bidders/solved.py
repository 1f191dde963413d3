"""The bidder that self-play found. See docs/built-ins.md."""

from pathlib import Path

import numpy as np

from fouine_sim.arrays import FloatArray, Int16Array, Int64Array
from fouine_sim.bidders.spots import LEVELS, level_of, spot_of
from fouine_sim.bidders.stakes import WHOLE, stakes
from fouine_sim.bidders.worths import POINT, Parts, call_for, noise_of, parts_of, pass_row, ranked
from fouine_sim.game.calls import Auction
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import defenders_score
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.int16_rows import weighed
from fouine_sim.strategy import BidView, bidder

BOOK_FILE = Path(__file__).with_name("solved.npy")
BOOK = np.load(BOOK_FILE)
# A chapter for each way of scoring and of ending the auction. Its pages give a call's margin, the
# same when the dealer must bid, and then each thing that `stakes` puts a price on.
MARGIN, MUST_BID, EITHER_SCORES, WE_MAKE, THEY_MAKE, CHAPTER = range(6)
# A chance is kept as a percentage.
PERCENT = 100

Rows = tuple[int, int, int, int]


@compiled
def chapter_for(house: House, our_score: int) -> int:
    """Its first page. Defenders score never, or if they have bid, or in any case."""
    scoring = defenders_score(house.defenders_score, 1, our_score, True)
    scoring += defenders_score(house.defenders_score, 1, our_score, False)
    return CHAPTER * (2 * scoring + house.auction_once)


@compiled
def margin_page(house: House, our_score: int) -> int:
    return chapter_for(house, our_score) + (MUST_BID if house.dealer_must_bid else MARGIN)


@compiled
def _looked_up(
    book: Int16Array, house: House, spot: int, ours: int, theirs: int
) -> tuple[Rows, tuple[int, int, int]]:
    """Where this spot's weights are, and the stakes. From 0 to 0, it plays for points."""
    margin = pass_row(book, margin_page(house, ours), spot)
    if ours == 0 and theirs == 0:
        return (margin, 0, 0, 0), (0, 0, 0)
    first = chapter_for(house, ours)
    either, we_make = (
        pass_row(book, first + EITHER_SCORES, spot),
        pass_row(book, first + WE_MAKE, spot),
    )
    rows = (margin, either, we_make, pass_row(book, first + THEY_MAKE, spot))
    return rows, stakes(house, ours, theirs)


@compiled
def _worth(
    book: Int16Array, parts: Parts, rows: Rows, prices: tuple[int, int, int], choice: int
) -> int:
    worth = weighed(book, parts, rows[0] + choice)
    if rows[1]:
        made = prices[1] * weighed(book, parts, rows[2] + choice)
        made += prices[2] * weighed(book, parts, rows[3] + choice)
        worth += (prices[0] * weighed(book, parts, rows[1] + choice) + made // PERCENT) // WHOLE
    return worth


@bidder(data=BOOK, reads_score=True)
def solved(view: BidView, book: Int16Array) -> int:
    """As near to unbeatable as self-play has come. It minds the score and the house rules."""
    spot, high = spot_of(view.last_bid, view.passed, view.seat), level_of(view.high_bid)
    rows, prices = _looked_up(book, view, spot, view.our_score, view.their_score)
    parts, page, best = parts_of(view.hand), margin_page(view, view.our_score), -(2**62)
    for choice in range(LEVELS - high):
        worth = _worth(book, parts, rows, prices, choice)
        best = max(best, ranked(worth + noise_of(book, page, view.chance, choice), choice))
    return call_for(best, high)


def worths(
    hands: Int64Array, auction: Auction, rules: Rules, score: tuple[int, int] = (0, 0)
) -> FloatArray:
    """By hand, for the seat on turn: the worth in points of a pass, then of each legal bid."""
    last_bid = np.array([max(auction.bids_of(seat), default=0) for seat in range(4)])
    passed = np.array([int(seat in auction.passed) for seat in range(4)])
    found = np.empty((len(hands), LEVELS - level_of(auction.high_bid)))
    spot = spot_of(last_bid, passed, auction.seat)
    _worths(np.ascontiguousarray(hands), BOOK, house_of(rules), spot, *score, found)
    return found


def regrets(
    hands: Int64Array, auction: Auction, call: int, rules: Rules, score: tuple[int, int] = (0, 0)
) -> FloatArray:
    """By hand: how many points this call is worth less than the best one."""
    found = worths(hands, auction, rules, score)
    return found.max(axis=1) - found[:, max(level_of(call) - level_of(auction.high_bid), 0)]


@kernel
def _worths(
    hands: Int64Array,
    book: Int16Array,
    house: House,
    spot: int,
    ours: int,
    theirs: int,
    found: FloatArray,
) -> None:
    rows, prices = _looked_up(book, house, spot, ours, theirs)
    for row in range(len(hands)):
        parts = parts_of(hands[row])
        for choice in range(found.shape[1]):
            found[row, choice] = _worth(book, parts, rows, prices, choice) / POINT
