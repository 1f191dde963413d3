"""The turns that the audited bidder had, and those at which a rule would have called otherwise."""

import functools
from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import Int64Array, UInt8Array
from fouine_sim.bidders.auction_states import auction_state_of
from fouine_sim.commands.audit import features
from fouine_sim.commands.audit.features import FEATURES, HIGH_BID, PLACES
from fouine_sim.commands.audit.leak import Leak, calls_of
from fouine_sim.engine.records import Contracts, DealColumns, Deals
from fouine_sim.game.auction import PASS, call_that_counts
from fouine_sim.game.bits import as_index
from fouine_sim.game.history import MOST_CALLS, NO_CALLS, spell_out, with_call
from fouine_sim.game.rules import Rules
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.jit import kernel

# What a rule does at a decision: nothing, the call that was made, or another.
NOTHING, SAME_CALL, OTHER_CALL = range(3)
OF_STATE = features.of_every_state()
# Each value of each feature has a bit of its own in one word, from these on.
FIRST_BITS = np.cumsum([0, *(feature.size for feature in FEATURES[:-1])])
HAND_RANGES = np.array([(feature.least, feature.most) for feature in features.OF_THE_HAND])
HIGH_BID_PLACE = PLACES[HIGH_BID]


class Decisions:
    """Each turn that these seats had in these auctions, by deal and then in order."""

    def __init__(self, deals: Deals, contracts: Contracts, seats: list[int], rules: Rules) -> None:
        noted, work = (
            np.empty((6, MOST_CALLS * len(deals)), np.int64),
            np.empty((4, MOST_CALLS), np.int64),
        )
        ours = sum(1 << seat for seat in seats)
        size = _note_turns(deals.columns, contracts, ours, rules.dealer_must_bid, work, noted)
        self.rows, self.hands, self.before, self.made, self.lowest_call, states = noted[:, :size]
        self.values = np.empty((len(FEATURES), size), np.uint8)
        _find_values(states, values(features.HAND_CODE, self.hands), self.values)

    def effects(self, trials: Sequence[Sequence[Leak]]) -> UInt8Array:
        """By trial and decision: the most that one of its rules does there."""
        found, bits = np.zeros((len(trials), len(self.rows)), np.uint8), np.empty_like(self.rows)
        rules = np.array([(n, *_packed(leak)) for n, trial in enumerate(trials) for leak in trial])
        _find_effects(self.values, self.made, self.lowest_call, rules, bits, found)
        return found


@functools.lru_cache(maxsize=1024)
def _packed(leak: Leak) -> tuple[int, ...]:
    """The bits of the values that shut it out, then its call over each high bid."""
    fits = [
        leak.high_bids if feature is HIGH_BID else feature.fits[test]
        for feature, test in zip(FEATURES, leak.tests, strict=True)
    ]
    shut_out = sum(1 << int(bit) for bit in np.flatnonzero(~np.concatenate(fits)))
    return shut_out, *calls_of(leak.action).tolist()


@kernel
def _note_turns(
    deals: DealColumns,
    contracts: Contracts,
    ours: int,
    must_bid: bool,
    work: Int64Array,
    noted: Int64Array,
) -> int:
    calls, callers, last_bid, passed, size = work[0], work[1], work[2], work[3], 0
    for row in range(len(contracts)):
        before, high_bid = NO_CALLS, 0
        for seat in range(4):
            last_bid[seat] = passed[seat] = 0
        for place in range(spell_out(contracts[row].history, deals.dealer[row], calls, callers)):
            seat, call = callers[place] & 3, calls[place]
            noted[0, size], noted[1, size], noted[2, size] = row, deals.hands[row, seat], before
            noted[3, size], noted[4, size] = call, call_that_counts(PASS, high_bid, place, must_bid)
            noted[5, size] = auction_state_of(last_bid, passed, seat)
            size = as_index(size + (ours >> seat & 1))
            before, high_bid = with_call(before, call), max(high_bid, call)
            last_bid[seat], passed[seat] = max(last_bid[seat], call), call == PASS
    return size


@kernel
def _find_values(states: Int64Array, codes: Int64Array, found: UInt8Array) -> None:
    for place in range(len(OF_STATE)):
        for turn in range(len(states)):
            found[place, turn] = OF_STATE[place, as_index(states[turn])]
    for place in range(len(HAND_RANGES)):
        shift, mask = 3 * (len(HAND_RANGES) - 1 - place), 7 if place else -1
        least, most = HAND_RANGES[place, 0], HAND_RANGES[place, 1]
        for turn in range(len(codes)):
            found[len(OF_STATE) + place, turn] = min(codes[turn] >> shift & mask, most) - least


@kernel
def _find_effects(
    values: UInt8Array,
    made: Int64Array,
    lowest_call: Int64Array,
    rules: Int64Array,
    bits: Int64Array,
    found: UInt8Array,
) -> None:
    for turn in range(len(bits)):
        bits[turn] = 0
    for place in range(len(values)):
        for turn in range(len(bits)):
            bits[turn] |= 1 << FIRST_BITS[place] + values[place, turn]
    for number in range(len(rules)):
        own, shut_out, calls = found[rules[number, 0]], rules[number, 1], rules[number, 2:]
        for turn in range(len(bits)):
            call = max(calls[values[HIGH_BID_PLACE, turn]], lowest_call[turn])
            effect = (bits[turn] & shut_out == 0) * (SAME_CALL + (call != made[turn]))
            own[turn] = max(own[turn], effect)
