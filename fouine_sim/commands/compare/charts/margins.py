"""Who beats whom, and where does the margin come from?"""

from fouine_sim.analysis.margin_parts import part_in_words
from fouine_sim.analysis.stats import Estimate
from fouine_sim.commands.compare import standings
from fouine_sim.commands.compare.charts import pair_grid, sweep
from fouine_sim.commands.compare.standings import Challengers, side_of, swapped, winner_first
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import marked, tr
from fouine_sim.report.charts.drawing import PANEL, WIDE_PANEL, Chart
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, dot_key, estimate
from fouine_sim.report.charts.scales import ENDS, extent, percent_label, scale
from fouine_sim.report.names import class_title, short_name
from fouine_sim.report.numbers import chart_amount, percent
from fouine_sim.report.sentences import sentences

MOST_WIDE = 8
LABEL = marked("Points a deal")
WINS = marked("Matches won")
CAPTION = marked("Each deal is played twice, with the teams swapped. Lines are 95% intervals.")
RECORD = marked("Beats {beats}, loses to {loses_to}")
CLOSE_RECORD = marked("Beats {beats}, loses to {loses_to}, {too_close} too close to call")


def chart(found: Findings) -> Chart:
    found = standings.with_verdicts(found)
    if found.run.get("vary"):
        return sweep.chart(found)
    if len(found.rows["pairs"]) == 1:
        return _one_pair(found)
    return _round_robin(found) if "ranking" in found.rows else _by_rival(found)


def _line(label: str, row: Row) -> EstimateLine:
    asides = [tr("sees all hands")] if label == "open-cards" else []
    return EstimateLine(
        label, estimate(row, "margin"), [chart_amount(row, "margin", digits=2)], asides
    )


def _over_half(row: Row) -> Estimate:
    """A win rate, so that a plot's zero is an even match."""
    ends = (row.get(f"win_rate{end}") for end in ENDS)
    return Estimate(*(None if end is None else end - 0.5 for end in ends))


def _wins_line(label: str, row: Row) -> EstimateLine:
    line = _line(label, row)
    asides = list(line.asides)
    if row.get("unfinished"):
        asides.append(tr("{unfinished:,} unfinished", **row))
    if row["decided_by"] == "margin":
        asides.append(tr("points decide"))
    return EstimateLine(label, _over_half(row), [percent(row, "win_rate"), *line.cells], asides)


def _listing(rows: list[Row], by_matches: bool, width: float = WIDE_PANEL) -> EstimateList:
    if not by_matches:
        return EstimateList(scale(extent(rows, "margin"), steps=4), width=width)
    limits, ticks = scale([0.01, *(end for row in rows for end in _over_half(row))], steps=4)
    shares = {tick: percent_label(tick + 0.5) for tick in ticks}
    return EstimateList((limits, shares), (tr("Matches"), tr(LABEL)), width=width)


def _title(pair: Row) -> str:
    pair = winner_first(pair)
    names = {side: short_name(pair[side]) for side in "ab"}
    if pair["decided_by"] == "margin":
        margin = chart_amount(pair, "margin", signed=not side_of(pair), digits=2)
        if side_of(pair):
            return tr("{a} beats {b} by {margin} points a deal", margin=margin, **names)
        return tr(
            "{a} against {b} is too close to call: {margin} points a deal", margin=margin, **names
        )
    if not side_of(pair):
        return tr("{a} against {b} is too close to call in whole matches", **names)
    rate = percent(pair, "win_rate")
    if pair["unfinished"]:
        return tr("{a} beats {b} in {rate} of the matches that ended", rate=rate, **names)
    return tr("{a} beats {b} in {rate} of whole matches", rate=rate, **names)


def _one_pair(found: Findings) -> Chart:
    pair, kinds = found.rows["pairs"][0], found.rows["kinds"]
    names = {side: short_name(pair[side]) for side in "ab"}
    parts = [row for row in found.rows["parts"] if row["share"]]
    shared = scale(extent([pair, *parts, *kinds], "margin"))
    listing = EstimateList(shared, bars=True, width=WIDE_PANEL)
    total = [_line(tr("All deals"), pair)]
    by_part = [_line(part_in_words(row | names), row) for row in parts]
    by_kind = [_line(class_title(row["kind"]), row) for row in kinds]
    splits = {} if found.run["card_play"] else {tr("By who bought the contract"): by_part}
    splits[tr("By the declarer’s hand")] = by_kind
    panels = [listing.panel(name, "", total + lines, tr(LABEL)) for name, lines in splits.items()]
    if pair.get("matches"):
        said = [standings.unfinished([pair]), *standings.why_score_counts(found, [pair])]
        lines = [_wins_line(names["a"], pair)]
        wins = _listing([pair, swapped(pair)], True).panel(
            tr("In whole matches"), sentences(*said), lines, tr(WINS)
        )
        panels.insert(0, wins)
    return Chart(
        question=tr("Which is better?"),
        title=_title(pair),
        subtitle=tr(
            "The margin of {a} over {b} in single deals, and where it comes from",
            a=pair["a"],
            b=pair["b"],
        ),
        panels=panels,
        rows=[pair, *parts, *kinds],
        caption=sentences(
            tr(
                "The rows of a list add up to its first. A hand with five and a void counts "
                "only there."
            ),
            tr(CAPTION),
        ),
        key=dot_key(listing.lines, *(tr("{name} gains", name=name) for name in names.values())),
        panel_width=WIDE_PANEL,
    )


def _by_rival(found: Findings) -> Chart:
    """For --against, or a round robin that a checkpoint holds only part of."""
    challengers = Challengers(found.rows["pairs"], standings.score_counts(found))
    rows, by_matches = challengers.order, challengers.by_matches
    listing = _listing(rows, by_matches)
    line, label = (_wins_line, tr(WINS)) if by_matches else (_line, tr(LABEL))
    panels = [
        listing.panel(
            tr("Against {rival}", rival=rival), "", [line(row["a"], row) for row in own], label
        )
        for rival, own in grouped(rows, "b").items()
    ]
    names = {side: short_name(rows[0][side]) for side in "ab"}
    return Chart(
        question=tr("Which does best?"),
        title=tr("{a} wins the most matches against {b}", **names)
        if by_matches
        else tr("{a} has the highest margin over {b}", **names),
        subtitle=tr("How each does, best first"),
        panels=panels,
        rows=rows,
        caption=sentences(tr(CAPTION), standings.unfinished(rows)),
        key=dot_key(listing.lines, tr("Wins"), tr("Loses")),
        panel_width=WIDE_PANEL,
    )


def _round_robin(found: Findings) -> Chart:
    rows, ranking = found.rows["pairs"], found.rows["ranking"]
    both_ways = {(row["a"], row["b"]): row for row in (*rows, *map(swapped, rows))}
    names, ranks = ([row[column] for row in ranking] for column in ("name", "rank"))
    by_matches = any(row["decided_by"] == "matches" for row in rows)
    width = WIDE_PANEL if by_matches or len(names) <= MOST_WIDE else PANEL
    listing = _listing(list(both_ways.values()), by_matches, width)
    line, label = (_wins_line, tr(WINS)) if by_matches else (_line, tr(LABEL))
    panels = [pair_grid.panel(names, both_ways)]
    for row in ranking:
        name, tied = row["name"], ranks.count(row["rank"]) > 1
        lines = [line(other, both_ways[name, other]) for other in names if other != name]
        record = tr(CLOSE_RECORD if row["too_close"] else RECORD, **row)
        heading = tr("{rank}. {name} (tied)", **row) if tied else f"{row['rank']}. {name}"
        panels.append(listing.panel(heading, record, lines, label))
    first = ranks.count(1)
    return Chart(
        question=tr("Which is best?"),
        title=tr("{name} beats all the others", name=short_name(names[0]))
        if first == 1
        else tr(
            "No one comes first alone: the intervals do not order the top {count}", count=first
        ),
        subtitle=tr("How each does against every other, in {count:,} pairings", count=len(rows)),
        panels=panels,
        rows=rows,
        caption=sentences(
            tr(CAPTION),
            standings.unfinished(rows),
            tr("One ranks above another only if all at its rank clearly beat all below."),
        ),
        key=dot_key(listing.lines, tr("Wins"), tr("Loses")),
        panel_width=listing.width,
    )
