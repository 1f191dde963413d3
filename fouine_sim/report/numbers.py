"""How rates and amounts are written, with their intervals."""

import math
import re

from fouine_sim.findings import Row
from fouine_sim.language import marked, numerals, tr

NOTHING = marked("n/a")
ROUGH = marked("Figures are good to ±1, unless marked (95% intervals).")
# The space between a figure and its interval, as in "3.1 ±0.2" or "100.0% (99.9-100)".
BEFORE_INTERVAL = re.compile(r" (?=±)|(?<=%) (?=\(\d)")


def _interval(row: Row, name: str, scale: int, digits: int) -> str:
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if low is None or high is None:
        return " ±?"
    half = scale * max(high - value, value - low)
    return f" ±{max(half, 10**-digits) if half else 0:.{digits}f}"


def percent(row: Row, name: str) -> str:
    """A rate and its interval. Only a rate of exactly none or all is written as such.

    Where ± would reach past 0 or 100%, the interval is written by its two ends.
    """
    if row.get(name) is None:
        return tr(NOTHING)
    value = 100 * row[name]
    shown = f"{value:.1f}"
    if shown in ("0.0", "100.0") and value not in (0, 100):
        shown = "<0.1" if value < 50 else ">99.9"
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    if low is not None and high is not None and low < high:
        half = round(max(100 * high - value, value - 100 * low, 0.1), 1)
        if half > round(min(value, 100 - value), 1):
            ends = math.floor(round(1000 * low, 6)) / 10, math.ceil(round(1000 * high, 6)) / 10
            return numerals(f"{shown}% ({ends[0]:g}-{ends[1]:g})")
    return numerals(f"{shown}%{_interval(row, name, 100, 1)}")


def whole_percent(rate: float) -> str:
    shown = f"{rate:.0%}"
    return numerals(shown if rate in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(shown, shown))


def amount(row: Row, name: str, *, signed: bool = True, digits: int = 1, flip: int = 1) -> str:
    if row.get(name) is None:
        return tr(NOTHING)
    value = round(flip * row[name], digits) + 0.0
    sign = "+" if signed and value else ""
    return numerals(f"{value:{sign}.{digits}f}{_interval(row, name, 1, digits)}")


def rough(row: Row, name: str, *, signed: bool = False) -> str:
    """In whole points. Its interval is written only if it is wider than ±1."""
    if row.get(name) is None:
        return "-"
    value = round(row[name])
    return numerals(f"{value:{'+' if signed and value else ''}d}{_if_wide(row, name, 1)}")


def rough_percent(row: Row, name: str) -> str:
    if row.get(name) is None:
        return "-"
    return whole_percent(row[name]) + _if_wide(row, name, 100)


def _if_wide(row: Row, name: str, scale: int) -> str:
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    is_narrow = low is not None and scale * max(high - value, value - low) < 1.5
    return "" if is_narrow else _interval(row, name, scale, 0)


def chart_amount(row: Row, name: str, *, signed: bool = True, digits: int = 1) -> str:
    return with_minus_sign(amount(row, name, signed=signed, digits=digits))


def with_minus_sign(figures: str) -> str:
    """Charts use a true minus sign, where a terminal gets a hyphen."""
    return figures.replace("-", "−")


def held(frequency: float) -> str:
    """How often a hand is dealt."""
    if frequency >= 0.001:
        return numerals(f"{frequency:.1%}")
    if not frequency:
        return tr("never")
    odds = float(f"{1 / frequency:.2g}")
    if odds >= 1e6:
        return tr("1 in {millions:g}M", millions=odds / 1e6)
    return tr("1 in {thousands:g}k", thousands=odds / 1e3)
