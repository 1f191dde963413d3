"""Freak hands and jumps, which plain dealing and bidding bring up too seldom to be learned."""

from dataclasses import replace

from fouine_sim.analysis.learning.learner import TrainingDeals
from fouine_sim.bidders.overruling import overruled
from fouine_sim.engine.sensible_calls import STRENGTH_COUNT
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import number
from fouine_sim.strategy.kinds import Bidder

# From the best 5% of hands to the best one in 10,000. With every ace, nobody else bids by custom.
STRONG_HANDS = (*(f"{STRENGTH_COUNT} >= {least}" for least in (75, 80, 85, 92, 100)), "aces == 4")
# For so many plain deals, a learner gets one with a strong hand.
PLAIN_TO_STRONG = 5
# A strong hand so seldom meets another's jump that such a deal counts this many times.
MEETING_WEIGHT = 4


def jumping(bidder: Bidder) -> Bidder:
    """Its first bid is all that its hand is worth: a person who jumps hopes to make it."""
    for bid in BIDS:
        is_worth = tree_of(f"my_bid == 0 and {STRENGTH_COUNT} >= {bid}")
        bidder = overruled(is_worth, number(bid), bidder)
    return bidder


def with_strong_hand(store: TrainingDeals, seat: int) -> TrainingDeals:
    """The other hands are dealt fairly, so what this seat learns is as true as on any deal."""
    blocks = max(store.blocks // PLAIN_TO_STRONG, 1)
    return replace(store, blocks=blocks, classes=STRONG_HANDS, holder=seat)
