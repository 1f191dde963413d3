"""What was taken for granted in reading the calls, as codes and in words."""

import functools
from collections.abc import Sequence

from fouine_sim.findings import Row
from fouine_sim.language import Voice, marked, tr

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


def calls_in_words(calls: Sequence[str], say: Voice = tr) -> str:
    """One seat's calls, as in "50 then pass"."""
    said = [say(marked("pass")) if call == "pass" else call for call in calls]
    return functools.reduce(lambda a, b: say(THEN, earlier=a, later=b), said) if said else ""


def assumption_in_words(assumption: Row, say: Voice = tr) -> str:
    calls = calls_in_words(assumption.get("calls", ()), say)
    return say(ASSUMPTIONS[assumption["code"]], **assumption | {"calls": calls})
