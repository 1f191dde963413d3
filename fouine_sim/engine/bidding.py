"""Running auctions on many deals, a batch at a time."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import BoolArray, Int64Array, RecordArray
from fouine_sim.batches.auction import NO_TABLE, TABLES, AuctionBatch
from fouine_sim.engine.auction_loop import (
    AFTER_GIVEN,
    AT_ONCE,
    NONE,
    NOT_EARLY,
    Sitting,
    hold_auctions,
    loop_address,
)
from fouine_sim.engine.records import Contract, DealColumns, Deals
from fouine_sim.game.auction import LOWEST_BID
from fouine_sim.game.bits import as_index, lowest_index, pick
from fouine_sim.game.cards import Suit, best_suit
from fouine_sim.game.chance import BIDDING, draw
from fouine_sim.game.history import MOST_CALLS, NO_CALLS
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.records import Address
from fouine_sim.plugins.compiling import handles
from fouine_sim.plugins.run_errors import bad_call
from fouine_sim.strategy.kinds import Bidder

Bidders = Sequence[Bidder]  # by seat
_serials = itertools.count(1)


class BidChoice(NamedTuple):
    """Something that North may do in the auction. In all else, North bids as usual."""

    call: int | None = None  # made at the first free turn, or else a pass if it is not legal
    ceiling: int | None = None  # outbid the opponents at every turn, up to this
    trump: Suit | None = None


AS_USUAL = BidChoice()


def auctions(
    deals: Deals,
    sittings: Sequence[Bidders],
    rules: Rules,
    given: Sequence[int] = (),
    choice: BidChoice = AS_USUAL,
) -> RecordArray:
    """A Contract for each sitting and deal. The `given` calls open every auction."""
    records = sittings_of(sittings, rules, given, [choice] * len(sittings))
    return _bid(deals, records, sittings).view(Contract.DTYPE)


def bid_again(
    deals: Deals,
    sittings: Sequence[Bidders],
    rules: Rules,
    wanted: BoolArray,
    contracts: RecordArray,
) -> None:
    """Write over those of the contracts that are wanted. Both are by sitting and deal."""
    batch, records = (
        new_auction_batch(),
        sittings_of(sittings, rules, (), [AS_USUAL] * len(sittings)),
    )
    dealers, found = np.empty_like(deals.dealer), contracts.view(np.int64)
    sitting, table = _bid_again(deals.columns, records, wanted, dealers, batch, found)
    raise_any_bad_call(table, deals, sittings[sitting], batch)


def auctions_until(
    seat: int, deals: Deals, bidders: Bidders, rules: Rules, given: Sequence[int] = ()
) -> RecordArray:
    """How each auction stands when this seat first has a free turn, or at its end if none comes."""
    sitting = sittings_of([bidders], rules, given, stop=seat)
    return _bid(deals, sitting, [bidders])[0].view(Contract.DTYPE)


def misfits(
    deals: Deals,
    bidders: Bidders,
    rules: Rules,
    given: Sequence[int],
    tested: int,
    named: Suit = 0,
    any_will_do: bool = False,
) -> Int64Array:
    """For each deal, a bit for each call that its seat's bidder would not make.

    The first call has the lowest bit. Only those with a bit in `tested` are put to a bidder. With
    TRUMP_TESTED among them, so is the trump that was `named`.
    """
    test = {"tested": tested, "named": named, "drops_misfits": any_will_do}
    sitting = sittings_of([bidders], rules, given, [AS_USUAL], AFTER_GIVEN, **test)
    return _bid(deals, sitting, [bidders])[0]


def north_declares(
    deals: Deals, bidder: Bidder | None, rules: Rules, trump: Suit | None = None
) -> RecordArray:
    """One row of contracts without an auction: North declares at the lowest bid."""
    if bidder and (bidder.trump or trump is not None):
        sitting = sittings_of([[bidder] * 4], rules, (), [BidChoice(trump=trump)], stop=AT_ONCE)
        return _bid(deals, sitting, [[bidder] * 4]).view(Contract.DTYPE)
    contracts = np.empty((1, len(deals)), Contract.DTYPE)
    _declare_in_best_suits(deals.hands, contracts[0])
    return contracts


def sittings_of(
    bidders: Sequence[Bidders],
    rules: Rules,
    given: Sequence[int] = (),
    choices: Sequence[BidChoice] = (AS_USUAL,),
    stop: int = NOT_EARLY,
    **more: int,
) -> RecordArray:
    """A Sitting for each choice, for this thread. One set of bidders may serve them all."""
    seats = tuple(handles([bidder for four in bidders for bidder in four]).tolist())
    return _sittings(seats, rules, tuple(given), tuple(choices), stop=stop, **more)


@functools.lru_cache(maxsize=256)
def _sittings(
    seats: tuple[Address, ...],
    rules: Rules,
    given: tuple[int, ...],
    choices: tuple[BidChoice, ...],
    **more: int,
) -> RecordArray:
    found = np.zeros(len(choices), Sitting.DTYPE)
    found["loop"], found["house"] = loop_address(), house_of(rules)
    found["bidders"] = np.reshape(seats, (-1, 4))
    found["given"] = [*given, *[NONE] * (MOST_CALLS - len(given))]
    for name, orders in zip(BidChoice._fields, zip(*choices, strict=True), strict=True):
        found[name] = [NONE if order is None else order for order in orders]
    for name, value in more.items():
        found[name] = value
    return found


def _bid(deals: Deals, sittings: RecordArray, bidders: Sequence[Bidders]) -> Int64Array:
    batch, found = new_auction_batch(), np.empty((len(sittings), len(deals)), np.int64)
    sitting, table = bid_deals(deals.columns, sittings, batch, found)
    raise_any_bad_call(table, deals, bidders[sitting], batch)
    return found


def new_auction_batch() -> AuctionBatch:
    return AuctionBatch.new(serial=next(_serials) << 24)


def raise_any_bad_call(table: int, deals: Deals, bidders: Bidders, batch: AuctionBatch) -> None:
    if table != NO_TABLE:
        number = int(deals.number[batch.row[table]])
        raise bad_call(bidders[batch.seat], batch, table, deals.seed, number)


@kernel
def bid_deals(
    deals: DealColumns, sittings: RecordArray, batch: AuctionBatch, found: Int64Array
) -> tuple[int, int]:
    """Gives the sitting and table at which a bidder broke the rules, or NO_TABLE.

    What is found is each contract, or the misfits if the sitting stops after the given calls.
    """
    row = load_deals(batch, deals, 0)
    while batch.busy:
        for number in range(len(sittings)):
            table, own = hold_auctions(batch, sittings[number]), found[number]
            if table != NO_TABLE:
                return number, table
            if sittings[number].stop == AFTER_GIVEN:
                for table in range(batch.busy):
                    own[as_index(batch.row[table])] = batch.misfits[table]
            else:
                for table in range(batch.busy):
                    own[as_index(batch.row[table])] = batch.contract[table]
        row = load_deals(batch, deals, row)
    return 0, NO_TABLE


@kernel
def _bid_again(
    deals: DealColumns,
    sittings: RecordArray,
    wanted: BoolArray,
    dealers: Int64Array,
    batch: AuctionBatch,
    found: Int64Array,
) -> tuple[int, int]:
    some = DealColumns(deals.hands, deals.key, dealers, deals.score)
    for number in range(len(sittings)):
        for row in range(len(dealers)):
            dealers[row] = pick(wanted[number, row], deals.dealer[row], NONE)
        batch.dealer = 0
        _, table = bid_deals(some, sittings[number : number + 1], batch, found[number : number + 1])
        if table != NO_TABLE:
            return number, table
    return 0, NO_TABLE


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
    load_rows(batch, deals, size)
    return row


@compiled
def load_rows(batch: AuctionBatch, deals: DealColumns, size: int) -> None:
    """Take in the deals that the batch's first rows name."""
    batch.busy, batch.serial, batch.suits_known = size, batch.serial + 1, 0
    for table in range(size):
        source = batch.row[table] & 0xFFFF_FFFF
        batch.chance[table] = draw(deals.key[source], BIDDING)
        batch.score[0, table] = deals.score[source, 0]
        batch.score[1, table] = deals.score[source, 1]
        for seat in range(4):
            batch.hand[seat, table] = deals.hands[source, seat]
