"""The bids that evaluate judged, in each of its settings."""

from fouine_sim.report.charts import curves, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, Listing, dot_key, estimate
from fouine_sim.report.charts.sheet import WIDE_PANEL, Chart
from fouine_sim.report.context import title
from fouine_sim.report.layout import percent
from fouine_sim.studies.result import Findings

MOST_ROWS = 80
SETTINGS = {
    "declare": ("If you play the hand", "mean_score", "Score per deal"),
    "auction": ("At a real table", "gain_over_pass", "Gain over passing"),
}
# What to say of one bid, and of several, that is too close to call, good or bad.
CLOSE = ("is too close to call", "are too close to call")
RULINGS = {
    "declare": (CLOSE, ("pays if played", "pay if played"), ("loses points", "lose points")),
    "auction": (
        CLOSE,
        ("beats passing", "beat passing"),
        ("is worse than passing", "are worse than passing"),
    ),
}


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
        summary = f"The first {len(rows)} of {total} rows" * (total > len(rows))
        limits = scale(curves.extent(rows, name))
        titles = ["Bid", "Score", "Made"] if playing else ["Bid", "Gain"]
        listing = Listing(limits, titles, bars=True, width=WIDE_PANEL)
        panels.append(listing.panel(heading, summary, lines, label))
        shown += rows
        every += lines
    return Chart(
        "Is the bid worth making?",
        finding(found),
        "What each bid is worth, in points a deal",
        panels,
        shown,
        "If you play the hand, you name trump and lead with no auction. At a real table, the bid "
        "is weighed against passing with the same cards. Lines are 95% intervals.",
        dot_key(every, "Gains", "Loses"),
        WIDE_PANEL,
    )


def finding(found: Findings) -> str:
    """The verdicts in one sentence: on the customary bids, unless others were asked about."""
    table = "auction" if found.rows.get("auction") else "declare"
    rows, rulings, noun = found.rows[table], RULINGS[table], "bid"
    rows = [row for row in rows if row[SETTINGS[table][1]] is not None]
    if not rows:
        return "The chance to make the bid never came up"
    partial = len(rows) < len(found.rows[table]) or any(map(found.run.get, ("hands", "by")))
    usual = [row for row in rows if row["usual_bid"]]
    if usual and not found.run.get("bid"):
        rows = usual
        noun = "customary bid" if all(words.is_named(row["name"]) for row in rows) else "usual bid"
    sides = [words.side(row, SETTINGS[table][1]) for row in rows]
    if len(set(sides)) > 1:
        counts = {side: sides.count(side) for side in (1, -1, 0) if side in sides}
        parts = [f"{count} {rulings[side][count > 1]}" for side, count in counts.items()]
        return f"Of {len(rows)} {noun}s, {words.listed(parts)}"
    row, ruling = rows[0], rulings[sides[0]][0]
    if len(rows) > 1:
        return f"Every {noun}{' here' * (noun == 'bid' or partial)} {ruling}"
    if words.is_raise(row["name"]):
        return f"Raising partner to {row['bid']} {ruling}"
    return f"With {words.mention(row['name'])}, a bid of {row['bid']} {ruling}"
