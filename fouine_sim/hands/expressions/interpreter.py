"""Expressions as data for one compiled loop, so that a new one needs no compiling.

A program is a list of steps, each of three numbers: what to do, and its operands. Step n fills row
n of the results, which have a column for each hand of a block.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from fouine_sim.arrays import Int32Array, Int64Array
from fouine_sim.game import cards
from fouine_sim.game.bits import as_index, count
from fouine_sim.game.cards import (
    Cards,
    best_suit,
    holding,
    length,
    longest,
    points,
    shortest,
    suits_of_length,
)
from fouine_sim.hands.expressions.tree import Node, stages
from fouine_sim.hands.expressions.words import AUCTION_NAMES
from fouine_sim.hands.notation.cards import SUIT_NAMES
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.lanes.forms import in_lanes
from fouine_sim.jit.lanes.loops import for_tables
from fouine_sim.jit.lanes.values import LANES, Words

Hands: TypeAlias = Int64Array  # a set of cards in each place
Values: TypeAlias = Int64Array

WIDTH = 256  # also the tables of a batch of auctions
INPUT, NUMBER, COUNT, POINTS, LONGEST, SECOND_LONGEST, SHORTEST = range(7)
SUITS_OF_LENGTH, TRUMP_HAS = range(7, 9)
ADD, SUBTRACT, MULTIPLY, LESS, AT_MOST, EQUAL, UNEQUAL, AND, OR = range(9, 18)

OPERATORS = {"+": ADD, "-": SUBTRACT, "*": MULTIPLY, "<": LESS, "<=": AT_MOST, "==": EQUAL}
OPERATORS |= {"!=": UNEQUAL, ">": LESS, ">=": AT_MOST, "and": AND, "or": OR}
FEATURES = {
    "aces": (COUNT, cards.ACES),
    "kings": (COUNT, cards.KINGS),
    "queens": (COUNT, cards.QUEENS),
    "jacks": (COUNT, cards.JACKS),
    "tens": (COUNT, cards.TENS),
    "fives": (COUNT, cards.FIVES),
    "points": (POINTS, 0),
    "longest": (LONGEST, 0),
    "trumps": (LONGEST, 0),
    "second_longest": (SECOND_LONGEST, 0),
    "shortest": (SHORTEST, 0),
    "voids": (SUITS_OF_LENGTH, 0),
    "singletons": (SUITS_OF_LENGTH, 1),
    **{name: (COUNT, cards.suit_cards(suit)) for suit, name in enumerate(SUIT_NAMES)},
    **{name: (INPUT, place) for place, name in enumerate(AUCTION_NAMES)},
}
WITH_VALUE = {"number": NUMBER, "has": COUNT, "trump_has": TRUMP_HAS}


def _leaf_step(node: Node) -> tuple[int, int, int]:
    op, value = (WITH_VALUE[node.op], node.value) if node.op in WITH_VALUE else FEATURES[node.op]
    return op, value, 0


class Program:
    """Steps for several expressions, each shared part once.

    Those that read the hand alone come first, up to `fixed`, so a bidder can keep their rows.
    """

    def __init__(self, trees: Sequence[Node]) -> None:
        places: dict[tuple[int, int, int], int] = {}
        rows: dict[int, int] = {}
        for nodes in stages(trees):
            self.fixed = len(places)
            for node in nodes:
                if node.operands:
                    left, right = rows[id(node.operands[0])], rows[id(node.operands[1])]
                    swap = node.op in (">", ">=")
                    step = (OPERATORS[node.op], right if swap else left, left if swap else right)
                else:
                    step = _leaf_step(node)
                rows[id(node)] = places.setdefault(step, len(places))
        self.steps = np.array(list(places), np.int64).reshape(-1, 3)
        self.results = [rows[id(tree)] for tree in trees]


@functools.lru_cache(maxsize=256)
def _program(tree: Node) -> Program:
    return Program([tree])


def values(tree: Node, hands: Hands) -> Values:
    """An expression's value for each hand."""
    program = _program(tree)
    results, block = np.empty((len(program.steps), WIDTH), np.int32), np.empty(WIDTH, np.int64)
    found, hands = np.empty(len(hands), np.int64), np.ascontiguousarray(hands)
    _values(program.steps.ravel(), program.results[0], hands, block, results, found)
    return found


@kernel
def _values(
    steps: Int64Array, result: int, hands: Hands, block: Hands, results: Int32Array, found: Values
) -> None:
    for start in range(0, len(hands), WIDTH):
        some, answers = hands[start : start + WIDTH], found[start : start + WIDTH]
        for lane in range(len(some)):
            block[lane] = some[lane]
        run_steps(steps, as_index(0), len(steps) // 3, block[: len(some)], results)
        for lane in range(len(some)):
            answers[lane] = results[result, lane]


@kernel
def run_steps(steps: Int64Array, start: int, stop: int, hands: Hands, results: Int32Array) -> None:
    """Fill rows `start` to `stop` of the results. INPUT rows are the caller's to fill first.

    The hands and the rows need room for a whole number of LANES.
    """
    size = len(hands) + LANES - 1 & -LANES
    for row in range(start, stop):
        op, a, b = steps[3 * row], steps[3 * row + 1], steps[3 * row + 2]
        if op >= ADD:
            _combine(op, results[a], results[b], results[row][:size])
        elif op != INPUT:
            _read(op, a, hands, results[row][:size])


def _reading(feature: Callable[[Cards, Any], int]) -> Callable[..., int]:
    """The feature is of a hand and of its step's value, which is given as Words."""
    of_hand = in_lanes(feature)

    @for_tables
    def read(lane: int, hands: Hands, value: Words, out: Int32Array) -> None:
        out[lane] = of_hand(hands[lane], value)

    return read


def _second_longest(hand: Cards, _value: Words) -> int:
    spades, hearts, diamonds, clubs = (length(hand, suit) for suit in range(4))
    runner_up = min(max(spades, hearts), max(diamonds, clubs))
    return max(runner_up, min(spades, hearts), min(diamonds, clubs))


_read_count = _reading(lambda hand, wanted: count(hand & wanted))
_read_points = _reading(lambda hand, _: points(hand))
_read_longest = _reading(lambda hand, _: longest(hand))
_read_second_longest = _reading(_second_longest)
_read_shortest = _reading(lambda hand, _: shortest(hand))
_read_suits_of_length = _reading(lambda hand, size: suits_of_length(hand, size.overlaid))
_read_trump_has = _reading(lambda hand, rank: holding(hand, best_suit(hand)) >> rank.overlaid & 1)


@compiled
def _read(op: int, value: int, hands: Hands, out: Int32Array) -> None:
    size = len(out)
    if op == NUMBER:
        for lane in range(size):
            out[lane] = value
    elif op == COUNT:
        _read_count(0, size, hands, value, out)
    elif op == POINTS:
        _read_points(0, size, hands, value, out)
    elif op == LONGEST:
        _read_longest(0, size, hands, value, out)
    elif op == SECOND_LONGEST:
        _read_second_longest(0, size, hands, value, out)
    elif op == SHORTEST:
        _read_shortest(0, size, hands, value, out)
    elif op == SUITS_OF_LENGTH:
        _read_suits_of_length(0, size, hands, value, out)
    else:
        _read_trump_has(0, size, hands, value, out)


@compiled
def _combine(op: int, left: Int32Array, right: Int32Array, out: Int32Array) -> None:
    lanes = range(len(out))
    if op == ADD:
        for lane in lanes:
            out[lane] = left[lane] + right[lane]
    elif op == SUBTRACT:
        for lane in lanes:
            out[lane] = left[lane] - right[lane]
    elif op == MULTIPLY:
        for lane in lanes:
            out[lane] = left[lane] * right[lane]
    elif op == LESS:
        for lane in lanes:
            out[lane] = left[lane] < right[lane]
    elif op == AT_MOST:
        for lane in lanes:
            out[lane] = left[lane] <= right[lane]
    elif op == EQUAL:
        for lane in lanes:
            out[lane] = left[lane] == right[lane]
    elif op == UNEQUAL:
        for lane in lanes:
            out[lane] = left[lane] != right[lane]
    elif op == AND:
        for lane in lanes:
            out[lane] = (left[lane] != 0) & (right[lane] != 0)
    else:
        for lane in lanes:
            out[lane] = (left[lane] != 0) | (right[lane] != 0)
