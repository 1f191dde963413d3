"""The bidder that self-play found. See docs/built-ins.md."""

from pathlib import Path

import numpy as np

from fouine_sim.arrays import FloatArray, Int16Array, Int64Array
from fouine_sim.batches.auction import AuctionBatch
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.bidders.auction_states import LEVELS, call_of, level_of, state_of
from fouine_sim.bidders.call_models import (
    POINT,
    FeatureRows,
    ModelTurn,
    best_call,
    call_for,
    feature_rows,
    list_turns,
    new_turns,
    noise_of,
    pass_row,
    ranked,
    turn_at,
    turn_in,
)
from fouine_sim.bidders.stakes import WHOLE, stakes
from fouine_sim.game.bits import as_index
from fouine_sim.game.calls import Auction
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import defenders_score
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.int16_rows import WIDTH, weighted_sum
from fouine_sim.jit.pointers import array_at
from fouine_sim.strategy import BidView, bidder

MODELS_FILE = Path(__file__).with_name("solved.npy")
MODELS = np.load(MODELS_FILE)
# Five models for each way of scoring and of ending the auction. They give a call's margin, the
# same when the dealer must bid, and then each thing that `stakes` puts a price on.
MARGIN, MUST_BID, EITHER_SCORES, WE_MAKE, THEY_MAKE, MODELS_PER_RULES = range(6)
# A chance is kept as a percentage.
PERCENT = 100
NO_JUMP_OVER = 80

Rows = tuple[int, int, int, int]


@compiled
def first_model(house: House, our_score: int) -> int:
    """Among those for these rules. Defenders score never, or if they have bid, or in any case."""
    scoring = defenders_score(house.defenders_score, 1, our_score, True)
    scoring += defenders_score(house.defenders_score, 1, our_score, False)
    return MODELS_PER_RULES * (2 * scoring + house.auction_once)


@compiled
def margin_model(house: House, our_score: int) -> int:
    return first_model(house, our_score) + (MUST_BID if house.dealer_must_bid else MARGIN)


@compiled
def _rows_and_stakes(
    models: Int16Array, house: House, state: int, ours: int, theirs: int
) -> tuple[Rows, tuple[int, int, int]]:
    """Where this state's weights are, and the stakes. From 0 to 0, it plays for points."""
    margin = pass_row(models, margin_model(house, ours), state)
    if ours == 0 and theirs == 0:
        return (margin, 0, 0, 0), (0, 0, 0)
    first = first_model(house, ours)
    either = pass_row(models, first + EITHER_SCORES, state)
    we_make = pass_row(models, first + WE_MAKE, state)
    rows = (margin, either, we_make, pass_row(models, first + THEY_MAKE, state))
    return rows, stakes(house, ours, theirs)


@compiled
def _call_value(
    models: Int16Array, features: FeatureRows, rows: Rows, prices: tuple[int, int, int], choice: int
) -> int:
    value = weighted_sum(models, features, rows[0] + choice)
    if rows[1]:
        made = prices[1] * weighted_sum(models, features, rows[2] + choice)
        made += prices[2] * weighted_sum(models, features, rows[3] + choice)
        scored = prices[0] * weighted_sum(models, features, rows[1] + choice)
        value += (scored + made // PERCENT) // WHOLE
    return value


@bidder(data=MODELS, reads_score=True)
def solved(view: BidView, models: Int16Array) -> int:
    """As near to unbeatable as self-play has come. It minds the score and the house rules."""
    return _call(models, view, turn_in(view), view.our_score, view.their_score)


@compiled
def _call(models: Int16Array, house: House, turn: ModelTurn, ours: int, theirs: int) -> int:
    model, best = margin_model(house, ours), -(2**62)
    if ours == 0 and theirs == 0:
        return without_wild_jump(best_call(models, model, turn), turn.high)
    rows, prices = _rows_and_stakes(models, house, turn.state, ours, theirs)
    for choice in range(LEVELS - turn.high):
        value = _call_value(models, turn.features, rows, prices, choice)
        best = max(best, ranked(value + noise_of(models, model, turn.chance, choice), choice))
    return without_wild_jump(call_for(best, turn.high), turn.high)


@compiled
def without_wild_jump(call: int, high_level: int) -> int:
    """So high, a jump can gain next to nothing, and only noise in a rare auction would pick one."""
    is_high = call_of(high_level) >= NO_JUMP_OVER
    return min(call, call_of(high_level + 1)) if is_high else call


def _solved_at_once(batch: AuctionBatch, handle: StrategyHandle) -> int:
    models, turns = array_at(handle.data, (handle.data_length, WIDTH), np.int16), new_turns()
    ours, theirs = batch.score[team_of(batch.seat)], batch.score[team_of(batch.seat + 1)]
    for place in range(list_turns(batch, turns)):
        table = as_index(turns.asked[place])
        turn = turn_at(batch, turns, table)
        batch.answer[table] = _call(models, batch.house, turn, ours[table], theirs[table])
    return 0


solved.batch_loop = _solved_at_once


def regrets(
    hands: Int64Array, auction: Auction, call: int, rules: Rules, score: tuple[int, int] = (0, 0)
) -> FloatArray:
    """By hand: how many points this call is worth less than the best one."""
    high, found = level_of(auction.high_bid), np.empty(len(hands))
    choices = max(level_of(call) - high, 0), LEVELS - high  # a pass is 0, then each legal bid
    turn = house_of(rules), state_of(auction), *score
    _regrets(np.ascontiguousarray(hands), MODELS, *turn, *choices, found)
    return found


@kernel
def _regrets(
    hands: Int64Array,
    models: Int16Array,
    house: House,
    state: int,
    ours: int,
    theirs: int,
    made: int,
    choices: int,
    found: FloatArray,
) -> None:
    rows, prices = _rows_and_stakes(models, house, state, ours, theirs)
    for row in range(len(hands)):
        features, best, own = feature_rows(hands[row]), -np.inf, 0.0
        for choice in range(choices):
            value = _call_value(models, features, rows, prices, choice) / POINT
            best, own = max(best, value), value if choice == made else own
        found[row] = best - own
