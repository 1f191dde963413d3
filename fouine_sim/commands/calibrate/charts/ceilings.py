"""How far should I fight for it?"""

from functools import partial

from fouine_sim.findings import Findings, Row
from fouine_sim.language import marked, tr
from fouine_sim.report import words
from fouine_sim.report.charts import curves, style
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.pane import Pane, scale
from fouine_sim.report.charts.style import Look
from fouine_sim.report.context import title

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
            {words.short(them): words.ceiling(line[0]) for them, line in lines.items()}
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
                "told from it. Bands are 95% intervals."
            ),
            tr(words.UNTESTED) if any(map(words.is_untested, rows)) else "",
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
    tables = words.grouped(rows, "opponents").items()
    return ". ".join(_against(words.table(them), own) for them, own in tables)


def _against(them: str, rows: list[Row]) -> str:
    fought = [row for row in rows if row["best_ceiling"]]
    limits = [row["best_ceiling"] for row in fought if not words.is_untested(row)]
    if not fought:
        message = marked("Against {them}, do not fight")
    elif not limits and len(fought) == len(rows):
        message = marked("Always outbid {them}: they give up first")
    elif not limits:
        message = marked("Against {them}, pass with some hands and never stop with the others")
    elif len(limits) < len(fought):
        message = marked("Against {them}, stop at {limits} with some hands and never with others")
    elif len(fought) < len(rows):
        message = marked("Against {them}, pass with some hands and stop at {limits} with others")
    else:
        message = marked("Against {them}, stop at {limits}")
    return tr(message, them=them, limits=words.span(limits))


def _draw(
    lines: dict[str, list[Row]], looks: dict[str, Look], gains: curves.Scale, pane: Pane
) -> None:
    curves.frame(
        pane, curves.BID_SCALE, tr("Ceiling: the most you will bid"), gains, tr("Gain over passing")
    )
    peaks: dict[tuple[int, bool], list[tuple[float, str]]] = {}
    for them, rows in lines.items():
        colour = looks[them]["color"]
        curves.curve(pane, rows, "up_to", "gain_over_pass", **looks[them])
        for row in rows:
            if row["up_to"] == row["best_ceiling"]:
                curves.ring(pane, row["up_to"], _gain(row), colour)
                peak = row["up_to"], words.is_untested(row)
                peaks.setdefault(peak, []).append((_gain(row), colour))
    marks = [
        (
            bid,
            min(own)[0],
            str(bid) + "+" * untested,
            style.STRONG._replace(colour=own[0][1] if len(own) == 1 else style.INK),
        )
        for (bid, untested), own in peaks.items()
    ]
    curves.flags(pane, marks)
