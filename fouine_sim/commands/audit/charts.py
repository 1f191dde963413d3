"""Which habits cost most, and what do all their rules gain?"""

from fouine_sim.commands.audit.leak_text import habit_in_words, mend_in_words
from fouine_sim.commands.audit.text import cautions, nothing_found
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr, tr_n
from fouine_sim.report.charts.drawing import WIDE_PANEL, Chart
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, estimate
from fouine_sim.report.charts.scales import extent, scale
from fouine_sim.report.names import short_name
from fouine_sim.report.numbers import chart_amount, whole_percent
from fouine_sim.report.sentences import sentences


def _line(label: str, row: Row, *asides: str) -> EstimateLine:
    return EstimateLine(label, estimate(row, "gain"), [chart_amount(row, "gain", digits=2)], asides)


def chart(found: Findings) -> Chart:
    run = found.run
    leaks, mended, reply = (found.rows.get(name, []) for name in ("leaks", "mended", "reply"))
    names = {"name": short_name(run["audited"]), "opponents": short_name(run["opponents_name"])}
    habits = [
        _line(
            f"{number}. {habit_in_words(row)} {mend_in_words(row)}",
            row,
            tr("changes a call in {share} of deals", share=whole_percent(row["share"])),
        )
        for number, row in enumerate(leaks, 1)
    ]
    if len(leaks) > 1:
        habits.append(_line(tr("All these rules together"), mended[0]))
    bound = [
        _line(
            tr(
                "The best reply found to {name}: a lower bound on what can be taken from it",
                name=short_name(row["bidder"]),
            ),
            row,
        )
        for row in reply
    ]
    rows = [*leaks, *mended, *reply]
    listing = EstimateList(scale(extent(rows, "gain")), bars=True, width=WIDE_PANEL)
    panels = [
        listing.panel(heading, "", lines, tr("Points a deal"))
        for heading, lines in (
            (tr("What each mend gains against {opponents}", **names), habits),
            (tr("What opponents could take"), bound),
        )
        if lines
    ]
    title = tr("No costly habit of {name} was found", **names)
    if leaks:
        title = tr_n(
            "Mending one habit of {name} gains {gain} points a deal",
            "Mending {n} habits of {name} gains {gain} points a deal",
            len(leaks),
            gain=chart_amount(mended[0], "gain", signed=False, digits=2),
            **names,
        )
    elif not mended:
        title = tr("What opponents could take from {name}", **names)
    return Chart(
        question=tr("Where does it lose points?"),
        title=title,
        subtitle=nothing_found(run)
        if mended and not leaks
        else tr("Each gain is measured on fresh deals"),
        panels=panels,
        rows=rows,
        caption=sentences(
            tr("Lines are 95% intervals. Rules overlap, so their gains need not add up."),
            *cautions(run),
        ),
        panel_width=WIDE_PANEL,
    )
