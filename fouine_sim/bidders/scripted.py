"""Bidders that follow an instruction, for asking what a call is worth. They need no compiling."""

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.auction import AuctionBatch
from fouine_sim.batches.handles import StrategyHandle, ask, handle_at
from fouine_sim.game.auction import PASS, is_legal_bid, min_bid
from fouine_sim.game.cards import Suit, best_suit
from fouine_sim.game.tricks import partner_of
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at
from fouine_sim.strategy.kinds import BatchLoop, Bidder, TrumpNamer
from fouine_sim.strategy.views import BidView


class Scripted(Bidder):
    """A bidder with an instruction. In all else, it is `then`."""

    def __init__(self, loop: BatchLoop, number: int, then: Bidder) -> None:
        super().__init__(_only_in_a_batch, name=then.name, data=np.array([number], np.int64))
        self.batch_loop, self.then, self.trump = loop, then, then.trump

    def parts(self) -> list[object]:
        return [self.then]


def calling(call: int, then: Bidder) -> Bidder:
    """Call this at the first free turn, or pass if it is not legal. Then bid as `then` does."""
    return Scripted(_call_once, call, then)


def fighting(ceiling: int, like: Bidder) -> Bidder:
    """At every turn, outbid the opponents by the least that will do, up to the ceiling."""
    return Scripted(_fight, ceiling, like)


def naming(trump: Suit | None, bidder: Bidder) -> Bidder:
    """Bid as `bidder` does, and name this trump, if one is given."""
    if trump is None:
        return bidder
    scripted = Scripted(_hand_over, 0, bidder)
    scripted.trump = TrumpNamer(_this_suit, data=np.array([trump], np.int64))
    scripted.trump.batch_loop = _name_this_suit
    return scripted


def author(bidder: Bidder) -> Bidder:
    """The bidder under any instructions, which alone can have broken a rule."""
    return author(bidder.then) if isinstance(bidder, Scripted) else bidder


def _only_in_a_batch(view: BidView, data: Int64Array) -> int:
    raise TypeError("A view does not say which calls were given.")


@compiled
def _number(handle: StrategyHandle) -> int:
    return array_at(handle.data, 1, np.int64)[0]


def _hand_over(batch: AuctionBatch, handle: StrategyHandle) -> int:
    ask(handle_at(handle.then), batch)
    return 0


def _call_once(batch: AuctionBatch, handle: StrategyHandle) -> int:
    if batch.step >= batch.first_free_step + 4:
        ask(handle_at(handle.then), batch)
        return 0
    call = _number(handle)
    for table in range(batch.busy):
        batch.answer[table] = call * is_legal_bid(call, batch.high_bid[table])
    return 0


def _fight(batch: AuctionBatch, handle: StrategyHandle) -> int:
    ceiling, partner = _number(handle), partner_of(batch.seat)
    for table in range(batch.busy):
        high = batch.high_bid[table]
        partner_has_it = (high > 0) & (batch.last_bid[partner, table] == high)
        bids = (min_bid(high) <= ceiling) & (not partner_has_it)
        batch.answer[table] = min_bid(high) if bids else PASS
    return 0


def _this_suit(view: BidView, data: Int64Array) -> Suit:
    return data[0]


def _name_this_suit(batch: AuctionBatch, handle: StrategyHandle) -> int:
    trump = _number(handle)
    for table in range(batch.busy):
        batch.answer[table] = trump
    return 0


def _best_suit(view: BidView) -> Suit:
    return best_suit(view.hand)


def _name_best_suits(batch: AuctionBatch, handle: StrategyHandle) -> int:
    seat = batch.seat & 3
    if not batch.suits_known >> seat & 1:
        batch.suits_known |= 1 << seat
        for table in range(batch.busy):
            batch.best_suit[seat, table] = best_suit(batch.hand[seat, table])
    for table in range(batch.busy):
        batch.answer[table] = batch.best_suit[seat, table]
    return 0


BEST_SUIT = TrumpNamer(_best_suit)
BEST_SUIT.batch_loop = _name_best_suits
