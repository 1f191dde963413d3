"""Estimates and their 95% intervals, from integer tallies. docs/method.md gives the reasons."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple, SupportsInt, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z = 1.959963984540054
# Lower limits for a Poisson mean after seeing 1, 2 or 3, where Wilson's own are too high.
POISSON_LOW = (0.0, 0.0513, 0.3554, 0.8177)
WIDEST_SWING = 200
FEW_DEALS = 100
# What has never come up may still be due this many times in a run of the same length.
UNSEEN = 3
# From this many swings on, their own spread says enough.
MANY_SWINGS = 50

# A sum, and a sum of squares.
Moments: TypeAlias = NDArray[np.int64] | Sequence[SupportsInt]


class Estimate(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None

    def columns(self, name: str) -> dict[str, float | None]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    @property
    def sign(self) -> int:
        return sign(self.low, self.high)


def moments(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """The sum and the sum of squares along the last axis."""
    return np.stack([values.sum(axis=-1), np.einsum("...i,...i->...", values, values)], axis=-1)


@functools.lru_cache(maxsize=1024)
def t_quantile(freedom: int) -> float:
    """Student's t for a 95% interval. SciPy has it, but would slow every command's start."""
    if freedom > 100:  # the expansion is then right to five decimals
        first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
        return Z + first / freedom + second / freedom**2
    # With t = sqrt(freedom) * tan(angle), the density is a power of cos(angle).
    low, high = 0.0, math.pi / 2
    wanted = 0.95 * _area_under_cosine(freedom - 1, high)
    while high - low > 1e-13:
        angle = (low + high) / 2
        if _area_under_cosine(freedom - 1, angle) < wanted:
            low = angle
        else:
            high = angle
    return math.sqrt(freedom) * math.tan(low)


def _area_under_cosine(power: int, angle: float) -> float:
    """The integral of cos ** power from 0 to `angle`."""
    sine, cosine = math.sin(angle), math.cos(angle)
    area = sine if power % 2 else angle
    for n in range(2 + power % 2, power + 1, 2):
        area = (cosine ** (n - 1) * sine + (n - 1) * area) / n
    return area


def mean(sums: Moments, n: SupportsInt, per: int = 1) -> Estimate:
    """The mean of n values with these `moments`, divided by `per`."""
    total, squares, n = int(sums[0]), int(sums[1]), int(n)
    if n < 2:
        return Estimate(total / per if n else None)
    half = t_quantile(n - 1) * math.sqrt((n * squares - total**2) / (n * n * (n - 1))) / per
    value = total / (n * per)
    return Estimate(value, value - half, value + half)


def mean_of_counts(values: ArrayLike, counts: ArrayLike) -> Estimate:
    values, counts = np.asarray(values), np.asarray(counts)
    return mean((values @ counts, values**2 @ counts), counts.sum())


def gain(
    sums: Moments, n: SupportsInt, per: int = 1, *, exact: bool = False, widest: int = WIDEST_SWING
) -> Estimate:
    """The mean of a paired difference, which may be 0 on most deals and large on a few: swings.

    A few swings, or none, look far too sure, so the interval allows for some that have not come
    up. `widest` is the most that one deal can swing, once divided by `per`: 1 for a match won or
    lost. `exact` says that both sides are the very same strategy, so that nothing can swing.
    """
    value, low, high = usual = mean(sums, n, per)
    if exact or value is None or low is None or high is None:
        return usual
    total, squares, n = int(sums[0]) / per, int(sums[1]) / per**2, int(n)
    size = widest if n < FEW_DEALS else _unseen_swing(total, squares, widest)
    if not size:
        return usual
    half = _wary_half(low, high, n, size)
    return Estimate(value, value - half, value + half)


def _unseen_swing(total: float, squares: float, widest: int) -> float:
    """The size to allow for: that of the swings seen, with one of the widest counted among them."""
    # The fewest swings that could give these sums.
    seen = max(total**2 / squares, squares / widest**2) if squares else 0
    return math.sqrt(_doubt(seen) * (squares + widest**2) / (seen + 1))


def _doubt(swings: float) -> float:
    """From 1 when no swing was seen, down to 0 when many were."""
    return max(0.0, 1 - swings / MANY_SWINGS)


def _wary_half(low: float, high: float, n: int, swing: float) -> float:
    """Half an interval that also allows for a swing too rare to have come up yet."""
    return math.hypot((high - low) / 2, UNSEEN * swing / n)


def is_within(estimate: Estimate, n: int, precision: float) -> bool:
    """Whether a run may stop, given a `mean`. The `gain` then shown is no wider."""
    _, low, high = estimate
    if low is None or high is None:
        return False
    return _wary_half(low, high, n, WIDEST_SWING) <= precision


def rate(hits: SupportsInt, n: SupportsInt) -> Estimate:
    return _wilson(int(hits) / int(n), int(n)) if n else Estimate()


def _wilson(share: float, n: float) -> Estimate:
    def lower(share: float) -> float:
        spread = Z * math.sqrt(share * (1 - share) / n + (Z / n) ** 2 / 4)
        limit, seen = (share + Z * Z / (2 * n) - spread) / (1 + Z * Z / n), round(share * n)
        return max(0.0, min(limit, POISSON_LOW[seen] / n) if seen < len(POISSON_LOW) else limit)

    return Estimate(share, lower(share), 1 - lower(1 - share))


def paired_rate(pairs: NDArray[np.int64], hit: ArrayLike, tried: ArrayLike) -> Estimate:
    """A rate over sittings that come in pairs, with the pair as the unit.

    `pairs[i, j]` counts the pairs whose sittings ended in states i and j. `hit` and `tried` say
    which states count above and below the line.
    """
    seen = np.array(pairs.nonzero())
    hits, tries = (np.asarray(each, np.int64)[seen].sum(axis=0) for each in (hit, tried))
    pairs = pairs[pairs != 0]
    total = int((pairs * tries).sum())
    if not total:
        return Estimate()
    share = int((pairs * hits).sum()) / total
    if share in (0, 1):
        return _wilson(share, int(pairs[tries > 0].sum()))
    squares = math.fsum(pairs * (hits - share * tries) ** 2)
    # Like sides split nearly every pair, and then only the few unsplit ones add to the squares.
    # Allow for unseen ones, up to what the sittings would give if they were not paired.
    unpaired = share * (1 - share) * total
    squares = max(squares, min(unpaired, squares + _doubt(squares) * (UNSEEN / Z) ** 2))
    # Wilson's interval for as many lone trials as would give this variance.
    return _wilson(share, share * (1 - share) / (squares / total**2))


def clustered_rate(hits: Sequence[float], tries: Sequence[int]) -> Estimate:
    """A rate over tries that come in groups, with the group as the unit. A hit may be partial."""
    if not (total := sum(tries)):
        return Estimate()
    share = math.fsum(hits) / total
    squares = math.fsum((hit - share * tried) ** 2 for hit, tried in zip(hits, tries, strict=True))
    # Few groups say little of their spread, so an unseen one that differs wholly is allowed for.
    squares += _doubt(len(tries)) * (total / len(tries)) ** 2 * share * (1 - share)
    trials = share * (1 - share) * total**2 / squares if squares else len(tries)
    return _wilson(share, trials)


def sign(low: float | None, high: float | None) -> int:
    """1 or -1 if an interval is clear of zero, else 0."""
    return 0 if low is None or high is None else (low > 0) - (high < 0)
