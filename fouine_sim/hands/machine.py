"""Expressions as data for one compiled loop, so that a new one needs no compiling.

A program is a list of steps. Step n fills row n of a sheet, for a whole block of hands at once.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fouine_sim.game import cards
from fouine_sim.game.bits import count
from fouine_sim.hands.expression import AUCTION_NAMES, Node
from fouine_sim.hands.notation import SUIT_NAMES
from fouine_sim.jit import compiled, kernel

WIDTH = 256  # also the lanes of a block of auctions
(INPUT, NUMBER, COUNT, POINTS, LONGEST, SHORTEST, SUITS_OF_LENGTH, TRUMP_HAS) = range(8)
(ADD, SUBTRACT, MULTIPLY, LESS, AT_MOST, EQUAL, UNEQUAL, AND, OR) = range(8, 17)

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
    "shortest": (SHORTEST, 0),
    "voids": (SUITS_OF_LENGTH, 0),
    "singletons": (SUITS_OF_LENGTH, 1),
    **{name: (COUNT, cards.suit_cards(suit)) for suit, name in enumerate(SUIT_NAMES)},
    **{name: (INPUT, place) for place, name in enumerate(AUCTION_NAMES)},
}
WITH_VALUE = {"number": NUMBER, "has": COUNT, "trump_has": TRUMP_HAS}

Step = tuple[int, int, int]


def leaf_step(node: Node) -> Step:
    op, value = (WITH_VALUE[node.op], node.value) if node.op in WITH_VALUE else FEATURES[node.op]
    return op, value, 0


class Program:
    """Steps for several expressions, each shared part once.

    Those that read the hand alone come first, up to `fixed`, so a bidder can keep their rows.
    """

    def __init__(self, trees: Sequence[Node]) -> None:
        nodes = [node for tree in trees for node in tree.walk()]
        changing: dict[int, bool] = {}
        for node in nodes:
            below = any(changing[id(each)] for each in node.operands)
            changing[id(node)] = below or node.op in AUCTION_NAMES
        places: dict[Step, int] = {}
        rows: dict[int, int] = {}
        self.fixed = 0
        for node in sorted(nodes, key=lambda node: changing[id(node)]):
            if node.operands:
                left, right = (rows[id(each)] for each in node.operands)
                swap = node.op in (">", ">=")
                step = (OPERATORS[node.op], *((right, left) if swap else (left, right)))
            else:
                step = leaf_step(node)
            rows[id(node)] = places.setdefault(step, len(places))
            self.fixed = self.fixed if changing[id(node)] else len(places)
        self.steps = np.array(list(places), np.int64).reshape(-1, 3)
        self.results = [rows[id(tree)] for tree in trees]


def values(tree: Node, hands: np.ndarray) -> np.ndarray:
    """An expression's value for each hand."""
    program = Program([tree])
    sheet = np.empty((len(program.steps), WIDTH), np.int32)
    found = np.empty(len(hands), np.int64)
    _values(program.steps.ravel(), program.results[0], np.ascontiguousarray(hands), sheet, found)
    return found


@kernel
def _values(steps: Any, result: int, hands: Any, sheet: Any, found: Any) -> None:
    for start in range(0, len(hands), WIDTH):
        some = hands[start : start + WIDTH]
        run_steps(steps, 0, len(steps) // 3, some, sheet)
        for lane in range(len(some)):
            found[start + lane] = sheet[result, lane]


@kernel
def run_steps(steps: Any, start: int, stop: int, hands: Any, sheet: Any) -> None:
    """Fill rows `start` to `stop` of the sheet. INPUT rows are the caller's to fill first."""
    for row in range(start, stop):
        op, a, b = steps[3 * row], steps[3 * row + 1], steps[3 * row + 2]
        if op >= ADD:
            _combine(op, sheet[a], sheet[b], sheet[row])
        elif op != INPUT:
            _read(op, a, hands, sheet[row])


@compiled
def _read(op: int, value: int, hands: Any, out: Any) -> None:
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
def _combine(op: int, left: Any, right: Any, out: Any) -> None:
    lanes = range(WIDTH)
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
