"""The limits and ticks of an axis, and the figures that it must take in."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from fouine_sim.findings import Row
from fouine_sim.language import numerals
from fouine_sim.report.numbers import with_minus_sign

Ticks: TypeAlias = dict[float, str]
Scale: TypeAlias = tuple[tuple[float, float], Ticks]
# The endings of a figure's column, and of those of its interval.
ENDS = ("", "_low", "_high")


def column(rows: Sequence[Row], name: str) -> NDArray[np.float64]:
    return np.array([row[name] for row in rows], float)


def extent(rows: Sequence[Row], name: str) -> list[float | None]:
    return [row[name + end] for row in rows for end in ENDS]


def scale(values: Sequence[float | None], *, share: bool = False, steps: int = 5) -> Scale:
    """Limits that take in these values and zero, and round ticks between them."""
    known = [0.0, *(value for value in values if value is not None)]
    low, high = min(known), max(known)
    if low == high:
        high = 1
    spare = 0.04 * (high - low)
    low, high = low - spare if low < 0 else low, high + spare
    label = percent_label if share else signed_label
    return (low, high), {tick: label(tick) for tick in round_ticks(low, high, steps)}


def round_ticks(
    low: float, high: float, steps: int, *, whole: bool = False, fewest: int = 2
) -> list[float]:
    locator = MaxNLocator(steps, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=fewest)
    # Adding 0.0 takes the sign off a zero.
    return [round(float(n), 9) + 0.0 for n in locator.tick_values(low, high) if low <= n <= high]


def percent_label(tick: float) -> str:
    return numerals(f"{100 * tick:g}%")


def signed_label(tick: float) -> str:
    return with_minus_sign(numerals(f"{tick:+g}")) if tick else "0"
