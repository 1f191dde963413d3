"""What a class hides: the best call and the ceiling for each length of trumps."""

from collections.abc import Sequence

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.evaluate.verdict_text import starred
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import marked, numerals, tr, tr_n
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import class_title, short_name
from fouine_sim.report.numbers import amount, percent
from fouine_sim.report.sentences import sentences

# A length that is a smaller share of every class than this is left to the full table.
COMMON = 0.03
MOST_COLUMNS = 5
KEY = marked(
    "“Always” means never stop, as these opponents give up first. A question mark means too few "
    "deals."
)


def common(found: Findings) -> list[Row]:
    """In the order of the verdicts: classes with a usual bid first."""
    rows = found.rows.get("lengths", [])
    usual = {row["trumps"] for row in rows if row["share"] >= COMMON}
    return sorted(
        (row for row in rows if row["trumps"] in usual), key=lambda row: not row["usual_bid"]
    )


def legend(rows: Sequence[Row]) -> str:
    fights = [row for row in rows if not row["partner_holds_bid"]]
    parts = [
        tr("By your trumps: your best first call / how high to keep outbidding the opponents.")
        if fights
        else tr("The best call, by your trumps.")
    ]
    if any(row["ceiling_tested"] is False for row in rows):
        parts.append(tr("“Always” means never stop, as these opponents give up first."))
    if any(row["partner_holds_bid"] and row["gain_over_pass"] is not None for row in rows):
        parts.append(tr("In brackets is what the raise gains over passing."))
    if any(row["deals"] < FEW_DEALS for row in rows):
        parts.append(tr("A question mark means too few deals."))
    return sentences(*parts)


def table(rows: Sequence[Row]) -> Table:
    """Lengths go across if there are a few of them, and else down."""
    lengths = sorted({row["trumps"] for row in rows})
    tables, classes = grouped(rows, "opponents"), grouped(rows, "name")
    one_each = all(len({row["trumps"] for row in own}) == 1 for own in classes.values())
    if one_each or len(lengths) > MOST_COLUMNS:
        headings = [tr("Hand"), tr("Trumps")]
        headings += [tr("Against {them}", them=short_name(them)) for them in tables]
        lines = [
            [class_title(name), trumps, *_cells(alike, "opponents", list(tables))]
            for name, own in classes.items()
            for trumps, alike in grouped(own, "trumps").items()
        ]
        return Table(headings, lines, len(headings))
    several = len(tables) > 1
    headings = [tr("Hand"), tr("Against")] if several else [tr("Hand")]
    headings += [tr_n("{n} trump", "{n} trumps", length) for length in lengths]
    lines = [
        [
            "" if place else class_title(name),
            *([short_name(them)] if several else []),
            *_cells(alike, "trumps", lengths),
        ]
        for name, own in classes.items()
        for place, (them, alike) in enumerate(grouped(own, "opponents").items())
    ]
    return Table(headings, lines, len(headings))


def _cells(rows: list[Row], column: str, values: Sequence[object]) -> list[str]:
    cells = {row[column]: _cell(row) for row in rows}
    return [cells.get(value, "") for value in values]


def _cell(row: Row) -> str:
    if row["deals"] < FEW_DEALS:
        return "?"
    call = starred(row["best_call"], row["sacrifice"])
    if not row["partner_holds_bid"]:
        return f"{call} / {_ceiling(row)}"
    gain = row["gain_over_pass"]
    return call if gain is None else call + numerals(f" ({gain:+.1f})")


def _ceiling(row: Row) -> str:
    if not row["best_ceiling"]:
        return tr("no fight")
    level = row["best_ceiling"] if row["ceiling_tested"] else tr("always")
    return starred(level, row["ceiling_sacrifice"])


def full_table(found: Findings) -> Table:
    headings = [tr("Hand"), tr("Against"), tr("Trumps"), tr("Share of\nthe class"), tr("Bid")]
    headings += [tr("Its gain over\npassing"), tr("Best\ncall"), tr("Outbid\nup to")]
    lines = [
        [
            *(class_title(row["name"]), short_name(row["opponents"]), row["trumps"]),
            *(percent(row, "share"), row["bid"], amount(row, "gain_over_pass")),
            *_last_cells(row),
        ]
        for row in found.rows["lengths"]
    ]
    return Table(headings, lines, 2)


def _last_cells(row: Row) -> tuple[str, str]:
    if row["deals"] < FEW_DEALS:
        return "?", "?"
    call = starred(row["best_call"], row["sacrifice"])
    return call, "-" if row["partner_holds_bid"] else _ceiling(row)
