"""Expressions as data for one compiled loop, so that a new one needs no compiling.

A program is a list of steps, each of three numbers: what to do, and its operands. Step n fills row
n of the results, which have a column for each hand of a block.
"""

import functools
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from fouine_sim.arrays import Int32Array, Int64Array
from fouine_sim.game import cards
from fouine_sim.game.bits import count
from fouine_sim.hands.expressions.tree import Node, stages
from fouine_sim.hands.expressions.words import AUCTION_NAMES
from fouine_sim.hands.notation.cards import SUIT_NAMES
from fouine_sim.jit import compiled, kernel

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
    results = np.empty((len(program.steps), WIDTH), np.int32)
    found = np.empty(len(hands), np.int64)
    _values(program.steps.ravel(), program.results[0], np.ascontiguousarray(hands), results, found)
    return found


@kernel
def _values(
    steps: Int64Array, result: int, hands: Hands, results: Int32Array, found: Values
) -> None:
    for start in range(0, len(hands), WIDTH):
        some = hands[start : start + WIDTH]
        run_steps(steps, 0, len(steps) // 3, some, results)
        for lane in range(len(some)):
            found[start + lane] = results[result, lane]


@kernel
def run_steps(steps: Int64Array, start: int, stop: int, hands: Hands, results: Int32Array) -> None:
    """Fill rows `start` to `stop` of the results. INPUT rows are the caller's to fill first."""
    for row in range(start, stop):
        op, a, b = steps[3 * row], steps[3 * row + 1], steps[3 * row + 2]
        if op >= ADD:
            _combine(op, results[a], results[b], results[row])
        elif op != INPUT:
            _read(op, a, hands, results[row])


@compiled
def _read(op: int, value: int, hands: Hands, out: Int32Array) -> None:
    lanes = range(len(hands))
    if op == NUMBER:
        for lane in lanes:
            out[lane] = value
    elif op == COUNT:
        for lane in lanes:
            out[lane] = count(hands[lane] & value)
    elif op == POINTS:
        for lane in lanes:
            out[lane] = cards.points(hands[lane])
    elif op == LONGEST:
        for lane in lanes:
            out[lane] = cards.longest(hands[lane])
    elif op == SECOND_LONGEST:
        for lane in lanes:
            out[lane] = _second_longest(hands[lane])
    elif op == SHORTEST:
        for lane in lanes:
            out[lane] = cards.shortest(hands[lane])
    elif op == SUITS_OF_LENGTH:
        for lane in lanes:
            out[lane] = cards.suits_of_length(hands[lane], value)
    else:
        for lane in lanes:
            out[lane] = cards.holding(hands[lane], cards.best_suit(hands[lane])) >> value & 1


@compiled
def _second_longest(hand: cards.Cards) -> int:
    spades, hearts = cards.length(hand, 0), cards.length(hand, 1)
    diamonds, clubs = cards.length(hand, 2), cards.length(hand, 3)
    runner_up = min(max(spades, hearts), max(diamonds, clubs))
    return max(runner_up, min(spades, hearts), min(diamonds, clubs))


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
