"""Trying every call at each turn of an auction, and keeping the sums that fit their worths."""

from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import Int16Array, Int32Array, Int64Array, UInt8Array
from fouine_sim.batches.auction import (
    NO_TABLE,
    TABLES,
    AuctionBatch,
    begin_auctions,
    make_calls,
    next_turn,
)
from fouine_sim.bidders.auction_states import (
    AUCTION_STATES,
    LEVELS,
    auction_state_of,
    call_of,
    level_of,
)
from fouine_sim.bidders.call_models import HAND_FEATURES, feature_rows
from fouine_sim.engine.auction_loop import ask_bidder, is_contested
from fouine_sim.engine.bidding import (
    Bidders,
    load_deals,
    new_auction_batch,
    raise_any_bad_call,
)
from fouine_sim.engine.records import DealColumns, Deals
from fouine_sim.game.bits import as_index, high_product
from fouine_sim.game.chance import draw
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import deal_scores, is_made
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.plugins.compiling import handles

# For each auction state, the products of each two hand features, then of each with each payoff.
SUM_ROWS = HAND_FEATURES + LEVELS
RARELY = 2**16
# Past every step of an auction, so that exploring draws on no bidder's chance.
EXPLORING = 100


class Objective(NamedTuple):
    """What a deal is worth to a team: so much for each of these."""

    our_score: int = 0
    their_score: int = 0
    we_make: int = 0
    they_make: int = 0
    we_declare: int = 0


MARGIN = Objective(our_score=1, their_score=-1)


class Plan(NamedTuple):
    tried: int  # a bit for each seat whose calls are tried
    explores: int  # a bit for each seat that sometimes calls at random
    how_often: int  # in RARELY
    objective: Objective = MARGIN


class TrialBuffers(NamedTuple):
    """The auctions as they go, and copies of them in which another call is tried."""

    batch: AuctionBatch
    trial: AuctionBatch
    source: Int32Array  # for each copy, its table in the batch
    level: Int32Array  # and the call that it tries
    state: Int32Array  # by table of the batch
    features: Int32Array


def new_sums() -> Int64Array:
    return np.zeros((AUCTION_STATES, SUM_ROWS, HAND_FEATURES), np.int64)


def try_calls(
    deals: Deals,
    points: UInt8Array,
    bidders: Bidders,
    rules: Rules,
    plan: Plan,
    holdings: Int16Array,
    sums: Int64Array,
) -> None:
    """Add to `sums`. `points` has what each seat would take as declarer, by deal."""
    source, level, state = np.zeros((3, TABLES), np.int32)
    batches = new_auction_batch(), new_auction_batch()
    batches[0].house = batches[1].house = house_of(rules)
    buffers = TrialBuffers(
        *batches, source, level, state, np.zeros((TABLES, HAND_FEATURES), np.int32)
    )
    fault = _try_calls(deals.columns, points, handles(bidders), plan, holdings, buffers, sums)
    if fault != NO_TABLE:
        raise_any_bad_call(fault % TABLES, deals, bidders, batches[fault // TABLES])


@kernel
def _try_calls(
    deals: DealColumns,
    points: UInt8Array,
    bidders: Int64Array,
    plan: Plan,
    holdings: Int16Array,
    buffers: TrialBuffers,
    sums: Int64Array,
) -> int:
    """Gives NO_TABLE, or the table of a bad call: TABLES more if that is a copy's."""
    batch, trial = buffers.batch, buffers.trial
    row = load_deals(batch, deals, 0)
    while batch.busy:
        begin_auctions(batch)
        while next_turn(batch):
            table = 0
            while plan.tried >> batch.seat & 1 and table < batch.busy:
                table = _copy_tables(buffers, table, holdings, sums)
                while next_turn(trial):
                    fault = ask_bidder(trial, bidders)
                    if fault != NO_TABLE:
                        return TABLES + fault
                    make_calls(trial)
                _add_payoffs(buffers, points, plan.objective, sums)
            fault = ask_bidder(batch, bidders)
            if fault != NO_TABLE:
                return fault
            if plan.explores >> batch.seat & 1:
                _explore(batch, plan.how_often)
            make_calls(batch)
        row = load_deals(batch, deals, row)
    return NO_TABLE


@compiled
def _copy_tables(buffers: TrialBuffers, table: int, holdings: Int16Array, sums: Int64Array) -> int:
    """Make each legal call in a copy, for as many tables as fit. Gives the table to go on from."""
    batch, trial, size = buffers.batch, buffers.trial, 0
    while table < batch.busy and size <= TABLES - LEVELS:
        if batch.asked[table]:
            _note_features(buffers, table, holdings, sums)
            high = level_of(batch.high_bid[table])
            # Always as many copies, which takes no loop. The next table's go over the spare ones.
            for step in range(LEVELS):
                buffers.level[as_index(size + step)] = (high + step) * (step > 0)
            _repeat(table, buffers.source, size)
            _copy_table(batch, table, trial, size)
            size = as_index(size + LEVELS - high)
        table = as_index(table + 1)
    trial.busy, trial.serial = size, trial.serial + 1
    trial.dealer, trial.seat, trial.step = batch.dealer, batch.seat, batch.step
    for copy in range(size):
        trial.asked[copy], trial.answer[copy] = 1, call_of(buffers.level[copy])
    make_calls(trial)
    return table


@compiled
def _copy_table(batch: AuctionBatch, table: int, trial: AuctionBatch, first: int) -> None:
    _repeat(batch.chance[table], trial.chance, first)
    _repeat(batch.row[table], trial.row, first)
    _repeat(batch.high_bid[table], trial.high_bid, first)
    _repeat(batch.passes[table], trial.passes, first)
    _repeat(batch.declarer[table], trial.declarer, first)
    for half in range(2):
        _repeat(batch.history[half, table], trial.history[half], first)
        _repeat(batch.score[half, table], trial.score[half], first)
    for seat in range(4):
        _repeat(batch.hand[seat, table], trial.hand[seat], first)
        _repeat(batch.first_bid[seat, table], trial.first_bid[seat], first)
        _repeat(batch.last_bid[seat, table], trial.last_bid[seat], first)
        _repeat(batch.passed[seat, table], trial.passed[seat], first)


@compiled
def _repeat(value: int, row: Int16Array | Int32Array | Int64Array, first: int) -> None:
    for step in range(LEVELS):
        row[as_index(first + step)] = value


@compiled
def _note_features(
    buffers: TrialBuffers, table: int, holdings: Int16Array, sums: Int64Array
) -> None:
    batch, features = buffers.batch, buffers.features[table]
    buffers.state[table] = state = auction_state_of(
        batch.last_bid[:, table], batch.passed[:, table], batch.seat
    )
    a, b, c, d = feature_rows(batch.hand[batch.seat & 3, table])
    for n in range(len(features)):
        total = holdings[a, n] + holdings[b, n] + holdings[c, n] + holdings[d, n]
        features[n] = max(total, 0)
    for n in range(len(features)):
        _add_times(sums[state, n], features, features[n])


@compiled
def _add_times(total: Int64Array, features: Int32Array, times: int) -> None:
    for n in range(len(features)):
        total[n] += features[n] * np.int32(times)


@compiled
def _add_payoffs(
    buffers: TrialBuffers, points: UInt8Array, objective: Objective, sums: Int64Array
) -> None:
    trial = buffers.trial
    for copy in range(trial.busy):
        declarer, bid = trial.declarer[copy] & 3, trial.high_bid[copy]
        taken = int(np.int64(points[trial.row[copy], declarer]))
        total = trial.score[team_of(declarer + 1), copy]
        declarers, defenders = deal_scores(
            trial.house, bid, taken, total, is_contested(trial, copy)
        )
        made = is_made(bid, taken) & (bid > 0)
        ours = objective.our_score * declarers + objective.their_score * defenders
        ours += objective.we_make * made + objective.we_declare * (bid > 0)
        theirs = objective.our_score * defenders + objective.their_score * declarers
        theirs += objective.they_make * made
        table = buffers.source[copy] & TABLES - 1
        worth = ours if team_of(declarer) == team_of(buffers.batch.seat) else theirs
        _add_times(
            sums[buffers.state[table], HAND_FEATURES + buffers.level[copy]],
            buffers.features[table],
            worth,
        )


@compiled
def _explore(batch: AuctionBatch, how_often: int) -> None:
    """Now and then, any legal call: so every state comes up, and has an answer."""
    for table in range(batch.busy):
        chance = draw(batch.chance[table], EXPLORING + batch.step)
        if batch.asked[table] and chance & RARELY - 1 < how_often:
            high = level_of(batch.high_bid[table])
            choice = high_product(chance, LEVELS - high)
            batch.answer[table] = call_of((high + choice) * (choice > 0))
