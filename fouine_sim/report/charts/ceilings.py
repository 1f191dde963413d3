"""How far should I fight for it?"""

from functools import partial
from typing import Any

from fouine_sim.report.charts import curves, style, words
from fouine_sim.report.charts.pane import Pane, scale
from fouine_sim.report.charts.sheet import Chart, Panel
from fouine_sim.report.context import title
from fouine_sim.studies.result import Findings, Row

# The last table is the strongest, and gets the strongest line.
LOOKS: tuple[dict[str, Any], ...] = (
    {"color": style.BLUE, "linewidth": 1.8},
    {"color": style.ORANGE, "linewidth": 1.5, "dashes": (3, 1.4)},
    {"color": style.GREY, "linewidth": 1.5, "dashes": (1, 1.2)},
)
RAISES = (
    " A raise is left out: partner holds the bid there, so there is nobody to fight and the gain "
    "is always 0."
)


def chart(found: Findings) -> Chart | None:
    if not (rows := words.fights(found)):
        return None
    tables = words.grouped(rows, "opponents")
    looks = dict(zip(reversed(tables), LOOKS, strict=False))
    gains = scale(curves.extent(rows, "gain_over_pass"))
    panels = []
    for name, own in words.grouped(rows, "name").items():
        lines = words.grouped(own, "opponents")
        best = [
            f"{words.level(line[0], 'best_ceiling')} against {words.short(them)}"
            for them, line in lines.items()
        ]
        spoken = [
            f"Against {them}, the gain is at most "
            f"{words.amount(max(line, key=_gain), 'gain_over_pass')} points a deal, and "
            f"{words.amount(line[-1], 'gain_over_pass')} with a ceiling of 100."
            for them, line in lines.items()
        ]
        draw = partial(_draw, lines, looks, gains)
        panels.append(Panel(title(name), f"Best: {', '.join(best)}", draw, " ".join(spoken)))
    return Chart(
        "How far should I fight for it?",
        finding(rows),
        "Points a deal gained over passing, if you keep making the lowest bid up to a ceiling",
        panels,
        found.rows["ceilings"],
        "The ring marks the best ceiling; a range in brackets holds those that cannot be told from "
        "it. A line goes flat where the opponents stop bidding, as a higher ceiling is then never "
        "used. Bands are 95% intervals."
        + RAISES * (len(rows) < len(found.rows["ceilings"]))
        + words.who_bids(found),
        {f"Against {them}": looks[them] for them in tables},
        ignores=("bidder", "opponents"),
    )


def _gain(row: Row) -> float:
    return row["gain_over_pass"] or 0


def finding(rows: list[Row]) -> str:
    """The best ceilings against each table, in a sentence."""
    if min(row["deals"] for row in rows) < words.FEW_DEALS:
        return "There are too few deals to say how far to fight"
    if not any(row["best_ceiling"] for row in rows):
        return "No ceiling gains anything over passing"
    tables = words.grouped(rows, "opponents")
    spans = {
        them: words.span(filter(None, (row["best_ceiling"] for row in own)), "–")
        for them, own in tables.items()
    }
    parts = words.listed([f"{span} against {words.table(them)}" for them, span in spans.items()])
    if all(row["best_ceiling"] for row in rows):
        return f"It pays to fight up to {parts}"
    return f"Some hands do best to pass; the best ceiling is {parts}"


def _draw(
    lines: dict[str, list[Row]], looks: dict[str, dict[str, Any]], gains: curves.Scale, pane: Pane
) -> None:
    curves.frame(
        pane, curves.BID_SCALE, "Ceiling: the most you will bid", gains, "Gain over passing"
    )
    peaks: dict[int, list[tuple[float, str]]] = {}
    for them, rows in lines.items():
        colour = looks[them]["color"]
        curves.curve(pane, rows, "up_to", "gain_over_pass", **looks[them])
        for row in rows:
            if row["up_to"] == row["best_ceiling"]:
                curves.ring(pane, row["up_to"], _gain(row), colour)
                peaks.setdefault(row["up_to"], []).append((_gain(row), colour))
    marks = [
        (
            bid,
            min(own)[0],
            str(bid),
            style.STRONG._replace(colour=own[0][1] if len(own) == 1 else style.INK),
        )
        for bid, own in peaks.items()
    ]
    curves.flags(pane, marks)
