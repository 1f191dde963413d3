"""A strategy's entry: the loop that fills a view for each table of a batch, and asks it."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from numba import njit, typeof

from fouine_sim.batches import auction, play
from fouine_sim.batches.auction import UNANSWERED, AuctionBatch
from fouine_sim.batches.handles import Handle
from fouine_sim.batches.play import PlayBatch
from fouine_sim.batches.views import EVERYTHING, view_type
from fouine_sim.game.bits import lowest_index
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, read_only, stack_maker
from fouine_sim.jit.records import Record, Words
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.strategy.views import BidView, PlayView, SeatView

Entry = Callable[[Any, Handle], int]
Decide = Callable[[SeatView, Handle], int]

inlined = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class _Answers(Record):
    card: Annotated[Words, play.TABLES]


_new_answers = stack_maker(_Answers)


def deciding(strategy: Strategy, function: Callable[..., int]) -> Decide:
    """`function`, which is compiled, with the strategy's data passed from its handle."""
    words = strategy.scratch_words
    # The | raises on a path that returns nothing, where a cast would not compile.
    if strategy.data is None:
        return inlined(lambda view, handle: np.int64(function(view) | 0))
    item, row = _item_type(strategy.data), strategy.data.shape[1:]

    def with_data(view: SeatView, handle: Handle) -> np.int64:
        data = array_at(handle.data, (handle.data_length, *row), item)
        return np.int64(function(view, read_only(data)) | 0)

    def with_scratch(view: SeatView, handle: Handle) -> np.int64:
        data = array_at(handle.data, handle.data_length, item)
        return np.int64(function(view, data, np.zeros(words or 0, np.int64)) | 0)

    return inlined(with_data if words is None else with_scratch)


def _item_type(data: np.ndarray) -> Any:
    item = typeof(data).dtype
    return item if data.dtype.names else data.dtype.type


def bidder_entry(decide: Decide, history: int) -> Entry:
    new_view = stack_maker(BidView, view_type(BidView, history))
    add_calls = auction.add_calls if history else _nothing

    def entry(batch: AuctionBatch, handle: Handle) -> int:
        view = new_view()
        for table in range(auction.TABLES):
            batch.answer[table] = UNANSWERED
        for first in range(0, batch.busy, 64):
            waiting = auction.tables_asked(batch, first)
            while waiting:
                table = first + lowest_index(waiting) & auction.TABLES - 1
                waiting &= waiting - 1
                auction.fill_bid_view(batch, table, view)
                add_calls(batch, table, view)
                # Clipped, so that a wild answer cannot wrap round into a legal one.
                batch.answer[table] = min(max(decide(view, handle), -2), 1000)
        return 0

    return entry


def player_entry(decide: Decide, history: int, reads_auction: bool, queued: bool) -> Entry:
    """Unless `queued`, its loops are plain enough for the compiler to put in vector lanes.

    A function that can raise is never put in lanes, so it is always queued.
    """
    new_view = stack_maker(PlayView, view_type(PlayView, history))
    fill = _play_view_filler(history, reads_auction)

    def one_by_one(batch: PlayBatch, handle: Handle) -> int:
        view, position, following = new_view(), play.position_of(batch), batch.queue[0]
        for place in range(batch.last - batch.first):
            # Read a turn ahead, so that the store below never waits for its address.
            table, following = following & play.TABLES - 1, batch.queue[place + 1 & play.TABLES - 1]
            fill(batch, table, position, view)
            batch.card[table] = decide(view, handle)
        return 0

    def side_by_side(batch: PlayBatch, handle: Handle) -> int:
        # Answers go to the stack first, where the compiler can see that no view reads them.
        view, answers, position = new_view(), _new_answers().card, play.position_of(batch)
        first, size = play.tables_asked(batch)
        if position == 0:
            for place in range(size):
                fill(batch, first + place, 0, view)
                answers[place] = decide(view, handle)
        else:
            for place in range(size):
                fill(batch, first + place, max(position, 1), view)
                answers[place] = decide(view, handle)
        for place in range(size):
            batch.card[first + place] = answers[place]
        return 0

    return one_by_one if queued else side_by_side


def _play_view_filler(history: int, reads_auction: bool) -> Callable[..., None]:
    add_auction = play.add_auction if reads_auction else _nothing
    add_calls = play.add_calls if history else _nothing
    add_cards = play.add_cards if history == EVERYTHING else _nothing

    def fill(batch: PlayBatch, table: int, position: int, view: PlayView) -> None:
        play.fill_play_view(batch, table, position, view)
        add_auction(batch, table, view)
        add_calls(batch, table, view, reads_auction)
        add_cards(batch, table, view)

    return inlined(fill)


@compiled
def _nothing(batch: object, table: int, view: SeatView, shown: bool = False) -> None:
    pass
