"""Freak hands and jumps, which plain dealing and bidding bring up too seldom to be learned."""

from dataclasses import dataclass

from fouine_sim.analysis.learning.learner import TrainingDeals
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.records import Deals
from fouine_sim.engine.sensible_calls import STRENGTH_COUNT
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.classes import parse_class

# A bidder that bids all that its hand is worth, since a person who jumps mostly hopes to make it.
JUMPER = {
    "name": "jumper",
    "count": STRENGTH_COUNT,
    "rule": [{"when": f"count >= {bid}", "bid": bid} for bid in reversed(BIDS)],
}
LEAST_STRENGTHS = (75, 82, 88, 94)


@dataclass(frozen=True)
class StrongNorth(TrainingDeals):
    """North's hand reaches each of the least strengths in turn. The other hands are dealt fairly,
    so what North learns here is as true as on any deal."""

    def deals(self, *blocks: int) -> Deals:
        deals, kinds = super().deals(*blocks), len(LEAST_STRENGTHS)
        for kind, least in enumerate(LEAST_STRENGTHS):
            north, rows = (
                parse_class(f"{STRENGTH_COUNT} >= {least}").sampler,
                deals.number % kinds == kind,
            )
            deals.hands[rows] = deal(self.seed, deals.number[rows], north).hands
        return deals
