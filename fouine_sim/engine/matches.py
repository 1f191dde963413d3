"""Whole matches, a deal at a time, with the score carried into the views."""

from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import BoolArray, Int64Array, RecordArray, UInt8Array
from fouine_sim.batches.auction import NO_TABLE, AuctionBatch
from fouine_sim.engine.bidding import bid_deals, new_auction_batch, raise_any_bad_call, sittings_of
from fouine_sim.engine.dealing import blank_deals, deal_hands, fill_keys_and_dealers
from fouine_sim.engine.play import (
    NO_LOG,
    PASSED_OUT,
    PlaySetup,
    play_tasks,
    raise_any_bad_card,
    visible_part,
)
from fouine_sim.engine.records import Contract, DealColumns
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.settling import team_scores
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import LONGEST_MATCH, NOBODY, match_winner
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.sampling.kinds import NO_GRAPH, Graph
from fouine_sim.jit import compiled, kernel

# A try that no single deal uses, so that a match's deals are its own.
IN_A_MATCH = -1
# A batch takes as many steps as its longest match, however few matches it holds. A chunk must
# last long enough for those steps to be a small part of it.
MATCH_CHUNK_SECONDS = 0.25


class OpenMatches(NamedTuple):
    """The matches under way, a row each. Those that end give up their rows."""

    deals: DealColumns
    number: Int64Array  # of the deal
    place: Int64Array  # among the winners
    contracts: RecordArray
    packed: Int64Array  # the same contracts, as integers
    taken: Int64Array
    source: Int64Array  # the row whose play gives this one its points
    tasks: Int64Array
    lengths: Int64Array  # by place, not by row: the deals played so far


class Constants(NamedTuple):
    """Arguments of the single deal's kernels that no match needs to change."""

    tries: Int64Array
    graph: Graph
    log: UInt8Array


def first_dealers(seed: int, numbers: Int64Array) -> Int64Array:
    return blank_deals(seed, numbers * LONGEST_MATCH, np.full_like(numbers, IN_A_MATCH)).dealer


def play_matches(
    seed: int,
    numbers: Int64Array,
    dealers: Int64Array,
    totals: Int64Array,
    going: BoolArray,
    seating: Seating,
    rules: Rules,
    lengths: Int64Array | None = None,
) -> Int64Array:
    """The team that wins each match, or NOBODY.

    A match number names a run of deals. It may be played from several starting scores: `totals`
    is indexed by start, match and team, and `going` says which starts to play. Each match's
    deals are added to `lengths`, which has the shape of `going`.
    """
    match, start = np.nonzero(going.T)
    size, winners = len(match), np.full(going.shape, NOBODY)
    tries = np.full(size, IN_A_MATCH)
    deals = blank_deals(seed, numbers[match] * LONGEST_MATCH, tries)
    deals.dealer, deals.score = dealers[match] % 4, totals[start, match]
    contracts = np.empty((1, size), Contract.DTYPE)
    rows = OpenMatches(
        deals.columns,
        deals.number,
        start * len(numbers) + match,
        contracts,
        contracts.view(np.int64),
        np.zeros((1, size), np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.zeros(going.size, np.int64) if lengths is None else lengths.ravel(),
    )
    batch, setup = new_auction_batch(), PlaySetup.of(seating.players, rules)
    constants = Constants(tries, NO_GRAPH, NO_LOG)
    sitting = sittings_of([seating.bidders], rules)
    bad_call, bad_card = _matches(seed, rows, constants, sitting, batch, setup, winners.ravel())
    raise_any_bad_call(bad_call, deals, seating.bidders, batch)
    raise_any_bad_card(bad_card, deals, seating.players, setup.batch)
    return winners


@kernel
def _matches(
    seed: int,
    rows: OpenMatches,
    constants: Constants,
    sitting: RecordArray,
    batch: AuctionBatch,
    setup: PlaySetup,
    winners: Int64Array,
) -> tuple[int, int]:
    """Gives the tables of a bad call and of a bad card, or NO_TABLE for each.

    The last few matches take hundreds of small steps. In Python, those would hold up every thread.
    """
    size, (hands, keys, dealers, scores) = len(rows.number), rows.deals
    for _ in range(LONGEST_MATCH):
        deals = DealColumns(hands[:size], keys[:size], dealers[:size], scores[:size])
        fill_keys_and_dealers(seed, rows.number[:size], constants.tries, keys, rows.source)
        deal_hands(deals.key, constants.graph, hands)
        batch.dealer = 0
        _, table = bid_deals(deals, sitting, batch, rows.packed)
        if table != NO_TABLE:
            return table, NO_TABLE
        tasks = rows.tasks[: _plan(rows, size, setup)]
        table = play_tasks(deals, rows.contracts, tasks, setup, rows.taken, constants.log)
        if table != NO_TABLE:
            return NO_TABLE, table
        size = _score_and_go_on(rows, size, batch.house, winners)
        if size == 0:
            break
    return NO_TABLE, NO_TABLE


@compiled
def _plan(rows: OpenMatches, size: int, setup: PlaySetup) -> int:
    """List the rows to play. A match's starts lie together, and share play if no score is read."""
    needed = first = 0
    for row in range(size):
        if rows.number[row] != rows.number[first] or setup.calls.size:
            first = row
        source, visible = first, visible_part(rows.packed[0, row], setup.seen)
        while visible_part(rows.packed[0, source], setup.seen) != visible:
            source += 1
        rows.source[row], rows.tasks[needed] = source, row
        needed += (source == row) & (visible != PASSED_OUT)
    return needed


@compiled
def _score_and_go_on(rows: OpenMatches, size: int, house: House, winners: Int64Array) -> int:
    """Gives how many matches are still going, each with its next deal's number and dealer."""
    left, (_, _, dealers, scores) = 0, rows.deals
    for row in range(size):
        contract, points = rows.contracts[0, row], rows.taken[0, rows.source[row]]
        first, second = team_scores(house, contract, points, scores, row)
        first, second = first + scores[row, 0], second + scores[row, 1]
        winners[rows.place[row]] = won = match_winner(
            house, first, second, team_of(contract.declarer)
        )
        rows.lengths[rows.place[row]] += 1
        scores[left, 0], scores[left, 1], rows.place[left] = first, second, rows.place[row]
        rows.number[left], dealers[left] = rows.number[row] + 1, dealers[row] + 1 & 3
        left += won == NOBODY
    return left


def decided(totals: Int64Array, contracts: RecordArray, rules: Rules) -> Int64Array:
    """The team that has won after each of these contracts, or NOBODY."""
    winners = np.empty(len(totals), np.int64)
    _decide(np.ascontiguousarray(totals), contracts, house_of(rules), winners)
    return winners


@kernel
def _decide(totals: Int64Array, contracts: RecordArray, house: House, winners: Int64Array) -> None:
    for row in range(len(totals)):
        declarers = team_of(contracts[row].declarer)
        winners[row] = match_winner(house, totals[row, 0], totals[row, 1], declarers)
