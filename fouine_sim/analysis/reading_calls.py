"""What the other seats' calls are taken to mean, so that hidden hands can be drawn to fit them.

A seat is read with its own bidder if possible, and else with the other side's. Any call that is
still not explained is read by how much sense it makes for each hand.
"""

import itertools
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.analysis.assumptions import SEAT_CODES, SENSE_CODES
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.scenario import OTHERS, PILOT_HITS, PILOT_SEED, Scenario
from fouine_sim.engine.sensible_calls import Sense
from fouine_sim.findings import Row
from fouine_sim.game.calls import call_text

# In a quick reading, or beside calls read by sense, those read with a bidder must come up together
# once in this many deals.
QUICK_TRIES = 400
# Of the deals that fit those, sense keeps at least this share, and this many pilot deals.
LEAST_SHARE, LEAST_KEPT = 0.01, 10
SWAPS = [each for size in (1, 2, 3) for each in itertools.combinations(OTHERS, size)]


class CallReading(NamedTuple):
    scenario: Scenario  # its `deals` never wait long
    assumptions: list[Row]  # where it differs from what was asked, for `assumption_in_words`


def read_calls(usual: Scenario, *, quick: bool = False) -> CallReading:
    """For any legal auction, finished or not. North's own calls are never tested.

    Give `usual.dealt_by`, unless North is next to call. A `quick` reading takes milliseconds, and
    its deals are quick to draw, as it gives up sooner on a bidder that seldom makes a call.
    """
    quick = quick or not all(bidder.compiles for bidder in usual.seating.bidders)
    tries = QUICK_TRIES if quick or usual.auction.is_over else limits.TRIES_PER_DEAL
    unfit = set(usual.seats_that_do_not_fit(tries))
    if not unfit:
        return CallReading(usual, [])
    pilot = _PilotFits(usual, tries)
    for seats in SWAPS:
        if unfit & set(seats) and np.count_nonzero(pilot.misfits(seats) == 0) >= PILOT_HITS:
            return CallReading(_swapped(usual, seats), _swap_rows(usual, seats))
    return _by_sense(usual, pilot)


def _swapped(usual: Scenario, seats: Collection[int]) -> Scenario:
    """These seats bid as the other side does."""
    bidders = (usual.seating.bidders[seat + (seat in seats) & 3] for seat in range(4))
    return replace(usual, seating=replace(usual.seating, bidders=tuple(bidders)))


def _bits(places: Collection[int]) -> int:
    return sum(1 << place for place in places)


class _PilotFits:
    """The same deals under both ways of bidding. A seat's fit never depends on another's bidder."""

    def __init__(self, usual: Scenario, tries: int) -> None:
        self.usual, other = usual, _swapped(usual, OTHERS)
        found = [(usual.misfits(deals), other.misfits(deals)) for deals in usual.pilot_deals(tries)]
        self.own, self.other = (np.concatenate(each) for each in zip(*found, strict=True))

    def misfits(self, swapped: Collection[int]) -> Int64Array:
        theirs = _bits([place for seat in swapped for place in self.usual.places_of(seat)])
        return self.own & ~theirs | self.other & theirs


def _by_sense(usual: Scenario, pilot: _PilotFits) -> CallReading:
    size = QUICK_TRIES * PILOT_HITS

    def hits(misfits: Int64Array, places: Collection[int]) -> int:
        return int(np.count_nonzero(misfits[:size] & _bits(places) == 0))

    swapped = [
        seat
        for seat, places in ((seat, usual.places_of(seat)) for seat in OTHERS)
        if hits(pilot.own, places) < PILOT_HITS <= hits(pilot.other, places)
    ]
    misfits = pilot.misfits(swapped)
    kept: set[int] = set()
    for seat in OTHERS:
        own: set[int] = set()
        for place in usual.places_of(seat):
            if hits(misfits, own | {place}) >= PILOT_HITS:
                own.add(place)
        kept |= own
    # Each seat fits alone. Let go of the calls that make them too rare together.
    while hits(misfits, kept) < PILOT_HITS:
        kept.remove(max(kept, key=lambda n: (hits(misfits, kept - {n}), -hits(misfits, {n}), n)))
    loose = {seat: [n for n in usual.places_of(seat) if n not in kept] for seat in OTHERS}
    places = tuple(sorted(itertools.chain(*loose.values())))
    scenario, calls = _swapped(usual, swapped), usual.calls or ()
    if places:
        numbers = np.flatnonzero(misfits[:size] & _bits(kept) == 0)
        sense = Sense(calls, usual.dealer, usual.rules, usual.score, places)
        deals = usual.candidates(PILOT_SEED, numbers, np.zeros_like(numbers))
        least = max(LEAST_KEPT, int(LEAST_SHARE * len(numbers)))
        allowance = float(np.sort(sense.penalties(deals))[least - 1])
        scenario = replace(scenario, sense=replace(sense, allowance=allowance))
    sensed: list[Row] = [
        {"code": SENSE_CODES[seat], "calls": [call_text(calls[place]) for place in own]}
        for seat, own in loose.items()
        if own
    ]
    return CallReading(scenario, _swap_rows(usual, swapped) + sensed)


def _swap_rows(usual: Scenario, seats: Collection[int]) -> list[Row]:
    return [
        {
            "code": SEAT_CODES[seat],
            "usual": usual.seating.bidders[seat].name,
            "calls": usual.calls_of(seat),
            "bidder": usual.seating.bidders[seat + 1 & 3].name,
        }
        for seat in seats
    ]
