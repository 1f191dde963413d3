"""Linear models of what each call gains: for each state of an auction, weights on hand features.

Models are packed into rows of 16 short integers, so that they can be a bidder's `data`. The rows
begin with the features of every holding, then an index of the models. A model gives each state's
first row, then the weights: a row for the pass, and one for each legal bid.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from fouine_sim.arrays import FloatArray, Int16Array, Int64Array
from fouine_sim.batches.auction import TABLES, AuctionBatch, chance_at
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.bidders.auction_states import (
    AUCTION_STATES,
    HIGH_LEVEL,
    LEVELS,
    auction_state_of,
    call_of,
    level_of,
    state_at,
    state_key,
)
from fouine_sim.game.bits import as_index, count
from fouine_sim.game.cards import HOLDING, Cards, best_suit, holding
from fouine_sim.jit import compiled
from fouine_sim.jit.int16_rows import NOISE_BITS, WIDTH, best_row
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.strategy import BidView, bidder
from fouine_sim.strategy.kinds import Bidder

HAND_FEATURES = WIDTH
POINT = 1024  # a value of one point
# A holding is trump, or else a side suit beside 3, 4, 5, or more trumps.
ROLES, HOLDINGS = 5, HOLDING + 1
HOLDING_ROWS = ROLES * HOLDINGS
# The index has two numbers for each model: where it starts, and how much its calls vary.
MOST_MODELS = 64
FIRST_MODEL = HOLDING_ROWS + 2 * MOST_MODELS // WIDTH
# Models start at multiples of this, so that a short integer can say where.
MODEL_STEP = 8
STATE_ROWS = -(-AUCTION_STATES // WIDTH)

FeatureRows = tuple[int, int, int, int]


class CallModel(NamedTuple):
    weights: FloatArray  # by group of states, level of call and feature, in points
    group_of: Int64Array  # by state. Rare states may share their weights.
    noise: float = 0.0  # each call's value gets up to so many points more, by chance


@compiled
def feature_rows(hand: Cards) -> FeatureRows:
    """The rows that add up to a hand's features."""
    trump = best_suit(hand)
    trumps = holding(hand, trump)
    side = HOLDINGS * min(max(count(trumps) - 2, 1), ROLES - 1)
    first, second = holding(hand, trump + 1 & 3), holding(hand, trump + 2 & 3)
    return trumps, side + first, side + second, side + holding(hand, trump + 3 & 3)


@compiled
def _item(models: Int16Array, first_row: int, place: int) -> int:
    return int(models[as_index(first_row + (place >> 4)), place & WIDTH - 1])


@compiled
def pass_row(models: Int16Array, model: int, state: int) -> int:
    """The weights of a pass. Those of the legal bids follow, from the lowest."""
    start = MODEL_STEP * _item(models, HOLDING_ROWS, 2 * model)
    return start + STATE_ROWS + _item(models, start, state)


@compiled
def noise_of(models: Int16Array, model: int, chance: int, choice: int) -> int:
    size = _item(models, HOLDING_ROWS, 2 * model + 1)
    return size * (chance >> NOISE_BITS * choice & 2**NOISE_BITS - 1)


@compiled
def ranked(value: int, choice: int) -> int:
    """A number whose greatest value is that of the best choice, the lower between equals."""
    return value << 4 | 15 - choice


@compiled
def call_for(rank: int, high_level: int) -> int:
    choice = 15 - (rank & 15)
    return call_of((high_level + choice) * (choice > 0))


class ModelTurn(NamedTuple):
    """What a model needs to know of a turn."""

    features: FeatureRows
    state: int
    high: int  # the level of the high bid
    chance: int


@compiled
def turn_in(view: BidView) -> ModelTurn:
    state = auction_state_of(view.last_bid, view.passed, view.seat)
    return ModelTurn(feature_rows(view.hand), state, level_of(view.high_bid), view.chance)


class ModelTurns(Record):
    """The same for a batch, where lanes work most of it out."""

    features: Annotated[Int16Array, 4, TABLES]
    key: Annotated[Int16Array, 2, TABLES]
    high: Annotated[Int16Array, TABLES]
    asked: Annotated[Int16Array, TABLES + 1]  # a list of tables


new_turns = stack_maker(ModelTurns)


@compiled
def list_turns(batch: AuctionBatch, turns: ModelTurns) -> int:
    """Gives how many tables are asked."""
    _describe(0, batch.busy, batch, turns)
    size = 0
    for table in range(batch.busy):
        turns.asked[size] = table
        size = as_index(size + batch.asked[table])
    return size


@for_tables
def _describe(table: int, batch: AuctionBatch, turns: ModelTurns) -> None:
    for number, row in enumerate(feature_rows(batch.hand[batch.seat, table])):
        turns.features[number, table] = row
    seats = [batch.seat + away & 3 for away in range(4)]
    bids, passed = (
        [rows[seat, table] for seat in seats] for rows in (batch.last_bid, batch.passed)
    )
    turns.key[0, table], turns.key[1, table] = state_key(bids, passed, 0)
    turns.high[table] = level_of(batch.high_bid[table])


@compiled
def turn_at(batch: AuctionBatch, turns: ModelTurns, table: int) -> ModelTurn:
    rows, state = turns.features[:, table], state_at(turns.key[0, table], turns.key[1, table])
    features = rows[0] + 0, rows[1] + 0, rows[2] + 0, rows[3] + 0
    return ModelTurn(features, state, turns.high[table] + 0, chance_at(batch, table))


@compiled
def best_call(models: Int16Array, model: int, turn: ModelTurn) -> int:
    first, size = pass_row(models, model, turn.state), _item(models, HOLDING_ROWS, 2 * model + 1)
    choice = best_row(models, turn.features, first, LEVELS - turn.high, turn.chance, size)
    return call_of((turn.high + choice) * (choice > 0))


def _by_model(view: BidView, models: Int16Array) -> int:
    return best_call(models, 0, turn_in(view))


def _by_model_at_once(batch: AuctionBatch, handle: StrategyHandle) -> int:
    models, turns = array_at(handle.data, (handle.data_length, WIDTH), np.int16), new_turns()
    for place in range(list_turns(batch, turns)):
        table = as_index(turns.asked[place])
        batch.answer[table] = best_call(models, 0, turn_at(batch, turns, table))
    return 0


def bidder_by_model(holdings: Int16Array, model: CallModel, name: str) -> Bidder:
    """A bidder that makes the call with the greatest value."""
    found = bidder(_by_model, name=name, data=pack_models(holdings, [model]))
    found.batch_loop = _by_model_at_once
    return found


def pack_models(holdings: Int16Array, models: Sequence[CallModel]) -> Int16Array:
    index, blocks, start = np.zeros((MOST_MODELS, 2)), [], FIRST_MODEL
    for number, model in enumerate(models):
        index[number] = start // MODEL_STEP, model.noise * POINT / 2**NOISE_BITS
        blocks.append(_rows(model))
        start += len(blocks[-1])
    rows = np.concatenate([holdings, index.reshape(-1, WIDTH), *blocks], dtype=np.float32)
    return np.rint(rows).clip(-32767, 32767).astype(np.int16)


def _rows(model: CallModel) -> FloatArray:
    used, first_state, group = np.unique(model.group_of, return_index=True, return_inverse=True)
    legal = is_legal()[first_state]
    firsts = np.zeros(STATE_ROWS * WIDTH)
    firsts[:AUCTION_STATES] = (np.cumsum(sizes := legal.sum(axis=1)) - sizes)[group]
    rows = np.concatenate([firsts.reshape(-1, WIDTH), POINT * model.weights[used][legal]])
    return np.pad(rows, ((0, -len(rows) % MODEL_STEP), (0, 0)))


def is_legal() -> np.ndarray:
    """By state and level."""
    levels = np.arange(LEVELS)
    return (levels == 0) | (levels > HIGH_LEVEL[:, None])


def unpack_model(models: Int16Array, number: int) -> CallModel:
    """One of the packed models, with a group for every state."""
    start = MODEL_STEP * int(models[HOLDING_ROWS:].flat[2 * number])
    firsts = start + STATE_ROWS + models[start:].ravel()[:AUCTION_STATES].astype(np.int64)
    choices = np.maximum(np.arange(LEVELS) - HIGH_LEVEL[:, None], 0)
    weights = models[firsts[:, None] + choices] * is_legal()[..., None] / POINT
    noise = noise_of(models, number, 1, 0) * 2**NOISE_BITS / POINT
    return CallModel(weights, np.arange(AUCTION_STATES), noise)
