"""The states of an auction, as the seat on turn sees them: each last bid, and who has passed."""

import itertools

import numpy as np

from fouine_sim.game.auction import BID_STEP, BIDS, LOWEST_BID, PASS, fifth
from fouine_sim.game.bits import as_index
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import Each
from fouine_sim.jit import compiled

# A call's level is 0 for a pass, 1 for 50, and so on up to 100.
CALLS = (PASS, *BIDS)
LEVELS = len(CALLS)
OPEN = LEVELS - 1  # the levels that leave an auction going
OTHER = 2 * OPEN  # another seat's level, and whether it has passed


@compiled
def level_of(call: int) -> int:
    return max(fifth(call) + 1 - LOWEST_BID // BID_STEP, 0)


@compiled
def call_of(level: int) -> int:
    return (LOWEST_BID + BID_STEP * (level - 1)) * (level > 0)


def _all_states() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every key that can come up, with its levels and passes by seat, from ours clockwise."""
    shape = (OPEN, OTHER, OTHER, OTHER)
    mine, *others = np.indices(shape, sparse=True)
    levels, passed = [mine, *(each // 2 for each in others)], [each % 2 == 1 for each in others]
    fits, highest = np.ones(shape, bool), mine
    for level, out in zip(levels[1:], passed, strict=True):
        # Whoever has passed did not bid in the last round. The others did, each over the last.
        not_yet = (level == 0) & (highest == 0)
        fits &= np.where(out, (level < mine) | (level == 0), (level > highest) | not_yet)
        highest = np.where(out, highest, level)
    for seat, later in itertools.combinations(range(3), 2):
        fits &= (levels[seat + 1] != levels[later + 1]) | (levels[seat + 1] == 0)
        fits &= ~passed[seat] | passed[later] | (levels[later + 1] > 0)
    keys = np.flatnonzero(fits & ((highest > mine) | (mine == 0)))
    mine, *others = np.unravel_index(keys, shape)
    seats = np.stack([2 * mine, *others], axis=1)
    return keys, seats // 2, seats % 2


_KEYS, SEAT_LEVELS, SEAT_PASSES = _all_states()
AUCTION_STATES = len(_KEYS)
HIGH_LEVEL = SEAT_LEVELS.max(axis=1)
_NUMBERS = np.zeros(OPEN * OTHER**3, np.int16)
_NUMBERS[_KEYS] = np.arange(AUCTION_STATES)


@compiled
def auction_state_of(last_bid: np.ndarray, passed: np.ndarray, seat: int) -> int:
    """Both arrays are by seat. The auction must still be going."""
    return state_at(*state_key(last_bid, passed, seat))


@compiled
def state_key(last_bid: Each, passed: Each, seat: int) -> tuple[int, int]:
    """In two halves, which each fit a lane."""
    left, partner, right = seat + 1 & 3, seat + 2 & 3, seat + 3 & 3
    near = level_of(last_bid[seat & 3]) * OTHER + 2 * level_of(last_bid[left]) + passed[left]
    far = (2 * level_of(last_bid[partner]) + passed[partner]) * OTHER
    return near, far + 2 * level_of(last_bid[right]) + passed[right]


@compiled
def state_at(near: int, far: int) -> int:
    return int(np.int64(_NUMBERS[min(as_index(near * OTHER**2 + far), len(_NUMBERS) - 1)]))


def state_of(auction: Auction) -> int:
    last_bid, passed = [0] * 4, [0] * 4
    for seat, call in auction.calls:
        last_bid[seat], passed[seat] = max(last_bid[seat], call), int(call == PASS)
    return state_at(*state_key(last_bid, passed, auction.seat))
