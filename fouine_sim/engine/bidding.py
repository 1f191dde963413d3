"""Running auctions. The step itself is in batches/auction.py; these are its drivers."""

import itertools
from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.batches.auction import (
    NO_TABLE,
    TABLES,
    AuctionBatch,
    begin_auctions,
    counted_call,
    first_illegal_call,
    make_calls,
    next_turn,
)
from fouine_sim.batches.handles import ask, handle_at
from fouine_sim.engine.records import Contract, DealColumns, Deals
from fouine_sim.game.auction import LOWEST_BID
from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import best_suit
from fouine_sim.game.chance import BIDDING, NAMING_TRUMP, draw
from fouine_sim.game.history import NO_CALLS
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled, kernel
from fouine_sim.plugins.compiling import handles
from fouine_sim.plugins.run_errors import bad_call
from fouine_sim.strategy.kinds import Bidder

Bidders = Sequence[Bidder]  # by seat
NOBODY = -1
_serials = itertools.count(1)


def auctions(
    deals: Deals, sittings: Sequence[Bidders], rules: Rules, given: Sequence[int] = ()
) -> RecordArray:
    """A Contract for each sitting and deal. The `given` calls open every auction."""
    return _bid(deals, sittings, rules, given, NOBODY)


def auctions_until(
    seat: int, deals: Deals, bidders: Bidders, rules: Rules, given: Sequence[int] = ()
) -> RecordArray:
    """How each auction stands when this seat first has a free turn, or at its end if none comes."""
    return _bid(deals, [bidders], rules, given, seat)[0]


def misfits(
    deals: Deals, bidders: Bidders, rules: Rules, given: Sequence[int], tested: int
) -> Int64Array:
    """For each deal, a bit for each call that its seat's bidder would not make.

    The first call has the lowest bit. Only those with a bit in `tested` are put to a bidder.
    """
    batch, found = new_auction_batch(rules), np.zeros(len(deals), np.int64)
    calls = np.array(given, np.int64)
    table = _misfits(deals.columns, handles(bidders), calls, tested, batch, found)
    raise_any_bad_call(table, deals, bidders, batch)
    return found


def north_declares(deals: Deals, bidder: Bidder | None, rules: Rules) -> RecordArray:
    """One row of contracts without an auction: North declares at the lowest bid."""
    contracts = np.empty((1, len(deals)), Contract.DTYPE)
    if bidder is None or bidder.trump is None:
        _declare_in_best_suits(deals.hands, contracts[0])
    else:
        batch = new_auction_batch(rules)
        table = _declare(deals.columns, handles([bidder] * 4), batch, contracts[0])
        raise_any_bad_call(table, deals, [bidder] * 4, batch)
    return contracts


def _bid(
    deals: Deals, sittings: Sequence[Bidders], rules: Rules, given: Sequence[int], until: int
) -> RecordArray:
    batch = new_auction_batch(rules)
    contracts = np.empty((len(sittings), len(deals)), Contract.DTYPE)
    seats = handles([bidder for bidders in sittings for bidder in bidders]).reshape(-1, 4)
    fault = bid_deals(deals.columns, seats, np.array(given, np.int64), until, batch, contracts)
    if fault != NO_TABLE:
        raise_any_bad_call(fault % TABLES, deals, sittings[fault // TABLES], batch)
    return contracts


def new_auction_batch(rules: Rules) -> AuctionBatch:
    return AuctionBatch.new(house=house_of(rules), serial=next(_serials) << 24)


def raise_any_bad_call(table: int, deals: Deals, bidders: Bidders, batch: AuctionBatch) -> None:
    if table != NO_TABLE:
        number = int(deals.number[batch.row[table]])
        raise bad_call(bidders[batch.seat], batch, table, deals.seed, number)


@kernel
def bid_deals(
    deals: DealColumns,
    sittings: Int64Array,
    given: Int64Array,
    until: int,
    batch: AuctionBatch,
    found: RecordArray,
) -> int:
    """Gives NO_TABLE, or the sitting and table at which a bidder broke the rules."""
    row = load_deals(batch, deals, 0)
    while batch.busy:
        for sitting in range(len(sittings)):
            table = _run_auctions(batch, sittings[sitting], given, until)
            if table == NO_TABLE and until == NOBODY:
                table = _name_trumps(batch, sittings[sitting])
            if table != NO_TABLE:
                return sitting * TABLES + table
            _store(batch, found[sitting])
        row = load_deals(batch, deals, row)
    return NO_TABLE


@compiled
def _run_auctions(batch: AuctionBatch, bidders: Int64Array, given: Int64Array, until: int) -> int:
    begin_auctions(batch)
    batch.first_free_step = made = 0
    while next_turn(batch):
        if made < len(given):
            _impose(batch, given[made])
            batch.first_free_step, made = batch.step + 1, made + 1
        elif batch.seat == until:
            break
        else:
            table = ask_bidder(batch, bidders)
            if table != NO_TABLE:
                return table
        make_calls(batch)
    return NO_TABLE


@compiled
def ask_bidder(batch: AuctionBatch, bidders: Int64Array) -> int:
    """Gives the first table with an illegal call, or NO_TABLE."""
    ask(handle_at(bidders[batch.seat]), batch)
    return first_illegal_call(batch)


@kernel
def _misfits(
    deals: DealColumns,
    bidders: Int64Array,
    given: Int64Array,
    tested: int,
    batch: AuctionBatch,
    found: Int64Array,
) -> int:
    row = load_deals(batch, deals, 0)
    while batch.busy:
        begin_auctions(batch)
        for place, call in enumerate(given):
            if next_turn(batch) and tested >> place & 1:
                table = ask_bidder(batch, bidders)
                if table != NO_TABLE:
                    return table
                for table in range(batch.busy):
                    found[batch.row[table]] |= (counted_call(batch, table) != call) << place
            _impose(batch, call)
            make_calls(batch)
        row = load_deals(batch, deals, row)
    return NO_TABLE


@kernel
def _declare(
    deals: DealColumns, bidders: Int64Array, batch: AuctionBatch, found: RecordArray
) -> int:
    row = load_deals(batch, deals, 0)
    while batch.busy:
        begin_auctions(batch)
        for table in range(batch.busy):
            batch.high_bid[table] = LOWEST_BID
        table = _name_trumps(batch, bidders)
        if table != NO_TABLE:
            return table
        _store(batch, found)
        row = load_deals(batch, deals, row)
    return NO_TABLE


@kernel
def _declare_in_best_suits(hands: Int64Array, found: RecordArray) -> None:
    for row in range(len(found)):
        contract = found[row]
        contract.declarer, contract.trump = 0, best_suit(hands[row, 0])
        contract.bid, contract.contested, contract.history = LOWEST_BID, 0, NO_CALLS


@compiled
def load_deals(batch: AuctionBatch, deals: DealColumns, row: int) -> int:
    """Fill the batch with deals of one dealer, from `row` on. Gives the row to go on from.

    When a dealer's deals run out, it starts again with the next dealer's.
    """
    size, rows = 0, len(deals.key)
    while size == 0 and (row < rows or batch.dealer < 3):
        if row == rows:
            batch.dealer, row = batch.dealer + 1, 0
        dealer = batch.dealer
        while row < rows and size < TABLES:
            ahead, found = deals.dealer[row : row + min(64, TABLES - size)], 0
            for step in range(len(ahead)):
                found |= (ahead[step] == dealer) << step
            while found:
                batch.row[size & TABLES - 1] = row + lowest_index(found)
                found &= found - 1
                size += 1
            row += len(ahead)
    batch.busy, batch.serial, batch.suits_known = size, batch.serial + 1, 0
    for table in range(size):
        source = batch.row[table] & 0xFFFF_FFFF
        batch.chance[table] = draw(deals.key[source], BIDDING)
        batch.score[0, table] = deals.score[source, 0]
        batch.score[1, table] = deals.score[source, 1]
        for seat in range(4):
            batch.hand[seat, table] = deals.hands[source, seat]
    return row


@compiled
def _impose(batch: AuctionBatch, call: int) -> None:
    for table in range(TABLES):
        batch.answer[table] = call


@compiled
def _name_trumps(batch: AuctionBatch, bidders: Int64Array) -> int:
    batch.step = NAMING_TRUMP
    for seat in range(4):
        batch.seat, declares = seat, False
        for table in range(batch.busy):
            wins = (batch.declarer[table] == seat) & (batch.high_bid[table] > 0)
            batch.asked[table] = wins
            declares |= wins
        if declares:
            ask(handle_at(handle_at(bidders[seat]).trump), batch)
            all_bits = 0
            for table in range(batch.busy):
                answer = batch.answer[table] & -batch.asked[table]
                batch.trump[table] = batch.trump[table] & batch.asked[table] - 1 | answer
                all_bits |= answer
            # A suit has only the two lowest bits.
            for table in range(batch.busy if all_bits & ~3 else 0):
                if batch.asked[table] and batch.answer[table] & ~3:
                    return table
    return NO_TABLE


@compiled
def is_contested(batch: AuctionBatch, table: int) -> bool:
    bids = batch.last_bid
    return min(bids[0, table] | bids[2, table], bids[1, table] | bids[3, table]) > 0


@compiled
def _store(batch: AuctionBatch, found: RecordArray) -> None:
    for table in range(batch.busy):
        contract = found[batch.row[table] & 0xFFFF_FFFF]
        contract.declarer, contract.bid = batch.declarer[table], batch.high_bid[table]
        contract.trump = batch.trump[table] * (batch.high_bid[table] > 0)
        contract.contested = is_contested(batch, table)
        contract.history = batch.history[table]
