"""The bids that evaluate judged, in each of its settings."""

from typing import NamedTuple

from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.charts import curves, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, Listing, dot_key, estimate
from fouine_sim.report.charts.sheet import WIDE_PANEL, Chart
from fouine_sim.report.context import title
from fouine_sim.report.layout import percent
from fouine_sim.studies.result import Findings

MOST_ROWS = 80
SETTINGS = {
    "declare": (marked("If you play the hand"), "mean_score", marked("Score per deal")),
    "auction": (marked("At a real table"), "gain_over_pass", marked("Gain over passing")),
}


class Ruling(NamedTuple):
    """The ways to say one ruling."""

    one: str
    raising: str
    every: str  # {bid} is from `Bids`


CLOSE = Ruling(
    marked("With {hand}, a bid of {bid} is too close to call"),
    marked("Raising partner to {bid} is too close to call"),
    marked("Every {bid} is too close to call"),
)
# Too close to call, good and bad.
RULINGS = {
    "declare": (
        CLOSE,
        Ruling(
            marked("With {hand}, a bid of {bid} pays if played"),
            marked("Raising partner to {bid} pays if played"),
            marked("Every {bid} pays if played"),
        ),
        Ruling(
            marked("With {hand}, a bid of {bid} loses points"),
            marked("Raising partner to {bid} loses points"),
            marked("Every {bid} loses points"),
        ),
    ),
    "auction": (
        CLOSE,
        Ruling(
            marked("With {hand}, a bid of {bid} beats passing"),
            marked("Raising partner to {bid} beats passing"),
            marked("Every {bid} beats passing"),
        ),
        Ruling(
            marked("With {hand}, a bid of {bid} is worse than passing"),
            marked("Raising partner to {bid} is worse than passing"),
            marked("Every {bid} is worse than passing"),
        ),
    ),
}


class Bids(NamedTuple):
    """What the bids that were judged are called."""

    every: str
    every_here: str  # when others of the kind were not judged
    mixed: str


CUSTOMARY = Bids(
    marked("customary bid"),
    marked("customary bid here"),
    marked("Of {count} customary bids, {rulings}"),
)
USUAL = Bids(
    marked("usual bid"), marked("usual bid here"), marked("Of {count} usual bids, {rulings}")
)
ASKED = Bids(marked("bid here"), marked("bid here"), marked("Of {count} bids, {rulings}"))


def chart(found: Findings) -> Chart:
    panels, shown, every = [], [], []
    for table, (heading, name, label) in SETTINGS.items():
        if not (rows := found.rows.get(table, [])[:MOST_ROWS]):
            continue
        playing = table == "declare"
        lines = [
            Line(
                title(row["name"]),
                estimate(row, name),
                [str(row["bid"]), words.amount(row, name), *[percent(row, "make_rate")] * playing],
            )
            for row in rows
        ]
        total = len(found.rows[table])
        summary = tr("The first {shown} of {total} rows", shown=len(rows), total=total) * (
            total > len(rows)
        )
        limits = scale(curves.extent(rows, name))
        titles = [tr("Bid"), tr("Score"), tr("Made")] if playing else [tr("Bid"), tr("Gain")]
        listing = Listing(limits, titles, bars=True, width=WIDE_PANEL)
        panels.append(listing.panel(tr(heading), summary, lines, tr(label)))
        shown += rows
        every += lines
    return Chart(
        tr("Is the bid worth making?"),
        finding(found),
        tr("What each bid is worth, in points a deal"),
        panels,
        shown,
        tr(
            "If you play the hand, you name trump and lead with no auction. At a real table, the "
            "bid is weighed against passing with the same cards. Lines are 95% intervals."
        ),
        dot_key(every, tr("Gains"), tr("Loses")),
        WIDE_PANEL,
    )


def finding(found: Findings) -> str:
    """The verdicts in one sentence: on the customary bids, unless others were asked about."""
    table = "auction" if found.rows.get("auction") else "declare"
    rows, bids = found.rows[table], ASKED
    rows = [row for row in rows if row[SETTINGS[table][1]] is not None]
    if not rows:
        return tr("The chance to make the bid never came up")
    partial = len(rows) < len(found.rows[table]) or any(map(found.run.get, ("hands", "by")))
    usual = [row for row in rows if row["usual_bid"]]
    if usual and not found.run.get("bid"):
        rows = usual
        bids = CUSTOMARY if all(words.is_named(row["name"]) for row in rows) else USUAL
    sides = [words.side(row, SETTINGS[table][1]) for row in rows]
    if len(set(sides)) > 1:
        parts = [_counted(table, side, sides.count(side)) for side in (1, -1, 0) if side in sides]
        return tr(bids.mixed, count=len(rows), rulings=words.listed(parts))
    row, ruling = rows[0], RULINGS[table][sides[0]]
    if len(rows) > 1:
        return tr(ruling.every, bid=tr(bids.every_here if partial else bids.every))
    if words.is_raise(row["name"]):
        return tr(ruling.raising, bid=row["bid"])
    return tr(ruling.one, hand=words.mention(row["name"]), bid=row["bid"])


def _counted(table: str, side: int, n: int) -> str:
    if not side:
        return tr_n("{n} is too close to call", "{n} are too close to call", n)
    if table == "declare":
        if side > 0:
            return tr_n("{n} pays if played", "{n} pay if played", n)
        return tr_n("{n} loses points", "{n} lose points", n)
    if side > 0:
        return tr_n("{n} beats passing", "{n} beat passing", n)
    return tr_n("{n} is worse than passing", "{n} are worse than passing", n)
