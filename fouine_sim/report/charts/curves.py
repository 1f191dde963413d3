"""The frame of a plot with two axes, and the flags that label its points."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import LineCollection

from fouine_sim.report.charts import style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.scales import Scale
from fouine_sim.report.charts.style import TextStyle

HEIGHT, FLAG_ROOM = 108, 18


def frame(
    area: Area, x: Scale, x_label: str, y: Scale, y_label: str, height: float = HEIGHT
) -> None:
    area.y += FLAG_ROOM
    area.plot(44, 2, height)
    area.x_axis(*x, x_label)
    area.y_axis(*y, y_label)
    rules = [[(x[0][0], tick), (x[0][1], tick)] for tick in y[1]]
    colours = [style.RULE if tick else style.GREY for tick in y[1]]
    area.collect(LineCollection(rules, colors=colours, linewidths=0.7, zorder=0.5), "rules")


def flags(area: Area, marks: Sequence[tuple[float, float, str, TextStyle]]) -> None:
    """Words above the plot, where no curve can cross them, each tied to its point (x, y)."""
    marks, gap, top = sorted(marks), 7, area.box.top
    halves = [style.width(words, kind) / 2 for _, _, words, kind in marks]
    middles = [area.x_of(mark[0]) for mark in marks]
    # From the left, push crowded flags apart. Then from the right, pull them back inside.
    edge = 0.0
    for place, half in enumerate(halves):
        after = middles[place + 1] - halves[place + 1] if place + 1 < len(marks) else np.inf
        crowding = max(0, middles[place] + half + gap - after)
        middles[place] = max(middles[place] - crowding / 2, edge + half)
        edge = middles[place] + half + gap
    edge = area.width
    for place, half in reversed(list(enumerate(halves))):
        middles[place] = min(middles[place], edge - half)
        edge = middles[place] - half - gap
    low, high = area.axes.get_ylim()
    for (x, y, words, kind), middle, half in zip(marks, middles, halves, strict=True):
        foot, down = area.x_of(x), top + area.box.height * (high - y) / (high - low)
        head = min(max(foot, middle - half + 3), middle + half - 3)
        area.stroke([head, foot, foot], [top - 5, top, down], color=kind.colour, linewidth=0.7)
        area.text(middle, top - 12, words, kind, "center")
