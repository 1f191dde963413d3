"""A list of estimates, one to a line: its label, a mark with its interval, and its figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection

from fouine_sim.report.charts import style
from fouine_sim.report.charts.curves import Scale
from fouine_sim.report.charts.pane import Pane
from fouine_sim.report.charts.sheet import Panel
from fouine_sim.studies.result import Row
from fouine_sim.studies.stats import Estimate, sign

DOTS: dict[int, dict[str, Any]] = {
    1: {"marker": "o", "color": style.BLUE},
    -1: {"marker": "s", "color": style.ORANGE},
    0: {"marker": "o", "color": style.GREY, "markerfacecolor": "white"},
}
LINE_HEIGHT, BAR, GAP = 19, 5.5, 8


@dataclass
class Line:
    """`aside` is small print under the label. `made` is the share of a bar to fill darker."""

    label: str
    estimate: Estimate
    cells: Sequence[str]
    aside: str = ""
    made: float | None = None


def estimate(row: Row, name: str) -> Estimate:
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])


def dot_key(lines: Sequence[Line], above: str, below: str) -> dict[str, dict[str, Any]]:
    sides = {sign(*line.estimate[1:]) for line in lines if line.estimate.value is not None}
    labels = {1: above, -1: below, 0: "Too close to call"}
    look = {"linewidth": 1.2, "markersize": 5}
    return {label: DOTS[side] | look for side, label in labels.items() if side in sides}


def listing(
    heading: str,
    summary: str,
    lines: Sequence[Line],
    scale: Scale,
    label: str,
    *,
    titles: Sequence[str] = (),
    bars: bool = False,
) -> Panel:
    """`titles` head the columns of figures."""

    def draw(pane: Pane) -> None:
        columns = list(zip(*(line.cells for line in lines), strict=True))
        widths = [max(style.width(cell, style.BODY) for cell in cells) for cells in columns]
        for place, title in enumerate(titles):
            widths[place] = max(widths[place], style.width(title, style.SMALL))
        edges = [
            pane.width - sum(widths[n + 1 :]) - GAP * len(widths[n + 1 :])
            for n in range(len(widths))
        ]
        for edge, title in zip(edges, titles, strict=False):
            pane.text(edge, pane.y + 4, title, style.SMALL, "right")
        pane.y += 11 * bool(titles)
        right = pane.width - edges[0] + widths[0] + GAP
        left, middles, height = _labels(pane, lines, pane.width - right)
        for line, middle in zip(lines, middles, strict=True):
            for edge, cell in zip(edges, line.cells, strict=True):
                pane.text(edge, pane.y + middle, cell, style.BODY, "right")
        pane.plot(left, right, height)
        pane.x_axis(scale[0], _spaced(scale, pane.box[2]), label)
        pane.axes.set_ylim(height, 0)
        _marks(pane, lines, middles, bars)

    spoken = [
        f"{line.label}{f' ({line.aside})' if line.aside else ''}: "
        + ", ".join(" ".join(pair).strip() for pair in zip(titles or [""], line.cells, strict=True))
        for line in lines
    ]
    return Panel(heading, summary, draw, f"{label}. {'; '.join(spoken)}.")


def _labels(pane: Pane, lines: Sequence[Line], room: float) -> tuple[float, list[float], float]:
    """Beside the marks if they fit, else above. Returns the plot's margin, rows and height."""
    most = 0.5 * room
    beside = all(len(style.wrap(line.label, style.BODY, most)) <= 2 for line in lines)
    left, y, middles = 0.0, 0.0, []
    for line in lines:
        label = style.wrap(line.label, style.BODY, most if beside else pane.width)
        aside = style.wrap(line.aside, style.SMALL, most if beside else pane.width)
        needed = len(label) * style.BODY.leading + len(aside) * style.SMALL.leading
        height = max(LINE_HEIGHT, needed + 4) if beside else needed + LINE_HEIGHT
        top = pane.y + y + ((height - needed) / 2 if beside else 3)
        pane.lines(0, pane.lines(0, top, label, style.BODY), aside, style.SMALL)
        middles.append(y + height / 2 if beside else y + height - LINE_HEIGHT / 2 + 1)
        y += height
        widths = [style.width(each, style.BODY) for each in label]
        left = max(left, *widths, *(style.width(each, style.SMALL) for each in aside), 0)
    return left + GAP if beside else GAP, middles, y


def _spaced(scale: Scale, room: float) -> dict[float, str]:
    """As many of the ticks as a narrow plot has room for, zero among them."""
    (low, high), ticks = scale
    values = list(ticks)
    apart = room * (values[1] - values[0]) / (high - low) if len(values) > 1 else room
    every = int((max(style.width(each, style.SMALL) for each in ticks.values()) + 3) // apart) + 1
    return {value: ticks[value] for value in values[values.index(0) % every :: every]}


def _marks(pane: Pane, lines: Sequence[Line], middles: Sequence[float], bars: bool) -> None:
    axes, (least, most) = pane.axes, pane.axes.get_xlim()
    # Labels above the marks lie across the plot, so its rules keep to the rows.
    reach = LINE_HEIGHT / 2 - 2 if pane.box[0] == GAP else None
    spans = [(y - reach, y + reach) for y in middles] if reach else [(0, pane.box[3])]
    rules = [[(tick, y) for y in span] for tick in axes.get_xticks() for span in spans]
    colours = [style.RULE if rule[0][0] else style.GREY for rule in rules]
    axes.add_collection(
        LineCollection(rules, colors=colours, linewidths=0.7, zorder=0.5, clip_on=False), False
    )
    dots: dict[int, list[tuple[float, float]]] = {}
    whiskers, inks, blocks, fills = [], [], [], []
    for line, y in zip(lines, middles, strict=True):
        value, low, high = line.estimate
        if value is None:
            continue
        side = sign(low, high)
        if bars:
            ends = [(value, style.PALE_BLUE if value > 0 else style.PALE_ORANGE)]
            if line.made is not None:
                ends = [(value, style.PALE_ORANGE), (value * line.made, style.BLUE)]
            blocks += [[(0, y - BAR), (x, y - BAR), (x, y + BAR), (0, y + BAR)] for x, _ in ends]
            fills += [fill for _, fill in ends]
        if line.made is None:
            dots.setdefault(side, []).append((value, y))
        if low is not None and high is not None:
            whiskers.append([(max(low, least), y), (min(high, most), y)])
            inks.append(DOTS[side]["color"] if line.made is None else style.INK)
            for beyond, x, arrow in ((low < least, least, "<"), (high > most, most, ">")):
                if beyond:
                    axes.plot(x, y, arrow, color=inks[-1], markersize=3.5, clip_on=False)
    axes.add_collection(PolyCollection(blocks, facecolors=fills, gid=f"{pane.name} bars"), False)
    axes.add_collection(
        LineCollection(whiskers, colors=inks, linewidths=1.2, gid=f"{pane.name} intervals"), False
    )
    for side, points in dots.items():
        look = DOTS[side] | {"linestyle": "", "markersize": 3.5 if bars else 5, "clip_on": False}
        axes.plot(*np.transpose(points), gid=f"{pane.name} estimates {side}", zorder=4, **look)
