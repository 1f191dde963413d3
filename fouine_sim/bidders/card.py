"""A bidding card: rules that reach one compiled bidder as data, so none needs compiling."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.errors import InputError
from fouine_sim.game.auction import PASS, is_legal_bid, min_bid, turn_of
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.expression import Node, number
from fouine_sim.hands.machine import INPUT, WIDTH, Program, run_steps
from fouine_sim.jit import compiled
from fouine_sim.strategy.calling import array_at
from fouine_sim.strategy.kinds import Bidder, Function

# The data is a header, then (when, amount, action) for each rule, then the program's steps.
RULE_COUNT, FIXED_STEPS, ALL_STEPS, HEADER = range(4)
# The scratch is, for each seat, the block whose hands it last read; then a sheet for each seat.
STAMPS = 8
# The words that read the auction, in the order of AUCTION_NAMES.
HIGH_BID, PARTNER_BID, MY_BID, TURN, PARTNER_PASSED, OUR_SCORE, THEIR_SCORE = range(7)
PARTNER_FIRST_BID, LEFT_BID, RIGHT_BID, LEFT_PASSED, RIGHT_PASSED = range(7, 12)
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
        program = Program([tree for rule in rules for tree in (rule.when, rule.amount)])
        steps, rows = len(program.steps), program.results
        if steps > limits.CARD_STEPS:
            raise InputError(f"its rules take over {limits.CARD_STEPS:,} steps. Shorten them.")
        data = [len(rules), program.fixed, steps]
        for place, rule in enumerate(rules):
            data += [rows[2 * place], rows[2 * place + 1], rule.action]
        words = np.concatenate([data, program.steps.ravel()])
        super().__init__(_answer, name=name, data=words, scratch=STAMPS + 2 * steps * WIDTH)
        self.description, self.text = description, text

    def fill(self, handle: np.ndarray) -> None:
        if not _ENTRY:
            _ENTRY.append(self.compile(_answer, _card_entry))
        handle["entry"] = _ENTRY[0]


# Kept, because a search makes thousands of cards.
_ENTRY: list[int] = []


def _card_entry(_decide: Function) -> Function:
    def entry(block: Any, handle: Any) -> int:
        _answer(block, handle)
        return 0

    return entry


@compiled
def _answer(block: Any, handle: Any) -> None:
    data = array_at(handle.data, handle.data_size, np.int64)
    stamps = array_at(handle.scratch, STAMPS, np.int64)
    seat, fixed, total = block.seat & 3, data[FIXED_STEPS], data[ALL_STEPS]
    sheet = array_at(handle.scratch + 8 * STAMPS, (4, total, WIDTH), np.int32)[seat]
    steps, hands = data[HEADER + 3 * data[RULE_COUNT] :], block.hand[seat][: block.size]
    for row in range(fixed, total):
        if steps[3 * row] == INPUT:
            _read_auction(block, steps[3 * row + 1], sheet[row])
    run_steps(steps, fixed if stamps[seat] == block.serial else 0, total, hands, sheet)
    stamps[seat] = block.serial
    for lane in range(WIDTH):
        block.answer[lane] = PASS
    # Backwards, so that the first rule has the last word.
    for rule in range(data[RULE_COUNT] - 1, -1, -1):
        place = HEADER + 3 * rule
        _apply(block, sheet[data[place]], sheet[data[place + 1]], data[place + 2])


@compiled
def _read_auction(block: Any, name: int, row: Any) -> None:
    seat = block.seat & 3
    if name == TURN:
        for lane in range(WIDTH):
            row[lane] = turn_of(seat, block.dealer)
    elif name == HIGH_BID:
        _copy(block.high_bid[:], row)
    elif name == MY_BID or name == LEFT_BID or name == PARTNER_BID or name == RIGHT_BID:
        away = (name == LEFT_BID) + 2 * (name == PARTNER_BID) + 3 * (name == RIGHT_BID)
        _copy(block.last_bid[seat + away & 3], row)
    elif name == LEFT_PASSED or name == PARTNER_PASSED or name == RIGHT_PASSED:
        away = 1 + (name == PARTNER_PASSED) + 2 * (name == RIGHT_PASSED)
        _copy(block.passed[seat + away & 3], row)
    elif name == PARTNER_FIRST_BID:
        _copy(block.first_bid[partner_of(seat)], row)
    else:
        _copy(block.score[team_of(seat if name == OUR_SCORE else seat + 1)], row)


@compiled
def _copy(source: Any, row: Any) -> None:
    for lane in range(WIDTH):
        row[lane] = source[lane]


@compiled
def _apply(block: Any, when: Any, amounts: Any, action: int) -> None:
    if action == PASS_NOW:
        for lane in range(WIDTH):
            block.answer[lane] *= when[lane] == 0
    elif action == UP_TO:
        for lane in range(WIDTH):
            bid, earlier = np.int32(min_bid(block.high_bid[lane])), block.answer[lane]
            block.answer[lane] = bid if (when[lane] != 0) & (bid <= amounts[lane]) else earlier
    else:
        for lane in range(WIDTH):
            bid, earlier = amounts[lane], block.answer[lane]
            applies = (when[lane] != 0) & is_legal_bid(bid, block.high_bid[lane])
            block.answer[lane] = bid if applies else earlier
