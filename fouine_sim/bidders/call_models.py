"""Linear models of what each call gains: for each state of an auction, weights on hand features.

Models are packed into rows of 16 short integers, so that they can be a bidder's `data`. The rows
begin with the features of every holding, then an index of the models. A model gives each state's
first row, then the weights: a row for the pass, and one for each legal bid.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import FloatArray, Int16Array, Int64Array
from fouine_sim.bidders.auction_states import (
    AUCTION_STATES,
    HIGH_LEVEL,
    LEVELS,
    auction_state_of,
    call_of,
    level_of,
)
from fouine_sim.game.bits import count
from fouine_sim.game.cards import HOLDING, Cards, best_suit, holding
from fouine_sim.jit import compiled
from fouine_sim.jit.int16_rows import WIDTH, weighted_sum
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
NOISE_BITS = 5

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
    return int(models[first_row + place // WIDTH, place & WIDTH - 1])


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


def best_call(view: BidView, models: Int16Array) -> int:
    features, high = feature_rows(view.hand), level_of(view.high_bid)
    state = auction_state_of(view.last_bid, view.passed, view.seat)
    first, best = pass_row(models, 0, state), -(2**62)
    for choice in range(LEVELS - high):
        value = weighted_sum(models, features, first + choice)
        best = max(best, ranked(value + noise_of(models, 0, view.chance, choice), choice))
    return call_for(best, high)


def bidder_by_model(holdings: Int16Array, model: CallModel, name: str) -> Bidder:
    """A bidder that makes the call with the greatest value."""
    return bidder(best_call, name=name, data=pack_models(holdings, [model]))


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
