"""A chart is a finding over a row of panels. Each panel is narrow enough for a phone."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from fouine_sim.findings import Row
from fouine_sim.report.charts import style
from fouine_sim.report.charts.pane import Pane
from fouine_sim.report.charts.style import Look

PANEL, MARGIN, GUTTER = 246, 20, 22
WIDE_PANEL = 380
# The options that say which hands and situation a run is about.
SITUATION = ("trump", "partner", "after", "left_out")


@dataclass
class Panel:
    heading: str
    summary: str
    draw: Callable[[Pane], None]
    spoken: str  # the figures, for a reader who cannot see the picture


@dataclass
class Chart:
    question: str
    title: str
    standfirst: str
    panels: list[Panel]
    rows: list[Row]
    caption: str
    key: dict[str, Look] = field(default_factory=dict)
    panel_width: float = PANEL
    ignores: tuple[str, ...] = ()  # options of the run that have no bearing on this chart

    @property
    def columns(self) -> int:
        if self.panel_width > PANEL:
            return min(2, len(self.panels))
        return 2 if len(self.panels) in (1, 2, 4) else 3


class Canvas(Figure):
    """A figure that shows itself in a notebook, and is quiet about letters that its font lacks."""

    def draw(self, renderer: RendererBase) -> None:
        with style.lacking_glyphs_quietly():
            super().draw(renderer)

    savefig = style.lacking_glyphs_quietly()(Figure.savefig)

    def _repr_png_(self) -> bytes:
        self.savefig(file := io.BytesIO(), format="png")
        return file.getvalue()


@dataclass
class Drawing:
    figure: Figure
    key: Pane | None
    panes: list[Pane]


def swatch(colour: str) -> Look:
    return {"color": colour, "linewidth": 8, "solid_capstyle": "butt"}


def draw(chart: Chart, source: str) -> Drawing:
    with style.house_style():
        figure = Canvas(facecolor="white")
        FigureCanvasAgg(figure)
        inner = chart.columns * (chart.panel_width + GUTTER) - GUTTER
        head = Pane(figure, "head", MARGIN, MARGIN, inner)
        head.paragraph(chart.title, style.TITLE, after=3)
        head.paragraph(chart.standfirst, style.STANDFIRST, after=6)
        key = (
            _key(Pane(figure, "key", MARGIN, head.y, chart.panel_width), chart.key)
            if chart.key
            else None
        )
        panes: list[Pane] = []
        bottom = (key or head).y - 6
        for first in range(0, len(chart.panels), chart.columns):
            panels = chart.panels[first : first + chart.columns]
            panes += _row(figure, panels, first, bottom + 14, chart.panel_width)
            bottom = max(pane.y for pane in panes)
        if len(panes) % chart.columns:
            left = panes[-1].left + chart.panel_width + GUTTER
            foot = Pane(figure, "foot", left, panes[-1].top + 5, chart.panel_width)
        else:
            foot = Pane(figure, "foot", MARGIN, bottom + 10, inner)
        foot.paragraph(chart.caption, style.NOTE, after=6)
        foot.paragraph(source, style.SMALL)
        size = inner + 2 * MARGIN, max(bottom, foot.y) + MARGIN
        figure.set_size_inches(size[0] / 72, size[1] / 72)
        for pane in filter(None, (head, key, *panes, foot)):
            pane.settle(*size)
    return Drawing(figure, key, panes)


def _row(
    figure: Figure, panels: Sequence[Panel], first: int, top: float, width: float
) -> list[Pane]:
    """Panels side by side, their plots level however long their headings."""
    panes = []
    for place, panel in enumerate(panels):
        left = MARGIN + place * (width + GUTTER)
        pane = Pane(figure, f"panel-{first + place + 1}", left, top, width)
        pane.stroke([0, width], [top + 1] * 2, color=style.INK, linewidth=0.7)
        pane.y += 5
        pane.paragraph(panel.heading, style.HEADING, after=1)
        pane.paragraph(panel.summary, style.NOTE)
        panes.append(pane)
    level = max(pane.y for pane in panes) + 6
    for pane, panel in zip(panes, panels, strict=True):
        pane.y = level
        panel.draw(pane)
    return panes


def _key(pane: Pane, entries: dict[str, Look]) -> Pane:
    x, sample = 0.0, 22
    for label, look in entries.items():
        lines = style.wrap(label, style.BODY, pane.width - sample)
        needed = sample + max(style.width(line, style.BODY) for line in lines)
        if x and x + needed > pane.width:
            x, pane.y = 0, pane.y + style.BODY.leading + 2
        pane.stroke([x + 1, x + 9, x + 17], [pane.y + 6] * 3, **(look | {"markevery": [1]}))
        pane.y = pane.lines(x + sample, pane.y, lines, style.BODY) - style.BODY.leading
        x = x + needed + 8 if len(lines) == 1 else pane.width
    pane.y += style.BODY.leading + 2
    return pane
