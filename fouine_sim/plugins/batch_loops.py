"""The loop round a strategy: it fills a view for each table of a batch, and asks the strategy.

numba takes an enclosed value as a constant, and drops the branches that it rules out.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple

import numpy as np
from numba import int64, typeof
from numba.core.registry import cpu_target

from fouine_sim.arrays import Int64Array
from fouine_sim.batches import auction, play
from fouine_sim.batches.auction import UNANSWERED, AuctionBatch
from fouine_sim.batches.handles import HANDLE, StrategyHandle
from fouine_sim.batches.play import PlayBatch
from fouine_sim.batches.views import EVERYTHING, NO_HISTORY, view_type
from fouine_sim.game.bits import as_index, lowest_index
from fouine_sim.jit.inlining import inlined, optimised_then_inlined
from fouine_sim.jit.lanes.forms import in_lanes
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.pointers import array_at, read_only, stack_maker
from fouine_sim.jit.records import Address, Record
from fouine_sim.jit.vectorising import can_vectorise, vectorised, width
from fouine_sim.strategy.kinds import BatchLoop, Decision, Player, Strategy
from fouine_sim.strategy.views import BidView, PlayView, SeatView

Decide = Callable[[SeatView, StrategyHandle], int]


class MachineCode(NamedTuple):
    """A batch loop, compiled."""

    address: Address
    digest: str  # of all that the code does
    history: int = NO_HISTORY  # how much of it the strategy reads
    queued: bool = False  # whether it takes its tables from the batch's queue
    kept: object = None  # what must outlive every handle that points at it


class _Answers(Record):
    card: Annotated[Int64Array, play.TABLES]


_new_answers = stack_maker(_Answers)


def batch_loop(strategy: Strategy, function: Decision, history: int) -> tuple[BatchLoop, bool]:
    """The fastest loop that suits it, and whether that takes its tables from the queue."""
    decide = _with_data(strategy, function)
    if not isinstance(strategy, Player):
        if strategy.in_lanes:
            return _bidder_loop_in_lanes(strategy.function), False
        return _bidder_loop(decide, history), False
    card_at = _card_at_table(decide, history, strategy.reads_auction)
    if not strategy.is_plug_in and not strategy.has_branches:
        return _plain_loop(inlined(card_at)), False
    card_at = optimised_then_inlined(card_at)
    if strategy.is_plug_in:
        fits = can_vectorise(card_at, (int64, int64, int64, *loop_arguments(strategy)))
    else:
        fits = width(cpu_target.target_context) > 1
    return (_vectorised_loop(card_at), False) if fits else (_queued_loop(card_at), True)


def loop_arguments(strategy: Strategy) -> tuple[Any, Any]:
    return (PlayBatch if isinstance(strategy, Player) else AuctionBatch).compiled_type(), HANDLE


def _with_data(strategy: Strategy, function: Decision) -> Decide:
    """`function`, which is compiled, with the strategy's data passed from its handle."""
    words = strategy.scratch_words
    # The | raises on a path that returns nothing, where a cast would not compile.
    if strategy.data is None:
        return inlined(lambda view, handle: np.int64(function(view) | 0))
    item, row = _item_type(strategy.data), strategy.data.shape[1:]

    def pass_data(view: SeatView, handle: StrategyHandle) -> np.int64:
        data = array_at(handle.data, (handle.data_length, *row), item)
        return np.int64(function(view, read_only(data)) | 0)

    def pass_scratch(view: SeatView, handle: StrategyHandle) -> np.int64:
        data = array_at(handle.data, handle.data_length, item)
        return np.int64(function(view, data, np.zeros(words or 0, np.int64)) | 0)

    return inlined(pass_data if words is None else pass_scratch)


def _item_type(data: np.ndarray) -> Any:
    item = typeof(data).dtype
    return item if data.dtype.names else data.dtype.type


def _bidder_loop(decide: Decide, history: int) -> BatchLoop:
    new_view = stack_maker(BidView, view_type(BidView, history))

    def loop(batch: AuctionBatch, handle: StrategyHandle) -> int:
        view = new_view()
        for table in range(auction.TABLES):
            batch.answer[table] = UNANSWERED
        for first in range(0, batch.busy, 64):
            waiting = auction.tables_asked(batch, first)
            while waiting:
                table = first + lowest_index(waiting) & auction.TABLES - 1
                waiting &= waiting - 1
                auction.fill_bid_view(batch, table, view)
                if history:
                    auction.add_calls(batch, table, view)
                # Clipped, so that a wild answer cannot wrap round into a legal one.
                batch.answer[table] = min(max(decide(view, handle), -2), 1000)
        return 0

    return loop


def _bidder_loop_in_lanes(function: Decision) -> BatchLoop:
    show_bids, decide = in_lanes(auction.show_bids), in_lanes(function)

    @for_tables
    def answer(table: int, batch: AuctionBatch) -> None:
        show_bids(batch, table, view := SimpleNamespace(last_bid={}, passed={}))
        batch.answer[table] = decide(view)

    def loop(batch: AuctionBatch, handle: StrategyHandle) -> int:
        return answer(0, batch.busy, batch)

    return loop


def _card_at_table(decide: Decide, history: int, reads_auction: bool) -> Any:
    """A function that gives the player's card at the table `place` after `first`."""
    new_view = stack_maker(PlayView, view_type(PlayView, history))

    def card_at(
        place: int, first: int, position: int, batch: PlayBatch, handle: StrategyHandle
    ) -> int:
        table, view = as_index(first + place), new_view()
        play.fill_play_view(batch, table, position, view)
        if reads_auction:
            play.add_auction(batch, table, view)
        if history:
            play.add_calls(batch, table, view, reads_auction)
        if history == EVERYTHING:
            play.add_cards(batch, table, view)
        return decide(view, handle)

    return card_at


def _queued_loop(card_at: Any) -> BatchLoop:
    def loop(batch: PlayBatch, handle: StrategyHandle) -> int:
        position, following = play.position_of(batch), batch.queue[0]
        for place in range(batch.last - batch.first):
            # Read a turn ahead, so that the store below never waits for its address.
            table, following = following & play.TABLES - 1, batch.queue[place + 1 & play.TABLES - 1]
            batch.card[table] = card_at(table, int64(0), position, batch, handle)
        return 0

    return loop


def _vectorised_loop(card_at: Any) -> BatchLoop:
    def loop(batch: PlayBatch, handle: StrategyHandle) -> int:
        # Answers go to the stack first, where the compiler can see that no view reads them.
        answers, position = _new_answers().card, play.position_of(batch)
        first, size = play.tables_asked(batch)
        # A loop for each position, since the compiler then drops what cannot happen there.
        if position == 0:
            vectorised(answers, size, card_at, (first, int64(0), batch, handle))
        elif position == 1:
            vectorised(answers, size, card_at, (first, int64(1), batch, handle))
        elif position == 2:
            vectorised(answers, size, card_at, (first, int64(2), batch, handle))
        else:
            vectorised(answers, size, card_at, (first, int64(3), batch, handle))
        for place in range(size):
            batch.card[first + place] = answers[place]
        return 0

    return loop


def _plain_loop(card_at: Any) -> BatchLoop:
    """For a player of ours that has no branches, or takes so long that they do not matter."""

    def loop(batch: PlayBatch, handle: StrategyHandle) -> int:
        (first, size), position = play.tables_asked(batch), play.position_of(batch)
        for place in range(size):
            batch.card[first + place] = card_at(place, first, position, batch, handle)
        return 0

    return loop
