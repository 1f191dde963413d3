"""Deals that fit what North knows: its own class of hand, partner's, and the calls so far."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from fouine_sim import limits
from fouine_sim.arrays import Int64Array
from fouine_sim.bidders.scripted import naming
from fouine_sim.engine.bidding import misfits
from fouine_sim.engine.dealing import blank_deals, deal, deal_opponents, ten_of
from fouine_sim.engine.records import Deals
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.sense import Sense
from fouine_sim.game.bits import high_product
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import DECK, Suit, best_suit, card_of
from fouine_sim.game.chance import DEALING, draw
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import HandClass, sampler_for
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.hands.notation.cards import SUIT_NAMES
from fouine_sim.hands.sampling.kinds import Graph
from fouine_sim.hands.sampling.sampler import draw_hand, is_in_class
from fouine_sim.jit import kernel
from fouine_sim.strategy.kinds import Bidder

# Ways to draw two hands that both fit. Each is uniform, so the one that wastes least is used.
NORTH_FIRST, BOTH_APART = range(2)
# Trials that choose a method or refuse a question use this seed, never the run's.
TRIAL_SEED = 0
TRIAL_HITS = 20
BATCH = 16384
NORTH, BEST = 0, -1
OTHERS = (1, 2, 3)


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
        return [call_text(call) for caller, call in self.auction.calls if caller == seat]

    @functools.cached_property
    def north_bidder(self) -> Bidder:
        return naming(self.trump, self.seating.bidders[NORTH])

    def with_north(self, bidder: Bidder) -> tuple[Bidder, ...]:
        return self.seating.with_bidder(NORTH, bidder).bidders

    def deals(self, seed: int, numbers: np.ndarray) -> Deals:
        """Under each number, the first of its tries that fits the calls."""
        deals = self.candidates(seed, numbers, np.zeros_like(numbers))
        if not self.calls:
            return deals
        waiting, tried = np.flatnonzero(~self.fits(deals)), 1
        while len(waiting):
            each = max(1, min(BATCH // len(waiting), tried))
            tries = np.tile(np.arange(tried, tried + each), len(waiting))
            more = self.candidates(seed, np.repeat(numbers[waiting], each), tries)
            fits = self.fits(more).reshape(-1, each)
            found = fits.any(axis=1)
            chosen = (np.arange(len(waiting)) * each + fits.argmax(axis=1))[found]
            deals.key[waiting[found]] = more.key[chosen]
            deals.hands[waiting[found]] = more.hands[chosen]
            waiting, tried = waiting[~found], tried + each
        return deals

    def fits(self, deals: Deals) -> np.ndarray:
        """Whether each deal is taken to fit the calls."""
        fits = self.misfits(deals) == 0
        if self.sense:
            fits[fits] = self.sense.accepts(deals[fits])
        return fits

    def misfits(self, deals: Deals) -> Int64Array:
        """For each deal, a bit for each call that its seat's bidder would not make."""
        untested = (*self.places_of(NORTH), *(self.sense.places if self.sense else ()))
        tested = ~sum(1 << place for place in untested)
        return misfits(deals, self.seating.bidders, self.rules, self.calls or (), tested)

    def trials(self, tries: int) -> Iterator[Deals]:
        """Enough deals to tell whether the calls come up once in so many tries."""
        budget = int(tries * TRIAL_HITS * self.pairing[1]) if self.calls else 0
        for first in range(0, budget, BATCH // 4):
            numbers = np.arange(first, min(budget, first + BATCH // 4))
            yield self.candidates(TRIAL_SEED, numbers, np.zeros_like(numbers))

    def seats_that_do_not_fit(self, tries: int = limits.TRIES_PER_DEAL) -> list[int]:
        """Empty if the calls come up often enough to draw. Otherwise, the seats to blame."""
        masks = {seat: sum(1 << place for place in self.places_of(seat)) for seat in OTHERS}
        hits, fitted = 0, dict[int, int]()
        for found in map(self.misfits, self.trials(tries)):
            hits += int(np.count_nonzero(found == 0))
            if hits >= TRIAL_HITS:
                return []
            for seat, mask in masks.items():
                fitted[seat] = fitted.get(seat, 0) + int(np.count_nonzero(found & mask == 0))
        never = [seat for seat in fitted if fitted[seat] < TRIAL_HITS]
        return never or sorted(fitted, key=lambda seat: fitted[seat])[:1]

    @functools.cached_property
    def pairing(self) -> tuple[int, float]:
        """The better way to draw partner's hand, and the share of its tries that fit."""
        if self.partner is None:
            return NORTH_FIRST, 1.0
        for tries in (4096, limits.TRIES_PER_DEAL * TRIAL_HITS):
            hits = {}
            for method in (NORTH_FIRST, BOTH_APART):
                deals = blank_deals(TRIAL_SEED, np.arange(tries))
                hits[method] = self._pair_up(deals, method, most_tries=1)
            best = max(hits, key=lambda method: hits[method])
            if hits[best] >= TRIAL_HITS:
                return best, hits[best] / tries
        return NORTH_FIRST, 0.0

    def candidates(self, seed: int, numbers: np.ndarray, tries: np.ndarray) -> Deals:
        """Deals that fit all but the calls. A subclass that knows more may draw them otherwise."""
        if self.partner is None:
            deals = deal(seed, numbers, self.north.sampler, tries)
        else:
            deals = blank_deals(seed, numbers, tries)
            self._pair_up(deals, self.pairing[0], most_tries=2**62)
        if self.calls is not None:
            deals.dealer[:] = self.dealer
        if any(self.score):
            deals.score[:] = self.score
        return deals

    def _pair_up(self, deals: Deals, method: int, most_tries: int) -> int:
        assert self.partner
        samplers = [sampler_for(with_trump(self.partner.test, suit)) for suit in range(4)]
        sizes = np.array([sampler.count for sampler in samplers], np.int64)
        graphs = tuple(sampler.graph for sampler in samplers)
        plan = (method, BEST if self.trump is None else self.trump, most_tries)
        return _pair_up(deals.key, self.north.sampler.graph, graphs, sizes, plan, deals.hands)


def with_trump(test: Node, trump: int) -> Node:
    """A test of partner's hand, with `trumps` and `trump_has` reading North's trump."""
    if test.op == "trumps":
        return Node(SUIT_NAMES[trump])
    if test.op == "trump_has":
        return Node("has", value=card_of(trump, test.value))
    return Node(test.op, tuple(with_trump(each, trump) for each in test.operands), test.value)


@kernel
def _pair_up(
    keys: Int64Array,
    north: Graph,
    partners: tuple[Graph, ...],
    sizes: Int64Array,
    plan: tuple[int, int, int],
    hands: Int64Array,
) -> int:
    """Deal rows in which both hands fit. Gives how many did so within the tries allowed."""
    method, named, most_tries = plan
    largest, found = max(sizes[0], sizes[1], sizes[2], sizes[3]), 0
    for row in range(len(keys)):
        stream = draw(keys[row], DEALING)
        for attempt in range(most_tries):
            key = draw(stream, attempt)
            ours = draw_hand(north, draw(key, 0))
            trump = best_suit(ours) if named == BEST else named
            if method == NORTH_FIRST:
                theirs = ten_of(DECK ^ ours, 30, key, 1)
                fits = is_in_class(partners[trump], theirs)
            elif high_product(draw(key, 1), largest) < sizes[trump]:
                # Partner's class may be larger under some trumps, which must then come up more.
                theirs = draw_hand(partners[trump], draw(key, 2))
                fits = ours & theirs == 0
            else:
                continue
            if fits:
                hands[row, 0], hands[row, 2] = ours, theirs
                deal_opponents(hands, row, keys[row])
                found += 1
                break
    return found
