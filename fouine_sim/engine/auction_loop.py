"""One batch of auctions, from the first call to the contract. Kernels call it by its address."""

import functools
from typing import Annotated

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.auction import (
    NO_TABLE,
    AuctionBatch,
    answer_all,
    begin_auctions,
    copy_bids,
    counted_call,
    first_illegal_call,
    make_calls,
    next_turn,
)
from fouine_sim.batches.handles import ask, handle_at
from fouine_sim.game.auction import LOWEST_BID, is_legal_bid, min_bid
from fouine_sim.game.bits import pick, when
from fouine_sim.game.cards import best_suit
from fouine_sim.game.chance import NAMING_TRUMP
from fouine_sim.game.history import MOST_CALLS
from fouine_sim.game.house import House, show_house
from fouine_sim.game.tricks import NORTH, partner_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.lanes.values import Words
from fouine_sim.jit.pointers import call_at, code_address
from fouine_sim.jit.records import Address, Record

NONE = -1
# Besides a seat's first free turn, where an auction may stop.
NOT_EARLY, AFTER_GIVEN, AT_ONCE = range(4, 7)
# What becomes of the calls before North's first free turn, which its orders cannot change.
FORGOTTEN, KEPT, REUSED = range(3)
# Among the calls that are tested, the bit for the naming of trump.
TRUMP_TESTED = 1 << MOST_CALLS


class Sitting(Record):
    """Who bids, and what they are told to do."""

    loop: Address
    bidders: Annotated[Int64Array, 4]  # each seat's handle
    house: House
    given: Annotated[Int64Array, MOST_CALLS]  # the calls that open every auction, then NONE
    stop: int  # AT_ONCE has North declare at the lowest bid
    opening: int  # FORGOTTEN, KEPT or REUSED
    # North's orders, as in a BidChoice, or NONE.
    call: int
    ceiling: int
    trump: int
    # A bit for each given call that is put to its bidder, to fill in the batch's `misfits`.
    tested: int
    named: int  # the trump that is tested
    drops_misfits: int  # whether a table's first misfit is enough


@functools.cache
def loop_address() -> Address:
    return code_address(_hold_auctions, (AuctionBatch.compiled_type(), Sitting.compiled_type()))


@compiled
def hold_auctions(batch: AuctionBatch, sitting: Sitting) -> int:
    """Fill in the batch's contracts. Gives NO_TABLE, or the table of an illegal answer."""
    return call_at(sitting.loop, (batch, sitting))


@kernel
def _hold_auctions(batch: AuctionBatch, sitting: Sitting) -> int:
    show_house(sitting.house, batch.house)
    table = NO_TABLE
    if sitting.opening == REUSED and batch.opening_step != NONE:
        copy_bids(0, batch.busy, batch.opening, batch)
        batch.step = batch.opening_step - 1
    else:
        begin_auctions(batch)
        batch.opening_step, table = NONE, _make_given_calls(batch, sitting)
    if sitting.stop == AT_ONCE:
        _north_declares(0, batch.busy, batch)
    elif table == NO_TABLE and sitting.stop != AFTER_GIVEN:
        table = _make_free_calls(batch, sitting)
    tests_trump = sitting.tested & TRUMP_TESTED != 0
    if table == NO_TABLE and (sitting.stop == NOT_EARLY or sitting.stop == AT_ONCE or tests_trump):
        table = _name_trumps(batch, sitting)
    if tests_trump:
        _test_trump(0, batch.busy, batch, sitting.named)
    _write_contracts(0, batch.busy, batch)
    return table


@compiled
def _make_given_calls(batch: AuctionBatch, sitting: Sitting) -> int:
    for place in range(MOST_CALLS):
        call = sitting.given[place]
        if call == NONE or not next_turn(batch):
            break
        if sitting.tested >> place & 1:
            table = ask_bidder(batch, sitting.bidders)
            if table != NO_TABLE:
                return table
            _test_call(0, batch.busy, batch, call, 1 << place, sitting.drops_misfits)
        answer_all(0, batch.busy, batch, call)
        make_calls(batch)
    return NO_TABLE


@compiled
def _make_free_calls(batch: AuctionBatch, sitting: Sitting) -> int:
    is_opening = True  # until North's first free turn
    while next_turn(batch) and batch.seat != sitting.stop:
        is_north = batch.seat == NORTH
        if is_north and is_opening and sitting.opening == KEPT:
            copy_bids(0, batch.busy, batch, batch.opening)
            batch.opening_step = batch.step
        if is_north and sitting.ceiling != NONE:
            _outbid(0, batch.busy, batch, sitting.ceiling)
        elif is_north and is_opening and sitting.call != NONE:
            _call_if_legal(0, batch.busy, batch, sitting.call)
        else:
            table = ask_bidder(batch, sitting.bidders)
            if table != NO_TABLE:
                return table
        is_opening &= not is_north
        make_calls(batch)
    return NO_TABLE


@compiled
def ask_bidder(batch: AuctionBatch, bidders: Int64Array) -> int:
    """Gives the first table with an illegal call, or NO_TABLE."""
    ask(handle_at(bidders[batch.seat]), batch)
    return first_illegal_call(batch)


@for_tables
def _north_declares(table: int, batch: AuctionBatch) -> None:
    batch.high_bid[table] = LOWEST_BID


@for_tables
def _call_if_legal(table: int, batch: AuctionBatch, call: int) -> None:
    batch.answer[table] = when(is_legal_bid(call, batch.high_bid[table]), call)


@for_tables
def _outbid(table: int, batch: AuctionBatch, ceiling: int) -> None:
    high = batch.high_bid[table]
    is_open = (high == 0) | (batch.last_bid[partner_of(batch.seat), table] != high)
    batch.answer[table] = when(is_open & (min_bid(high) <= ceiling), min_bid(high))


@for_tables
def _test_call(table: int, batch: AuctionBatch, given: int, bit: int, drops: int) -> None:
    differs = (batch.asked[table] != 0) & (counted_call(batch, table) != given)
    batch.misfits[table] |= when(differs, bit)
    # As if all had passed, so that no bidder is asked there again.
    stays = (batch.misfits[table] == 0) | (drops == 0)
    batch.asked[table] &= stays
    batch.high_bid[table] = when(stays, batch.high_bid[table])
    batch.passes[table] = pick(stays, batch.passes[table], 4)


@for_tables
def _test_trump(table: int, batch: AuctionBatch, named: int) -> None:
    batch.misfits[table] |= when(batch.trump[table] != named, TRUMP_TESTED)


@compiled
def _name_trumps(batch: AuctionBatch, sitting: Sitting) -> int:
    batch.step = NAMING_TRUMP
    for seat in range(4):
        batch.seat, namer = seat, handle_at(sitting.bidders[seat]).trump
        if not _ask_declarers(0, batch.busy, batch):
            continue
        if seat == NORTH and sitting.trump != NONE:
            answer_all(0, batch.busy, batch, sitting.trump)
        elif namer:
            ask(handle_at(namer), batch)
        else:
            if not batch.suits_known >> seat & 1:
                batch.suits_known |= 1 << seat
                _find_best_suit(0, batch.busy, batch)
            _answer_best_suit(0, batch.busy, batch)
        for table in range(batch.busy if _take_trumps(0, batch.busy, batch) else 0):
            if _is_no_suit(table, batch):
                return table
    return NO_TABLE


@for_tables
def _find_best_suit(table: int, batch: AuctionBatch) -> None:
    batch.best_suit[batch.seat, table] = best_suit(batch.hand[batch.seat, table])


@for_tables
def _answer_best_suit(table: int, batch: AuctionBatch) -> None:
    batch.answer[table] = batch.best_suit[batch.seat, table]


@for_tables
def _ask_declarers(table: int, batch: AuctionBatch) -> int:
    batch.asked[table] = (batch.declarer[table] == batch.seat) & (batch.high_bid[table] > 0)
    return batch.asked[table]


@for_tables
def _take_trumps(table: int, batch: AuctionBatch) -> bool:
    batch.trump[table] = pick(batch.asked[table], batch.answer[table], batch.trump[table])
    return _is_no_suit(table, batch)


@compiled
def _is_no_suit(table: int, batch: AuctionBatch) -> bool:
    return (batch.asked[table] != 0) & (batch.answer[table] & ~3 != 0)


@compiled
def is_contested(batch: AuctionBatch, table: int) -> bool:
    bids = batch.last_bid
    return min(bids[0, table] | bids[2, table], bids[1, table] | bids[3, table]) > 0


@for_tables
def _write_contracts(table: int, batch: AuctionBatch) -> None:
    """Two of a Contract's bytes to each quarter."""
    bid, history = batch.high_bid[table], batch.history
    who_and_what = batch.declarer[table] | when(bid, batch.trump[table]) << 8
    how_high = bid | is_contested(batch, table) << 8
    batch.contract[table] = Words([who_and_what, how_high, history[0, table], history[1, table]])
