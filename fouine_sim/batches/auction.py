"""A batch of auctions with one dealer. At each step, the same seat calls at every table."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int16Array, Int32Array, Int64Array
from fouine_sim.game.auction import (
    PASS,
    call_that_counts,
    is_legal_bid,
    is_over,
    min_bid,
    seat_to_call,
    turn_of,
)
from fouine_sim.game.bits import either, pick, when
from fouine_sim.game.chance import draw
from fouine_sim.game.history import BIDS_SHIFT, NO_CALLS, bit_of, calls_with, spell_out
from fouine_sim.game.house import House, show_house
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.expressions.interpreter import WIDTH
from fouine_sim.jit import compiled
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.records import Record
from fouine_sim.strategy.views import BidView

TABLES = WIDTH
UNANSWERED = -1
NO_TABLE = -1


class Bids(Record):
    """How the auctions stand: by table, some of them by seat first."""

    first_bid: Annotated[Int16Array, 4, TABLES]
    last_bid: Annotated[Int16Array, 4, TABLES]
    passed: Annotated[Int16Array, 4, TABLES]
    history: Annotated[Int16Array, 2, TABLES]  # its low half, then its high
    high_bid: Annotated[Int16Array, TABLES]
    passes: Annotated[Int16Array, TABLES]
    declarer: Annotated[Int16Array, TABLES]


class AuctionBatch(Bids):
    opening: Bids  # as North first had a free turn
    # By table, some of them by seat or team first.
    hand: Annotated[Int64Array, 4, TABLES]
    chance: Annotated[Int64Array, TABLES]
    row: Annotated[Int64Array, TABLES]  # which of the caller's deals it is
    contract: Annotated[Int64Array, TABLES]  # a Contract, once the auction is closed
    score: Annotated[Int32Array, 2, TABLES]
    best_suit: Annotated[Int16Array, 4, TABLES]
    trump: Annotated[Int16Array, TABLES]
    misfits: Annotated[Int16Array, TABLES]  # a bit for each given call that a bidder would not make
    asked: Annotated[Int16Array, TABLES]  # 1 where the seat on turn must answer
    answer: Annotated[Int16Array, TABLES]
    # For the whole batch.
    busy: int  # how many tables are in use
    dealer: int
    seat: int
    step: int
    opening_step: int
    serial: int  # changes with the hands, so that a bidder can tell when it has seen them
    suits_known: int  # a bit for each seat whose `best_suit` is filled in
    house: House


@compiled
def begin_auctions(batch: AuctionBatch) -> None:
    batch.step = -1
    _begin(0, batch.busy, batch)


@for_tables
def _begin(table: int, batch: AuctionBatch) -> None:
    batch.high_bid[table] = batch.passes[table] = batch.declarer[table] = batch.misfits[table] = 0
    batch.history[0, table], batch.history[1, table] = NO_CALLS, 0
    for seat in range(4):
        batch.first_bid[seat, table] = batch.last_bid[seat, table] = batch.passed[seat, table] = 0


@for_tables
def copy_bids(table: int, source: Bids, target: Bids) -> None:
    """Either may be a whole batch."""
    for name in Bids.DTYPE.names or ():
        for row in np.ndindex(Bids.DTYPE[name].shape[:-1]):
            getattr(target, name)[*row, table] = getattr(source, name)[*row, table]


@compiled
def next_turn(batch: AuctionBatch) -> bool:
    """Go round to the next seat that must call somewhere. False once every auction is over."""
    while True:
        batch.step += 1
        batch.seat = seat_to_call(batch.dealer, batch.step)
        if _mark_asked(0, batch.busy, batch):
            return True
        if not _count_going(0, batch.busy, batch):
            return False


def _goes_on(table: int, batch: AuctionBatch) -> bool:
    once = batch.house.auction_once != 0
    return not is_over(batch.high_bid[table], batch.passes[table], batch.step, once)


_count_going = for_tables(_goes_on)


@for_tables
def _mark_asked(table: int, batch: AuctionBatch) -> int:
    batch.asked[table] = asked = _goes_on(table, batch) & (batch.passed[batch.seat, table] == 0)
    return asked


@compiled
def counted_call(batch: AuctionBatch, table: int) -> int:
    must_bid = batch.house.dealer_must_bid != 0
    return call_that_counts(batch.answer[table], batch.high_bid[table], batch.step, must_bid)


@compiled
def make_calls(batch: AuctionBatch) -> None:
    """Make each asked table's `answer`, which must be legal."""
    _make_call(0, batch.busy, batch)


@for_tables
def _make_call(table: int, batch: AuctionBatch) -> None:
    seat, asked, calls = batch.seat, batch.asked[table] != 0, batch.history[0, table]
    call = when(asked, counted_call(batch, table))
    passes = asked & (call == PASS)
    batch.high_bid[table] = max(batch.high_bid[table], call)
    batch.last_bid[seat, table] = max(batch.last_bid[seat, table], call)
    batch.first_bid[seat, table] = either(batch.first_bid[seat, table], call)
    batch.declarer[table] = pick(call == PASS, batch.declarer[table], seat)
    batch.passed[seat, table] |= passes
    batch.passes[table] += passes
    batch.history[0, table] = pick(asked, calls_with(calls, call), calls)
    batch.history[1, table] |= bit_of(call)


@for_tables
def answer_all(table: int, batch: AuctionBatch, answer: int) -> None:
    batch.answer[table] = answer


@compiled
def _is_illegal(table: int, batch: AuctionBatch) -> bool:
    return (batch.asked[table] != 0) & _is_refused(batch.answer[table], batch.high_bid[table])


@compiled
def _is_refused(call: int, high_bid: int) -> bool:
    return not (call == PASS) | is_legal_bid(call, high_bid)


_count_illegal = for_tables(_is_illegal)


@compiled
def first_illegal_call(batch: AuctionBatch) -> int:
    for table in range(batch.busy if _count_illegal(0, batch.busy, batch) else 0):
        if _is_illegal(table, batch):
            return table
    return NO_TABLE


@compiled
def history_of(batch: AuctionBatch, table: int) -> int:
    return batch.history[0, table] | batch.history[1, table] << BIDS_SHIFT


@compiled
def tables_asked(batch: AuctionBatch, first: int) -> int:
    """A bit for each of the 64 tables from `first` that is asked."""
    asked = 0
    for step in range(min(64, batch.busy - first)):
        asked |= batch.asked[(first & TABLES - 64) + step] << step
    return asked


@compiled
def fill_bid_view(batch: AuctionBatch, table: int, view: BidView) -> None:
    """What the seat on turn may know, and nothing else. `add_calls` completes it."""
    show_house(batch.house, view)
    show_bids(batch, table, view)
    view.our_score = batch.score[team_of(view.seat), table]
    view.their_score = batch.score[team_of(view.seat + 1), table]
    view.chance = chance_at(batch, table)


@compiled
def chance_at(batch: AuctionBatch, table: int) -> int:
    """This turn's random bits."""
    return draw(batch.chance[table], batch.step)


@compiled
def show_bids(batch: AuctionBatch, table: int, view: BidView) -> None:
    """The part of a view that fits in lanes."""
    seat = batch.seat & 3
    view.seat, view.dealer, view.turn = seat, batch.dealer, turn_of(seat, batch.dealer)
    view.hand = batch.hand[seat, table]
    view.high_bid, view.min_bid = batch.high_bid[table], min_bid(batch.high_bid[table])
    view.my_bid = batch.last_bid[seat, table]
    view.partner_bid = batch.last_bid[partner_of(seat), table]
    view.partner_first_bid = batch.first_bid[partner_of(seat), table]
    for other in range(4):
        view.last_bid[other] = batch.last_bid[other, table]
        view.passed[other] = batch.passed[other, table]


@compiled
def add_calls(batch: AuctionBatch, table: int, view: BidView) -> None:
    view.call_count = spell_out(history_of(batch, table), batch.dealer, view.calls, view.callers)
