"""What a rule may ask about the auction and the hand. A feature's values are numbered from 0."""

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from fouine_sim.arrays import UInt8Array
from fouine_sim.bidders.auction_states import HIGH_LEVEL, SEAT_LEVELS, SEAT_PASSES
from fouine_sim.catalog.phrases import NOT_PARTNERS
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node, number

CALLS = (PASS, *BIDS)
ANY = ""  # the test that every value passes
NOBODY_BID, FIRST_TURN = "high_bid == 0", "my_bid == 0"
OPPONENT_HOLDS, PARTNER_HOLDS = "partner_bid < high_bid", "0 < partner_bid == high_bid"
OUTBID_PARTNER, PARTNER_DOES_NOT_HOLD = "0 < partner_bid < high_bid", f"({NOT_PARTNERS})"
BOTH_OUT, ONE_STILL_IN = "left_passed and right_passed", "not (left_passed and right_passed)"


class RuleFeature:
    """`fits` has, for the text of each test, which values pass it. The narrowest come first."""

    def __init__(self, size: int, tests: Mapping[str, Iterable[int]]) -> None:
        fits = {text: np.isin(np.arange(size), list(passing)) for text, passing in tests.items()}
        self.fits = dict(sorted(fits.items(), key=lambda test: test[1].sum()))
        self.fits[ANY] = np.ones(size, bool)
        self.size = size


def _ranges(word: str, levels: Sequence[int]) -> dict[str, range]:
    """The last level stands for those above it too."""
    tests, last = {}, len(levels) - 1
    for low, high in itertools.combinations_with_replacement(range(len(levels)), 2):
        if high == last:
            text = f"{word} >= {levels[low]}"
        elif low == high:
            text = f"{word} == {levels[low]}"
        else:
            at_most = f"{word} <= {levels[high]}"
            text = f"{levels[low]} <= {at_most}" if low else at_most
        if high - low < last:
            tests[text] = range(low, high + 1)
    return tests


def _yes_or_no(yes: str, no: str = "") -> dict[str, list[int]]:
    return {no or f"not {yes}": [0], yes: [1]}


class HandFeature(RuleFeature):
    def __init__(self, word: str, least: int = 0, most: int = 1) -> None:
        self.tree, self.least, self.most = tree_of(word), least, most
        levels = range(least, most + 1)
        tests = _yes_or_no(word) if self.tree.is_test else _ranges(word, levels)
        super().__init__(len(levels), tests)


HIGH_BID = RuleFeature(len(BIDS), _ranges("high_bid", CALLS[:-1]))
PARTNER = RuleFeature(
    4,
    {
        "partner_bid == 0 and not partner_passed": [0],
        "partner_bid == 0 and partner_passed": [1],
        OUTBID_PARTNER: [2],
        PARTNER_HOLDS: [3],
        "partner_bid == 0": [0, 1],
        "partner_bid > 0": [2, 3],
        PARTNER_DOES_NOT_HOLD: [0, 1, 2],
    },
)
# The order of speaking at one's first turn, or 0 at a later one.
TURN = RuleFeature(
    5,
    {
        "my_bid > 0": [0],
        f"{NOBODY_BID} and turn == 1": [1],
        **{f"{FIRST_TURN} and turn == {turn}": [turn] for turn in (2, 3, 4)},
        f"{FIRST_TURN} and turn <= 2": [1, 2],
        f"{FIRST_TURN} and turn >= 3": [3, 4],
        f"{FIRST_TURN} and turn <= 3": [1, 2, 3],
        FIRST_TURN: [1, 2, 3, 4],
    },
)
OPPONENTS = RuleFeature(2, _yes_or_no(BOTH_OUT, ONE_STILL_IN))
WHO_IS_OUT = [RuleFeature(2, _yes_or_no(f"{seat}_passed")) for seat in ("left", "partner", "right")]
TRUMPS, ACES, VOIDS = HandFeature("trumps", 3, 7), HandFeature("aces", 0, 3), HandFeature("voids")

OF_THE_AUCTION = (PARTNER, HIGH_BID, TURN, OPPONENTS, *WHO_IS_OUT)
OF_THE_HAND = (
    *(TRUMPS, ACES, VOIDS, HandFeature("singletons", 0, 2)),
    *(HandFeature("kings", 0, 3), HandFeature("tens", 0, 3)),
    *(HandFeature("trump_has(A)"), HandFeature("trump_has(K)")),
)
FEATURES: tuple[RuleFeature, ...] = (*OF_THE_AUCTION, *OF_THE_HAND)
# Their values in one number, with three bits for each but the first, which has the highest bits.
HAND_CODE = functools.reduce(
    lambda code, tree: Node("+", (Node("*", (code, number(8))), tree)),
    (feature.tree for feature in OF_THE_HAND),
)
PLACES = {feature: place for place, feature in enumerate(FEATURES)}


def of_every_state() -> UInt8Array:
    """By feature of the auction and by state: its value for the seat on turn."""
    mine, _, partners, _ = SEAT_LEVELS.T
    _, left, partner, right = SEAT_PASSES.T
    spoken = np.count_nonzero(SEAT_LEVELS + SEAT_PASSES, axis=1)
    found = [
        np.where(partners > 0, 2 + (partners == HIGH_LEVEL), partner),
        HIGH_LEVEL,
        np.where(mine > 0, 0, spoken + 1),
        left & right,
        *(left, partner, right),
    ]
    return np.array(found, np.uint8)
