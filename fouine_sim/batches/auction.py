"""A batch of auctions with one dealer. At each step, the same seat calls at every table."""

from typing import Annotated

from numba import int32

from fouine_sim.arrays import Int32Array, Int64Array
from fouine_sim.game.auction import (
    ANY_BID,
    PASS,
    call_that_counts,
    is_legal_bid,
    is_over,
    min_bid,
    seat_to_call,
    turn_of,
)
from fouine_sim.game.chance import draw
from fouine_sim.game.history import NO_CALLS, spell_out, with_call
from fouine_sim.game.house import House, show_house
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.expressions.interpreter import WIDTH
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Record
from fouine_sim.strategy.views import BidView

TABLES = WIDTH
UNANSWERED = -1
NO_TABLE = -1


class AuctionBatch(Record):
    # By table, some of them by seat or team first.
    hand: Annotated[Int64Array, 4, TABLES]
    chance: Annotated[Int64Array, TABLES]
    row: Annotated[Int64Array, TABLES]  # which of the caller's deals it is
    score: Annotated[Int32Array, 2, TABLES]
    first_bid: Annotated[Int32Array, 4, TABLES]
    last_bid: Annotated[Int32Array, 4, TABLES]
    passed: Annotated[Int32Array, 4, TABLES]
    best_suit: Annotated[Int32Array, 4, TABLES]
    high_bid: Annotated[Int32Array, TABLES]
    passes: Annotated[Int32Array, TABLES]
    declarer: Annotated[Int32Array, TABLES]
    history: Annotated[Int32Array, TABLES]
    trump: Annotated[Int32Array, TABLES]
    asked: Annotated[Int32Array, TABLES]  # 1 where the seat on turn must answer
    answer: Annotated[Int32Array, TABLES]
    # For the whole batch.
    busy: int  # how many tables are in use
    dealer: int
    seat: int
    step: int
    first_free_step: int  # the calls before it were given, not chosen
    serial: int  # changes with the hands, so that a bidder can tell when it has seen them
    suits_known: int  # a bit for each seat whose `best_suit` is filled in
    house: House


@compiled
def begin_auctions(batch: AuctionBatch) -> None:
    batch.step = -1
    for table in range(TABLES):
        batch.high_bid[table] = batch.passes[table] = batch.declarer[table] = 0
        batch.history[table] = NO_CALLS
    for seat in range(4):
        for table in range(TABLES):
            batch.last_bid[seat, table] = batch.passed[seat, table] = 0
            batch.first_bid[seat, table] = 0


@compiled
def next_turn(batch: AuctionBatch) -> bool:
    """Go round to the next seat that must call somewhere. False once every auction is over."""
    once, live, asked = batch.house.auction_once != 0, True, False
    while live and not asked:
        batch.step = step = batch.step + 1
        batch.seat = seat = seat_to_call(batch.dealer, step)
        live = False
        for table in range(batch.busy):
            goes_on = not is_over(batch.high_bid[table], batch.passes[table], step, once)
            batch.asked[table] = speaks = goes_on & (batch.passed[seat, table] == 0)
            live |= goes_on
            asked |= speaks
    return asked


@compiled
def counted_call(batch: AuctionBatch, table: int) -> int:
    must_bid = batch.house.dealer_must_bid != 0
    return call_that_counts(batch.answer[table], batch.high_bid[table], batch.step, must_bid)


@compiled
def make_calls(batch: AuctionBatch) -> None:
    """Make each asked table's `answer`, which must be legal."""
    seat, step, must_bid = batch.seat & 3, batch.step, batch.house.dealer_must_bid != 0
    for table in range(batch.busy):
        asked, history, high_bid = batch.asked[table], batch.history[table], batch.high_bid[table]
        bid = int32(call_that_counts(batch.answer[table], high_bid, step, must_bid) & -asked)
        passes = asked & (bid == PASS)
        batch.high_bid[table] = max(high_bid, bid)
        batch.last_bid[seat, table] = max(batch.last_bid[seat, table], bid)
        # The seat of the higher bid, without the masked store that a choice would become.
        ours = int32((bid << 2 | seat) & -int(bid != PASS))
        batch.declarer[table] = max(int32(high_bid << 2 | batch.declarer[table]), ours) & 3
        batch.passed[seat, table] |= passes
        batch.passes[table] += passes
        batch.history[table] = history ^ (history ^ with_call(history, bid)) & -asked
    if step < 4:
        for table in range(batch.busy):
            batch.first_bid[seat, table] = batch.last_bid[seat, table]


@compiled
def _is_illegal(batch: AuctionBatch, table: int) -> bool:
    answer = batch.answer[table]
    allowed = (answer == PASS) | is_legal_bid(answer, batch.high_bid[table] & ANY_BID)
    return (batch.asked[table] != 0) & (not allowed)


@compiled
def first_illegal_call(batch: AuctionBatch) -> int:
    found = False
    for table in range(batch.busy):
        found |= _is_illegal(batch, table)
    for table in range(batch.busy if found else 0):
        if _is_illegal(batch, table):
            return table
    return NO_TABLE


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
    seat = batch.seat & 3
    show_house(batch.house, view)
    view.seat, view.dealer, view.turn = seat, batch.dealer, turn_of(seat, batch.dealer)
    view.hand = batch.hand[seat, table]
    view.our_score = batch.score[team_of(seat), table]
    view.their_score = batch.score[team_of(seat + 1), table]
    view.chance = draw(batch.chance[table], batch.step)
    view.high_bid, view.min_bid = batch.high_bid[table], min_bid(batch.high_bid[table])
    view.my_bid = batch.last_bid[seat, table]
    view.partner_bid = batch.last_bid[partner_of(seat), table]
    view.partner_first_bid = batch.first_bid[partner_of(seat), table]
    for other in range(4):
        view.last_bid[other] = batch.last_bid[other, table]
        view.passed[other] = batch.passed[other, table]


@compiled
def add_calls(batch: AuctionBatch, table: int, view: BidView) -> None:
    view.call_count = spell_out(batch.history[table], batch.dealer, view.calls, view.callers)
