"""An auction's calls in one small number, so that a batch can carry them at no cost.

Bids only rise, so it is enough to know which bids were made, and which calls were bids.
"""

from fouine_sim.arrays import Int64Array
from fouine_sim.game.auction import BID_STEP, LOWEST_BID, PASS, fifth, seat_to_call
from fouine_sim.game.bits import bit_length, lowest_index
from fouine_sim.jit import compiled

MOST_CALLS = 14  # every bid, and three passes
# The low half has a bit for each call, the latest lowest and set for a bid, under a leading 1.
# The high half has a bit for each bid that was made.
NO_CALLS = 1
CALLS_MASK, BIDS_SHIFT = 0xFFFF, 16


@compiled
def with_call(history: int, call: int) -> int:
    bids = history >> BIDS_SHIFT | bit_of(call)
    return bids << BIDS_SHIFT | calls_with(history & CALLS_MASK, call)


@compiled
def calls_with(low_half: int, call: int) -> int:
    return 2 * low_half + (call != PASS)


@compiled
def bit_of(call: int) -> int:
    """Its bit in the high half. A pass has none."""
    return int(call != PASS) << (fifth(call) - LOWEST_BID // BID_STEP & 15)


@compiled
def spell_out(history: int, dealer: int, calls: Int64Array, callers: Int64Array) -> int:
    """Write each call and its seat, then zeros. Gives the number of calls."""
    size, levels, passed, step = bit_length(history & CALLS_MASK) - 1, history >> BIDS_SHIFT, 0, 0
    for place in range(MOST_CALLS):
        calls[place] = callers[place] = 0
    for place in range(size):
        while passed >> seat_to_call(dealer, step) & 1:
            step += 1
        callers[place] = seat = seat_to_call(dealer, step)
        if history >> size - 1 - place & 1:
            calls[place] = LOWEST_BID + BID_STEP * lowest_index(levels)
            levels &= levels - 1
        else:
            passed |= 1 << seat
        step += 1
    return size
