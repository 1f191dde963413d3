"""How far should I fight for it?"""

from functools import partial

from fouine_sim.language import marked, tr
from fouine_sim.report.charts import curves, style, words
from fouine_sim.report.charts.pane import Pane, scale
from fouine_sim.report.charts.sheet import Chart, Panel
from fouine_sim.report.charts.style import Look
from fouine_sim.report.context import title
from fouine_sim.studies.result import Findings, Row

# The last table is the strongest, and gets the strongest line.
LOOKS: tuple[Look, ...] = (
    {"color": style.BLUE, "linewidth": 1.8},
    {"color": style.ORANGE, "linewidth": 1.5, "dashes": (3, 1.4)},
    {"color": style.GREY, "linewidth": 1.5, "dashes": (1, 1.2)},
)
RAISES = marked(
    "A raise is left out: partner holds the bid there, so there is nobody to fight and the gain "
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
        best = words.against(
            {
                words.short(them): words.level(line[0], "best_ceiling")
                for them, line in lines.items()
            }
        )
        spoken = [
            tr(
                "Against {them}, the gain is at most {most} points a deal, and {last} with a "
                "ceiling of 100.",
                them=them,
                most=words.amount(max(line, key=_gain), "gain_over_pass"),
                last=words.amount(line[-1], "gain_over_pass"),
            )
            for them, line in lines.items()
        ]
        summary, draw = (
            tr("Best: {ceilings}", ceilings=", ".join(best)),
            partial(_draw, lines, looks, gains),
        )
        panels.append(Panel(title(name), summary, draw, " ".join(spoken)))
    return Chart(
        tr("How far should I fight for it?"),
        finding(rows),
        tr("Points a deal gained over passing, if you keep making the lowest bid up to a ceiling"),
        panels,
        found.rows["ceilings"],
        words.sentences(
            tr(
                "The ring marks the best ceiling; a range in brackets holds those that cannot be "
                "told from it. A line goes flat where the opponents stop bidding, as a higher "
                "ceiling is then never used. Bands are 95% intervals."
            ),
            tr(RAISES) if len(rows) < len(found.rows["ceilings"]) else "",
            words.who_bids(found),
        ),
        {tr("Against {them}", them=them): looks[them] for them in tables},
        ignores=("bidder", "opponents"),
    )


def _gain(row: Row) -> float:
    return row["gain_over_pass"] or 0


def finding(rows: list[Row]) -> str:
    """The best ceilings against each table, in a sentence."""
    if min(row["deals"] for row in rows) < words.FEW_DEALS:
        return tr("There are too few deals to say how far to fight")
    if not any(row["best_ceiling"] for row in rows):
        return tr("No ceiling gains anything over passing")
    tables = words.grouped(rows, "opponents")
    spans = {
        words.table(them): words.span(filter(None, (row["best_ceiling"] for row in own)), dash=True)
        for them, own in tables.items()
    }
    parts = words.listed(words.against(spans))
    if all(row["best_ceiling"] for row in rows):
        return tr("It pays to fight up to {ceilings}", ceilings=parts)
    return tr("Some hands do best to pass; the best ceiling is {ceilings}", ceilings=parts)


def _draw(
    lines: dict[str, list[Row]], looks: dict[str, Look], gains: curves.Scale, pane: Pane
) -> None:
    curves.frame(
        pane, curves.BID_SCALE, tr("Ceiling: the most you will bid"), gains, tr("Gain over passing")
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
