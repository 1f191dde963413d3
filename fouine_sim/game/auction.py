"""The rules of the auction. They use & and |, so that many auctions can run in lanes."""

from fouine_sim.jit import compiled

PASS = 0
LOWEST_BID, HIGHEST_BID, BID_STEP = 50, 100, 5
BIDS = tuple(range(LOWEST_BID, HIGHEST_BID + 1, BID_STEP))


@compiled
def min_bid(high_bid: int) -> int:
    return max(high_bid + BID_STEP, LOWEST_BID)


@compiled
def fifth(bid: int) -> int:
    """205/1024 is a fifth of any bid, and vector lanes can multiply but not divide."""
    return (bid & 127) * 205 >> 10


@compiled
def is_legal_bid(bid: int, high_bid: int) -> bool:
    by_fives = fifth(bid) * BID_STEP == bid
    return (bid >= min_bid(high_bid)) & (bid <= HIGHEST_BID) & by_fives


@compiled
def seat_to_call(dealer: int, step: int) -> int:
    """Whose turn it is, `step` seats after the dealer's left. A seat that has passed is skipped."""
    return dealer + 1 + step & 3


@compiled
def turn_of(seat: int, dealer: int) -> int:
    """1 speaks first, 4 is the dealer."""
    return (seat - dealer - 1 & 3) + 1


@compiled
def is_over(high_bid: int, passes: int, step: int, once: bool) -> bool:
    stands = (passes == 3) & (high_bid > 0)
    return stands | (passes == 4) | (high_bid == HIGHEST_BID) | (once & (step >= 4))


@compiled
def call_that_counts(call: int, high_bid: int, step: int, dealer_must_bid: bool) -> int:
    """Under the house rule, the dealer's pass after three others becomes the lowest bid."""
    stuck = dealer_must_bid & (step == 3) & (high_bid == 0) & (call == PASS)
    return call | LOWEST_BID * stuck
