"""How far should I fight for it?"""

from functools import partial

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.calibrate.bid_text import bid_range, ceiling_text, fights, partners_bidding
from fouine_sim.commands.calibrate.charts.shared import BID_SCALE, curve, looks_of, ring
from fouine_sim.commands.evaluate.full_text import UNTESTED, is_untested
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import marked, tr
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.scales import Scale, extent, scale
from fouine_sim.report.charts.style import LineStyle
from fouine_sim.report.names import class_title, table_name
from fouine_sim.report.numbers import chart_amount
from fouine_sim.report.sentences import sentences

RAISES = marked(
    "A raise is left out: partner holds the bid there, so there is nobody to fight and the gain "
    "is always 0."
)


def chart(found: Findings) -> Chart | None:
    if not (rows := fights(found)):
        return None
    tables = grouped(rows, "opponents")
    looks = looks_of(found)
    gains = scale(extent(rows, "gain_over_pass"))
    panels = []
    for name, own in grouped(rows, "name").items():
        lines = grouped(own, "opponents")
        best = [
            tr("{level} against {them}", level=ceiling_text(line[0]), them=table_name(them))
            for them, line in lines.items()
        ]
        alt_text = [
            tr(
                "Against {them}, the gain is at most {most} points a deal, and {last} with a "
                "ceiling of 100.",
                them=table_name(them),
                most=chart_amount(max(line, key=_gain), "gain_over_pass"),
                last=chart_amount(line[-1], "gain_over_pass"),
            )
            for them, line in lines.items()
        ]
        summary = tr("Best: {ceilings}", ceilings="; ".join(best))
        draw = partial(_draw, lines, looks, gains)
        panels.append(Panel(class_title(name), summary, draw, " ".join(alt_text)))
    return Chart(
        question=tr("How far should I fight for it?"),
        title=title(rows),
        subtitle=tr(
            "Points a deal gained over passing, if you keep making the lowest bid up to a ceiling"
        ),
        panels=panels,
        rows=found.rows["ceilings"],
        caption=sentences(
            tr(
                "The ring marks the best ceiling; a range in brackets holds those that cannot be "
                "told from it. Bands are 95% intervals."
            ),
            tr(UNTESTED) if any(map(is_untested, rows)) else "",
            tr(RAISES) if len(rows) < len(found.rows["ceilings"]) else "",
            partners_bidding(found),
        ),
        key={tr("Against {them}", them=table_name(them)): looks[them] for them in tables},
        ignores=("bidder", "opponents"),
    )


def _gain(row: Row) -> float:
    return row["gain_over_pass"] or 0


def title(rows: list[Row]) -> str:
    """The best ceilings against each table, in a sentence."""
    if min(row["deals"] for row in rows) < FEW_DEALS:
        return tr("There are too few deals to say how far to fight")
    if not any(row["best_ceiling"] for row in rows):
        return tr("No ceiling gains anything over passing")
    tables = grouped(rows, "opponents").items()
    return ". ".join(_against(table_name(them), own) for them, own in tables)


def _against(them: str, rows: list[Row]) -> str:
    fought = [row for row in rows if row["best_ceiling"]]
    limits = [row["best_ceiling"] for row in fought if not is_untested(row)]
    if not fought:
        message = marked("Against {them}, do not fight")
    elif not limits:
        message = marked("Against {them}, no limit was reached")
    elif len(limits) < len(fought):
        message = marked("Against {them}, stop at {limits} with some hands")
    elif len(fought) < len(rows):
        message = marked("Against {them}, pass with some hands and stop at {limits} with others")
    else:
        message = marked("Against {them}, stop at {limits}")
    return tr(message, them=them, limits=bid_range(limits))


def _draw(
    lines: dict[str, list[Row]], looks: dict[str, LineStyle], gains: Scale, area: Area
) -> None:
    curves.frame(
        area, BID_SCALE, tr("Ceiling: the most you will bid"), gains, tr("Gain over passing")
    )
    peaks: dict[tuple[int, bool], list[tuple[float, str]]] = {}
    for them, rows in lines.items():
        colour = looks[them]["color"]
        curve(area, rows, "up_to", "gain_over_pass", **looks[them])
        for row in rows:
            if row["up_to"] == row["best_ceiling"]:
                ring(area, row["up_to"], _gain(row), colour)
                peak = row["up_to"], is_untested(row)
                peaks.setdefault(peak, []).append((_gain(row), colour))
    marks = [
        (
            bid,
            min(own)[0],
            f"{bid}+" if untested else str(bid),
            style.STRONG._replace(colour=own[0][1] if len(own) == 1 else style.INK),
        )
        for (bid, untested), own in peaks.items()
    ]
    curves.flags(area, marks)
