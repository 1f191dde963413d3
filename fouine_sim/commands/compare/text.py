"""The findings of compare."""

from fouine_sim.analysis import stats
from fouine_sim.analysis.margin_parts import PARTS, part_in_words
from fouine_sim.commands.compare import standings
from fouine_sim.commands.compare.example_text import examples
from fouine_sim.commands.compare.ranking import margin_sign, match_sign
from fouine_sim.commands.compare.standings import Challengers, side_of, winner_first
from fouine_sim.commands.compare.sweep_standings import SweepStandings, sweeps_of
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr, tr_n
from fouine_sim.report.blocks import Block, Heading, Table
from fouine_sim.report.footer import MORE, footer, precision_missed
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import NOTHING, amount, percent
from fouine_sim.report.sentences import sentences

WORTH_A_WORD = 0.1


def _verdict(pair: Row) -> str:
    """With the winner, if there is one, as a."""
    names = {side: pair[side] for side in "ab"}
    if pair["decided_by"] == "matches":
        if side_of(pair):
            return tr("{a} beats {b} in whole matches.", **names)
        return tr("{a} against {b} is too close to call in whole matches.", **names)
    margin = amount(pair, "margin", signed=not side_of(pair), digits=2)
    if side_of(pair):
        return tr("{a} beats {b} by {margin} points a deal.", margin=margin, **names)
    return tr(
        "{a} against {b} is too close to call: {margin} points a deal.", margin=margin, **names
    )


def _single_deals(pair: Row) -> str:
    if not (sign := margin_sign(pair)):
        margin = amount(pair, "margin", digits=2)
        return tr("In single deals they cannot be told apart: {margin} points.", margin=margin)
    ahead, behind = (pair["a"], pair["b"])[::sign]
    return tr(
        "In single deals, {ahead} scores {margin} points a deal more than {behind}.",
        ahead=ahead,
        behind=behind,
        margin=amount(pair, "margin", signed=False, digits=2, flip=sign),
    )


def _why(found: Findings, pairs: list[Row], overturned: bool = False) -> str:
    """Which figure decides, and why matches and points disagree if they do."""
    played = [row for row in pairs if row.get("matches")]
    reasons = standings.why_score_counts(found, pairs)
    if not played:
        advice = tr("Only whole matches can settle this: add --matches 10k.")
        return sentences(*reasons, advice) if reasons else ""
    decided = [row for row in played if row["decided_by"] == "matches"]
    differ = [row for row in decided if match_sign(row) != margin_sign(row)]
    if not (differ or overturned):
        return "" if decided else tr("The matches do not tell them apart, so the points decide.")
    if reasons := standings.why_score_counts(found, differ or pairs):
        return sentences(tr("Matches and points disagree, and the matches decide."), *reasons)
    return tr(
        "Matches and points disagree, and the matches decide. A match goes to the first team to "
        "reach {target}, so it rewards scoring soon, and not only being ahead on average.",
        target=found.run["rules"]["target"],
    )


def comparison(found: Findings) -> list[Block]:
    found = standings.with_verdicts(found)
    pairs, seed = found.rows["pairs"], found.run["seed"]
    if found.run.get("vary"):
        blocks = _sweep(found)
    else:
        blocks = _many_pairs(found) if len(pairs) > 1 else _one_pair(found)
    least, most = (extreme(row["deals"] for row in pairs) for extreme in (min, max))
    sample = tr_n(
        "{n:,} deal, played twice with the teams swapped, seed {seed}.",
        "{n:,} deals, each played twice with the teams swapped, seed {seed}.",
        most,
        seed=seed,
    )
    if least < most:
        sample = tr(
            "{least:,} to {most:,} deals, each played twice with the teams swapped, seed {seed}.",
            least=least,
            most=most,
            seed=seed,
        )
    more = "" if found.run.get("full") or found.run.get("vary") or pairs[1:] else tr(MORE)
    return [
        *blocks,
        precision_missed(found, [(pairs, "margin")]),
        sentences(footer(found, sample), more),
    ]


def _wins(pair: Row) -> tuple[int, int]:
    """The matches that each side won. `win_rate` is a's share of those that ended."""
    ended = pair["matches"] - pair["unfinished"]
    won = round(ended * (pair["win_rate"] or 0))
    return won, ended - won


def _matches(pair: Row) -> str:
    a, b, played, rate = pair["a"], pair["b"], pair["matches"], percent(pair, "win_rate")
    if pair["win_rate"] is None:
        return tr(
            "All {matches:,} matches were unfinished after 1,000 deals, so neither side won any.",
            matches=played,
        )
    if not pair["unfinished"]:
        return tr("{a} wins {rate} of {matches:,} matches.", a=a, rate=rate, matches=played)
    won, lost = _wins(pair)
    counts = tr_n(
        "Of {matches:,} matches, {a} won {won:,}, {b} won {lost:,}, and {n:,} was unfinished "
        "after 1,000 deals.",
        "Of {matches:,} matches, {a} won {won:,}, {b} won {lost:,}, and {n:,} were unfinished "
        "after 1,000 deals.",
        pair["unfinished"],
        matches=played,
        a=a,
        b=b,
        won=won,
        lost=lost,
    )
    share = tr(
        "So {a} won {share:.1%} of all matches, and {rate} of those that ended.",
        a=a,
        share=won / played,
        rate=rate,
    )
    return f"{counts} {share}"


def _length(pair: Row) -> str:
    if pair.get("deals_a_match") is None:
        return ""
    deals = amount(pair, "deals_a_match", signed=False)
    if pair["unfinished"]:
        return tr("A match that ends lasts {deals} deals on average.", deals=deals)
    return tr("A match lasts {deals} deals on average.", deals=deals)


def _opening(found: Findings, pair: Row) -> list[Block]:
    first, by_matches = winner_first(pair), pair["decided_by"] == "matches"
    matches = [_matches(first), _length(first)] if "matches" in pair else []
    deals = [_single_deals(first)] if by_matches else []
    if found.run["card_play"]:
        points = amount(pair, "card_points", digits=2)
        deals.append(
            tr("In card points, {a} takes {points} over half.", a=pair["a"], points=points)
        )
    if by_matches:
        return [sentences(_verdict(first), *matches), sentences(*deals, _why(found, [pair]))]
    return [sentences(_verdict(first), *deals, *matches, _why(found, [pair]))]


def _bidding(side: Row) -> list[str]:
    mean_bid = amount(side, "mean_bid", signed=False)
    return [percent(side, "declare_rate"), mean_bid, percent(side, "make_rate")]


def _one_pair(found: Findings) -> list[Block]:
    rows, pair = found.rows, found.rows["pairs"][0]
    sides = [[row["side"], *_bidding(row)] for row in rows["sides"]]
    levels = [
        [row["side"], row["bid"], percent(row, "share"), percent(row, "make_rate")]
        for row in rows["levels"]
        if row["contracts"]
    ]
    parts = [
        [part_in_words(row), percent(row, "share"), amount(row, "margin", digits=2)]
        for row in rows["parts"]
        if row["share"]
    ]
    kinds = [[class_title(row["kind"]), amount(row, "margin", digits=2)] for row in rows["kinds"]]
    blocks: list[Block] = [
        *_opening(found, pair),
        Table([tr("Side"), tr("Declares"), tr("Average bid"), tr("Makes it")], sides),
    ]
    if not found.run["card_play"] and levels:
        blocks += [
            Heading(tr("Where the margin of {a} over {b} comes from", a=pair["a"], b=pair["b"])),
            Table([tr("With the same cards"), tr("Deals"), tr("Points a deal")], parts),
            _at_the_same_price(rows["parts"]),
        ]
    if found.run.get("full"):
        headings = [tr("Side"), tr("Contract"), tr("Share of its\ncontracts"), tr("Makes it")]
        blocks += [
            Table(headings, levels) if levels else "",
            Table([tr("Declarer's hand"), tr("Points a deal")], kinds),
            tr("These add up to the margin. A hand with five and a void counts only there."),
        ]
    return [*blocks, *examples(found)]


def _at_the_same_price(parts: list[Row]) -> str:
    """Why that part is not nothing, if it is a fair share of the whole."""
    same = parts[list(PARTS).index("same_price")]
    is_clear = stats.sign(same["margin_low"], same["margin_high"])
    if not is_clear or abs(same["margin"]) < WORTH_A_WORD * sum(
        abs(row["margin"]) for row in parts
    ):
        return ""
    return tr("At the same price, they differ in which partner plays, in which suit, and how well.")


def _ranking(ranking: list[Row]) -> list[Block]:
    ranks = [row["rank"] for row in ranking]
    first = [row["name"] for row in ranking if row["rank"] == 1]
    opening = tr("{name} beats all the others.", name=first[0])
    if len(first) > 1:
        opening = tr(
            "No one comes first alone: the intervals do not order {names}.", names=", ".join(first)
        )
    order = [
        [
            f"{row['rank']}=" if ranks.count(row["rank"]) > 1 else row["rank"],
            *(row[name] for name in ("name", "beats", "loses_to", "too_close")),
        ]
        for row in ranking
    ]
    headings = [tr("Rank"), tr("Name"), tr("Beats"), tr("Loses to"), tr("Too close\nto call")]
    return [opening, Table(headings, order, 2)]


def _pair_cells(pair: Row, found: Findings) -> dict[str, str]:
    better = pair[pair["better"]] if pair["better"] in ("a", "b") else tr("too close to call")
    cells = {"A": pair["a"], "B": pair["b"], tr("Better"): better}
    if "matches" in pair:
        by_matches = pair["decided_by"] == "matches"
        cells[tr("Decided\nby")] = tr("matches") if by_matches else tr("points")
    cells[tr("A's margin,\npoints a deal")] = amount(pair, "margin", digits=2)
    if found.run["card_play"]:
        cells[tr("A's card\npoints")] = amount(pair, "card_points", digits=2)
    return cells | _match_cells(pair)


def _match_cells(pair: Row) -> dict[str, str]:
    if "matches" not in pair:
        return {}
    length = pair.get("deals_a_match")
    return {
        tr("A's share of\nthe matches\nthat ended"): percent(pair, "win_rate"),
        tr("Unfinished"): tr(
            "{unfinished:,} of {matches:,}", unfinished=pair["unfinished"], matches=pair["matches"]
        ),
        tr("Deals a\nmatch"): tr(NOTHING) if length is None else f"{length:.0f}",
    }


def _table(rows: list[dict[str, str]], text_columns: int) -> Table:
    headings = list(dict.fromkeys(name for cells in rows for name in cells))
    filled = [[cells.get(name, tr(NOTHING)) for name in headings] for cells in rows]
    return Table(headings, filled, text_columns)


def _sweep(found: Findings) -> list[Block]:
    sweeps = sweeps_of(found)
    openings = [
        sentences(sweep.verdict(), *sweep.doubts(), _why_among(found, sweep.challengers))
        for sweep in sweeps
    ]
    note = tr(
        "All values play the same deals, so how far each is behind the best has an interval of "
        "its own. To see where a margin comes from, put that value in the card and compare it."
    )
    return [*openings, *map(_sweep_table, sweeps), note]


def _sweep_table(sweep: SweepStandings) -> Table:
    best, close, rows = sweep.best, sweep.close, []
    margin = tr("A's margin over\n{rival}", rival=sweep.rival)
    behind = (
        tr("Behind\nthe highest\nmargin")
        if sweep.challengers.by_matches
        else tr("Behind\nthe best")
    )
    for row in (*sweep.variants, *sweep.others):
        standing = tr("best") if row is best else tr("too close to tell") if row in close else ""
        cells = {"A": row["a"], "": standing, margin: amount(row, "margin", digits=2)}
        cells[behind] = amount(row, "behind_best", signed=False, digits=2)
        rows.append(cells | _match_cells(row))
    return _table(rows, 2)


def _why_among(found: Findings, challengers: Challengers) -> str:
    overturned = bool(challengers.by_points())
    unplayed = all("matches" not in row for row in challengers.rows)
    why = _why(found, challengers.rows, overturned) if overturned or unplayed else ""
    return sentences(why, standings.unfinished(challengers.rows))


def _leader(found: Findings, challengers: Challengers) -> str:
    first, *others = challengers.order
    close = [
        row
        for row in others
        if None in (row["margin_high"], first["margin_low"])
        or row["margin_high"] >= first["margin_low"]
    ]
    if challengers.by_matches:
        close = [row for row in challengers.level_in_matches if row is not first]
    names = ", ".join(row["a"] for row in close)
    doubt = tr("The intervals do not set it apart from {names}.", names=names) if close else ""
    return sentences(
        challengers.lead(), doubt, challengers.by_points(), _why_among(found, challengers)
    )


def _many_pairs(found: Findings) -> list[Block]:
    pairs = found.rows["pairs"]
    opening = _ranking(found.rows["ranking"]) if "ranking" in found.rows else []
    opening.append(sentences(_why(found, pairs), standings.unfinished(pairs)))
    if found.run.get("against"):
        challengers = Challengers(pairs, standings.score_counts(found))
        pairs, opening = challengers.order, [_leader(found, challengers)]
    sides = [
        [row["side"], row["b"] if row["side"] == row["a"] else row["a"], *_bidding(row)]
        for row in found.rows["sides"]
    ]
    return [
        *opening,
        _table([_pair_cells(pair, found) for pair in pairs], 4 if "matches" in pairs[0] else 3),
        Table(
            [tr("Side"), tr("Facing"), tr("Declares"), tr("Average bid"), tr("Makes it")], sides, 2
        ),
        tr("Compare two alone to see where a margin comes from."),
    ]
