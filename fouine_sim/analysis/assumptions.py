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
        'Your left-hand opponent would hardly call "{calls}" here, '
        "so is taken to bid as partner does."
    ),
    "partner_read_as": marked(
        'Partner would hardly call "{calls}" here, so is taken to bid as the opponents do.'
    ),
    "right_read_as": marked(
        'Your right-hand opponent would hardly call "{calls}" here, so is taken to bid as you do.'
    ),
    "left_by_sense": marked(
        'Nothing assumed explains "{calls}" from your left-hand opponent, '
        "so it is read by good sense."
    ),
    "partner_by_sense": marked(
        'Nothing assumed explains "{calls}" from partner, so it is read by good sense.'
    ),
    "right_by_sense": marked(
        'Nothing assumed explains "{calls}" from your right-hand opponent, '
        "so it is read by good sense."
    ),
    "even_match": marked("In later deals the sides are evenly matched: both bid as yours does."),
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
