"""The findings of compare."""

import re

from fouine_sim.report.context import footer, title
from fouine_sim.report.layout import Block, Heading, Table, amount, percent, plural
from fouine_sim.report.text.hands import unreached
from fouine_sim.studies.result import Findings, Row


def verdict(pair: Row) -> str:
    a, b = pair["a"], pair["b"]
    if pair["better"] not in ("a", "b"):
        margin = amount(pair, "margin", digits=2)
        return f"{a} against {b} is too close to call: {margin} points a deal."
    winner, loser, flip = (a, b, 1) if pair["better"] == "a" else (b, a, -1)
    margin = amount(pair, "margin", signed=False, digits=2, flip=flip)
    return f"{winner} beats {loser} by {margin} points a deal."


def comparison(found: Findings) -> list[Block]:
    pairs = found.rows["pairs"]
    blocks = _round_robin(found) if len(pairs) > 1 else _one_pair(found)
    least, most = (extreme(row["deals"] for row in pairs) for extreme in (min, max))
    deals = ("" if least == most else f"{least:,} to ") + plural(most, "deal")
    deals += ", each played twice with the teams swapped"
    return [*blocks, unreached(found, [(pairs, "margin")]), footer(found, deals)]


def _matches(pair: Row) -> str:
    played = plural(pair["matches"], "match")
    if pair["win_rate"] is None:
        return f"All {played} were unfinished after 1,000 deals, so neither side won any."
    if not pair["unfinished"]:
        return f"{pair['a']} wins {percent(pair, 'win_rate')} of {played}."
    return (
        f"Of {played}, {pair['unfinished']:,} were unfinished after 1,000 deals. "
        f"{pair['a']} wins {percent(pair, 'win_rate')} of the rest."
    )


def _one_pair(found: Findings) -> list[Block]:
    rows, pair = found.rows, found.rows["pairs"][0]
    a, b = pair["a"], pair["b"]
    opening = [verdict(pair)]
    if found.run["card_play"]:
        opening.append(
            f"In card points, {a} takes {amount(pair, 'card_points', digits=2)} over half."
        )
    opening += [_matches(pair)] if "matches" in pair else []
    sides = [
        [
            row["side"],
            percent(row, "declare_rate"),
            amount(row, "mean_bid", signed=False),
            percent(row, "make_rate"),
        ]
        for row in rows["sides"]
    ]
    levels = [
        [row["side"], row["bid"], percent(row, "share"), percent(row, "make_rate")]
        for row in rows["levels"]
        if row["contracts"]
    ]
    parts = [
        [
            re.sub(r"\b[ab]\b", lambda side: pair[side[0]], row["part"]),
            percent(row, "share"),
            amount(row, "margin", digits=2),
        ]
        for row in rows["parts"]
        if row["share"]
    ]
    kinds = [[title(row["kind"]), amount(row, "margin", digits=2)] for row in rows["kinds"]]
    blocks: list[Block] = [
        " ".join(opening),
        Table(["Side", "Declares", "Average bid", "Makes it"], sides),
    ]
    if not found.run["card_play"] and levels:
        blocks += [
            Table(["Side", "Contract", "Share of its\ncontracts", "Makes it"], levels),
            Heading(f"Where the margin of {a} over {b} comes from"),
            Table(["With the same cards", "Deals", "Points a deal"], parts),
        ]
    note = (
        "Each list of points adds up to the margin. A hand with five and a void counts only there."
    )
    return [*blocks, Table(["Declarer's hand", "Points a deal"], kinds), note]


def _round_robin(found: Findings) -> list[Block]:
    pairs, ranking = found.rows["pairs"], found.rows["ranking"]
    ranks = [row["rank"] for row in ranking]
    first = [row["name"] for row in ranking if row["rank"] == 1]
    opening = f"{first[0]} beats all the others."
    if len(first) > 1:
        opening = f"No one comes first alone: the intervals do not order {', '.join(first)}."
    order = [
        [
            f"{row['rank']}{'=' * (ranks.count(row['rank']) > 1)}",
            row["name"],
            row["beats"],
            row["loses_to"],
            row["too_close"],
        ]
        for row in ranking
    ]
    headings = ["A", "B", "Better", "A's margin,\npoints a deal"]
    cells = [
        [row["a"], row["b"], row.get(row["better"], row["better"]), amount(row, "margin", digits=2)]
        for row in pairs
    ]
    extra = (
        {"A's card\npoints": lambda row: amount(row, "card_points", digits=2)}
        if found.run["card_play"]
        else {}
    )
    if "matches" in pairs[0]:
        extra["A's share\nof matches"] = lambda row: percent(row, "win_rate")
        extra["Unfinished"] = lambda row: f"{row['unfinished']:,} of {row['matches']:,}"
    cells = [
        line + [read(row) for read in extra.values()]
        for line, row in zip(cells, pairs, strict=True)
    ]
    sides = [
        [
            row["side"],
            row["b"] if row["side"] == row["a"] else row["a"],
            percent(row, "declare_rate"),
            amount(row, "mean_bid", signed=False),
            percent(row, "make_rate"),
        ]
        for row in found.rows["sides"]
    ]
    return [
        opening,
        Table(["Rank", "Name", "Beats", "Loses to", "Too close\nto call"], order, 2),
        Table([*headings, *extra], cells, 3),
        Table(["Side", "Facing", "Declares", "Average bid", "Makes it"], sides, 2),
        "Compare two alone to see where a margin comes from.",
    ]
