"""Who beats whom, and where does the margin come from?"""

from fouine_sim.language import marked, tr
from fouine_sim.report.charts import curves, sweep, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, Listing, dot_key, estimate
from fouine_sim.report.charts.sheet import PANEL, WIDE_PANEL, Chart
from fouine_sim.report.context import title
from fouine_sim.studies.codes import part_in_words
from fouine_sim.studies.result import Findings, Row

MOST_WIDE = 8
LABEL = marked("Points a deal")
CAPTION = marked("Each deal is played twice, with the teams swapped. Lines are 95% intervals.")
RECORD = marked("Beats {beats}, loses to {loses_to}")
CLOSE_RECORD = marked("Beats {beats}, loses to {loses_to}, {too_close} too close to call")


def chart(found: Findings) -> Chart:
    if found.run.get("vary"):
        return sweep.chart(found)
    if len(found.rows["pairs"]) == 1:
        return _one_pair(found)
    return _round_robin(found) if "ranking" in found.rows else _by_rival(found)


def _line(label: str, row: Row) -> Line:
    asides = [tr("sees all hands")] * (label == "open-cards")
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
    total = [_line(tr("All deals"), pair)]
    by_part = [_line(part_in_words(row | names), row) for row in parts]
    by_kind = [_line(title(row["kind"]), row) for row in kinds]
    splits = {} if found.run["card_play"] else {tr("By who bought the contract"): by_part}
    splits[tr("By the declarer’s hand")] = by_kind
    side = words.side(pair, "margin")
    margin = words.amount(pair, "margin", signed=not side, digits=2, flip=side or 1)
    winner, loser = list(names.values())[:: side or 1]
    return Chart(
        tr("Which is better?"),
        tr(
            "{winner} beats {loser} by {margin} points a deal",
            winner=winner,
            loser=loser,
            margin=margin,
        )
        if side
        else tr(
            "{a} against {b} is too close to call: {margin} points a deal", margin=margin, **names
        ),
        tr("The margin of {a} over {b}, and where it comes from", a=pair["a"], b=pair["b"]),
        [listing.panel(heading, "", total + lines, tr(LABEL)) for heading, lines in splits.items()],
        [pair, *parts, *kinds],
        words.sentences(
            tr(
                "The rows of a list add up to its first. A hand with five and a void counts "
                "only there."
            ),
            tr(CAPTION),
        ),
        dot_key(listing.lines, *(tr("{name} gains", name=name) for name in names.values())),
        WIDE_PANEL,
    )


def _by_rival(found: Findings) -> Chart:
    """For --against, or a round robin that a checkpoint holds only part of."""
    pairs = sorted(found.rows["pairs"], key=lambda pair: -pair["margin"])
    listing = Listing(scale(curves.extent(pairs, "margin")), width=WIDE_PANEL)
    panels = [
        listing.panel(
            tr("Against {rival}", rival=rival), "", [_line(row["a"], row) for row in own], tr(LABEL)
        )
        for rival, own in words.grouped(pairs, "b").items()
    ]
    names = {side: words.short(pairs[0][side]) for side in "ab"}
    return Chart(
        tr("Which does best?"),
        tr("{a} has the highest margin over {b}", **names),
        tr("The margin of each, highest first"),
        panels,
        pairs,
        tr(CAPTION),
        dot_key(listing.lines, tr("Wins"), tr("Loses")),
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
        record = tr(CLOSE_RECORD if row["too_close"] else RECORD, **row)
        heading = tr("{rank}. {name} (tied)", **row) if tied else f"{row['rank']}. {name}"
        panels.append(listing.panel(heading, record, lines, tr(LABEL)))
    first = ranks.count(1)
    return Chart(
        tr("Which is best?"),
        tr("{name} beats all the others", name=words.short(names[0]))
        if first == 1
        else tr(
            "No one comes first alone: the intervals do not order the top {count}", count=first
        ),
        tr("The margin of each over every other, in {count:,} pairings", count=len(pairs)),
        panels,
        pairs,
        words.sentences(
            tr(CAPTION),
            tr("One ranks above another only if all at its rank clearly beat all below."),
        ),
        dot_key(listing.lines, tr("Wins"), tr("Loses")),
        listing.width,
    )
