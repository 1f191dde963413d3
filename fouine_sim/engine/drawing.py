"""Drawing deals until one fits. A seed's figures depend on which try is kept under each number."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.engine.records import Deals

BATCH = 16384


class Drawn(NamedTuple):
    deals: Deals
    tried: int = 0  # how many were looked at, and how many of those fitted
    fitted: int = 0


def draw_until_fit(
    candidates: Callable[[Int64Array, Int64Array], Deals],
    fits: Callable[[Deals], BoolArray],
    numbers: Int64Array,
    most_tries: float = math.inf,
    tries_at_once: int | None = None,
) -> Drawn:
    """Under each of these rising numbers, the first try that fits. A number with none is dropped.

    `candidates` deals for given numbers and tries. `tries_at_once` changes only the counts; by
    default it grows as fewer numbers are left.
    """
    kept, tried, fitted = [], 0, 0
    first, each = 0, tries_at_once or 1
    while True:
        tries = np.tile(np.arange(first, first + each), len(numbers))
        deals = candidates(np.repeat(numbers, each), tries)
        hits = np.flatnonzero(fits(deals))
        tried, fitted = tried + len(deals), fitted + len(hits)
        places = hits // each
        kept.append(deals[hits[np.diff(places, prepend=-1) > 0]])
        numbers, first = np.delete(numbers, places), first + each
        if not len(numbers) or first >= most_tries:
            break
        each = tries_at_once or max(1, min(BATCH // len(numbers), first))
    if len(kept) == 1:
        return Drawn(kept[0], tried, fitted)
    deals = joined(kept)
    return Drawn(deals[np.argsort(deals.number, kind="stable")], tried, fitted)


def joined(parts: Sequence[Deals]) -> Deals:
    columns = ((each.number, each.key, each.hands, each.dealer, each.score) for each in parts)
    return Deals(parts[0].seed, *map(np.concatenate, zip(*columns, strict=True)))


class FittingDeals:
    """Of the deals that are numbered from `first` on, those that fit, in order.

    That wastes none, but the later ones cannot be drawn without the earlier.
    """

    def __init__(
        self, draw: Callable[[Int64Array], Deals], share: float = 1.0, first: int = 0
    ) -> None:
        """`draw` gives those that fit among some numbers, which is about that `share` of them."""
        self.draw, self.share, self.first, self.tried = draw, share, first, 0
        self.found: list[Deals] = []  # which may be given a start

    def up_to(self, size: int, most_tries: float = math.inf) -> Deals:
        while (held := sum(map(len, self.found))) < size and self.tried < most_tries:
            # With some to spare, since each round holds Python's lock for a moment.
            likely = 1.1 * (size - held) / self.share if self.share else math.inf
            tries = int(min(likely + BATCH // 2, 8 * BATCH, most_tries - self.tried))
            first = self.first + self.tried
            self.found.append(self.draw(np.arange(first, first + tries)))
            self.tried, self.share = self.tried + tries, (len(self.found[-1]) + 1) / (tries + 1)
        if len(self.found) > 1:
            self.found = [joined(self.found)]
        return self.found[0][:size]
