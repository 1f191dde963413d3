"""Freak hands and jumps, which plain dealing and bidding bring up too seldom to be learned."""

from dataclasses import replace

from fouine_sim.analysis.learning.learner import TrainingDeals
from fouine_sim.engine.sensible_calls import STRENGTH_COUNT
from fouine_sim.game.auction import BIDS

# A bidder that bids all that its hand is worth, since a person who jumps mostly hopes to make it.
JUMPER = {
    "name": "jumper",
    "count": STRENGTH_COUNT,
    "rule": [{"when": f"count >= {bid}", "bid": bid} for bid in reversed(BIDS)],
}
# From the best 5% of hands to the best one in 10,000. With every ace, nobody else bids by custom.
STRONG_HANDS = (*(f"{STRENGTH_COUNT} >= {least}" for least in (75, 80, 85, 92, 100)), "aces == 4")
# For so many plain deals, a learner gets one with a strong hand.
PLAIN_TO_STRONG = 5


def with_strong_hand(store: TrainingDeals, seat: int) -> TrainingDeals:
    """The other hands are dealt fairly, so what this seat learns is as true as on any deal."""
    blocks = max(store.blocks // PLAIN_TO_STRONG, 1)
    return replace(store, blocks=blocks, classes=STRONG_HANDS, holder=seat)
