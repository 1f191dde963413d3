"""What makes a hand good?"""

from fouine_sim.analysis.stats import sign
from fouine_sim.commands.calibrate.charts.shared import SITUATION
from fouine_sim.commands.calibrate.feature_names import feature_code, feature_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.language import marked, tr
from fouine_sim.report.charts.drawing import Chart
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, estimate
from fouine_sim.report.charts.scales import extent, scale
from fouine_sim.report.names import table_name
from fouine_sim.report.numbers import chart_amount
from fouine_sim.report.sentences import capitalised

# By how a void compares with a side ace: in points taken, and in gain at the table.
TITLES = {
    (0, 0): marked("A void against a side ace is too close to call"),
    (0, 1): marked("A void takes about as many points as a side ace, but gains more at the table"),
    (0, -1): marked("A void takes about as many points as a side ace, but gains less at the table"),
    (1, 0): marked(
        "A void takes more points than a side ace, but is too close to call at the table"
    ),
    (1, 1): marked("A void takes more points than a side ace, and gains more at the table"),
    (1, -1): marked("A void takes more points than a side ace, but gains less at the table"),
    (-1, 0): marked(
        "A void takes fewer points than a side ace, but is too close to call at the table"
    ),
    (-1, 1): marked("A void takes fewer points than a side ace, but gains more at the table"),
    (-1, -1): marked("A void takes fewer points than a side ace, and gains less at the table"),
}


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("features")):
        return None
    ordered = sorted(rows, key=lambda row: -(row["points"] or 0))
    shared = scale([*extent(rows, "points"), *extent(rows, "gain_over_pass")], steps=4)
    outcomes = {
        "points": (
            tr("If you play the hand"),
            tr("You name trump and lead"),
            tr("Extra points taken"),
        ),
        "gain_over_pass": (
            tr("At a real table"),
            tr(
                "You fight up to {bid} against {them}",
                bid=rows[0]["up_to"],
                them=table_name(found.run["opponents"]),
            ),
            tr("Extra gain over passing"),
        ),
    }
    listing = EstimateList(shared, bars=True)
    panels = [
        listing.panel(heading, summary, [_line(row, name) for row in ordered], label)
        for name, (heading, summary, label) in outcomes.items()
    ]
    return Chart(
        question=tr("What makes a hand good?"),
        title=_title(ordered),
        subtitle=tr("What each feature of a hand adds, in points a deal, other things equal"),
        panels=panels,
        rows=rows,
        caption=tr(
            "A straight-line fit over all hands, so each figure is an average. A side ace is one "
            "outside trumps. The ace or king of trumps takes the place of a small trump. A card "
            "that also helps to defeat the other side’s contract adds less to the gain over "
            "passing. Lines are 95% intervals; a hollow dot cannot be told from zero."
        ),
        ignores=SITUATION,
    )


def _line(row: Row, name: str) -> EstimateLine:
    label, figure = feature_in_words(row), chart_amount(row, name)
    return EstimateLine(capitalised(label), estimate(row, name), [figure])


def _title(rows: list[Row]) -> str:
    if rows[0]["points"] is None:
        return tr("There are too few deals to say what makes a hand good")
    by_code = {feature_code(row): row for row in rows}
    void, ace = by_code["void"], by_code["side_ace"]
    points, gain = (
        sign(void[f"{name}_low"] - ace[f"{name}_high"], void[f"{name}_high"] - ace[f"{name}_low"])
        for name in ("points", "gain_over_pass")
    )
    return tr(TITLES[points, gain])
