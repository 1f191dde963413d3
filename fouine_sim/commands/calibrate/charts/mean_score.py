"""Is custom too timid, or too bold?"""

from functools import partial

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.calibrate.bid_text import bid_range, chosen_bid, rival_bids
from fouine_sim.commands.calibrate.charts.shared import (
    BID_SCALE,
    MAIN_CURVE,
    curve,
    curve_alt_text,
    ring,
    rows_by_class,
)
from fouine_sim.commands.evaluate.verdict_text import usual_row
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr, tr_n
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.scales import Scale, extent, scale
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import chart_amount

BREAK_EVEN = style.STRONG._replace(colour=style.ORANGE)


def chart(found: Findings) -> Chart | None:
    if not (classes := rows_by_class(found)):
        return None
    scores = scale(extent(found.rows["bids"], "mean_score"))
    panels = [
        Panel(
            class_title(rows[0]["name"]),
            _score_summary(usual_row(asked)),
            partial(_draw, usual_row(asked), rows, scores),
            curve_alt_text(rows, lambda row: chart_amount(row, "mean_score"))
            + f" {_break_even(rows[0])}.",
        )
        for asked, rows in classes
    ]
    return Chart(
        question=tr("Is custom too timid, or too bold?"),
        title=_title([rows[0] for _, rows in classes]),
        subtitle=tr("Your team’s average score when you play the hand at each bid"),
        panels=panels,
        rows=found.rows["bids"],
        caption=tr(
            "A made contract scores the points taken and a failed one loses the bid, so a higher "
            "bid only adds risk. “Breaks even” is the highest bid that does not lose on average. "
            "It is not how far to fight, because passing lets the other side score. Bands are 95% "
            "intervals."
        ),
    )


def _break_even(row: Row) -> str:
    if row["break_even_bid"] is None:
        return tr("No bid breaks even")
    return tr("Breaks even up to {level}", level=chosen_bid(row, "break_even_bid"))


def _score_summary(row: Row) -> str:
    summary = tr("{score} a deal at {bid}", score=chart_amount(row, "mean_score"), bid=row["bid"])
    plain = row["break_even_bid"] and not rival_bids(row, "break_even_bid")
    return summary if plain else f"{summary}. {_break_even(row)}"


def _title(classes: list[Row]) -> str:
    if classes[0]["deals"] < FEW_DEALS:
        return tr("There are too few deals to say which bids break even")
    usual = [row for row in classes if row["usual_bid"]]
    if not usual:
        if not any(row["break_even_bid"] for row in classes):
            return tr("No bid breaks even")
        even = bid_range(row["break_even_bid"] for row in classes if row["break_even_bid"])
        return tr("The highest bid that breaks even is {bids}", bids=even)
    room = [row for row in usual if (row["break_even_bid_low"] or 0) > row["usual_bid"]]
    losing = [row for row in usual if (row["break_even_bid_high"] or 0) < row["usual_bid"]]
    if len(room) == len(usual):
        spare = bid_range(row["break_even_bid"] - row["usual_bid"] for row in room)
        return tr_n(
            "The usual bid could go {spare} points higher and still break even",
            "Every usual bid could go {spare} points higher and still break even",
            len(usual),
            spare=spare,
        )
    if len(losing) == len(usual):
        return tr_n(
            "The usual bid is too bold: it loses points on average",
            "Every usual bid is too bold: it loses points on average",
            len(usual),
        )
    if not room and not losing:
        return tr("No usual bid is clearly above or below the bid that breaks even")
    return tr_n(
        "Of {bids} usual bids, {higher} could clearly go higher and {losing} clearly loses points",
        "Of {bids} usual bids, {higher} could clearly go higher and {losing} clearly lose points",
        max(1, len(losing)),
        bids=len(usual),
        higher=len(room) or tr("none"),
        losing=len(losing) or tr("none"),
    )


def _draw(judged: Row, rows: list[Row], scores: Scale, area: Area) -> None:
    curves.frame(area, BID_SCALE, tr("Bid"), scores, tr("Score per deal"))
    curve(area, rows, "bid", "mean_score", **MAIN_CURVE)
    score = {row["bid"]: row["mean_score"] for row in rows}
    bid, even = judged["usual_bid"] or judged["bid"], judged["break_even_bid"]
    label = tr("Usual {bid}", bid=bid) if judged["usual_bid"] else tr("Bid {bid}", bid=bid)
    marks = [(bid, score[bid], label, style.STRONG)]
    ring(area, bid, score[bid], style.INK)
    if even == bid:
        marks = [
            (bid, score[bid], tr("{label}, breaks even {bid}", label=label, bid=even), BREAK_EVEN)
        ]
    elif even:
        marks.append((even, score[even], tr("Breaks even {bid}", bid=even), BREAK_EVEN))
        ring(area, even, score[even], style.ORANGE, "D")
    curves.flags(area, marks)
