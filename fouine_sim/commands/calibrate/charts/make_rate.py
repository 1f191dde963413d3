"""How safe is each bid?"""

from functools import partial

from matplotlib.collections import LineCollection

from fouine_sim.commands.calibrate.charts.shared import (
    BID_SCALE,
    MAIN_CURVE,
    at_bid,
    curve,
    curve_alt_text,
    rate_scale,
    ring,
    rows_by_class,
)
from fouine_sim.commands.evaluate.verdict_text import make_rate_headline, usual_row
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import percent, whole_percent
from fouine_sim.report.sentences import sentences


def chart(found: Findings) -> Chart | None:
    if not (classes := rows_by_class(found)):
        return None
    every = [rows for _, rows in classes]
    panels = [
        Panel(
            class_title(rows[0]["name"]),
            "; ".join(map(_made, asked)),
            partial(_draw, asked, rows, every),
            curve_alt_text(rows, lambda row: whole_percent(row["make_rate"])),
        )
        for asked, rows in classes
    ]
    return Chart(
        question=tr("How safe is each bid?"),
        title=make_rate_headline([usual_row(asked) for asked, _ in classes]),
        subtitle=tr("How often your team takes at least the bid, when you name trump and lead"),
        panels=panels,
        rows=found.rows["bids"],
        caption=sentences(
            tr("The ring marks the bid that is being judged."),
            tr("Grey lines are the other hands, to compare.") if len(classes) > 1 else "",
            tr(
                "The band round the line is the 95% interval; with many deals it is too thin "
                "to see."
            ),
        ),
    )


def _made(row: Row) -> str:
    return tr("{bid} is made {rate} of the time", bid=row["bid"], rate=percent(row, "make_rate"))


def _draw(asked: list[Row], rows: list[Row], every: list[list[Row]], area: Area) -> None:
    curves.frame(area, BID_SCALE, tr("Bid"), rate_scale(), tr("Deals made"))
    others = [[(row["bid"], row["make_rate"]) for row in each] for each in every if each != rows]
    area.collect(LineCollection(others, colors=style.FAINT, linewidths=0.7, zorder=0.7), "others")
    curve(area, rows, "bid", "make_rate", **MAIN_CURVE)
    for row in asked:
        ring(area, row["bid"], row["make_rate"], style.INK)
    row = usual_row(asked)
    label = at_bid(whole_percent(row["make_rate"]), row)
    curves.flags(area, [(row["bid"], row["make_rate"], label, style.STRONG)])
