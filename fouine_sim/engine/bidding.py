"""Running auctions."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fouine_sim.engine.faults import bad_call
from fouine_sim.engine.records import CONTRACT, Deals
from fouine_sim.game.auction import (
    LOWEST_BID,
    PASS,
    call_that_counts,
    is_legal_bid,
    is_over,
    min_bid,
    seat_to_call,
)
from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import best_suit
from fouine_sim.game.chance import BIDDING, draw
from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled, kernel
from fouine_sim.strategy.calling import HANDLE, call
from fouine_sim.strategy.kinds import Bidder, aligned_zeros
from fouine_sim.strategy.lanes import BLOCK, LANES

FREE = -1
MOST_CALLS = 16
FINE = -1
NAMING_TRUMP = 99  # the step that a view shows then, so that it has chance of its own
WAY = np.dtype(
    [("bidders", HANDLE, (4,)), *((name, np.int64) for name in ("call", "ceiling", "trump"))],
    align=True,
)
NO_LOG = np.zeros((0, MOST_CALLS), np.int8)
_serials = itertools.count(1)


@dataclass(frozen=True)
class Way:
    """One way of bidding a deal: who sits where, and what North is told to do."""

    bidders: Sequence[Bidder]  # by seat
    call: int = FREE  # North's next call
    ceiling: int = FREE  # North outbids the opponents up to this, at every turn
    trump: int = FREE  # what North names as declarer


class Setup(NamedTuple):
    """What all the ways share."""

    once: bool
    dealer_must_bid: bool
    raising: int  # North's forced call counts only when partner's bid of this is the only one
    checking: bool  # stop after the given calls, and note the seats whose bidders differ
    declaring: bool  # no calls at all: North declares
    serial: int


def auctions(
    deals: Deals,
    ways: Sequence[Way],
    rules: Rules,
    *,
    given: Sequence[int] = (),
    raising: int = 0,
    log: np.ndarray = NO_LOG,
) -> np.ndarray:
    """A CONTRACT for each way and deal. `given` calls open each auction; `log` takes the calls."""
    setup = Setup(rules.once, rules.dealer_must_bid, raising, False, False, 0)
    return _run(deals, ways, setup, given, log)


def misfits(deals: Deals, bidders: Sequence[Bidder], rules: Rules, given: Sequence[int]) -> Any:
    """For each deal, a bit for each other seat whose bidder would not have made these calls."""
    setup = Setup(rules.once, rules.dealer_must_bid, 0, True, False, 0)
    return _run(deals, [Way(bidders)], setup, given, NO_LOG)["forced"][0]


def north_declares(deals: Deals, bidder: Bidder, trump: int = FREE) -> np.ndarray:
    """A row of contracts without an auction: North declares at the lowest bid."""
    setup = Setup(False, False, 0, False, True, 0)
    return _run(deals, [Way([bidder] * 4, trump=trump)], setup, (), NO_LOG)


def _run(
    deals: Deals, ways: Sequence[Way], setup: Setup, given: Sequence[int], log: np.ndarray
) -> np.ndarray:
    handles = b"".join(
        b"".join(bidder.handle().tobytes() for bidder in way.bidders)
        + np.array([way.call, way.ceiling, way.trump], np.int64).tobytes()
        for way in ways
    )
    contracts = np.empty((len(ways), len(deals)), CONTRACT)
    block = aligned_zeros(BLOCK.itemsize // 8).view(BLOCK)
    setup = setup._replace(serial=next(_serials) << 24)
    columns = (deals.hands, deals.key, deals.dealer, deals.score)
    plans, opening = np.frombuffer(bytearray(handles), WAY), np.array(given, np.int64)
    fault = _auctions(columns, plans, setup, opening, block, contracts, log)
    if fault != FINE:
        way, lane = divmod(fault, LANES)
        state = block[0]
        number = int(deals.number[state["row"][lane]])
        bidder = ways[way].bidders[state["seat"]]
        raise bad_call(bidder, state, lane, state["step"] == NAMING_TRUMP, deals.seed, number)
    return contracts


@kernel
def _auctions(
    deals: Any, ways: Any, setup: Setup, given: Any, blocks: Any, contracts: Any, log: Any
) -> int:
    """Gives FINE, or the way and lane in which a bidder broke the rules."""
    block = blocks[0]
    block.serial = setup.serial
    for dealer in range(4):
        row = _load(block, deals, dealer, 0)
        while block.size:
            for way in range(len(ways)):
                lane = _bid(block, ways[way], setup, given, log)
                if lane == FINE and not setup.checking:
                    lane = _name_trumps(block, ways[way])
                if lane != FINE:
                    return way * LANES + lane
                _store(block, contracts[way], setup.checking)
            row = _load(block, deals, dealer, row)
    return FINE


@compiled
def _load(block: Any, deals: Any, dealer: int, row: int) -> int:
    """Fill the block with this dealer's next deals from `row` on. Gives the row to go on from."""
    hands, keys, dealers, scores = deals
    size = 0
    while row < len(keys) and size < LANES:
        ahead, found = dealers[row : row + min(64, LANES - size)], 0
        for step in range(len(ahead)):
            found |= (ahead[step] == dealer) << step
        while found:
            block.row[size & LANES - 1] = row + lowest_index(found)
            found &= found - 1
            size += 1
        row += len(ahead)
    block.size, block.dealer = size, dealer
    block.serial += 1
    for lane in range(size):
        source = block.row[lane] & 0xFFFF_FFFF
        block.chance[lane] = draw(keys[source], BIDDING)
        block.score[0, lane], block.score[1, lane] = scores[source, 0], scores[source, 1]
        for seat in range(4):
            block.hand[seat, lane] = hands[source, seat]
    block.suits_known = 0
    return row


@compiled
def _bid(block: Any, way: Any, setup: Setup, given: Any, log: Any) -> int:
    _clear(block, setup.declaring)
    if setup.declaring:
        return FINE
    made, north_spoke = 0, False
    for step in range(4 * MOST_CALLS):
        block.step, block.seat = step, seat_to_call(block.dealer, step)
        live, asked = _ask(block, setup.once)
        if live == 0 or (setup.checking and made == len(given)):
            break
        if asked == 0:
            continue
        north, is_given = block.seat == 0, made < len(given)
        forced = north and not is_given and not north_spoke
        if north and way.ceiling != FREE and not is_given:
            _fight(block, way.ceiling)
        elif not (is_given or forced and way.call != FREE) or (setup.checking and not north):
            handle = way.bidders[block.seat]
            call(handle.entry, block, handle)
            lane = _first_illegal(block)
            if lane != FINE:
                return lane
        if is_given:
            _impose(block, given[made], setup)
            made += 1
        elif forced:
            _force(block, way.call, setup.raising)
            north_spoke = True
        _record(block, setup.dealer_must_bid)
        if len(log):
            _write_calls(block, log)
    return FINE


@compiled
def _clear(block: Any, declaring: bool) -> None:
    for lane in range(LANES):
        block.high_bid[lane] = LOWEST_BID * declaring
        block.passes[lane] = block.declarer[lane] = block.forced[lane] = block.misfits[lane] = 0
    for seat in range(4):
        for lane in range(LANES):
            block.first_bid[seat, lane] = block.last_bid[seat, lane] = block.passed[seat, lane] = 0


@compiled
def _ask(block: Any, once: bool) -> tuple[int, int]:
    """Mark the lanes in which this seat must call. Gives whether any goes on, and any is asked."""
    seat, step, live, asked = block.seat & 3, block.step, 0, 0
    for lane in range(block.size):
        goes_on = not is_over(block.high_bid[lane], block.passes[lane], step, once)
        block.asked[lane] = speaks = goes_on & (block.passed[seat, lane] == 0)
        live |= goes_on
        asked |= speaks
    return live, asked


@compiled
def _is_illegal(block: Any, lane: int) -> bool:
    answer = block.answer[lane]
    allowed = (answer == PASS) | is_legal_bid(answer, block.high_bid[lane])
    return (block.asked[lane] != 0) & (not allowed)


@compiled
def _first_illegal(block: Any) -> int:
    found = False
    for lane in range(block.size):
        found |= _is_illegal(block, lane)
    if found:
        for lane in range(block.size):
            if _is_illegal(block, lane):
                return lane
    return FINE


@compiled
def _fight(block: Any, ceiling: int) -> None:
    for lane in range(block.size):
        high = block.high_bid[lane]
        partner_has_it = (high > 0) & (block.last_bid[2, lane] == high)
        bids = (min_bid(high) <= ceiling) & (not partner_has_it)
        block.answer[lane] = min_bid(high) if bids else PASS


@compiled
def _impose(block: Any, given: int, setup: Setup) -> None:
    seat, step = block.seat, block.step
    if setup.checking and seat != 0:
        for lane in range(block.size):
            high = block.high_bid[lane]
            own = call_that_counts(block.answer[lane], high, step, setup.dealer_must_bid)
            block.misfits[lane] |= (own != given) << seat
    for lane in range(block.size):
        block.answer[lane] = given


@compiled
def _force(block: Any, bid: int, raising: int) -> None:
    """Note where North's turn fits the question, and make the forced call there."""
    for lane in range(block.size):
        theirs = block.last_bid[1, lane] | block.last_bid[3, lane]
        fits = (raising == 0) | ((block.last_bid[2, lane] == raising) & (theirs == 0))
        legal = (bid <= PASS) | is_legal_bid(bid, block.high_bid[lane])
        block.forced[lane] = block.asked[lane] & (fits & legal)
    if bid != FREE:
        for lane in range(block.size):
            block.answer[lane] = bid * block.forced[lane]


@compiled
def _record(block: Any, dealer_must_bid: bool) -> None:
    seat, step = block.seat & 3, block.step
    for lane in range(block.size):
        high, asked = block.high_bid[lane], block.asked[lane]
        bid = call_that_counts(block.answer[lane], high, step, dealer_must_bid) & -asked
        passes = asked & (bid == PASS)
        block.answer[lane] = bid
        block.high_bid[lane] = max(high, bid)
        block.first_bid[seat, lane] |= bid * (step < 4)
        block.last_bid[seat, lane] = max(block.last_bid[seat, lane], bid)
        block.declarer[lane] ^= (block.declarer[lane] ^ seat) & -int(bid != PASS)
        block.passed[seat, lane] |= passes
        block.passes[lane] += passes


@compiled
def _write_calls(block: Any, log: Any) -> None:
    """Add to each row of a log that starts as all FREE."""
    for lane in range(block.size):
        if block.asked[lane]:
            place = 0
            while log[block.row[lane], place] != FREE:
                place += 1
            log[block.row[lane], place] = block.answer[lane]


@compiled
def _name_trumps(block: Any, way: Any) -> int:
    block.step = NAMING_TRUMP
    for seat in range(4):
        block.seat, handle, declares = seat, way.bidders[seat], False
        for lane in range(block.size):
            block.asked[lane] = wins = (block.declarer[lane] == seat) & (block.high_bid[lane] > 0)
            declares |= wins
        if not declares:
            continue
        if seat == 0 and way.trump != FREE:
            for lane in range(block.size):
                block.answer[lane] = way.trump
        elif handle.trump_entry:
            call(handle.trump_entry, block, handle)
            for lane in range(block.size):
                if block.asked[lane] and not 0 <= block.answer[lane] <= 3:
                    return lane
        else:
            _name_best_suits(block, seat)
        for lane in range(block.size):
            block.trump[lane] ^= (block.trump[lane] ^ block.answer[lane]) & -block.asked[lane]
    return FINE


@compiled
def _name_best_suits(block: Any, seat: int) -> None:
    if not block.suits_known >> seat & 1:
        block.suits_known |= 1 << seat
        for lane in range(block.size):
            block.best_suit[seat & 3, lane] = best_suit(block.hand[seat & 3, lane])
    for lane in range(block.size):
        block.answer[lane] = block.best_suit[seat & 3, lane]


@compiled
def _store(block: Any, contracts: Any, checking: bool) -> None:
    for lane in range(block.size):
        contract = contracts[block.row[lane] & 0xFFFF_FFFF]
        contract.declarer, contract.bid = block.declarer[lane], block.high_bid[lane]
        contract.trump = block.trump[lane] * (block.high_bid[lane] > 0)
        contract.forced = block.misfits[lane] if checking else block.forced[lane]
        for seat in range(4):
            contract.last_bid[seat] = block.last_bid[seat, lane]
