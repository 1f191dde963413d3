"""The area of a figure in which a panel, or a heading, is drawn from the top down."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

from matplotlib.collections import Collection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Affine2D, Affine2DBase, ScaledTranslation

from fouine_sim.report.charts import style
from fouine_sim.report.charts.scales import Ticks
from fouine_sim.report.charts.style import LineStyle, TextStyle


class Box(NamedTuple):
    """Where an area has its plot."""

    left: float
    top: float
    width: float
    height: float


class Area:
    """It has at most one plot.

    `x` runs from the area's left edge, and `y` down from the top of the figure. All that is drawn
    belongs to `axes`, so that an area can be cut out of the SVG by itself.
    """

    def __init__(self, figure: Figure, name: str, left: float, top: float, width: float) -> None:
        self.name, self.left, self.top, self.width, self.y = name, left, top, width, top
        self.axes = figure.add_axes((0, 0, 1, 1), gid=name, label=name, frameon=False)
        self.axes.set_axis_off()
        # A title with a place of its own spares matplotlib measuring every label on each draw.
        self.axes.set_title("", y=1)
        self.box = Box(0.0, top, 1.0, 1.0)
        whole = figure.transFigure
        assert isinstance(whole, Affine2DBase)
        self.transform = (
            Affine2D().translate(left, 0).scale(1 / 72, -1 / 72)
            + figure.dpi_scale_trans
            + ScaledTranslation(0, 1, whole)
        )

    def text(self, x: float, y: float, text: str, kind: TextStyle, align: str = "left") -> None:
        """One line, centred on `y`."""
        self.axes.text(
            x,
            y + 0.36 * kind.size,
            text,
            transform=self.transform,
            ha=align,
            size=kind.size,
            color=kind.colour,
            weight=kind.weight,
        )

    def lines(
        self, x: float, y: float, lines: Sequence[str], kind: TextStyle, align: str = "left"
    ) -> float:
        """Lines from `y` down. Returns where they end."""
        for number, line in enumerate(lines):
            self.text(x, y + (number + 0.5) * kind.line_height, line, kind, align)
        return y + len(lines) * kind.line_height

    def paragraph(self, text: str, kind: TextStyle, after: float = 0) -> None:
        if text:
            self.y = self.lines(0, self.y, style.wrap(text, kind, self.width), kind) + after

    def stroke(self, xs: Sequence[float], ys: Sequence[float], **look: Unpack[LineStyle]) -> None:
        self.axes.add_artist(Line2D(xs, ys, transform=self.transform, clip_on=False, **look))

    def collect(self, marks: Collection, name: str) -> None:
        """Add many marks at once, on the plot's scales."""
        marks.set_gid(f"{self.name}-{name}")
        marks.set_clip_on(False)
        self.axes.add_collection(marks, autolim=False)

    def tiles(self, cells: Sequence[tuple[int, int]], fills: Sequence[str], gap: float) -> None:
        """A square round each (x, y), for a grid."""
        corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
        squares = [[(x + dx, y + dy) for dx, dy in corners] for x, y in cells]
        marks = PolyCollection(squares, facecolors=fills, edgecolors="white", linewidths=gap)
        self.collect(marks, "cells")

    def plot(self, left: float, right: float, height: float) -> None:
        """Make room for the plot, between these margins."""
        self.box = Box(left, self.y, self.width - left - right, height)
        self.y += height
        self.axes.set_axis_on()
        self.axes.tick_params(length=0, pad=4, labelsize=style.SMALL.size, colors=style.GREY)
        for axis in (self.axes.xaxis, self.axes.yaxis):
            axis.set_major_locator(NullLocator())
            axis.set_label_coords(0, 0)

    def x_axis(self, limits: tuple[float, float], ticks: Ticks, label: str) -> None:
        self.axes.set_xticks(list(ticks), list(ticks.values()))
        self.axes.set_xlim(*limits)
        left, _, width, height = self.box
        half = style.width(label, style.NOTE) / 2
        middle = min(max(left + width / 2, half), self.width - half)
        self.axes.set_xlabel(label, size=style.NOTE.size, color=style.GREY)
        self.axes.xaxis.set_label_coords((middle - left) / width, -18 / height)
        self.y += 31

    def y_axis(self, limits: tuple[float, float], ticks: Ticks, label: str) -> None:
        self.axes.set_yticks(list(ticks), list(ticks.values()))
        self.axes.set_ylim(*limits)
        self.axes.set_ylabel(label, size=style.NOTE.size, color=style.GREY)
        self.axes.yaxis.set_label_coords((10 - self.box.left) / self.box.width, 0.5)

    def x_of(self, value: float) -> float:
        """Where a value on the x axis falls in the area."""
        low, high = self.axes.get_xlim()
        return self.box.left + self.box.width * (value - low) / (high - low)

    def position(self, figure_width: float, figure_height: float) -> None:
        """Axes are placed in shares of the figure, whose height is only known at the end."""
        left, top, width, height = self.box
        x, y = (self.left + left) / figure_width, 1 - (top + height) / figure_height
        self.axes.set_position((x, y, width / figure_width, height / figure_height))
