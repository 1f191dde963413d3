"""What makes a hand good?"""

from fouine_sim.report.charts import curves, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, Listing, estimate
from fouine_sim.report.charts.sheet import SITUATION, Chart
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.stats import sign

VOID, ACE = "a void", "a side ace"


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("features")):
        return None
    ordered = sorted(rows, key=lambda row: -(row["points"] or 0))
    shared = scale(
        [*curves.extent(rows, "points"), *curves.extent(rows, "gain_over_pass")], steps=4
    )
    outcomes = {
        "points": ("If you play the hand", "You name trump and lead", "Extra points taken"),
        "gain_over_pass": (
            "At a real table",
            f"You fight up to {rows[0]['up_to']} against {found.run['opponents']}",
            "Extra gain over passing",
        ),
    }
    listing = Listing(shared, bars=True)
    panels = [
        listing.panel(heading, summary, [_line(row, name) for row in ordered], label)
        for name, (heading, summary, label) in outcomes.items()
    ]
    return Chart(
        "What makes a hand good?",
        _finding(ordered),
        "What each feature of a hand adds, in points a deal, other things equal",
        panels,
        rows,
        "A straight-line fit over all hands, so each figure is an average. A side ace is one "
        "outside trumps. The ace or king of trumps takes the place of a small trump. A card that "
        "also helps to defeat the other side’s contract adds less to the gain over passing. Lines "
        "are 95% intervals; a hollow dot cannot be told from zero.",
        ignores=SITUATION,
    )


def _line(row: Row, name: str) -> Line:
    figure = "n/a" if row[name] is None else words.amount(row, name)
    return Line(words.capital(row["feature"]), estimate(row, name), [figure])


def _finding(rows: list[Row]) -> str:
    if rows[0]["points"] is None:
        return "There are too few deals to say what makes a hand good"
    by_name = {row["feature"]: row for row in rows}
    void, ace = by_name[VOID], by_name[ACE]
    points, gain = (
        sign(void[f"{name}_low"] - ace[f"{name}_high"], void[f"{name}_high"] - ace[f"{name}_low"])
        for name in ("points", "gain_over_pass")
    )
    if not points and not gain:
        return "A void against a side ace is too close to call"
    taken = ("about as many points as", "more points than", "fewer points than")[points]
    gained = ("is too close to call", "gains more", "gains less")[gain]
    joint = "and" if points == gain else "but"
    return f"A void takes {taken} a side ace, {joint} {gained} at the table"
