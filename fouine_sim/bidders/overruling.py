"""Bidders that answer at some tables of a batch, and leave the others to another bidder."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int32Array, Int64Array
from fouine_sim.batches.auction import TABLES, UNANSWERED, AuctionBatch
from fouine_sim.batches.handles import StrategyHandle, ask, handle_at
from fouine_sim.bidders.bidding_card import CardBidder, Rule, by_the_card_at_once
from fouine_sim.bidders.scripted import Scripted
from fouine_sim.game.auction import BID_STEP, HIGHEST_BID, LOWEST_BID, PASS
from fouine_sim.game.bits import bit_length, lowest_index
from fouine_sim.game.history import BIDS_SHIFT, CALLS_MASK
from fouine_sim.hands.expressions.tree import Node, number
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.strategy.kinds import Bidder


def overruled(when: Node, bid: Node | None, then: Bidder) -> Bidder:
    """What `then` would be with this rule at the top of its card. With no bid, the rule passes."""
    # A card passes when no rule applies, so a rule that passes is tried as a bid, and marked.
    card = CardBidder([Rule(when, bid or number(HIGHEST_BID), False)], then.name, "", "")
    scripted = Scripted(_rule_first, 0, then)
    scripted.data, scripted.scratch_bytes = np.append(card.data, bid is None), card.scratch_bytes
    return scripted


def replaying(histories: Int64Array, then: Bidder) -> Bidder:
    """Make the calls that each deal's history holds, and after them bid as `then` does."""
    scripted = Scripted(_history_first, 0, then)
    scripted.data = histories
    return scripted


_ask_the_card = compiled(by_the_card_at_once)


def _rule_first(batch: AuctionBatch, handle: StrategyHandle) -> int:
    _ask_the_card(batch, handle)
    passes = array_at(handle.data, handle.data_length, np.int64)[handle.data_length - 1]
    for table in range(batch.busy):
        bid = batch.answer[table]
        batch.answer[table] = UNANSWERED if bid == PASS else bid * (1 - passes)
    _hand_over_the_rest(batch, handle)
    return 0


def _history_first(batch: AuctionBatch, handle: StrategyHandle) -> int:
    histories = array_at(handle.data, handle.data_length, np.int64)
    for table in range(batch.busy):
        batch.answer[table] = _next_call(histories[batch.row[table]], batch.history[table])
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
    answer: Annotated[Int32Array, TABLES]
    asked: Annotated[Int32Array, TABLES]


_new_saved = stack_maker(_SavedAnswers)


@compiled
def _hand_over_the_rest(batch: AuctionBatch, handle: StrategyHandle) -> None:
    saved, waiting = _new_saved(), 0
    for table in range(batch.busy):
        saved.answer[table], saved.asked[table] = batch.answer[table], batch.asked[table]
        batch.asked[table] &= batch.answer[table] == UNANSWERED
        waiting |= batch.asked[table]
    if waiting:
        ask(handle_at(handle.then), batch)
    for table in range(batch.busy):
        theirs = -batch.asked[table]
        batch.answer[table] = batch.answer[table] & theirs | saved.answer[table] & ~theirs
        batch.asked[table] = saved.asked[table]
