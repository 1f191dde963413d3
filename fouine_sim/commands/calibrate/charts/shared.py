"""What several of calibrate's charts draw with."""

import itertools
from collections.abc import Callable, Sequence
from typing import Unpack

from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import tr
from fouine_sim.report.charts import style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.scales import ENDS, Scale, column, percent_label
from fouine_sim.report.charts.style import LineStyle

# The options that say which hands and situation a run is about.
SITUATION = ("trump", "partner", "after", "left_out")
BID_SCALE: Scale = (47.5, 102.5), {bid: str(bid) for bid in range(50, 101, 10)}
MAIN_CURVE: LineStyle = {"color": style.BLUE, "linewidth": 1.8, "marker": "o", "markersize": 2.5}

# For ways of bidding. Blue and orange are kept for what makes its bid and what falls short.
LOOKS: tuple[LineStyle, ...] = (
    {"color": style.INK, "linewidth": 1.8},
    {"color": style.PURPLE, "linewidth": 1.5, "dashes": (3, 1.4)},
    {"color": style.GREEN, "linewidth": 1.5, "dashes": (1, 1.2)},
    {"color": style.GREY, "linewidth": 1.2, "dashes": (5, 2)},
)


def looks_of(found: Findings) -> dict[str, LineStyle]:
    """Each way of bidding looks the same in every chart, whether it is ours or theirs."""
    tables = (found.rows.get(name, ()) for name in ("pocket", "calibration", "ceilings"))
    names = [row.get("bidder") or row["opponents"] for rows in tables for row in rows]
    return dict(zip(dict.fromkeys(["customary", *names]), itertools.cycle(LOOKS), strict=False))


def rate_scale() -> Scale:
    return (0, 1), {n / 4: percent_label(n / 4) for n in range(5)}


def curve(area: Area, rows: Sequence[Row], x: str, y: str, **look: Unpack[LineStyle]) -> None:
    across, (value, low, high) = column(rows, x), (column(rows, y + end) for end in ENDS)
    area.axes.fill_between(across, low, high, color=look["color"], alpha=0.18, linewidth=0)
    area.axes.plot(across, value, label=y, clip_on=False, zorder=3, **look)


def ring(area: Area, x: float, y: float, colour: str, marker: str = "o") -> None:
    look = LineStyle(color=colour, markersize=6.5, markerfacecolor="white")
    area.axes.plot(x, y, marker, markeredgewidth=1.5, zorder=5, clip_on=False, **look)


def swatch(colour: str) -> LineStyle:
    """A block of colour, for a key."""
    return {"color": colour, "linewidth": 8, "solid_capstyle": "butt"}


def rows_by_class(found: Findings) -> list[tuple[list[Row], list[Row]]]:
    """Each class's rows for the bids that were asked about, and for every bid."""
    asked = grouped(found.rows.get("declare", ()), "name")
    every = grouped(found.rows.get("bids", ()), "name")
    return [(asked[name], rows) for name, rows in every.items()]


def curve_alt_text(rows: list[Row], written: Callable[[Row], str]) -> str:
    points = (at_bid(written(row), row) for row in rows[::2])
    return tr("A curve by bid: {points}.", points=", ".join(points))


def at_bid(figure: str, row: Row) -> str:
    return tr("{figure} at {bid}", figure=figure, bid=row["bid"])
