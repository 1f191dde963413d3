"""How well a bidder foretells the calls of a notebook, whichever hands are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.positions.hidden import Hidden
from fouine_sim.arrays import FloatArray, Int64Array
from fouine_sim.bidders.auction_states import LEVELS, level_of
from fouine_sim.engine import dealing
from fouine_sim.engine.bidding import auctions_until
from fouine_sim.engine.records import Deals
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.game.calls import Auction
from fouine_sim.game.history import MOST_CALLS, spell_out
from fouine_sim.jit import kernel
from fouine_sim.runner.jobs import Job, Span, Tally, listed, listing
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder

# Each call is foretold on so many layouts. With every hand known, they differ only in chance.
LAYOUTS, LAYOUTS_IF_KNOWN = 1024, 128
# A layout on which an earlier call was not the bidder's still counts this much.
SLIP = 0.01
# A call that the bidder makes less often than this is one that it would not make.
ODD = 0.01
FULL_MARKS = 10**6


class HeardDeal(NamedTuple):
    deal: NotedDeal
    seats: frozenset[int]  # those whose calls count

    @classmethod
    def of(cls, deal: NotedDeal, reader: Sequence[int] | None = None) -> "HeardDeal":
        """All but the reader's seats. Unless those are given, a lone known hand is the reader's."""
        known = [seat for seat in range(4) if deal.hands[seat]]
        if reader is None:
            reader = known if len(known) == 1 else []
        return cls(deal, frozenset(range(4)) - set(reader))

    def turns(self) -> list[tuple[Auction, int]]:
        """Each call that counts, after the auction before it."""
        deal = self.deal
        before = (Auction.of(deal.calls[:n], deal.dealer, deal.rules) for n in range(MOST_CALLS))
        turns = zip(before, deal.calls, strict=False)
        return [(auction, call) for auction, call in turns if auction.seat in self.seats]


def layouts_of(deal: NotedDeal, seed: int, count: int) -> Deals:
    """The known hands, with the others dealt at random."""
    deals = dealing.deal(seed, deal.number * LAYOUTS + np.arange(count))
    deals.dealer[:], deals.score[:] = deal.dealer, deal.score
    if any(deal.hands):
        first = next(seat for seat in range(4) if deal.hands[seat])
        own, *others = (deal.hands[(first + step) % 4] or 0 for step in range(4))
        Hidden(own, [0, *others]).deal(deals.key, deals.hands)
        deals.hands[:] = np.roll(deals.hands, first, axis=1)
    return deals


class Foretold(NamedTuple):
    seat: int
    # Out of FULL_MARKS: one less half the Brier score, so that no bidder gains by hedging.
    marks: int
    is_odd: bool


def foretell(heard: HeardDeal, bidder: Bidder, seed: int) -> list[Foretold]:
    """Each call that counts, from the known hands and the calls before it."""
    deal, found = heard.deal, []
    deals = layouts_of(deal, seed, LAYOUTS_IF_KNOWN if all(deal.hands) else LAYOUTS)
    weights, levels = np.ones(len(deals)), np.empty(len(deals), np.int64)
    for auction, call in heard.turns():
        given, after = deal.calls[: len(auction.calls)], (auction.seat + 1) % 4
        histories = auctions_until(after, deals, [bidder] * 4, deal.rules, given)["history"]
        scratch = np.empty((2, MOST_CALLS), np.int64)
        _levels_at(histories.astype(np.int64), len(given), scratch, levels)
        chances: FloatArray = np.bincount(levels, weights, LEVELS) / weights.sum()
        right = float(chances[level_of(call)])
        marks = round(FULL_MARKS * (right + (1 - float(chances @ chances)) / 2))
        found.append(Foretold(auction.seat, marks, right < ODD))
        weights[levels != level_of(call)] *= SLIP
    return found


@kernel
def _levels_at(histories: Int64Array, place: int, scratch: Int64Array, levels: Int64Array) -> None:
    for row in range(len(histories)):
        spell_out(histories[row], 0, scratch[0], scratch[1])
        levels[row] = level_of(scratch[0, place])


@dataclass
class ForetellingJob(Job):
    """Its numbers are the deals. It lists, for each, what `foretell` gives."""

    name: str
    heard: Sequence[HeardDeal]
    bidders: Sequence[Bidder]  # they take the deals in turn
    seed: int
    first_chunk, batch_size = 1, 64

    @property
    def key(self) -> str:
        return f"foretelling | {self.name}"

    def batch(self, numbers: Int64Array) -> Tally:
        bidders, seed = self.bidders, self.seed
        found = (foretell(self.heard[n], bidders[n % len(bidders)], seed) for n in numbers)
        return listing("deals", found)


def foretold(runner: Runner, jobs: Sequence[ForetellingJob]) -> list[list[list[Foretold]]]:
    """By job, deal and call. It is quick, so no checkpoint keeps it."""
    found: dict[str, list[list[Foretold]]] = {job.key: [] for job in jobs}
    for job, _, tally in runner.stream([Span(job, 0, len(job.heard)) for job in jobs]):
        found[job.key] += listed(tally, "deals", list)
    return list(found.values())


def agreement(deals: Sequence[Sequence[Foretold]]) -> stats.Estimate:
    """The mean marks of a call. The calls of one deal hang together, so the deal is the unit."""
    marks = [sum(call.marks for call in deal) / FULL_MARKS for deal in deals]
    return stats.clustered_rate(marks, [len(deal) for deal in deals])
