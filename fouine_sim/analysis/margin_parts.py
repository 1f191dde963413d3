"""The parts of a margin: who bought the contract at the two tables of a duplicate deal."""

from fouine_sim.findings import Row
from fouine_sim.language import english, marked, tr

PARTS = {
    "a_only": marked("{a} bought it where {b} did not"),
    "b_only": marked("{b} bought it where {a} did not"),
    "a_cheaper": marked("both bought it, {a} for less"),
    "b_cheaper": marked("both bought it, {b} for less"),
    "same_price": marked("both bought it at the same price"),
    "passed_out": marked("passed out"),
}


def part_columns(code: str) -> Row:
    return {"part": english(PARTS[code], a="a", b="b"), "part_code": code}


def part_in_words(row: Row) -> str:
    """With the two sides' names. A result that was saved without codes is known by its text."""
    by_text = {part_columns(code)["part"]: code for code in PARTS}
    return tr(PARTS[row.get("part_code") or by_text[row["part"]]], a=row["a"], b=row["b"])
