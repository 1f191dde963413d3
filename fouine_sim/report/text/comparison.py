"""The findings of compare."""

from fouine_sim.language import tr, tr_n
from fouine_sim.report.context import footer, title
from fouine_sim.report.layout import NOTHING, Block, Heading, Table, amount, percent
from fouine_sim.report.sweeps import Curve, curves_of
from fouine_sim.report.text.hands import unreached
from fouine_sim.studies.codes import part_in_words
from fouine_sim.studies.result import Findings, Row


def verdict(pair: Row) -> str:
    a, b = pair["a"], pair["b"]
    if pair["better"] not in ("a", "b"):
        margin = amount(pair, "margin", digits=2)
        return tr(
            "{a} against {b} is too close to call: {margin} points a deal.", a=a, b=b, margin=margin
        )
    a, b, flip = (a, b, 1) if pair["better"] == "a" else (b, a, -1)
    margin = amount(pair, "margin", signed=False, digits=2, flip=flip)
    return tr("{winner} beats {loser} by {margin} points a deal.", winner=a, loser=b, margin=margin)


def comparison(found: Findings) -> list[Block]:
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
    return [*blocks, unreached(found, [(pairs, "margin")]), footer(found, sample)]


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


def _bidding(side: Row) -> list[str]:
    mean_bid = amount(side, "mean_bid", signed=False)
    return [percent(side, "declare_rate"), mean_bid, percent(side, "make_rate")]


def _one_pair(found: Findings) -> list[Block]:
    rows, pair = found.rows, found.rows["pairs"][0]
    opening = [verdict(pair)]
    if found.run["card_play"]:
        points = amount(pair, "card_points", digits=2)
        opening.append(
            tr("In card points, {a} takes {points} over half.", a=pair["a"], points=points)
        )
    opening += [_matches(pair)] if "matches" in pair else []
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
    kinds = [[title(row["kind"]), amount(row, "margin", digits=2)] for row in rows["kinds"]]
    blocks: list[Block] = [
        " ".join(opening),
        Table([tr("Side"), tr("Declares"), tr("Average bid"), tr("Makes it")], sides),
    ]
    if not found.run["card_play"] and levels:
        headings = [tr("Side"), tr("Contract"), tr("Share of its\ncontracts"), tr("Makes it")]
        blocks += [
            Table(headings, levels),
            Heading(tr("Where the margin of {a} over {b} comes from", a=pair["a"], b=pair["b"])),
            Table([tr("With the same cards"), tr("Deals"), tr("Points a deal")], parts),
        ]
    note = tr(
        "Each list of points adds up to the margin. A hand with five and a void counts only there."
    )
    return [*blocks, Table([tr("Declarer's hand"), tr("Points a deal")], kinds), note]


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
            f"{row['rank']}{'=' * (ranks.count(row['rank']) > 1)}",
            *(row[name] for name in ("name", "beats", "loses_to", "too_close")),
        ]
        for row in ranking
    ]
    headings = [tr("Rank"), tr("Name"), tr("Beats"), tr("Loses to"), tr("Too close\nto call")]
    return [opening, Table(headings, order, 2)]


def _pair_cells(pair: Row, found: Findings) -> dict[str, str]:
    better = pair[pair["better"]] if pair["better"] in ("a", "b") else tr("too close to call")
    cells = {"A": pair["a"], "B": pair["b"], tr("Better"): better}
    cells[tr("A's margin,\npoints a deal")] = amount(pair, "margin", digits=2)
    if found.run["card_play"]:
        cells[tr("A's card\npoints")] = amount(pair, "card_points", digits=2)
    return cells | _match_cells(pair)


def _match_cells(pair: Row) -> dict[str, str]:
    if "matches" not in pair:
        return {}
    return {
        tr("A's share of the\nmatches that ended"): percent(pair, "win_rate"),
        tr("Unfinished"): tr(
            "{unfinished:,} of {matches:,}", unfinished=pair["unfinished"], matches=pair["matches"]
        ),
    }


def _table(rows: list[dict[str, str]], text_columns: int) -> Table:
    headings = list(dict.fromkeys(name for cells in rows for name in cells))
    filled = [[cells.get(name, tr(NOTHING)) for name in headings] for cells in rows]
    return Table(headings, filled, text_columns)


def _sweep(found: Findings) -> list[Block]:
    curves = curves_of(found)
    openings = [" ".join([curve.verdict(), *curve.doubts()]) for curve in curves]
    note = tr(
        "All values play the same deals, so how far each is behind the best has an interval of "
        "its own. To see where a margin comes from, put that value in the card and compare it."
    )
    return [*openings, *map(_curve, curves), note]


def _curve(curve: Curve) -> Table:
    best, close, rows = curve.best, curve.close, []
    margin = tr("A's margin over\n{rival}", rival=curve.rival)
    for row in (*curve.variants, *curve.others):
        standing = tr("best") if row is best else tr("too close to tell") if row in close else ""
        cells = {"A": row["a"], "": standing, margin: amount(row, "margin", digits=2)}
        cells[tr("Behind\nthe best")] = amount(row, "behind_best", signed=False, digits=2)
        rows.append(cells | _match_cells(row))
    return _table(rows, 2)


def _highest(first: Row, *others: Row) -> str:
    said = tr(
        "Against {b}, {a} has the highest margin: {margin} points a deal.",
        a=first["a"],
        b=first["b"],
        margin=amount(first, "margin", digits=2),
    )
    close = [
        row["a"]
        for row in others
        if None in (row["margin_high"], first["margin_low"])
        or row["margin_high"] >= first["margin_low"]
    ]
    doubt = tr("The intervals do not set it apart from {names}.", names=", ".join(close))
    return f"{said} {doubt}" if close else said


def _many_pairs(found: Findings) -> list[Block]:
    pairs = found.rows["pairs"]
    opening = _ranking(found.rows["ranking"]) if "ranking" in found.rows else []
    if found.run.get("against"):
        pairs = sorted(pairs, key=lambda pair: -pair["margin"])
        opening = [_highest(*pairs)]
    sides = [
        [row["side"], row["b"] if row["side"] == row["a"] else row["a"], *_bidding(row)]
        for row in found.rows["sides"]
    ]
    return [
        *opening,
        _table([_pair_cells(pair, found) for pair in pairs], 3),
        Table(
            [tr("Side"), tr("Facing"), tr("Declares"), tr("Average bid"), tr("Makes it")], sides, 2
        ),
        tr("Compare two alone to see where a margin comes from."),
    ]
