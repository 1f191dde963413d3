"""Estimates and their 95% intervals, from integer tallies. docs/method.md gives the reasons."""

import math
from typing import Any, NamedTuple

import numpy as np

Z = 1.959963984540054
T_FOR_FEW = (12.706, 4.303, 3.182, 2.776)
# Lower limits for a Poisson mean after seeing 1, 2 or 3, where Wilson's own are too high.
POISSON_LOW = (0.0, 0.0513, 0.3554, 0.8177)
WIDEST_SWING = 200
FEW_DEALS = 100


class Estimate(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None

    def columns(self, name: str) -> dict[str, float | None]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def moments(values: np.ndarray) -> np.ndarray:
    """The sum and the sum of squares along the last axis."""
    return np.stack([values.sum(axis=-1), np.einsum("...i,...i->...", values, values)], axis=-1)


def t_quantile(freedom: int) -> float:
    if freedom <= len(T_FOR_FEW):
        return T_FOR_FEW[freedom - 1]
    first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    return Z + first / freedom + second / freedom**2


def mean(sums: Any, n: Any, per: int = 1) -> Estimate:
    """The mean of n values with these `moments`, divided by `per`."""
    total, squares, n = int(sums[0]), int(sums[1]), int(n)
    if n < 2:
        return Estimate(total / per if n else None)
    half = t_quantile(n - 1) * math.sqrt((n * squares - total**2) / (n * n * (n - 1))) / per
    value = total / (n * per)
    return Estimate(value, value - half, value + half)


def mean_of_counts(values: Any, counts: Any) -> Estimate:
    values, counts = np.asarray(values), np.asarray(counts)
    return mean((values @ counts, values**2 @ counts), counts.sum())


def _wary_half(low: float, high: float, n: int) -> float:
    """Half an interval that also allows for a large swing too rare to have come up yet."""
    return math.hypot((high - low) / 2, 3 * WIDEST_SWING / n)


def gain(sums: Any, n: Any, per: int = 1, *, exact: bool = False) -> Estimate:
    """Most deals gain next to nothing and a few gain a lot, so a handful can look far too sure."""
    value, low, high = mean(sums, n, per)
    if exact or value is None or low is None or high is None or n >= FEW_DEALS:
        return Estimate(value, low, high)
    half = _wary_half(low, high, int(n))
    return Estimate(value, value - half, value + half)


def is_within(estimate: Estimate, n: int, precision: float) -> bool:
    """Whether a run may stop."""
    _, low, high = estimate
    return low is not None and high is not None and _wary_half(low, high, n) <= precision


def rate(hits: Any, n: Any) -> Estimate:
    return _wilson(int(hits) / int(n), int(n)) if n else Estimate()


def _wilson(share: float, n: float) -> Estimate:
    def lower(share: float) -> float:
        spread = Z * math.sqrt(share * (1 - share) / n + (Z / n) ** 2 / 4)
        limit, seen = (share + Z * Z / (2 * n) - spread) / (1 + Z * Z / n), round(share * n)
        return max(0.0, min(limit, POISSON_LOW[seen] / n) if seen < len(POISSON_LOW) else limit)

    return Estimate(share, lower(share), 1 - lower(1 - share))


def paired_rate(pairs: np.ndarray, hit: Any, tried: Any) -> Estimate:
    """A rate over sittings that come in pairs, with the pair as the unit.

    `pairs[i, j]` counts the pairs whose sittings ended in states i and j. `hit` and `tried` say
    which states count above and below the line.
    """
    hits, tries = (np.add.outer(*[np.asarray(each, np.int64)] * 2) for each in (hit, tried))
    total = int((pairs * tries).sum())
    if not total:
        return Estimate()
    share = int((pairs * hits).sum()) / total
    variance = math.fsum((pairs * (hits - share * tries) ** 2).ravel()) / total**2
    # Wilson's interval for as many lone trials as would give this variance.
    worth = share * (1 - share) / variance if variance else int(pairs[tries > 0].sum())
    return _wilson(share, worth)


def sign(low: float | None, high: float | None) -> int:
    """1 or -1 if an interval is clear of zero, else 0."""
    return 0 if low is None or high is None else (low > 0) - (high < 0)
