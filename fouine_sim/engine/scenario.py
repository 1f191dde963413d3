"""Deals that fit what North knows: its own class of hand, partner's, and the calls so far."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from fouine_sim import limits
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.engine.auction_loop import TRUMP_TESTED
from fouine_sim.engine.bidding import misfits
from fouine_sim.engine.dealing import NO_TRIES, blank_deals, deal
from fouine_sim.engine.drawing import draw_until_fit
from fouine_sim.engine.pairing import BOTH_APART, NORTH_FIRST, Pairing, deal_pairs
from fouine_sim.engine.records import Deals
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.sensible_calls import Sense
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import Suit
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import EAST, NORTH, SOUTH, WEST
from fouine_sim.hands.classes import HandClass

# Pilot deals choose a method or refuse a question. They use this seed, never the run's.
PILOT_SEED = 0
PILOT_HITS = 20  # the fewest that must fit, for a way of drawing to be used
FIRST_PILOT, PILOT_BATCH = 8000, 32768  # most calls come up often, and the first few deals tell
OTHERS = (EAST, SOUTH, WEST)


@dataclass(frozen=True)
class Scenario:
    north: HandClass
    seating: Seating
    rules: Rules = field(default_factory=Rules)
    partner: HandClass | None = None
    trump: Suit | None = None  # what North names; by default, as its bidder would
    calls: tuple[int, ...] | None = None  # None leaves the dealer to chance
    score: tuple[int, int] = (0, 0)
    dealt_by: int | None = None  # by default, the seat that makes North next to call
    sense: Sense | None = None  # the calls that are not put to a bidder
    named: Suit | None = None  # the trump that the declarer's bidder must name, after the calls

    @functools.cached_property
    def dealer(self) -> int:
        if self.dealt_by is not None:
            return self.dealt_by
        return -Auction.of(self.calls or (), 0, self.rules).seat % 4

    @functools.cached_property
    def auction(self) -> Auction:
        return Auction.of(self.calls or (), self.dealer, self.rules)

    def places_of(self, seat: int) -> list[int]:
        """Where this seat's calls stand among all the calls."""
        return [place for place, (caller, _) in enumerate(self.auction.calls) if caller == seat]

    def calls_of(self, seat: int) -> list[str]:
        return self.auction.calls_of(seat)

    def deals(self, seed: int, numbers: Int64Array) -> Deals:
        """Under each number, the first of its tries that fits the calls."""
        candidates = functools.partial(self.candidates, seed)
        if not self.calls:
            return candidates(numbers, NO_TRIES)
        return draw_until_fit(candidates, self.fits, numbers).deals

    def first_tries(self, seed: int, numbers: Int64Array) -> Deals:
        """The deals under these numbers that fit the calls at their first try."""
        deals = self.candidates(seed, numbers, NO_TRIES)
        return deals[np.flatnonzero(self.fits(deals))] if self.calls else deals

    def fits(self, deals: Deals) -> BoolArray:
        """Whether each deal is taken to fit the calls."""
        fits = self.misfits(deals, any_will_do=True) == 0
        if self.sense:
            rows = np.flatnonzero(fits)
            fits[rows] = self.sense.accepts(deals[rows])
        return fits

    def misfits(self, deals: Deals, any_will_do: bool = False) -> Int64Array:
        """For each deal, a bit for each call that its seat's bidder would not make."""
        table = self.seating.bidders, self.rules, self.calls or ()
        return misfits(deals, *table, self._tested, self.named or 0, any_will_do)

    @functools.cached_property
    def _tested(self) -> int:
        untested = (*self.places_of(NORTH), *(self.sense.places if self.sense else ()))
        calls = TRUMP_TESTED - 1 & ~sum(1 << place for place in untested)
        return calls if self.named is None else calls | TRUMP_TESTED

    def pilot_deals(self, tries: int) -> Iterator[Deals]:
        """Enough deals to tell whether the calls come up once in so many tries."""
        budget = int(tries * PILOT_HITS * self.pairing.share) if self.calls else 0
        starts = [0, *range(FIRST_PILOT, budget, PILOT_BATCH)] if budget else []
        for first, last in itertools.pairwise([*starts, budget]):
            numbers = np.arange(first, last)
            yield self.candidates(PILOT_SEED, numbers, NO_TRIES)

    def seats_that_do_not_fit(self, tries: int = limits.TRIES_PER_DEAL) -> list[int]:
        """Empty if the calls come up often enough to draw. Otherwise, the seats to blame."""
        masks = {seat: sum(1 << place for place in self.places_of(seat)) for seat in OTHERS}
        hits, fitted = 0, dict[int, int]()
        for found in map(self.misfits, self.pilot_deals(tries)):
            hits += int(np.count_nonzero(found == 0))
            if hits >= PILOT_HITS:
                return []
            for seat, mask in masks.items():
                fitted[seat] = fitted.get(seat, 0) + int(np.count_nonzero(found & mask == 0))
        never = [seat for seat in fitted if fitted[seat] < PILOT_HITS]
        return never or sorted(fitted, key=lambda seat: fitted[seat])[:1]

    @functools.cached_property
    def pairing(self) -> Pairing:
        """The better way to draw partner's hand."""
        if self.partner is None:
            return Pairing(NORTH_FIRST, 1.0)
        for tries in (4096, limits.TRIES_PER_DEAL * PILOT_HITS):
            hits = {}
            for method in (NORTH_FIRST, BOTH_APART):
                deals = blank_deals(PILOT_SEED, np.arange(tries))
                hits[method] = deal_pairs(deals, self.north, self.partner, self.trump, method, 1)
            best = max(hits, key=lambda method: hits[method])
            if hits[best] >= PILOT_HITS:
                return Pairing(best, hits[best] / tries)
        return Pairing(NORTH_FIRST, 0.0)

    def candidates(self, seed: int, numbers: Int64Array, tries: Int64Array) -> Deals:
        """Deals that fit all but the calls. A subclass that knows more may draw them otherwise."""
        if self.partner is None:
            deals = deal(seed, numbers, self.north.sampler, tries)
        else:
            deals = blank_deals(seed, numbers, tries)
            deal_pairs(deals, self.north, self.partner, self.trump, self.pairing.method)
        if self.calls is not None:
            deals.dealer[:] = self.dealer
        if any(self.score):
            deals.score[:] = self.score
        return deals
