"""Bidders that answer at some tables of a batch, and leave the others to another bidder."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int16Array, Int64Array
from fouine_sim.batches.auction import TABLES, UNANSWERED, AuctionBatch, history_of
from fouine_sim.batches.handles import StrategyHandle, ask, handle_at
from fouine_sim.bidders.bidding_card import CardBidder, Rule, by_the_card_at_once
from fouine_sim.game.auction import BID_STEP, HIGHEST_BID, LOWEST_BID, PASS
from fouine_sim.game.bits import bit_length, lowest_index, pick
from fouine_sim.game.history import BIDS_SHIFT, CALLS_MASK
from fouine_sim.hands.expressions.tree import Node, number
from fouine_sim.jit import compiled
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.strategy.kinds import BatchLoop, Bidder
from fouine_sim.strategy.views import BidView


class Overruling(Bidder):
    """It is `then`, except at the tables where its loop answers."""

    then: Bidder

    def __init__(self, loop: BatchLoop, data: Int64Array, then: Bidder) -> None:
        super().__init__(_only_in_a_batch, name=then.name, data=data)
        self.batch_loop, self.then, self.trump = loop, then, then.trump

    def parts(self) -> list[object]:
        return [self.then]


def _only_in_a_batch(view: BidView, data: Int64Array) -> int:
    raise TypeError("It answers only for a whole batch.")


def author(bidder: Bidder) -> Bidder:
    """The bidder under any overruling, which alone can have broken a rule."""
    return author(bidder.then) if isinstance(bidder, Overruling) else bidder


def overruled(when: Node, bid: Node | None, then: Bidder) -> Bidder:
    """What `then` would be with this rule at the top of its card. With no bid, the rule passes."""
    # A card passes when no rule applies, so a rule that passes is tried as a bid, and marked.
    card = CardBidder([Rule(when, bid or number(HIGHEST_BID), False)], then.name, "", "")
    found = Overruling(_rule_first, np.append(card.data, bid is None), then)
    found.scratch_bytes = card.scratch_bytes
    return found


def replaying(histories: Int64Array, then: Bidder) -> Bidder:
    """Make the calls that each deal's history holds, and after them bid as `then` does."""
    return Overruling(_history_first, histories, then)


_ask_the_card = compiled(by_the_card_at_once)


def _rule_first(batch: AuctionBatch, handle: StrategyHandle) -> int:
    _ask_the_card(batch, handle)
    passes = array_at(handle.data, handle.data_length, np.int64)[handle.data_length - 1]
    _mark_unanswered(0, batch.busy, batch, passes)
    _hand_over_the_rest(batch, handle)
    return 0


@for_tables
def _mark_unanswered(table: int, batch: AuctionBatch, passes: int) -> None:
    bid = batch.answer[table]
    batch.answer[table] = pick(bid == PASS, UNANSWERED, pick(passes, PASS, bid))


def _history_first(batch: AuctionBatch, handle: StrategyHandle) -> int:
    histories = array_at(handle.data, handle.data_length, np.int64)
    for table in range(batch.busy):
        batch.answer[table] = _next_call(histories[batch.row[table]], history_of(batch, table))
    _hand_over_the_rest(batch, handle)
    return 0


@compiled
def _next_call(whole: int, so_far: int) -> int:
    left = bit_length(whole & CALLS_MASK) - bit_length(so_far & CALLS_MASK)
    if left <= 0:
        return UNANSWERED
    level = lowest_index((whole & ~so_far) >> BIDS_SHIFT | 1 << BIDS_SHIFT)
    return (LOWEST_BID + BID_STEP * level) * (whole >> left - 1 & 1)


class _SavedAnswers(Record):
    answer: Annotated[Int16Array, TABLES]
    asked: Annotated[Int16Array, TABLES]


_new_saved = stack_maker(_SavedAnswers)


@compiled
def _hand_over_the_rest(batch: AuctionBatch, handle: StrategyHandle) -> None:
    saved = _new_saved()
    if _set_aside(0, batch.busy, batch, saved):
        ask(handle_at(handle.then), batch)
    _bring_back(0, batch.busy, batch, saved)


@for_tables
def _set_aside(table: int, batch: AuctionBatch, saved: _SavedAnswers) -> int:
    saved.answer[table], saved.asked[table] = batch.answer[table], batch.asked[table]
    batch.asked[table] &= batch.answer[table] == UNANSWERED
    return batch.asked[table]


@for_tables
def _bring_back(table: int, batch: AuctionBatch, saved: _SavedAnswers) -> None:
    batch.answer[table] = pick(batch.asked[table], batch.answer[table], saved.answer[table])
    batch.asked[table] = saved.asked[table]
