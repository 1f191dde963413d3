"""How does the margin change with one of a card's numbers?"""

from functools import partial

from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from fouine_sim.commands.compare.standings import unfinished
from fouine_sim.commands.compare.sweep_curves import Curve, curves_of
from fouine_sim.findings import Findings, Row
from fouine_sim.language import numerals, tr
from fouine_sim.report import layout, words
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.curves import Scale
from fouine_sim.report.charts.drawing import WIDE_PANEL, Chart, Panel
from fouine_sim.report.charts.pane import Pane
from fouine_sim.report.charts.style import Look

HEIGHT = 170
CLOSE = Look(marker="o", color=style.BLUE, markersize=5, linewidth=0)
BEHIND = Look(marker="o", color=style.GREY, markerfacecolor="white", markersize=4, linewidth=0)


def chart(found: Findings) -> Chart:
    every = curves_of(found)
    first, number = every[0], words.short(every[0].number)
    title = tr("The best {number} against each opponent", number=number)
    if len(every) == 1:
        title = tr(
            "{number} = {value} does best against {rival}",
            number=number,
            value=first.best["value"],
            rival=words.short(first.rival),
        )
    return Chart(
        tr("Which value is best?"),
        title,
        tr(
            "How {card} does with each value of {number}",
            card=found.run["strategies"][0],
            number=number,
        ),
        [_panel(curve) for curve in every],
        found.rows["pairs"],
        tr(
            "Lines are 95% intervals. All values play the same deals, so two can be told apart "
            "even where their lines overlap."
        ),
        {tr("The best, or too close to tell"): CLOSE, tr("Clearly behind"): BEHIND},
        WIDE_PANEL,
    )


def _written(curve: Curve, row: Row) -> str:
    if curve.field.by_matches:
        return layout.percent(row, "win_rate")
    return words.amount(row, "margin", digits=2)


def _panel(curve: Curve) -> Panel:
    others = [
        tr("{name} gets {figure}.", name=row["a"], figure=_written(curve, row))
        for row in curve.others
    ]
    others.append(unfinished(curve.variants))
    spoken = (words.labelled(row["value"], _written(curve, row)) for row in curve.variants)
    return Panel(
        tr("Against {rival}", rival=curve.rival),
        words.sentences(curve.verdict().replace(" -", " −"), *curve.doubts(), *others),
        partial(_draw, curve),
        "; ".join(spoken),
    )


def _scale(values: list[float | None], *, whole: bool = False) -> Scale:
    """Zero may be left out: it is the shape of the curve that matters."""
    known = [value for value in values if value is not None]
    spare = 0.05 * (max(known) - min(known)) or 1
    low, high = min(known) - spare, max(known) + spare
    ticks = MaxNLocator(8, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
    inside = [round(float(t), 9) + 0.0 for t in ticks.tick_values(low, high) if low <= t <= high]
    return (low, high), {
        tick: numerals(format(tick, ".0f" if whole or not tick else "+g")).replace("-", "−")
        for tick in inside
    }


def _draw(curve: Curve, pane: Pane) -> None:
    name, close, label = curve.figure, curve.close, tr("Points a deal")
    rows = [row for row in curve.variants if row.get(name) is not None]
    x, y = _scale([row["value"] for row in rows], whole=True), _scale(curves.extent(rows, name))
    if curve.field.by_matches:
        label, y = (
            tr("Matches won"),
            (y[0], {n: numerals(f"{100 * n:g}%") for n in y[1] if 0 <= n <= 1}),
        )
    curves.frame(pane, x, words.short(curve.number), y, label, HEIGHT)
    values, figures = (curves.column(rows, each) for each in ("value", name))
    pane.axes.plot(values, figures, label=name, color=style.PALE_BLUE, linewidth=1.5)
    intervals = [
        [(row["value"], row[f"{name}_low"]), (row["value"], row[f"{name}_high"])]
        for row in rows
        if row[f"{name}_low"] is not None
    ]
    pane.collect(LineCollection(intervals, colors=style.GREY, linewidths=0.9), "intervals")
    for is_close, look in ((False, BEHIND), (True, CLOSE)):
        own = [row for row in rows if (row in close) == is_close]
        pane.axes.plot(curves.column(own, "value"), curves.column(own, name), zorder=4, **look)
    best = curve.best
    flag = tr("Best: {value}", value=best["value"])
    curves.flags(pane, [(best["value"], best[name], flag, style.Type(9, style.BLUE, "bold"))])
