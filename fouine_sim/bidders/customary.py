"""The bids that the written rules give."""

from fouine_sim.strategy import ACES, PASS, BidView, bidder, count, longest, voids


@bidder
def customary(view: BidView) -> int:
    """Custom: 50 with an ace, 55 with two, 60 with five and a void; raises partner once."""
    aces, five_of_a_suit = count(view.hand & ACES), longest(view.hand) >= 5
    own = max(60 * (five_of_a_suit & (voids(view.hand) >= 1)), 55 * (aces >= 2), 50 * (aces >= 1))
    may_raise = (view.partner_bid == 50) | (view.partner_bid == 55)
    bid = max(own, (view.partner_bid + 5) * (may_raise & ((aces >= 1) | five_of_a_suit)))
    return bid if (view.my_bid == 0) & (bid > view.high_bid) else PASS


customary.in_lanes = True
