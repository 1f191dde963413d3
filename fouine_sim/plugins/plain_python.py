"""The batch loop of a strategy with compile=False: compiled code calls back into Python."""

import ctypes
import operator
import threading
from collections.abc import Iterator

import numpy as np

from fouine_sim.arrays import Int16Array, Int64Array, RecordArray
from fouine_sim.batches import auction, play
from fouine_sim.batches.auction import UNANSWERED, AuctionBatch
from fouine_sim.batches.play import PlayBatch
from fouine_sim.batches.views import EVERYTHING
from fouine_sim.jit import kernel
from fouine_sim.jit.digests import unique
from fouine_sim.jit.pointers import NATIVE_FUNCTION, python_record_at
from fouine_sim.jit.records import Address
from fouine_sim.plugins.batch_loops import MachineCode
from fouine_sim.strategy.kinds import Player, Strategy
from fouine_sim.strategy.views import BidView, PlayView, SeatView

# A model or a dict need not be safe to share, and Python would run one thread at a time anyway.
_one_at_a_time = threading.RLock()
_latest = threading.local()


def python_code(strategy: Strategy) -> MachineCode:
    """Nothing can tell what plain Python depends on, so its digest never recurs."""
    function, more = strategy.function, strategy.arguments()
    is_player, reads_auction = isinstance(strategy, Player), strategy.reads_auction
    most = 2**62 if is_player else 1000

    def loop(_result: Address, _error: Address, address: Address, _handle: Address) -> int:
        _latest.answers = given = dict[int, object]()
        with _one_at_a_time:
            answers, questions = _plays(address, reads_auction) if is_player else _calls(address)
            for table, view in questions:
                try:
                    given[table] = answer = function(view, *more)
                    answers[table] = min(max(operator.index(answer), -2), most)
                except BaseException as error:
                    given.setdefault(table, error)
                    break
        return 0

    callback = NATIVE_FUNCTION(loop)
    address = ctypes.cast(callback, ctypes.c_void_p).value
    return MachineCode(address or 0, unique(), EVERYTHING, kept=callback)


def last_answer(table: int) -> object:
    """What this thread's strategy gave at a table of its latest batch, or raised there."""
    return _latest.answers[table]


def _calls(address: Address) -> tuple[Int16Array, Iterator[tuple[int, SeatView]]]:
    batch = python_record_at(address, AuctionBatch.DTYPE)
    batch.answer[:] = UNANSWERED
    tables = np.flatnonzero(batch.asked[: batch.busy])
    return batch.answer, zip(tables.tolist(), bid_views(batch, tables), strict=True)


def _plays(
    address: Address, reads_auction: bool
) -> tuple[Int64Array, Iterator[tuple[int, SeatView]]]:
    batch = python_record_at(address, PlayBatch.DTYPE)
    tables = np.arange(batch.first, batch.last)
    return batch.card, zip(tables.tolist(), play_views(batch, tables, reads_auction), strict=True)


def bid_views(batch: AuctionBatch, tables: Int64Array) -> RecordArray:
    """Whole views, as Python sees them."""
    _fill_bid_views(batch, tables, views := BidView.many(len(tables)))
    return views


def play_views(batch: PlayBatch, tables: Int64Array, reads_auction: bool) -> RecordArray:
    _fill_play_views(batch, tables, reads_auction, views := PlayView.many(len(tables)))
    return views


@kernel
def _fill_bid_views(batch: AuctionBatch, tables: Int64Array, views: RecordArray) -> None:
    for place, table in enumerate(tables):
        auction.fill_bid_view(batch, table, views[place])
        auction.add_calls(batch, table, views[place])


@kernel
def _fill_play_views(
    batch: PlayBatch, tables: Int64Array, reads_auction: bool, views: RecordArray
) -> None:
    for place, table in enumerate(tables):
        play.fill_play_view(batch, table, play.position_of(batch), views[place])
        if reads_auction:
            play.add_auction(batch, table, views[place])
        play.add_calls(batch, table, views[place], reads_auction)
        play.add_cards(batch, table, views[place])
