"""What each call is worth, as a weighted sum of a hand's traits. Each spot has its own weights.

A book is rows of 16 short integers, so that it can be a bidder's `data`. It begins with the traits
of every holding, then lists its pages. A page gives each spot's first row, then the weights: a
row for the pass, and one for each legal bid.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import FloatArray, Int16Array, Int64Array
from fouine_sim.bidders.spots import HIGH_LEVEL, LEVELS, SPOTS, call_of, level_of, spot_of
from fouine_sim.game.bits import count
from fouine_sim.game.cards import HOLDING, Cards, best_suit, holding
from fouine_sim.jit import compiled
from fouine_sim.jit.int16_rows import WIDTH, weighed
from fouine_sim.strategy import BidView, bidder
from fouine_sim.strategy.kinds import Bidder

TRAITS = WIDTH
POINT = 1024  # a worth of one point
# A holding is trump, or else a side suit beside 3, 4, 5, or more trumps.
ROLES, HOLDINGS = 5, HOLDING + 1
CONTENTS = ROLES * HOLDINGS
# The contents have two numbers for each page: where it starts, and how much its calls vary.
MOST_PAGES = 64
FIRST_PAGE = CONTENTS + 2 * MOST_PAGES // WIDTH
# Pages start at multiples of this, so that a short integer can say where.
PAGE_STEP = 8
SPOT_ROWS = -(-SPOTS // WIDTH)
NOISE_BITS = 5

Parts = tuple[int, int, int, int]


class Page(NamedTuple):
    weights: FloatArray  # by sheet, level of call and trait, in points
    sheet_of: Int64Array  # by spot. Rare spots may share a sheet.
    noise: float = 0.0  # each worth gets up to so many points more, by chance


@compiled
def parts_of(hand: Cards) -> Parts:
    """The rows that add up to a hand's traits."""
    trump = best_suit(hand)
    trumps = holding(hand, trump)
    side = HOLDINGS * min(max(count(trumps) - 2, 1), ROLES - 1)
    first, second = holding(hand, trump + 1 & 3), holding(hand, trump + 2 & 3)
    return trumps, side + first, side + second, side + holding(hand, trump + 3 & 3)


@compiled
def _listed(book: Int16Array, first_row: int, place: int) -> int:
    return int(book[first_row + place // WIDTH, place & WIDTH - 1])


@compiled
def pass_row(book: Int16Array, page: int, spot: int) -> int:
    """The weights of a pass. Those of the legal bids follow, from the lowest."""
    start = PAGE_STEP * _listed(book, CONTENTS, 2 * page)
    return start + SPOT_ROWS + _listed(book, start, spot)


@compiled
def noise_of(book: Int16Array, page: int, chance: int, choice: int) -> int:
    size = _listed(book, CONTENTS, 2 * page + 1)
    return size * (chance >> NOISE_BITS * choice & 2**NOISE_BITS - 1)


@compiled
def ranked(worth: int, choice: int) -> int:
    """A number whose greatest value is that of the best choice, the lower between equals."""
    return worth << 4 | 15 - choice


@compiled
def call_for(rank: int, high_level: int) -> int:
    choice = 15 - (rank & 15)
    return call_of((high_level + choice) * (choice > 0))


def by_the_book(view: BidView, book: Int16Array) -> int:
    parts, high = parts_of(view.hand), level_of(view.high_bid)
    first, best = pass_row(book, 0, spot_of(view.last_bid, view.passed, view.seat)), -(2**62)
    for choice in range(LEVELS - high):
        worth = weighed(book, parts, first + choice) + noise_of(book, 0, view.chance, choice)
        best = max(best, ranked(worth, choice))
    return call_for(best, high)


def following(holdings: Int16Array, page: Page, name: str) -> Bidder:
    """A bidder that makes the call with the greatest worth."""
    return bidder(by_the_book, name=name, data=bound(holdings, [page]))


def bound(holdings: Int16Array, pages: Sequence[Page]) -> Int16Array:
    contents, blocks, start = np.zeros((MOST_PAGES, 2)), [], FIRST_PAGE
    for number, page in enumerate(pages):
        contents[number] = start // PAGE_STEP, page.noise * POINT / 2**NOISE_BITS
        blocks.append(_rows(page))
        start += len(blocks[-1])
    rows = np.concatenate([holdings, contents.reshape(-1, WIDTH), *blocks], dtype=np.float32)
    return np.rint(rows).clip(-32767, 32767).astype(np.int16)


def _rows(page: Page) -> FloatArray:
    used, first_spot, sheet = np.unique(page.sheet_of, return_index=True, return_inverse=True)
    legal = is_legal()[first_spot]
    firsts = np.zeros(SPOT_ROWS * WIDTH)
    firsts[:SPOTS] = (np.cumsum(sizes := legal.sum(axis=1)) - sizes)[sheet]
    rows = np.concatenate([firsts.reshape(-1, WIDTH), POINT * page.weights[used][legal]])
    return np.pad(rows, ((0, -len(rows) % PAGE_STEP), (0, 0)))


def is_legal() -> np.ndarray:
    """By spot and level."""
    levels = np.arange(LEVELS)
    return (levels == 0) | (levels > HIGH_LEVEL[:, None])


def page_of(book: Int16Array, number: int) -> Page:
    """A page of a book, with a sheet for every spot."""
    start = PAGE_STEP * int(book[CONTENTS:].flat[2 * number])
    firsts = start + SPOT_ROWS + book[start:].ravel()[:SPOTS].astype(np.int64)
    choices = np.maximum(np.arange(LEVELS) - HIGH_LEVEL[:, None], 0)
    weights = book[firsts[:, None] + choices] * is_legal()[..., None] / POINT
    return Page(weights, np.arange(SPOTS), noise_of(book, number, 1, 0) * 2**NOISE_BITS / POINT)
