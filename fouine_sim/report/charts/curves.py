"""Plots that run along the bids: their frame, a curve with its interval, and flags."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
from matplotlib.collections import LineCollection
from numpy.typing import NDArray

from fouine_sim.findings import Row
from fouine_sim.language import numerals
from fouine_sim.report.charts import style
from fouine_sim.report.charts.pane import Pane, Ticks
from fouine_sim.report.charts.style import Look, Type

Scale = tuple[tuple[float, float], Ticks]
BID_SCALE: Scale = (47.5, 102.5), {bid: str(bid) for bid in range(50, 101, 10)}


def rate_scale() -> Scale:
    return (0, 1), {n / 4: numerals(f"{25 * n}%") for n in range(5)}


ENDS = ("", "_low", "_high")
HEIGHT, FLAG_ROOM = 108, 18


def column(rows: Sequence[Row], name: str) -> NDArray[np.float64]:
    return np.array([row[name] for row in rows], float)


def extent(rows: Sequence[Row], name: str) -> list[float | None]:
    return [row[name + end] for row in rows for end in ENDS]


def frame(
    pane: Pane, x: Scale, x_label: str, y: Scale, y_label: str, height: float = HEIGHT
) -> None:
    pane.y += FLAG_ROOM
    pane.plot(44, 2, height)
    pane.x_axis(*x, x_label)
    pane.y_axis(*y, y_label)
    rules = [[(x[0][0], tick), (x[0][1], tick)] for tick in y[1]]
    colours = [style.RULE if tick else style.GREY for tick in y[1]]
    pane.collect(LineCollection(rules, colors=colours, linewidths=0.7, zorder=0.5), "rules")


def curve(pane: Pane, rows: Sequence[Row], x: str, y: str, **look: Unpack[Look]) -> None:
    across, (value, low, high) = column(rows, x), (column(rows, y + end) for end in ENDS)
    pane.axes.fill_between(across, low, high, color=look["color"], alpha=0.18, linewidth=0)
    pane.axes.plot(across, value, label=y, clip_on=False, zorder=3, **look)


def ring(pane: Pane, x: float, y: float, colour: str, marker: str = "o") -> None:
    look = Look(color=colour, markersize=6.5, markerfacecolor="white")
    pane.axes.plot(x, y, marker, markeredgewidth=1.5, zorder=5, clip_on=False, **look)


def flags(pane: Pane, marks: Sequence[tuple[float, float, str, Type]]) -> None:
    """Words above the plot, where no curve can cross them, each tied to its point (x, y)."""
    marks, gap, top = sorted(marks), 7, pane.box[1]
    halves = [style.width(words, kind) / 2 for _, _, words, kind in marks]
    middles = [pane.across(mark[0]) for mark in marks]
    edge = 0.0
    for place, half in enumerate(halves):
        after = middles[place + 1] - halves[place + 1] if place + 1 < len(marks) else np.inf
        crowding = max(0, middles[place] + half + gap - after)
        middles[place] = max(middles[place] - crowding / 2, edge + half)
        edge = middles[place] + half + gap
    edge = pane.width
    for place, half in reversed(list(enumerate(halves))):
        middles[place] = min(middles[place], edge - half)
        edge = middles[place] - half - gap
    low, high = pane.axes.get_ylim()
    for (x, y, words, kind), middle, half in zip(marks, middles, halves, strict=True):
        foot, down = pane.across(x), top + pane.box[3] * (high - y) / (high - low)
        head = min(max(foot, middle - half + 3), middle + half - 3)
        pane.stroke([head, foot, foot], [top - 5, top, down], color=kind.colour, linewidth=0.7)
        pane.text(middle, top - 12, words, kind, "center")
