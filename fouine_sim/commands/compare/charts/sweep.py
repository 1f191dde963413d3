"""How does the margin change with one of a card's numbers?"""

from functools import partial

from matplotlib.collections import LineCollection

from fouine_sim.commands.compare.standings import unfinished
from fouine_sim.commands.compare.sweep_standings import SweepStandings, sweeps_of
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import WIDE_PANEL, Chart, Panel
from fouine_sim.report.charts.scales import (
    Scale,
    column,
    extent,
    percent_label,
    round_ticks,
    signed_label,
)
from fouine_sim.report.charts.style import LineStyle
from fouine_sim.report.names import short_name
from fouine_sim.report.numbers import chart_amount, percent, with_minus_sign
from fouine_sim.report.sentences import labelled, sentences

HEIGHT = 170
CLOSE = LineStyle(marker="o", color=style.BLUE, markersize=5, linewidth=0)
BEHIND = LineStyle(marker="o", color=style.GREY, markerfacecolor="white", markersize=4, linewidth=0)


def chart(found: Findings) -> Chart:
    every = sweeps_of(found)
    first, number = every[0], short_name(every[0].number)
    title = tr("The best {number} against each opponent", number=number)
    if len(every) == 1:
        title = tr(
            "{number} = {value} does best against {rival}",
            number=number,
            value=first.best["value"],
            rival=short_name(first.rival),
        )
    return Chart(
        question=tr("Which value is best?"),
        title=title,
        subtitle=tr(
            "How {card} does with each value of {number}",
            card=found.run["strategies"][0],
            number=number,
        ),
        panels=[_panel(sweep) for sweep in every],
        rows=found.rows["pairs"],
        caption=tr(
            "Lines are 95% intervals. All values play the same deals, so two can be told apart "
            "even where their lines overlap."
        ),
        key={tr("The best, or too close to tell"): CLOSE, tr("Clearly behind"): BEHIND},
        panel_width=WIDE_PANEL,
    )


def _written(sweep: SweepStandings, row: Row) -> str:
    if sweep.challengers.by_matches:
        return percent(row, "win_rate")
    return chart_amount(row, "margin", digits=2)


def _panel(sweep: SweepStandings) -> Panel:
    others = [
        tr("{name} gets {figure}.", name=row["a"], figure=_written(sweep, row))
        for row in sweep.others
    ]
    others.append(unfinished(sweep.variants))
    alt_text = (labelled(row["value"], _written(sweep, row)) for row in sweep.variants)
    return Panel(
        tr("Against {rival}", rival=sweep.rival),
        sentences(sweep.verdict().replace(" -", " −"), *sweep.doubts(), *others),
        partial(_draw, sweep),
        "; ".join(alt_text),
    )


def _scale(values: list[float | None], *, whole: bool = False) -> Scale:
    """Zero may be left out: it is the shape of the curve that matters."""
    known = [value for value in values if value is not None]
    spare = 0.05 * (max(known) - min(known)) or 1
    low, high = min(known) - spare, max(known) + spare
    ticks = round_ticks(low, high, 8, whole=whole, fewest=1)
    return (low, high), {
        tick: with_minus_sign(f"{tick:.0f}") if whole else signed_label(tick) for tick in ticks
    }


def _draw(sweep: SweepStandings, area: Area) -> None:
    name, close, label = sweep.figure, sweep.close, tr("Points a deal")
    rows = [row for row in sweep.variants if row.get(name) is not None]
    x, y = _scale([row["value"] for row in rows], whole=True), _scale(extent(rows, name))
    if sweep.challengers.by_matches:
        label = tr("Matches won")
        y = y[0], {tick: percent_label(tick) for tick in y[1] if 0 <= tick <= 1}
    curves.frame(area, x, short_name(sweep.number), y, label, HEIGHT)
    values, figures = (column(rows, each) for each in ("value", name))
    area.axes.plot(values, figures, label=name, color=style.PALE_BLUE, linewidth=1.5)
    intervals = [
        [(row["value"], row[f"{name}_low"]), (row["value"], row[f"{name}_high"])]
        for row in rows
        if row[f"{name}_low"] is not None
    ]
    area.collect(LineCollection(intervals, colors=style.GREY, linewidths=0.9), "intervals")
    for is_close, look in ((False, BEHIND), (True, CLOSE)):
        own = [row for row in rows if (row in close) == is_close]
        area.axes.plot(column(own, "value"), column(own, name), zorder=4, **look)
    best = sweep.best
    flag = tr("Best: {value}", value=best["value"])
    curves.flags(area, [(best["value"], best[name], flag, style.TextStyle(9, style.BLUE, "bold"))])
