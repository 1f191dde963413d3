"""What the codes in findings mean.

A report words a code in the reader's language. The text columns that stand beside the codes are
filled in from the same messages, always in English.
"""

import functools
from collections.abc import Sequence
from typing import Protocol

from fouine_sim.language import marked, tr
from fouine_sim.studies.result import Row

# Who bought the contract at the two tables of a duplicate deal.
PARTS = {
    "a_only": marked("{a} bought it where {b} did not"),
    "b_only": marked("{b} bought it where {a} did not"),
    "a_cheaper": marked("both bought it, {a} for less"),
    "b_cheaper": marked("both bought it, {b} for less"),
    "same_price": marked("both bought it at the same price"),
    "passed_out": marked("passed out"),
}
FEATURES = {
    "side_ace": marked("a side ace"),
    "trump": marked("one more trump"),
    "trump_ace": marked("the ace of trumps"),
    "trump_king": marked("the king of trumps"),
    "void": marked("a void"),
    "ten": marked("a ten"),
    "five": marked("a five"),
}
# What advise took for granted. A seat's code says that its calls were read with another bidder.
SEAT_CODES = {1: "left_read_as", 2: "partner_read_as", 3: "right_read_as"}
SENSE_CODES = {1: "left_by_sense", 2: "partner_by_sense", 3: "right_by_sense"}
ASSUMPTIONS = {
    "left_read_as": marked(
        '{usual} seldom or never calls "{calls}" in the seat of your left-hand opponent, '
        "so your left-hand opponent is read as {bidder}."
    ),
    "partner_read_as": marked(
        '{usual} seldom or never calls "{calls}" in the seat of partner, '
        "so partner is read as {bidder}."
    ),
    "right_read_as": marked(
        '{usual} seldom or never calls "{calls}" in the seat of your right-hand opponent, '
        "so your right-hand opponent is read as {bidder}."
    ),
    "left_by_sense": marked(
        'No assumed bidder explains "{calls}" from your left-hand opponent here, '
        "so it is read by how much sense it makes for each hand."
    ),
    "partner_by_sense": marked(
        'No assumed bidder explains "{calls}" from partner here, '
        "so it is read by how much sense it makes for each hand."
    ),
    "right_by_sense": marked(
        'No assumed bidder explains "{calls}" from your right-hand opponent here, '
        "so it is read by how much sense it makes for each hand."
    ),
    "even_match": marked("In later deals the sides are evenly matched: both bid as {bidder}."),
    "trump_ignored": marked(
        "The declarer's bidder would hardly have named this trump, so the choice is taken to say "
        "nothing about the hand."
    ),
}
THEN = marked("{earlier} then {later}")


class Voice(Protocol):
    def __call__(self, message: str, /, **blanks: object) -> str: ...


def english(message: str, /, **blanks: object) -> str:
    return message.format(**blanks)


def part_columns(code: str) -> Row:
    return {"part": english(PARTS[code], a="a", b="b"), "part_code": code}


def part_in_words(row: Row) -> str:
    """With the two sides' names. A result that was saved without codes is known by its text."""
    by_text = {part_columns(code)["part"]: code for code in PARTS}
    return tr(PARTS[row.get("part_code") or by_text[row["part"]]], a=row["a"], b=row["b"])


def feature_columns(code: str) -> Row:
    return {"feature": english(FEATURES[code]), "feature_code": code}


def feature_code(row: Row) -> str:
    by_text = {text: code for code, text in FEATURES.items()}
    return row.get("feature_code") or by_text[row["feature"]]


def feature_in_words(row: Row) -> str:
    return tr(FEATURES[feature_code(row)])


def calls_in_words(calls: Sequence[str], say: Voice = tr) -> str:
    """One seat's calls, as in "50 then pass"."""
    said = [say(marked("pass")) if call == "pass" else call for call in calls]
    return functools.reduce(lambda a, b: say(THEN, earlier=a, later=b), said) if said else ""


def assumption_in_words(assumption: Row, say: Voice = tr) -> str:
    calls = calls_in_words(assumption.get("calls", ()), say)
    return say(ASSUMPTIONS[assumption["code"]], **assumption | {"calls": calls})
