"""What is expected of a table before any deal is seen: mostly, that it is near a standard one."""

from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import FloatArray
from fouine_sim.commands.fit.card import FIRST_BIDS, LIMITS, NEVER, Numbers

CUSTOM = Numbers(with_ace=50, with_two_aces=55, with_five_void=60, raises_to=60)
# Custom has no count, but a table that starts to fight would count its hand much as this.
_COUNTING = CUSTOM._replace(per_trump=5, per_ace=3, per_void=5)
# The first two are exact. The last is the nearest that this card comes.
STANDARD = {
    "customary": _COUNTING,
    "stubborn": _COUNTING._replace(fights_to=61, mood=5),
    "solved": Numbers(
        any_hand=55,
        with_four=60,
        with_five=65,
        skips=25,
        opens_to=58,
        fights_to=65,
        overtakes_to=60,
        per_trump=6,
        per_void=5,
        mood=3,
    ),
}
# The chance that a number is just as at the standard table.
AS_STANDARD = 0.6


def _spread(values: Sequence[int], usual: int, width: float, never: float = 0) -> dict[int, float]:
    """The chance of each value, for a number that is not as at the standard table."""
    weights = np.exp(-abs(np.array(values) - usual) / width)
    chances = dict(zip(values, (1 - never) * weights / weights.sum(), strict=True))
    return {NEVER: never} | chances if never else chances


SPREADS = {
    **dict.fromkeys(FIRST_BIDS, _spread(range(50, 101, 5), 55, 10, never=0.3)),
    "raises_to": _spread(range(55, 101, 5), 60, 8, never=0.3),
    **dict.fromkeys(LIMITS, _spread(range(30, 101), 58, 9, never=0.2)),
    **dict.fromkeys(("skips", "gives_up", "by_ten"), _spread(range(0, 91, 5), 0, 25)),
    "jumps": _spread(range(0, 101, 5), 0, 60),
    "alone": _spread(range(-20, 21, 2), 0, 5),
    "again": _spread(range(-30, 21, 2), 0, 8),
    "backed": _spread(range(-20, 21, 2), 0, 5),
    "per_trump": _spread(range(16), 5, 4),
    "per_ace": _spread(range(-5, 16), 3, 4),
    "trump_ace": _spread(range(13), 0, 4),
    "per_void": _spread(range(21), 5, 5),
    "mood": _spread(range(16), 3, 4),
    "stops_at": _spread(range(55, 101, 5), 70, 15),
}
VALUES = [list(SPREADS[name]) for name in Numbers._fields]


def _log_chances(as_standard: float) -> FloatArray:
    """By number, place of its value, and standard table."""
    found = np.zeros((len(VALUES), max(map(len, VALUES)), len(STANDARD)))
    for row, name in enumerate(Numbers._fields):
        for place, (value, chance) in enumerate(SPREADS[name].items()):
            is_standard = np.array([card[row] == value for card in STANDARD.values()])
            found[row, place] = np.log((1 - as_standard) * chance + as_standard * is_standard)
    return found


# Leaning on the standard tables gives a better and shorter card, but would make intervals too sure.
LEANING, OPEN_MINDED = _log_chances(AS_STANDARD), _log_chances(0)


def log_by_table(expected: FloatArray, places: Sequence[int]) -> FloatArray:
    """For each standard table, the log of the chance of the card that has these of the VALUES."""
    return expected[range(len(VALUES)), places].sum(axis=0)


def places_of(card: Numbers) -> list[int]:
    return list(map(list.index, VALUES, card))


def nearest(card: Numbers) -> str:
    """The standard table that this card leans on."""
    return list(STANDARD)[log_by_table(LEANING, places_of(card)).argmax()]
