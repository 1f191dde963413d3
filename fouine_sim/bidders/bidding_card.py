"""A bidding card: rules that reach one compiled bidder as data, so none needs compiling."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.arrays import Int16Array, Int32Array, Int64Array
from fouine_sim.batches.auction import TABLES, AuctionBatch, answer_all, chance_at
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.errors import InputError
from fouine_sim.game.auction import PASS, is_legal_bid, min_bid, turn_of
from fouine_sim.game.bits import as_index, high_product, pick
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.expressions.interpreter import INPUT, Program, run_steps
from fouine_sim.hands.expressions.tree import Node, number
from fouine_sim.hands.expressions.words import AUCTION_NAMES, CHANCES, SCORE_NAMES
from fouine_sim.jit import compiled
from fouine_sim.jit.instructions import one_at_a_time
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.lanes.values import LANES
from fouine_sim.jit.pointers import array_at
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder
from fouine_sim.strategy.views import BidView

# The data is a header, then (when, amount, action) for each rule, then the program's steps.
RULE_COUNT, FIXED_STEPS, ALL_STEPS, HEADER = range(4)
# The scratch is the `serial` of the hands that each seat last read, then each seat's results.
SERIALS = 8
# The words that read the auction, in the order of AUCTION_NAMES.
HIGH_BID, PARTNER_BID, MY_BID, TURN, PARTNER_PASSED, OUR_SCORE, THEIR_SCORE = range(7)
PARTNER_FIRST_BID, LEFT_BID, RIGHT_BID, LEFT_PASSED, RIGHT_PASSED, CHANCE = range(7, 13)
# The amount of a rule that passes.
PASSING = -1
BID, UP_TO, PASS_NOW = range(3)


class Rule(NamedTuple):
    when: Node
    amount: Node
    up_to: bool

    @property
    def action(self) -> int:
        return UP_TO if self.up_to else PASS_NOW if self.amount == number(PASSING) else BID


class CardBidder(Bidder):
    """The first rule that applies and gives a legal bid is used; with none, it passes."""

    def __init__(self, rules: Sequence[Rule], name: str, description: str, text: str) -> None:
        trees = [tree for rule in rules for tree in (rule.when, rule.amount)]
        program = Program(trees)
        steps, rows = len(program.steps), program.results
        if steps > limits.CARD_STEPS:
            raise InputError(
                tr("Its rules take over {most:,} steps. Shorten them.", most=limits.CARD_STEPS)
            )
        data = [len(rules), program.fixed, steps]
        for place, rule in enumerate(rules):
            data += [rows[2 * place], rows[2 * place + 1], rule.action]
        words = np.concatenate([data, program.steps.ravel()])
        inputs = {AUCTION_NAMES[word] for op, word, _ in program.steps.tolist() if op == INPUT}
        reads_score = not inputs.isdisjoint(SCORE_NAMES)
        super().__init__(by_the_card, name=name, data=words, reads_score=reads_score)
        self.description, self.text = description, text
        self.batch_loop = by_the_card_at_once
        self.scratch_bytes = 8 * SERIALS + 4 * steps * TABLES * 4


def by_the_card(view: BidView, data: Int64Array) -> int:
    steps, total = data[HEADER + 3 * data[RULE_COUNT] :].copy(), data[ALL_STEPS]
    results = np.empty((total, LANES), np.int32)
    for row in range(total):
        if steps[3 * row] == INPUT:
            results[row, 0] = _word(view, steps[3 * row + 1])
    run_steps(steps, as_index(0), total, np.full(LANES, view.hand, np.int64), results)
    for place in range(HEADER, HEADER + 3 * data[RULE_COUNT], 3):
        call, counts = _call(data[place + 2], int(results[data[place + 1], 0]), view.high_bid)
        if counts and results[data[place], 0]:
            return call
    return PASS


@compiled
def _call(action: int, amount: int, high_bid: int) -> tuple[int, bool]:
    """The call that a rule makes, and whether that is one which it may make."""
    if action == UP_TO:
        return min_bid(high_bid), min_bid(high_bid) <= amount
    return (amount, is_legal_bid(amount, high_bid)) if action == BID else (PASS, True)


@compiled
def _seats_away(word: int) -> int:
    left = (word == LEFT_BID) | (word == LEFT_PASSED)
    across = (word == PARTNER_BID) | (word == PARTNER_PASSED)
    return left + 2 * across + 3 * ((word == RIGHT_BID) | (word == RIGHT_PASSED))


@compiled
def _word(view: BidView, word: int) -> int:
    if word == TURN or word == HIGH_BID:
        return view.turn if word == TURN else view.high_bid
    if word == OUR_SCORE or word == THEIR_SCORE:
        return view.our_score if word == OUR_SCORE else view.their_score
    if word == PARTNER_FIRST_BID:
        return view.partner_first_bid
    if word == CHANCE:
        return high_product(view.chance, CHANCES)
    seat = view.seat + _seats_away(word) & 3
    passing = word == LEFT_PASSED or word == PARTNER_PASSED or word == RIGHT_PASSED
    return view.passed[seat] if passing else view.last_bid[seat]


def by_the_card_at_once(batch: AuctionBatch, handle: StrategyHandle) -> int:
    """`by_the_card` for a whole batch. What depends on the hand alone is worked out once."""
    data = array_at(handle.data, handle.data_length, np.int64)
    serials = array_at(handle.scratch, SERIALS, np.int64)
    seat, fixed, total = batch.seat & 3, data[FIXED_STEPS], data[ALL_STEPS]
    results = array_at(handle.scratch + 8 * SERIALS, (4, total, TABLES), np.int32)[seat]
    steps, hands = data[HEADER + 3 * data[RULE_COUNT] :], batch.hand[seat][: batch.busy]
    for row in range(fixed, total):
        if steps[3 * row] == INPUT:
            _read_word(batch, steps[3 * row + 1], results[row])
    run_steps(steps, fixed if serials[seat] == batch.serial else 0, total, hands, results)
    serials[seat] = batch.serial
    answer_all(0, batch.busy, batch, PASS)
    # From the last rule to the first, so that the first to apply has the last word.
    for place in range(HEADER + 3 * data[RULE_COUNT] - 3, HEADER - 1, -3):
        when, amounts = results[data[place]], results[data[place + 1]]
        # A loop for each action, which then does no other's work.
        if data[place + 2] == UP_TO:
            _apply(0, batch.busy, batch, when, amounts, UP_TO)
        elif data[place + 2] == BID:
            _apply(0, batch.busy, batch, when, amounts, BID)
        else:
            _apply(0, batch.busy, batch, when, amounts, PASS_NOW)
    return 0


@compiled
def _read_word(batch: AuctionBatch, word: int, row: Int32Array) -> None:
    seat = batch.seat & 3
    if word == TURN:
        for table in range(batch.busy):
            row[table] = turn_of(seat, batch.dealer)
    elif word == OUR_SCORE or word == THEIR_SCORE:
        scores = batch.score[team_of(seat + (word == THEIR_SCORE))]
        for table in range(batch.busy):
            row[table] = scores[table]
    elif word == CHANCE:
        for table in range(batch.busy):
            row[table] = high_product(chance_at(batch, one_at_a_time(table)), CHANCES)
    else:
        source: Int16Array = batch.last_bid[seat + _seats_away(word) & 3]
        if word == HIGH_BID:
            source = batch.high_bid[:]
        elif word == PARTNER_FIRST_BID:
            source = batch.first_bid[partner_of(seat)]
        elif word == LEFT_PASSED or word == PARTNER_PASSED or word == RIGHT_PASSED:
            source = batch.passed[seat + _seats_away(word) & 3]
        _widen(0, batch.busy, source, row)


@for_tables
def _widen(table: int, source: Int16Array, row: Int32Array) -> None:
    row[table] = source[table]


@for_tables
def _apply(
    table: int, batch: AuctionBatch, when: Int32Array, amounts: Int32Array, action: int
) -> None:
    call, counts = _call(action, amounts[table], batch.high_bid[table])
    batch.answer[table] = pick(counts & (when[table] != 0), call, batch.answer[table])
