"""Each bid from 50 to 100: how safe is it, and what does it score?"""

from collections.abc import Callable
from functools import partial

from matplotlib.collections import LineCollection

from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr, tr_n
from fouine_sim.report import words
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.pane import Pane, scale
from fouine_sim.report.context import title
from fouine_sim.report.layout import percent

LOOK: style.Look = {"color": style.BLUE, "linewidth": 1.8, "marker": "o", "markersize": 2.5}
BREAK_EVEN = style.STRONG._replace(colour=style.ORANGE)


def _classes(found: Findings) -> list[tuple[list[Row], list[Row]]]:
    """Each class's rows for the bids that were asked about, and for every bid."""
    asked = words.grouped(found.rows.get("declare", ()), "name")
    every = words.grouped(found.rows.get("bids", ()), "name")
    return [(asked[name], rows) for name, rows in every.items()]


def _spoken(rows: list[Row], written: Callable[[Row], str]) -> str:
    points = (_at_bid(written(row), row) for row in rows[::2])
    return tr("A curve by bid: {points}.", points=", ".join(points))


def _at_bid(figure: str, row: Row) -> str:
    return tr("{figure} at {bid}", figure=figure, bid=row["bid"])


def _made(row: Row) -> str:
    return tr("{bid} is made {rate} of the time", bid=row["bid"], rate=percent(row, "make_rate"))


def make_rate(found: Findings) -> Chart | None:
    if not (classes := _classes(found)):
        return None
    every = [rows for _, rows in classes]
    panels = [
        Panel(
            title(rows[0]["name"]),
            "; ".join(map(_made, asked)),
            partial(_draw_rates, asked, rows, every),
            _spoken(rows, lambda row: words.whole_percent(row["make_rate"])),
        )
        for asked, rows in classes
    ]
    return Chart(
        tr("How safe is each bid?"),
        words.safety([words.judged(asked) for asked, _ in classes]),
        tr("How often your team takes at least the bid, when you name trump and lead"),
        panels,
        found.rows["bids"],
        words.sentences(
            tr("The ring marks the bid that is being judged."),
            tr("Grey lines are the other hands, to compare.") if len(classes) > 1 else "",
            tr(
                "The band round the line is the 95% interval; with many deals it is too thin "
                "to see."
            ),
        ),
    )


def _draw_rates(asked: list[Row], rows: list[Row], every: list[list[Row]], pane: Pane) -> None:
    curves.frame(pane, curves.BID_SCALE, tr("Bid"), curves.rate_scale(), tr("Deals made"))
    others = [[(row["bid"], row["make_rate"]) for row in each] for each in every if each != rows]
    pane.collect(LineCollection(others, colors=style.FAINT, linewidths=0.7, zorder=0.7), "others")
    curves.curve(pane, rows, "bid", "make_rate", **LOOK)
    for row in asked:
        curves.ring(pane, row["bid"], row["make_rate"], style.INK)
    row = words.judged(asked)
    label = _at_bid(words.whole_percent(row["make_rate"]), row)
    curves.flags(pane, [(row["bid"], row["make_rate"], label, style.STRONG)])


def mean_score(found: Findings) -> Chart | None:
    if not (classes := _classes(found)):
        return None
    scores = scale(curves.extent(found.rows["bids"], "mean_score"))
    panels = [
        Panel(
            title(rows[0]["name"]),
            _score_summary(words.judged(asked)),
            partial(_draw_scores, words.judged(asked), rows, scores),
            _spoken(rows, lambda row: words.amount(row, "mean_score"))
            + f" {_break_even(rows[0])}.",
        )
        for asked, rows in classes
    ]
    return Chart(
        tr("Is custom too timid, or too bold?"),
        _boldness([rows[0] for _, rows in classes]),
        tr("Your team’s average score when you play the hand at each bid"),
        panels,
        found.rows["bids"],
        tr(
            "A made contract scores the points taken and a failed one loses the bid, so a higher "
            "bid only adds risk. “Breaks even” is the highest bid that does not lose on average. "
            "It is not how far to fight, because passing lets the other side score. Bands are 95% "
            "intervals."
        ),
    )


def _break_even(row: Row) -> str:
    if row["break_even_bid"] is None:
        return tr("No bid breaks even")
    return tr("Breaks even up to {level}", level=words.level(row, "break_even_bid"))


def _score_summary(row: Row) -> str:
    summary = tr("{score} a deal at {bid}", score=words.amount(row, "mean_score"), bid=row["bid"])
    plain = row["break_even_bid"] and not words.doubt(row, "break_even_bid")
    return summary if plain else f"{summary}. {_break_even(row)}"


def _boldness(classes: list[Row]) -> str:
    if classes[0]["deals"] < words.FEW_DEALS:
        return tr("There are too few deals to say which bids break even")
    usual = [row for row in classes if row["usual_bid"]]
    if not usual:
        if not any(row["break_even_bid"] for row in classes):
            return tr("No bid breaks even")
        even = words.span(row["break_even_bid"] for row in classes if row["break_even_bid"])
        return tr("The highest bid that breaks even is {bids}", bids=even)
    room = [row for row in usual if (row["break_even_bid_low"] or 0) > row["usual_bid"]]
    losing = [row for row in usual if (row["break_even_bid_high"] or 0) < row["usual_bid"]]
    if len(room) == len(usual):
        spare = words.span(row["break_even_bid"] - row["usual_bid"] for row in room)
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


def _draw_scores(judged: Row, rows: list[Row], scores: curves.Scale, pane: Pane) -> None:
    curves.frame(pane, curves.BID_SCALE, tr("Bid"), scores, tr("Score per deal"))
    curves.curve(pane, rows, "bid", "mean_score", **LOOK)
    score = {row["bid"]: row["mean_score"] for row in rows}
    bid, even = judged["usual_bid"] or judged["bid"], judged["break_even_bid"]
    label = tr("Usual {bid}", bid=bid) if judged["usual_bid"] else tr("Bid {bid}", bid=bid)
    marks = [(bid, score[bid], label, style.STRONG)]
    curves.ring(pane, bid, score[bid], style.INK)
    if even == bid:
        marks = [
            (bid, score[bid], tr("{label}, breaks even {bid}", label=label, bid=even), BREAK_EVEN)
        ]
    elif even:
        marks.append((even, score[even], tr("Breaks even {bid}", bid=even), BREAK_EVEN))
        curves.ring(pane, even, score[even], style.ORANGE, "D")
    curves.flags(pane, marks)
