"""How does this hand usually go?"""

from functools import partial

from matplotlib.collections import LineCollection, PolyCollection

from fouine_sim.analysis import stats
from fouine_sim.commands.calibrate.charts.shared import swatch
from fouine_sim.commands.evaluate.declare import CUSTOMARY_BIDS
from fouine_sim.commands.evaluate.verdict_text import usual_row
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import tr
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.scales import ENDS, Scale, extent, scale
from fouine_sim.report.names import class_mention, class_title
from fouine_sim.report.numbers import rough, rough_percent, whole_percent

POINTS_SCALE: Scale = (-3, 103), {points: str(points) for points in range(0, 101, 25)}
KEPT = ("name", "hand", "bid", "frequency", "deals", *("mean_points" + end for end in ENDS))


def chart(found: Findings) -> Chart | None:
    classes = [usual_row(rows) for rows in grouped(found.rows.get("declare", ()), "name").values()]
    if not classes:
        return None
    bars = [_bars(row) for row in classes]
    rows = [bar for each in bars for bar in each]
    shares = scale(extent(rows, "share"), share=True, steps=4)
    panels = [
        Panel(
            class_title(row["name"]),
            tr(
                "Takes {points} on average. Makes {bid}: {rate}",
                points=rough(row, "mean_points"),
                bid=row["bid"],
                rate=rough_percent(row, "make_rate"),
            ),
            partial(_draw, own, shares),
            tr(
                "Bars of the points taken, from 0 to 100. The commonest result is {points}, and "
                "the bid of {bid} is made in {rate} of deals.",
                points=max(own, key=lambda bar: bar["count"])["points"],
                bid=row["bid"],
                rate=whole_percent(row["make_rate"]),
            ),
        )
        for row, own in zip(classes, bars, strict=True)
    ]
    return Chart(
        question=tr("How does this hand usually go?"),
        title=_title(classes),
        subtitle=tr("Points that your team takes, out of 100, when you name trump and lead"),
        panels=panels,
        rows=rows,
        caption=tr(
            "Each bar is the share of deals that end on that many points. The lines are the bids "
            "of 50, 55 and 60, with the hand’s own in black. A tick on a bar is its 95% interval, "
            "unless that is too small to see."
        ),
        key={tr("Falls short"): swatch(style.PALE_ORANGE), tr("Makes the bid"): swatch(style.BLUE)},
    )


def _bars(row: Row) -> list[Row]:
    return [
        {name: row[name] for name in KEPT}
        | {"points": 5 * place, "count": count}
        | stats.rate(count, row["deals"]).columns("share")
        for place, count in enumerate(row["points_histogram"])
    ]


def _title(classes: list[Row]) -> str:
    ordered = sorted(classes, key=lambda row: row["mean_points"])
    low, high = (row["mean_points"] for row in (ordered[0], ordered[-1]))
    worst, best = (class_mention(row["name"]) for row in (ordered[0], ordered[-1]))
    if len(classes) == 1:
        return tr("Your team averages {points:.0f} points with {hand}", points=high, hand=best)
    return tr(
        "Your team averages from {low:.0f} points with {worst} to {high:.0f} with {best}",
        low=low,
        worst=worst,
        high=high,
        best=best,
    )


def _draw(bars: list[Row], shares: Scale, area: Area) -> None:
    curves.frame(area, POINTS_SCALE, tr("Points taken"), shares, tr("Share of deals"))
    bid = bars[0]["bid"]
    shapes = [
        [(x - 2.1, 0), (x - 2.1, y), (x + 2.1, y), (x + 2.1, 0)]
        for x, y in ((bar["points"], bar["share"]) for bar in bars)
    ]
    fills = [style.BLUE if bar["points"] >= bid else style.PALE_ORANGE for bar in bars]
    ticks = [[(bar["points"], bar[end]) for end in ("share_low", "share_high")] for bar in bars]
    area.collect(PolyCollection(shapes, facecolors=fills), "bars")
    # Intervals shorter than this would look like specks of dirt.
    longest = max(high - low for (_, low), (_, high) in ticks) / shares[0][1] * curves.HEIGHT
    area.collect(
        LineCollection(ticks, colors=style.INK, linewidths=0.7, visible=longest > 3), "intervals"
    )
    lines = {*CUSTOMARY_BIDS, bid}
    curves.flags(
        area, [(n - 2.5, 0, str(n), style.STRONG if n == bid else style.NOTE) for n in lines]
    )
