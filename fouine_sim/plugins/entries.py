"""A strategy's entry: the loop that fills a view for each table of a batch, and asks it."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from numba import int64, njit, typeof

from fouine_sim.arrays import Int64Array
from fouine_sim.batches import auction, play
from fouine_sim.batches.auction import UNANSWERED, AuctionBatch
from fouine_sim.batches.handles import HANDLE, Handle
from fouine_sim.batches.play import PlayBatch
from fouine_sim.batches.views import EVERYTHING, view_type
from fouine_sim.game.bits import as_index, lowest_index
from fouine_sim.jit import compiled
from fouine_sim.jit.inlining import INLINED
from fouine_sim.jit.lanes import fits_in_lanes, in_lanes
from fouine_sim.jit.pointers import array_at, read_only, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.strategy.views import BidView, PlayView, SeatView

Entry = Callable[[Any, Handle], int]
Decide = Callable[[SeatView, Handle], int]

inlined = njit(**INLINED)
# Inlined too, but first optimised on its own, which turns its branches into choices.
simplified = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class _Answers(Record):
    card: Annotated[Int64Array, play.TABLES]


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


def table_asker(decide: Decide, history: int, reads_auction: bool) -> Any:
    """A function that gives the player's card at the table `place` after `first`."""
    new_view = stack_maker(PlayView, view_type(PlayView, history))
    add_auction = play.add_auction if reads_auction else _nothing
    add_calls = play.add_calls if history else _nothing
    add_cards = play.add_cards if history == EVERYTHING else _nothing

    def card_at(place: int, first: int, position: int, batch: PlayBatch, handle: Handle) -> int:
        table, view = as_index(first + place), new_view()
        play.fill_play_view(batch, table, position, view)
        add_auction(batch, table, view)
        add_calls(batch, table, view, reads_auction)
        add_cards(batch, table, view)
        return decide(view, handle)

    return card_at


def suits_lanes(card_at: Any) -> bool:
    arguments = (*[int64] * 3, PlayBatch.compiled_type(), HANDLE)
    card_at.compile(arguments)
    return fits_in_lanes(card_at.overloads[arguments])


def one_by_one(card_at: Any) -> Entry:
    def entry(batch: PlayBatch, handle: Handle) -> int:
        position, following = play.position_of(batch), batch.queue[0]
        for place in range(batch.last - batch.first):
            # Read a turn ahead, so that the store below never waits for its address.
            table, following = following & play.TABLES - 1, batch.queue[place + 1 & play.TABLES - 1]
            batch.card[table] = card_at(table, int64(0), position, batch, handle)
        return 0

    return entry


def side_by_side(card_at: Any) -> Entry:
    def entry(batch: PlayBatch, handle: Handle) -> int:
        # Answers go to the stack first, where the compiler can see that no view reads them.
        answers, position = _new_answers().card, play.position_of(batch)
        first, size = play.tables_asked(batch)
        # A loop for each position, since the compiler then drops what cannot happen there.
        if position == 0:
            in_lanes(answers, size, card_at, (first, int64(0), batch, handle))
        elif position == 1:
            in_lanes(answers, size, card_at, (first, int64(1), batch, handle))
        elif position == 2:
            in_lanes(answers, size, card_at, (first, int64(2), batch, handle))
        else:
            in_lanes(answers, size, card_at, (first, int64(3), batch, handle))
        for place in range(size):
            batch.card[first + place] = answers[place]
        return 0

    return entry


def in_order(card_at: Any) -> Entry:
    """For a player of ours that has no branches, or takes so long that they do not matter."""

    def entry(batch: PlayBatch, handle: Handle) -> int:
        (first, size), position = play.tables_asked(batch), play.position_of(batch)
        for place in range(size):
            batch.card[first + place] = card_at(place, first, position, batch, handle)
        return 0

    return entry


@compiled
def _nothing(batch: object, table: int, view: SeatView, shown: bool = False) -> None:
    pass
