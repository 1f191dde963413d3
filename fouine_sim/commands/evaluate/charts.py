"""The bids that evaluate judged: what each scores, and what the pocket card gains."""

from collections.abc import Callable, Sequence

from fouine_sim.commands.evaluate import verdict_text
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr
from fouine_sim.report.charts.drawing import WIDE_PANEL, Chart, Panel
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, estimate
from fouine_sim.report.charts.scales import extent, scale
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import chart_amount, percent
from fouine_sim.report.sentences import sentences

MOST_ROWS = 80


def chart(found: Findings) -> Chart:
    judged, declare, auction = (
        found.rows.get(name, []) for name in ("against_card", "declare", "auction")
    )
    panels = []
    if declare:
        panels.append(
            _panel(
                _listing(declare, "mean_score", [tr("Bid"), tr("Score"), tr("Made")]),
                tr("If you play the hand"),
                declare,
                "mean_score",
                tr("Score per deal"),
                lambda row: [
                    str(row["bid"]),
                    chart_amount(row, "mean_score"),
                    percent(row, "make_rate"),
                ],
            )
        )
    if judged:
        panels.append(
            _panel(
                _listing(judged, "gain", [tr("Trumps"), tr("Gain")]),
                tr("If you follow the pocket card"),
                judged,
                "gain",
                tr("Gain over your own bidding"),
                lambda row: [verdict_text.trumps_label(row["trumps"]), chart_amount(row, "gain")],
            )
        )
    elif auction:
        panels.append(
            _panel(
                _listing(auction, "gain_over_pass", [tr("Bid"), tr("Gain")]),
                tr("At a real table, from any seat"),
                auction,
                "gain_over_pass",
                tr("Gain over passing"),
                lambda row: [str(row["bid"]), chart_amount(row, "gain_over_pass")],
            )
        )
    return Chart(
        question=tr("How do these hands score against their bids?"),
        title=verdict_text.headline(found),
        subtitle=tr("In points a deal"),
        panels=panels,
        rows=declare + (judged or auction),
        caption=sentences(
            tr("If you play the hand, you name trump and lead with no auction.") if declare else "",
            tr("Lines are 95% intervals, and a hollow dot cannot be told from zero."),
        ),
        panel_width=WIDE_PANEL,
    )


def _listing(rows: list[Row], name: str, titles: Sequence[str]) -> EstimateList:
    return EstimateList(scale(extent(rows, name)), titles, bars=True, width=WIDE_PANEL)


def _panel(
    listing: EstimateList,
    heading: str,
    rows: list[Row],
    name: str,
    label: str,
    cells: Callable[[Row], list[str]],
) -> Panel:
    lines = [
        EstimateLine(class_title(row["name"]), estimate(row, name), cells(row))
        for row in rows[:MOST_ROWS]
    ]
    summary = tr("The first {shown} of {total} rows", shown=len(lines), total=len(rows))
    return listing.panel(heading, summary if len(rows) > len(lines) else "", lines, label)
