"""How much sense a call makes for a hand, for calls that no assumed bidder makes."""

import functools
from dataclasses import dataclass

import numpy as np

from fouine_sim.arrays import BoolArray, FloatArray, Int64Array
from fouine_sim.bidders.solved import regrets
from fouine_sim.engine.records import Deals
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression

# About what a hand's team takes when it declares, from calibrate's worth of each feature.
STRENGTH_COUNT = "21 + 6*trumps + 9*aces + 2*trump_has(A) + 3*trump_has(K) + 8*voids"
STRENGTH = parse_expression(STRENGTH_COUNT)
# `solved` bids weak hands as sacrifices, so by its regrets alone a jump to 95 shows no more than a
# pass. A person who jumps mostly hopes to make it.
PER_POINT_SHORT = 3
# A deal is half as likely for each so many points of penalty.
HALVING = 3.0


def call_penalty(
    hands: Int64Array, auction: Auction, call: int, score: tuple[int, int]
) -> FloatArray:
    """What speaks against the call with each hand, in points. `score` has the caller's first."""
    found = regrets(hands, auction, call, auction.rules, score)
    if call != auction.lowest_call:
        found += PER_POINT_SHORT * np.maximum(call - values(STRENGTH, hands), 0)
    return found


@dataclass(frozen=True)
class Sense:
    """Some of an auction's calls, read by how much sense they make."""

    calls: tuple[int, ...]  # the whole auction so far
    dealer: int
    rules: Rules
    score: tuple[int, int]  # North's team first
    places: tuple[int, ...]  # of the calls that are read this way
    allowance: float = 0.0  # a deal with no more penalty than this always fits

    @functools.cached_property
    def _turns(self) -> list[tuple[Auction, int]]:
        """Each of those calls, after the auction before it."""
        return [
            (Auction.of(self.calls[:n], self.dealer, self.rules), self.calls[n])
            for n in self.places
        ]

    def penalties(self, deals: Deals) -> FloatArray:
        total = np.zeros(len(deals))
        for before, call in self._turns:
            team, hands = team_of(before.seat), np.ascontiguousarray(deals.hands[:, before.seat])
            total += call_penalty(hands, before, call, (self.score[team], self.score[1 - team]))
        return total

    def chances(self, deals: Deals) -> FloatArray:
        """The chance that each deal is taken to fit."""
        return np.exp2(-np.maximum(self.penalties(deals) - self.allowance, 0) / HALVING)

    def accepts(self, deals: Deals) -> BoolArray:
        # A key is a random number itself, and its deal uses only numbers drawn from it.
        return (deals.key & 2**32 - 1) < self.chances(deals) * 2**32
