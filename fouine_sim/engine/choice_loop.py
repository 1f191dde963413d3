"""One pass over some deals: bid them in each way, play them, score them and add the scores up.

It takes a batch of deals at a time, which stays in the CPU's cache from first to last.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fouine_sim.arrays import Int16Array, Int64Array, RecordArray, UInt8Array
from fouine_sim.batches.auction import NO_TABLE, TABLES, AuctionBatch
from fouine_sim.engine.auction_loop import NONE, Sitting, hold_auctions
from fouine_sim.engine.bidding import load_rows
from fouine_sim.engine.play import NO_LOG, PlaySetup, plan_play, play_tasks
from fouine_sim.engine.records import Contract, DealColumns
from fouine_sim.game.bits import as_index, pick, when
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.house import House
from fouine_sim.game.scoring import deal_scores, is_made
from fouine_sim.game.tricks import NORTH, team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.records import Record

# What is added up for each choice. The first five are counts of deals.
STOOD, MADE, TEAM_DECLARED, TEAM_MADE, PARTNER_DECLARED, OURS, LEAD = range(7)
OURS_SQUARED, THEIR_HIGHEST_BID, SUMS = range(7, 10)


class Bidding(Record):
    """One way in which each deal is bid."""

    sitting: Sitting
    dealer: int  # or NONE for the deal's own
    top: int  # for a ceiling, the earlier Bidding that has the highest one; or NONE
    # Some bits of a contract. Where they are as in the Bidding before, both count as passed out.
    must_differ: int
    # For the batch in hand.
    highest_bid: int
    place: int  # its row of the contracts


class Choice(Record):
    """One way in which the deals are scored and added up."""

    bidding: int
    house: House
    level: int  # the bid at which North's contract counts as having stood
    first: int  # the first choice of its trial


class Tallies(NamedTuple):
    """Each is by group, and then by choice."""

    deals: Int64Array
    sums: Int64Array
    products: Int64Array  # of its lead and each of its trial's
    points: Int64Array  # how often the declarers took each number of points; if it is wanted
    # Not by group but by choice and deal, if they are wanted.
    contracts: Int64Array
    scores: Int64Array  # ours, then theirs

    @classmethod
    def of(cls, groups: int, choices: int, widest: int, declared: int, deals: int) -> "Tallies":
        """The points of the first `declared` choices are wanted, and so many deals one by one."""
        by_group = (), (choices, SUMS), (choices, widest), (declared, ALL_POINTS + 1)
        shapes = *((groups, *shape) for shape in by_group), (choices, deals), (2, choices, deals)
        return cls(*(np.zeros(shape, np.int64) for shape in shapes))


class _Scored(Record):
    taken: Annotated[Int16Array, TABLES]
    ours: Annotated[Int16Array, TABLES]
    their_bid: Annotated[Int16Array, TABLES]


class Room(NamedTuple):
    """What the pass writes as it goes."""

    batch: AuctionBatch
    deals: DealColumns  # the batch's own
    order: Int64Array  # of all the deals, by group and dealer
    ends: Int64Array  # of each run of that order
    contracts: RecordArray
    packed: Int64Array  # the same, as integers
    sources: Int64Array
    taken: Int64Array
    tasks: Int64Array
    leads: Int16Array
    scored: _Scored
    no_log: UInt8Array

    @classmethod
    def of(cls, batch: AuctionBatch, deals: int, groups: int, choices: int) -> "Room":
        shapes = (TABLES, 4), TABLES, TABLES, (TABLES, 2), deals, 4 * groups + 1
        *columns, order, ends = (np.empty(shape, np.int64) for shape in shapes)
        packed, sources, taken, tasks = np.zeros((4, choices, TABLES), np.int64)
        by_contract = packed.view(Contract.DTYPE), packed, sources, taken, tasks.ravel()
        leads, own = np.empty((choices, TABLES), np.int16), DealColumns(*columns)
        return cls(batch, own, order, ends, *by_contract, leads, _Scored.new(), NO_LOG)


@kernel
def try_on_deals(
    deals: DealColumns,
    groups: Int64Array,
    biddings: RecordArray,
    choices: RecordArray,
    setup: PlaySetup,
    room: Room,
    tallies: Tallies,
) -> tuple[int, int, int]:
    """Gives the Bidding and the table of a bad call, and the table of a bad card; or NO_TABLE.

    A deal whose group is NONE is left out.
    """
    _sort(deals.dealer, groups, room.order, room.ends)
    batch, start = room.batch, room.ends[0]
    for run in range(len(room.ends) - 1):
        while start < room.ends[run + 1]:
            size = min(TABLES, room.ends[run + 1] - start)
            for table in range(size):
                batch.row[table] = room.order[start + table]
            load_rows(batch, deals, size)
            used, fault = _bid(batch, run & 3, biddings, room.packed)
            if fault != NO_TABLE:
                return used, fault, NO_TABLE
            fault = _play(deals, used, setup, room)
            if fault != NO_TABLE:
                return 0, NO_TABLE, fault
            _add_up(run >> 2, biddings, choices, room, tallies)
            start += size
    return 0, NO_TABLE, NO_TABLE


@compiled
def _sort(dealers: Int64Array, groups: Int64Array, order: Int64Array, ends: Int64Array) -> None:
    """A counting sort. The first run has the deals that are left out."""
    for run in range(len(ends)):
        ends[run] = 0
    for row in range(len(groups)):
        ends[as_index(max(4 * groups[row] + dealers[row] + 1, 0))] += 1
    total = 0
    for run in range(len(ends)):
        ends[run], total = total, total + ends[run]
    for row in range(len(groups)):
        run = as_index(max(4 * groups[row] + dealers[row] + 1, 0))
        order[as_index(ends[run])] = row
        ends[run] += 1


@compiled
def _bid(
    batch: AuctionBatch, dealer: int, biddings: RecordArray, contracts: Int64Array
) -> tuple[int, int]:
    """Gives how many rows of contracts it filled; or the Bidding and table of a bad call."""
    used, size = 0, batch.busy
    for number in range(len(biddings)):
        bidding = biddings[number]
        # Auctions that end within a ceiling go as with any higher one.
        if bidding.top != NONE and biddings[bidding.top].highest_bid <= bidding.sitting.ceiling:
            bidding.place = biddings[bidding.top].place
            continue
        batch.dealer = dealer if bidding.dealer == NONE else bidding.dealer
        fault = hold_auctions(batch, bidding.sitting)
        if fault != NO_TABLE:
            return number, fault
        bidding.place, bidding.highest_bid = used, _highest(batch.high_bid, size)
        own = contracts[used]
        for table in range(size):
            own[table] = batch.contract[table]
        for table in range(size if bidding.must_differ else 0):
            if (own[table] ^ contracts[used - 1, table]) & bidding.must_differ == 0:
                own[table] = contracts[used - 1, table] = 0
        used += 1
    return used, NO_TABLE


@compiled
def _highest(bids: Int16Array, size: int) -> int:
    highest = np.int16(0)
    for table in range(size):
        highest = max(highest, bids[table])
    return int(highest)


@compiled
def _play(deals: DealColumns, used: int, setup: PlaySetup, room: Room) -> int:
    batch, own = room.batch, room.deals
    for table in range(batch.busy):
        own.key[table], own.dealer[table] = deals.key[as_index(batch.row[table])], batch.dealer
        own.score[table, 0], own.score[table, 1] = batch.score[0, table], batch.score[1, table]
        for seat in range(4):
            own.hands[table, seat] = batch.hand[seat, table]
    needed = plan_play(room.packed[:used], batch.busy, setup.seen, room.sources, room.tasks)
    return play_tasks(own, room.contracts, room.tasks[:needed], setup, room.taken, room.no_log)


@compiled
def _add_up(
    group: int, biddings: RecordArray, choices: RecordArray, room: Room, tallies: Tallies
) -> None:
    batch, scored, size = room.batch, room.scored, room.batch.busy
    tallies.deals[group] += size
    for number in range(len(choices)):
        choice, sums, leads = choices[number], tallies.sums[group, number], room.leads[number]
        place = biddings[choice.bidding].place
        contracts, sources = room.packed[place], room.sources[place]
        for table in range(size):
            scored.taken[table] = room.taken[as_index(sources[table]), table]
        found = _score(0, size, contracts, batch, choice, scored, leads)
        for column in range(len(found)):
            sums[column] += found[column]
        sums[OURS_SQUARED] += _product(scored.ours, scored.ours, size)
        sums[THEIR_HIGHEST_BID] = max(sums[THEIR_HIGHEST_BID], _highest(scored.their_bid, size))
        for other in range(choice.first, number + 1):
            product = _product(leads, room.leads[other], size)
            tallies.products[group, number, other - choice.first] += product
        for table in range(size if number < tallies.points.shape[1] else 0):
            tallies.points[group, number, min(as_index(scored.taken[table]), ALL_POINTS)] += 1
        for table in range(size if tallies.contracts.size else 0):
            row, ours = batch.row[table], scored.ours[table]
            tallies.contracts[number, row] = contracts[table]
            tallies.scores[0, number, row], tallies.scores[1, number, row] = (
                ours,
                ours - leads[table],
            )


@for_tables
def _score(
    table: int,
    contracts: Int64Array,
    batch: AuctionBatch,
    choice: Choice,
    scored: _Scored,
    leads: Int16Array,
) -> tuple[int, int, int, int, int, int, int]:
    """Gives the sums from STOOD to LEAD."""
    who_and_what, how_high, *_ = contracts[table].quarters
    declarer, bid, taken = who_and_what & 3, how_high & 0xFF, scored.taken[table]
    we_declare = (team_of(declarer) == team_of(NORTH)) & (bid > 0)
    total = pick(we_declare, batch.score[1, table], batch.score[0, table])
    declarers, defenders = deal_scores(choice.house, bid, taken, total, how_high > 0xFF)
    ours, theirs = pick(we_declare, declarers, defenders), pick(we_declare, defenders, declarers)
    scored.ours[table], leads[table] = ours, ours - theirs
    scored.their_bid[table] = when(team_of(declarer), bid)
    stood, made = we_declare & (declarer == NORTH) & (bid == choice.level), is_made(bid, taken)
    partner = we_declare & (declarer != NORTH)
    return stood, stood & made, we_declare, we_declare & made, partner, ours, ours - theirs


@compiled
def _product(first: Int16Array, second: Int16Array, size: int) -> int:
    total = np.int32(0)
    for table in range(size):
        total = np.int32(total + first[table] * second[table])
    return int(total)
