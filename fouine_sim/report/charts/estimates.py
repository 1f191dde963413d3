"""A list of estimates, one to a line: its label, a mark with its interval, and its figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection

from fouine_sim.analysis.stats import Estimate, sign
from fouine_sim.findings import Row
from fouine_sim.language import tr
from fouine_sim.report.charts import style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import PANEL, Panel
from fouine_sim.report.charts.scales import Scale
from fouine_sim.report.charts.style import LineStyle
from fouine_sim.report.sentences import labelled

DOTS: dict[int, LineStyle] = {
    1: {"marker": "o", "color": style.BLUE},
    -1: {"marker": "s", "color": style.ORANGE},
    0: {"marker": "o", "color": style.GREY, "markerfacecolor": "white"},
}
LINE_HEIGHT, BAR, GAP = 19, 5.5, 8


@dataclass
class EstimateLine:
    """`asides` are small print under the label. `made` is the share of a bar to fill darker."""

    label: str
    estimate: Estimate
    cells: Sequence[str]
    asides: Sequence[str] = ()
    made: float | None = None


def estimate(row: Row, name: str) -> Estimate:
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])


@dataclass
class EstimateList:
    """Makes panels that share one scale and the same margins, so that lengths compare.

    `titles` head the columns of figures.
    """

    scale: Scale
    titles: Sequence[str] = ("",)
    bars: bool = False
    width: float = PANEL
    lines: list[EstimateLine] = field(default_factory=list)

    def panel(self, heading: str, summary: str, lines: Sequence[EstimateLine], label: str) -> Panel:
        self.lines += lines
        alt_text = [
            labelled(
                ", ".join([line.label, *line.asides]),
                ", ".join(
                    " ".join(pair).strip() for pair in zip(self.titles, line.cells, strict=True)
                ),
            )
            for line in lines
        ]
        draw = partial(self._draw, lines, label)
        return Panel(heading, summary, draw, f"{label}. {'; '.join(alt_text)}.")

    @cached_property
    def _edges(self) -> list[float]:
        """The right edges of the plot and of each column of figures."""
        edges = [self.width]
        for place, title in reversed(list(enumerate(self.titles))):
            widths = [style.width(line.cells[place], style.BODY) for line in self.lines]
            edges.append(edges[-1] - max(style.width(title, style.SMALL), *widths) - GAP)
        return edges[::-1]

    @cached_property
    def _label_room(self) -> float:
        """What the labels need beside the marks; 0 if they are so long that they go above."""
        most = 0.55 * self._edges[0]
        labels = [style.wrap(line.label, style.BODY, most) for line in self.lines]
        if any(len(label) > 2 for label in labels):
            return 0
        widths = [style.width(each, style.BODY) for label in labels for each in label]
        widths += [style.width(each, style.SMALL) for line in self.lines for each in line.asides]
        return max(widths, default=0)

    def _draw(self, lines: Sequence[EstimateLine], label: str, area: Area) -> None:
        edge, *columns = self._edges
        if any(self.titles):
            for x, title in zip(columns, self.titles, strict=True):
                area.text(x, area.y + 4, title, style.SMALL, "right")
            area.y += 11
        beside, y, middles = self._label_room, 0.0, []
        for line in lines:
            name = style.wrap(line.label, style.BODY, beside or area.width)
            needed = len(name) * style.BODY.line_height + len(line.asides) * style.SMALL.line_height
            height = max(LINE_HEIGHT, needed + 4) if beside else needed + LINE_HEIGHT + 3
            top = area.y + y + ((height - needed) / 2 if beside else 3)
            area.lines(0, area.lines(0, top, name, style.BODY), line.asides, style.SMALL)
            y += height
            middles.append(y - (height if beside else LINE_HEIGHT) / 2)
            for x, cell in zip(columns, line.cells, strict=True):
                area.text(x, area.y + middles[-1], cell, style.BODY, "right")
        area.plot(beside + GAP + 2, area.width - edge, y)
        area.x_axis(self.scale[0], _spaced(self.scale, area.box.width), label)
        area.axes.set_ylim(y, 0)
        # Labels above the marks lie across the plot, so then its rules keep to the rows.
        _rules(area, [(0, y)] if beside else [(each - 8, each + 8) for each in middles])
        _marks(area, lines, middles, self.bars)


def dot_key(lines: Sequence[EstimateLine], above: str, below: str) -> dict[str, LineStyle]:
    sides = {sign(*line.estimate[1:]) for line in lines if line.estimate.value is not None}
    labels = {1: above, -1: below, 0: tr("Too close to call")}
    look = LineStyle(linewidth=1.2, markersize=5)
    return {label: DOTS[side] | look for side, label in labels.items() if side in sides}


def _spaced(scale: Scale, room: float) -> dict[float, str]:
    """As many of the ticks as a narrow plot has room for, zero among them."""
    (low, high), ticks = scale
    values = list(ticks)
    apart = room * (values[1] - values[0]) / (high - low) if len(values) > 1 else room
    every = int((max(style.width(each, style.SMALL) for each in ticks.values()) + 3) // apart) + 1
    return {value: ticks[value] for value in values[values.index(0) % every :: every]}


def _rules(area: Area, spans: Sequence[tuple[float, float]]) -> None:
    rules = [[(tick, y) for y in span] for tick in area.axes.get_xticks() for span in spans]
    colours = [style.RULE if rule[0][0] else style.GREY for rule in rules]
    area.collect(LineCollection(rules, colors=colours, linewidths=0.7, zorder=0.5), "rules")


def _marks(area: Area, lines: Sequence[EstimateLine], middles: Sequence[float], bars: bool) -> None:
    axes, (least, most) = area.axes, area.axes.get_xlim()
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
    area.collect(PolyCollection(blocks, facecolors=fills), "bars")
    area.collect(LineCollection(whiskers, colors=inks, linewidths=1.2), "intervals")
    for side, points in dots.items():
        look = DOTS[side] | LineStyle(markersize=3.5 if bars else 5)
        name = f"{area.name}-estimates-{side}"
        axes.plot(*np.transpose(points), gid=name, zorder=4, linestyle="", clip_on=False, **look)
