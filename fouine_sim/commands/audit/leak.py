"""A leak is one rule: a test of some features, and the call to make."""

import functools
from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import BoolArray, FloatArray, Int64Array
from fouine_sim.bidders.overruling import overruled
from fouine_sim.catalog.cards import WrittenRule
from fouine_sim.commands.audit import features
from fouine_sim.commands.audit.features import ANY, CALLS, FEATURES, HIGH_BID, PLACES, RuleFeature
from fouine_sim.game.auction import BID_STEP, BIDS, PASS, is_legal_bid
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.strategy.kinds import Bidder

# Besides a pass or a fixed bid, a rule may outbid the high bid by the least that will do.
OUTBID, OUTBID_TEXT = -1, f"high_bid + {BID_STEP}"
ACTIONS = (*CALLS, OUTBID)
ILLEGAL = -1

# What a rule is judged by: the points that it gains, the decisions at which it changes the call,
# and those at which it applies.
GAIN, CHANGED, COVERED = range(3)
# A test must add this share to a rule's gain, and more than luck is likely to.
TEST_COST, LUCK = 0.06, 40
# How much a rule is preferred for applying only where the bidder calls otherwise. That makes it a
# true description of the habit.
FOCUS = 0.2
# A high bid counts as tested if this share of a rule's changes came there or higher.
TESTED = 0.01


@functools.cache
def calls_of(action: int) -> Int64Array:
    """The call that it makes over each high bid, or ILLEGAL."""
    high = np.array(CALLS[:-1])
    calls = high + BID_STEP if action == OUTBID else np.full_like(high, action)
    return np.array(
        [
            call if call == PASS or is_legal_bid(call, over) else ILLEGAL
            for call, over in zip(calls.tolist(), high.tolist(), strict=True)
        ]
    )


class Leak(NamedTuple):
    action: int
    tests: tuple[str, ...] = (ANY,) * len(FEATURES)

    def test_of(self, feature: RuleFeature) -> str:
        return self.tests[PLACES[feature]]

    def testing(self, feature: RuleFeature, test: str) -> "Leak":
        place = PLACES[feature]
        return Leak(self.action, (*self.tests[:place], test, *self.tests[place + 1 :]))

    @property
    def size(self) -> int:
        return len(self.tests) - self.tests.count(ANY)

    @property
    def high_bids(self) -> BoolArray:
        """Those over which it applies, and its call is legal."""
        return HIGH_BID.fits[self.test_of(HIGH_BID)] & (calls_of(self.action) != ILLEGAL)

    @property
    def call(self) -> int | str:
        """What a card has after `bid =`."""
        return {PASS: "pass", OUTBID: OUTBID_TEXT}.get(self.action, self.action)

    @property
    def when(self) -> str:
        """It says over which bids the call can be made, and says nothing twice."""
        over = self.high_bids
        level = _test_for(over)
        parts = " and ".join(filter(None, self.testing(HIGH_BID, level).tests)).split(" and ")
        idle = set[str]()
        if features.NOBODY_BID in parts:
            idle = {level, features.FIRST_TURN} - {features.NOBODY_BID}
        elif features.PARTNER_DOES_NOT_HOLD in parts and not over[0]:
            parts[parts.index(features.PARTNER_DOES_NOT_HOLD)] = features.OPPONENT_HOLDS
        if {features.OPPONENT_HOLDS, features.PARTNER_HOLDS} & set(parts):
            idle.add(f"high_bid >= {BIDS[0]}")
        return " and ".join(part for part in dict.fromkeys(parts) if part not in idle)

    @property
    def written(self) -> WrittenRule:
        return WrittenRule(self.when, "bid", str(self.call))

    def above(self, bidder: Bidder) -> Bidder:
        """The bidder with this rule tried first."""
        rule = self.written
        bid = None if rule.passes else rule.amount_tree({})
        return overruled(tree_of(rule.when or "1"), bid, bidder)

    def within_tested(self, changed: Int64Array) -> "Leak":
        """`changed` counts the calls that it changes, by high bid.

        A rule that outbids would else go on to 100, against opponents who were never met.
        """
        from_here_up = changed[::-1].cumsum()[::-1]
        over = self.high_bids & (from_here_up >= TESTED * changed.sum())
        if self.action != OUTBID or (over == self.high_bids).all():
            return self
        return self.testing(HIGH_BID, _test_for(over))

    @property
    def outbids_partner(self) -> bool:
        may_hold = features.PARTNER.fits[self.test_of(features.PARTNER)][-1]
        return bool(self.action != PASS and may_hold and self.high_bids[1:].any())

    @property
    def reads_the_hand(self) -> bool:
        return any(map(self.test_of, features.OF_THE_HAND))

    def neighbours(self) -> list["Leak"]:
        """The same rule with a call one step away, or for one high bid more or less."""
        own = HIGH_BID.fits[self.test_of(HIGH_BID)]
        found = [
            self.testing(HIGH_BID, test)
            for test, fits in HIGH_BID.fits.items()
            if (fits != own).sum() == 1
        ]
        found = [leak for leak in found if (leak.high_bids != self.high_bids).any()]
        if self.action in BIDS:
            bids = (self.action - BID_STEP, self.action + BID_STEP)
            found += [Leak(bid, self.tests) for bid in bids if bid in BIDS]
        return [leak for leak in found if leak.high_bids.any()]


def _test_for(high_bids: BoolArray) -> str:
    return next(text for text, fits in HIGH_BID.fits.items() if (fits == high_bids).all())


def merit(sums: FloatArray | Int64Array, size: Int64Array | int) -> FloatArray:
    """How good a rule of this many tests is. GAIN, CHANGED and COVERED are on the last axis."""
    gain, changed, covered = (sums[..., column] for column in (GAIN, CHANGED, COVERED))
    sure = np.maximum(gain - size * LUCK * np.sqrt(changed), 0)
    return sure * (1 - TEST_COST) ** size * (changed / np.maximum(covered, 1)) ** FOCUS


def best_test(
    leak: Leak, feature: RuleFeature, by_value: FloatArray | Int64Array
) -> tuple[float, Leak]:
    """The rule with the best test of this feature, from its sums for each value, and its merit."""
    tests = list(feature.fits)
    sizes = leak.testing(feature, ANY).size + np.array([test != ANY for test in tests])
    merits = merit(np.array(list(feature.fits.values())) @ by_value, sizes)
    return float(merits.max()), leak.testing(feature, tests[merits.argmax()])
