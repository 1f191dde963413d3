"""A chart is a title over rows of panels. Each panel is narrow enough for a phone."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from fouine_sim.findings import Row
from fouine_sim.report.charts import style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.style import LineStyle

PANEL, MARGIN, GUTTER = 246, 20, 22
WIDE_PANEL = 380


@dataclass
class Panel:
    heading: str
    summary: str
    draw: Callable[[Area], None]
    alt_text: str  # the figures, for a reader who cannot see the picture


@dataclass(kw_only=True)
class Chart:
    question: str  # what it answers, for a page
    title: str  # the answer
    subtitle: str
    panels: list[Panel]
    rows: list[Row]  # its figures, for a CSV
    caption: str
    key: dict[str, LineStyle] = field(default_factory=dict)
    panel_width: float = PANEL
    ignores: tuple[str, ...] = ()  # options of the run that have no bearing on this chart

    @property
    def columns(self) -> int:
        if self.panel_width > PANEL:
            return min(2, len(self.panels))
        return 2 if len(self.panels) in (1, 2, 4) else 3


class ChartFigure(Figure):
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
    key: Area | None
    areas: list[Area]


def draw(chart: Chart, source: str) -> Drawing:
    with style.house_style():
        figure = ChartFigure(facecolor="white")
        FigureCanvasAgg(figure)
        inner = chart.columns * (chart.panel_width + GUTTER) - GUTTER
        head = Area(figure, "head", MARGIN, MARGIN, inner)
        head.paragraph(chart.title, style.TITLE, after=3)
        head.paragraph(chart.subtitle, style.SUBTITLE, after=6)
        key = (
            _key(Area(figure, "key", MARGIN, head.y, chart.panel_width), chart.key)
            if chart.key
            else None
        )
        areas: list[Area] = []
        bottom = (key or head).y - 6
        for first in range(0, len(chart.panels), chart.columns):
            panels = chart.panels[first : first + chart.columns]
            areas += _row(figure, panels, first, bottom + 14, chart.panel_width)
            bottom = max(area.y for area in areas)
        if len(areas) % chart.columns:
            left = areas[-1].left + chart.panel_width + GUTTER
            foot = Area(figure, "foot", left, areas[-1].top + 5, chart.panel_width)
        else:
            foot = Area(figure, "foot", MARGIN, bottom + 10, inner)
        foot.paragraph(chart.caption, style.NOTE, after=6)
        foot.paragraph(source, style.SMALL)
        size = inner + 2 * MARGIN, max(bottom, foot.y) + MARGIN
        figure.set_size_inches(size[0] / 72, size[1] / 72)
        for area in filter(None, (head, key, *areas, foot)):
            area.position(*size)
    return Drawing(figure, key, areas)


def _row(
    figure: Figure, panels: Sequence[Panel], first: int, top: float, width: float
) -> list[Area]:
    """Panels side by side, their plots level however long their headings."""
    areas = []
    for place, panel in enumerate(panels):
        left = MARGIN + place * (width + GUTTER)
        area = Area(figure, f"panel-{first + place + 1}", left, top, width)
        area.stroke([0, width], [top + 1] * 2, color=style.INK, linewidth=0.7)
        area.y += 5
        area.paragraph(panel.heading, style.HEADING, after=1)
        area.paragraph(panel.summary, style.NOTE)
        areas.append(area)
    level = max(area.y for area in areas) + 6
    for area, panel in zip(areas, panels, strict=True):
        area.y = level
        panel.draw(area)
    return areas


def _key(area: Area, entries: dict[str, LineStyle]) -> Area:
    x, sample = 0.0, 22
    for label, look in entries.items():
        lines = style.wrap(label, style.BODY, area.width - sample)
        needed = sample + max(style.width(line, style.BODY) for line in lines)
        if x and x + needed > area.width:
            x, area.y = 0, area.y + style.BODY.line_height + 2
        area.stroke([x + 1, x + 9, x + 17], [area.y + 6] * 3, **(look | {"markevery": [1]}))
        area.y = area.lines(x + sample, area.y, lines, style.BODY) - style.BODY.line_height
        x = x + needed + 8 if len(lines) == 1 else area.width
    area.y += style.BODY.line_height + 2
    return area
