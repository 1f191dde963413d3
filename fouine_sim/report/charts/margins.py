"""Who beats whom, and where does the margin come from?"""

import re

from fouine_sim.report.charts import curves, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, Listing, dot_key, estimate
from fouine_sim.report.charts.sheet import PANEL, WIDE_PANEL, Chart
from fouine_sim.report.context import title
from fouine_sim.report.layout import plural
from fouine_sim.studies.result import Findings, Row

MOST_WIDE = 8
LABEL = "Points a deal"
CAPTION = "Each deal is played twice, with the teams swapped. Lines are 95% intervals."


def chart(found: Findings) -> Chart:
    return _round_robin(found) if len(found.rows["pairs"]) > 1 else _one_pair(found)


def _line(label: str, row: Row) -> Line:
    asides = ["sees all hands"] * (label == "open-cards")
    return Line(label, estimate(row, "margin"), [words.amount(row, "margin", digits=2)], asides)


def _turned(pair: Row) -> Row:
    """A pair as its second strategy sees it."""
    ends = zip(curves.ENDS, ("", "_high", "_low"), strict=True)
    margin = {f"margin{end}": pair[f"margin{other}"] for end, other in ends}
    return {"a": pair["b"], "b": pair["a"]} | {
        name: None if value is None else -value for name, value in margin.items()
    }


def _one_pair(found: Findings) -> Chart:
    pair, kinds = found.rows["pairs"][0], found.rows["kinds"]
    names = {side: words.short(pair[side]) for side in "ab"}
    parts = [row for row in found.rows["parts"] if row["share"]]
    shared = scale(curves.extent([pair, *parts, *kinds], "margin"))
    listing = Listing(shared, bars=True, width=WIDE_PANEL)
    total = [_line("All deals", pair)]
    by_part = [
        _line(re.sub(r"\b[ab]\b", lambda side: names[side[0]], row["part"]), row) for row in parts
    ]
    by_kind = [_line(title(row["kind"]), row) for row in kinds]
    splits = {"By who bought the contract": by_part, "By the declarer’s hand": by_kind}
    if found.run["card_play"]:
        del splits["By who bought the contract"]
    side = words.side(pair, "margin")
    margin = words.amount(pair, "margin", signed=not side, digits=2, flip=side or 1)
    winner, loser = list(names.values())[:: side or 1]
    return Chart(
        "Which is better?",
        f"{winner} beats {loser} by {margin} points a deal"
        if side
        else f"{winner} against {loser} is too close to call: {margin} points a deal",
        f"The margin of {pair['a']} over {pair['b']}, and where it comes from",
        [listing.panel(heading, "", total + lines, LABEL) for heading, lines in splits.items()],
        [pair, *parts, *kinds],
        "The rows of a list add up to its first. A hand with five and a void counts only there. "
        + CAPTION,
        dot_key(listing.lines, f"{names['a']} gains", f"{names['b']} gains"),
        WIDE_PANEL,
    )


def _round_robin(found: Findings) -> Chart:
    pairs, ranking = found.rows["pairs"], found.rows["ranking"]
    both_ways = {(row["a"], row["b"]): row for row in (*pairs, *map(_turned, pairs))}
    shared = scale(curves.extent(list(both_ways.values()), "margin"), steps=4)
    names, ranks = ([row[column] for row in ranking] for column in ("name", "rank"))
    listing = Listing(shared, width=WIDE_PANEL if len(names) <= MOST_WIDE else PANEL)
    panels = []
    for row in ranking:
        name, tied = row["name"], ranks.count(row["rank"]) > 1
        lines = [_line(other, both_ways[name, other]) for other in names if other != name]
        record = f"Beats {row['beats']}, loses to {row['loses_to']}"
        record += f", {row['too_close']} too close to call" * bool(row["too_close"])
        heading = f"{row['rank']}. {name}{' (tied)' * tied}"
        panels.append(listing.panel(heading, record, lines, LABEL))
    first = ranks.count(1)
    return Chart(
        "Which is best?",
        f"{words.short(names[0])} beats all the others"
        if first == 1
        else f"No one comes first alone: the intervals do not order the top {first}",
        f"The margin of each over every other, in {plural(len(pairs), 'pairing')}",
        panels,
        pairs,
        f"{CAPTION} One ranks above another only if all at its rank clearly beat all below.",
        dot_key(listing.lines, "Wins", "Loses"),
        listing.width,
    )
