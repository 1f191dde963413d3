"""Does a bidder's team take what it bids, and what its count promises?"""

from functools import partial

import numpy as np
from matplotlib.collections import LineCollection

from fouine_sim.commands.calibrate.charts.shared import (
    BID_SCALE,
    SITUATION,
    curve,
    looks_of,
    rate_scale,
)
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import numerals, tr
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.scales import Scale, column, round_ticks
from fouine_sim.report.charts.style import LineStyle
from fouine_sim.report.names import bidder_name, table_name
from fouine_sim.report.numbers import whole_percent
from fouine_sim.report.sentences import capitalised, labelled, sentences

FEWEST = 30  # contracts or hands, for a point worth drawing
DOTS: LineStyle = {"marker": "o", "markersize": 3}
EVEN: LineStyle = {"color": style.FAINT, "linewidth": 1.2}
POINTS_SCALE: Scale = (0, 100), {points: str(points) for points in range(0, 101, 25)}
HEIGHT = 130
RowsByBidder = dict[str, list[Row]]


def chart(found: Findings) -> Chart | None:
    bids, counts = found.rows.get("calibration", []), found.rows.get("counts", [])
    if not bids:
        return None
    bought = grouped((row for row in bids if row["contracts"] >= FEWEST), "bidder")
    counted = grouped((row for row in counts if row["hands"] >= FEWEST), "bidder")
    looks = {name: looks_of(found)[name] | DOTS for name in grouped(bids + counts, "bidder")}
    panels = [
        Panel(
            tr("What it bids, and what it takes"),
            tr("Above the grey line, its team takes more than it bid"),
            partial(_draw_points, bought, looks),
            _alt_text(bought, "bid", "mean_points"),
        ),
        Panel(
            tr("What it bids, and what it makes"),
            tr("Under 50%, the bid is a sacrifice"),
            partial(_draw_rates, bought, looks),
            _alt_text(bought, "bid", "make_rate", per=100),
        ),
    ]
    if counted:
        summary = sentences(*(_count_summary(name, rows) for name, rows in counted.items()))
        draw = partial(_draw_counts, counted, looks)
        alt_text = _alt_text(counted, "count", "mean_points")
        panels.append(Panel(tr("What it counts, and what it takes"), summary, draw, alt_text))
    name, them = bids[0]["bidder"], table_name(bids[0]["opponents"])
    return Chart(
        question=tr("Does this way of bidding take what it bids?"),
        title=_title(name, [row for row in bids if row["bidder"] == name]),
        subtitle=tr("The contracts that each way of bidding buys against {them}", them=them),
        panels=panels,
        rows=bids + counts,
        caption=sentences(
            tr(
                "A team that takes far more than it bids has bought cheaply, and may be giving up "
                "too soon when it is outbid."
            ),
            tr("A count is set against what hands with that count take as declarer.")
            if counted
            else "",
            tr(
                "A point needs {fewest} deals to be drawn. Bands and ticks are 95% intervals.",
                fewest=FEWEST,
            ),
        ),
        key={capitalised(bidder_name(bidder)): look for bidder, look in looks.items()},
        ignores=("bidder", "opponents", *SITUATION),
    )


def _title(name: str, rows: list[Row]) -> str:
    rows = [row for row in rows if row["contracts"]]
    if sum(row["contracts"] for row in rows) < FEWEST:
        return tr(
            "A side that follows {name} bought too few contracts to judge", name=bidder_name(name)
        )
    bid, points, made = (
        _average(rows, figure, "contracts") for figure in ("bid", "mean_points", "make_rate")
    )
    return tr(
        "A side that follows {name} bids {bid:.0f} on average, takes {points:.0f} and makes {made}",
        name=bidder_name(name),
        bid=bid,
        points=points,
        made=whole_percent(made),
    )


def _average(rows: list[Row], name: str, weight: str) -> float:
    return float(np.average(column(rows, name), weights=column(rows, weight)))


def _count_summary(name: str, rows: list[Row]) -> str:
    return tr(
        "With {name}, a hand counts {count:.0f} on average and takes {points:.0f}.",
        name=bidder_name(name),
        count=_average(rows, "count", "hands"),
        points=_average(rows, "mean_points", "hands"),
    )


def _alt_text(lines: RowsByBidder, x: str, y: str, per: int = 1) -> str:
    def figures(rows: list[Row]) -> str:
        some = rows[:: max(1, len(rows) // 8)]
        return ", ".join(tr("{y:.0f} at {x}", y=per * row[y], x=row[x]) for row in some)

    return sentences(
        *(labelled(bidder_name(name), f"{figures(rows)}.") for name, rows in lines.items())
    )


def _curves(area: Area, lines: RowsByBidder, looks: dict[str, LineStyle], x: str, y: str) -> None:
    for name, rows in lines.items():
        curve(area, rows, x, y, **looks[name])


def _draw_points(lines: RowsByBidder, looks: dict[str, LineStyle], area: Area) -> None:
    curves.frame(area, BID_SCALE, tr("Bid"), POINTS_SCALE, tr("Points taken"), HEIGHT)
    area.axes.plot((50, 100), (50, 100), **EVEN)
    _curves(area, lines, looks, "bid", "mean_points")


def _draw_rates(lines: RowsByBidder, looks: dict[str, LineStyle], area: Area) -> None:
    curves.frame(area, BID_SCALE, tr("Bid"), rate_scale(), tr("Contracts made"), HEIGHT)
    area.axes.plot((50, 100), (0.5, 0.5), **EVEN)
    _curves(area, lines, looks, "bid", "make_rate")


def _draw_counts(lines: RowsByBidder, looks: dict[str, LineStyle], area: Area) -> None:
    counts = [row["count"] for rows in lines.values() for row in rows]
    low, high = min(counts) - 2, max(counts) + 2
    ticks = {tick: numerals(f"{tick:g}") for tick in round_ticks(low, high, 5, whole=True)}
    across = (low, high), ticks
    curves.frame(area, across, tr("Count of the hand"), POINTS_SCALE, tr("Points taken"), HEIGHT)
    area.axes.plot((0, 100), (0, 100), **EVEN)
    # Neighbouring counts are different kinds of hand, so no line joins them.
    for place, (name, rows) in enumerate(lines.items()):
        look = looks[name]
        x, y = (column(rows, each) for each in ("count", "mean_points"))
        dots = LineStyle(color=look["color"], markersize=3)
        area.axes.plot(x, y, look["marker"], label="mean_points", zorder=3, **dots)
        ends = [
            [(row["count"], row[f"mean_points_{end}"]) for end in ("low", "high")] for row in rows
        ]
        area.collect(LineCollection(ends, colors=look["color"], linewidths=0.7), f"ends-{place}")
