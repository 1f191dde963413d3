"""The bids that evaluate judged: what each one costs, and how it does in each setting."""

from collections.abc import Callable, Sequence

from fouine_sim.commands.evaluate import verdict_text
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import tr
from fouine_sim.report.charts.drawing import WIDE_PANEL, Chart, Panel
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, estimate
from fouine_sim.report.charts.scales import extent, scale
from fouine_sim.report.names import class_title, opponents_name
from fouine_sim.report.numbers import chart_amount, percent
from fouine_sim.report.sentences import sentences

MOST_ROWS = 80


def chart(found: Findings) -> Chart:
    judged, declare, auction = (
        found.rows.get(name, []) for name in ("verdicts", "declare", "auction")
    )
    costs = _listing(judged, "cost", [tr("Best call"), tr("Gain")])
    panels = [
        _panel(
            costs,
            tr("Against {them}", them=opponents_name(them)),
            rows,
            "cost",
            tr("What the best call gains over the bid"),
            lambda row: [_best_call(row), chart_amount(row, "cost")],
        )
        for them, rows in grouped(judged, "opponents").items()
    ]
    if declare:
        panels.append(
            _panel(
                _listing(declare, "mean_score", [tr("Score"), tr("Made")]),
                tr("If you play the hand"),
                declare,
                "mean_score",
                tr("Score per deal"),
                lambda row: [chart_amount(row, "mean_score"), percent(row, "make_rate")],
            )
        )
    if auction:
        panels.append(
            _panel(
                _listing(auction, "gain_over_pass", [tr("Gain")]),
                tr("At a real table, from any seat"),
                auction,
                "gain_over_pass",
                tr("Gain over passing"),
                lambda row: [chart_amount(row, "gain_over_pass")],
            )
        )
    starred = any(row["sacrifice"] for row in judged)
    return Chart(
        question=tr("Is the bid the best call?"),
        title=verdict_text.headline(found),
        subtitle=tr("What each bid is worth, in points a deal"),
        panels=panels,
        rows=judged + declare + auction,
        caption=sentences(
            *verdict_text.grounds(found),
            tr(verdict_text.SACRIFICE) if starred else "",
            tr("If you play the hand, you name trump and lead with no auction.") if declare else "",
            tr("Lines are 95% intervals, and a hollow dot cannot be told from zero."),
        ),
        panel_width=WIDE_PANEL,
        ignores=("bidder", "opponents", "after") if judged else (),
    )


def _best_call(row: Row) -> str:
    return verdict_text.starred(row["best_call"] or "–", row["sacrifice"])


def _listing(rows: list[Row], name: str, titles: Sequence[str]) -> EstimateList:
    limits = scale(extent(rows, name))
    return EstimateList(limits, [tr("Bid"), *titles], bars=True, width=WIDE_PANEL)


def _panel(
    listing: EstimateList,
    heading: str,
    rows: list[Row],
    name: str,
    label: str,
    cells: Callable[[Row], list[str]],
) -> Panel:
    lines = [
        EstimateLine(class_title(row["name"]), estimate(row, name), [str(row["bid"]), *cells(row)])
        for row in rows[:MOST_ROWS]
    ]
    summary = tr("The first {shown} of {total} rows", shown=len(lines), total=len(rows))
    return listing.panel(heading, summary if len(rows) > len(lines) else "", lines, label)
