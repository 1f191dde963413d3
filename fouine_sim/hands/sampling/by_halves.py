"""Counting and drawing the hands of a class that tells too much apart to go suit by suit.

A hand is two halves: its spades and hearts, and its diamonds and clubs. Each half is sorted into
kinds, and a cell is a kind of each that come to ten cards. The hands of a cell are all alike, but
for which half holds the best suit. So no kind needs to remember the ranks that break a tie
between suits, which is what makes `trump_has` costly.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.arrays import Int32Array
from fouine_sim.errors import InputError
from fouine_sim.game.bits import count, high_product
from fouine_sim.game.cards import HAND_SIZE, HOLDING, Cards, Each, holding
from fouine_sim.game.chance import draw
from fouine_sim.hands.expressions.interpreter import Hands, values
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.hands.expressions.words import COMPARISONS, RANK_COUNTS
from fouine_sim.hands.notation.cards import SUIT_NAMES
from fouine_sim.hands.sampling.kinds import (
    BATCH,
    CARDS_HELD,
    NO_GRAPH,
    Graph,
    TrackedValue,
    needed_for,
    sort_into_kinds,
)
from fouine_sim.jit import compiled, kernel
from fouine_sim.language import tr

HALVES = 2**20  # the holdings of two suits
FEW_CELLS = 300_000
MOST_CELLS = 16 * limits.COMBINATIONS  # to look at, of which COMBINATIONS may be kept
GROWING = (*RANK_COUNTS, *SUIT_NAMES, "points", "has")  # words that add up from suit to suit
# Columns of a cell: the hands up to its end, where each of its two kinds starts in `holdings` and
# its size, and which halves may hold the best suit, as bits.
UP_TO, FIRST_KIND, FIRST_SIZE, SECOND_KIND, SECOND_SIZE, WINNERS = range(6)
FIRST_WINS, SECOND_WINS = 1, 2


class Halves(NamedTuple):
    """What is common to all the classes that track the same values."""

    tracked: tuple[TrackedValue, ...]
    members: Int32Array  # halves, kind after kind, and within a kind from the weakest best suit
    kinds: Int32Array  # for each first half, then each second: where its kind starts in `members`
    starts: Int32Array  # where each kind starts; then the number of members
    bounds: Int32Array  # for each of the two halves and each number of cards, its first kind

    def size(self) -> int:
        first, second = np.diff(self.bounds).astype(np.int64)
        return int(first @ second[::-1])

    def _batches(self) -> Iterator[tuple[Int32Array, Int32Array]]:
        """The two kinds of every cell, in order."""
        if self.size() > MOST_CELLS:
            raise _too_many()
        for held in range(HAND_SIZE + 1):
            first = np.arange(*self.bounds[0, held : held + 2], dtype=np.int32)
            rest = HAND_SIZE - held
            second = np.arange(*self.bounds[1, rest : rest + 2], dtype=np.int32)
            step = max(1, BATCH // len(second))
            for start in range(0, len(first), step):
                some = first[start : start + step]
                yield np.repeat(some, len(second)), np.tile(second, len(some))

    def _extremes(self, first: Int32Array, second: Int32Array) -> tuple[Hands, Hands]:
        """For each cell, a hand that most favours the first half, and one the second."""
        weakest = _spread(self.members[self.starts[:-1]].astype(np.int64))
        strongest = _spread(self.members[self.starts[1:] - 1].astype(np.int64))
        return strongest[first] | weakest[second] << 32, weakest[first] | strongest[second] << 32

    def examples(self) -> Iterator[Hands]:
        for first, second in self._batches():
            yield from self._extremes(first, second)

    def _cells(self, test: Node) -> Int32Array:
        found, kept, sizes = [], 0, np.diff(self.starts)
        for first, second in self._batches():
            one, other = (values(test, hands) != 0 for hands in self._extremes(first, second))
            winners = FIRST_WINS * one + SECOND_WINS * other
            first, second, winners = (each[winners != 0] for each in (first, second, winners))
            places = self.starts[first], sizes[first], self.starts[second], sizes[second]
            found.append(np.stack([0 * first, *places, winners], axis=1, dtype=np.int32))
            if (kept := kept + len(first)) > limits.COMBINATIONS // 2:
                raise _too_many()
        cells = np.concatenate(found)
        _count_hands(cells, self.members)
        return cells

    def count_of(self, test: Node) -> int:
        return int(self._cells(test)[-1:, UP_TO].sum())

    def graph(self, test: Node) -> Graph:
        """Only the class's own arrays. `completed` adds those that it shares."""
        return NO_GRAPH._replace(cells=self._cells(test))

    def completed(self, graph: Graph) -> Graph:
        return graph._replace(holdings=self.members, groups=self.kinds)


def _too_many() -> InputError:
    return InputError(
        tr(
            "it tells apart millions of kinds of hand, too many to count. "
            "Ask about fewer single cards at once."
        )
    )


def tracked_values(tree: Node, *, capped: bool) -> tuple[TrackedValue, ...]:
    """What must be known of a half. Caps make fewer kinds, which fewer classes can share."""
    return tuple(dict.fromkeys([TrackedValue(CARDS_HELD), *_tracked_values(tree, capped)]))


def _tracked_values(node: Node, capped: bool) -> list[TrackedValue]:
    if capped and node.op in COMPARISONS:
        for word, limit in (node.operands, node.operands[::-1]):
            if word.op in GROWING and limit.op == "number":
                settling = (">=", "<") if word is node.operands[0] else ("<=", ">")
                return [TrackedValue(word, limit.value + (node.op not in settling))]
    if node.op == "trump_has":
        return [TrackedValue(Node("longest")), TrackedValue(node)]
    if not node.operands:
        return [TrackedValue(each) for each in needed_for(node)]
    if _adds_up(node):
        return [TrackedValue(node)]
    return [value for each in node.operands for value in _tracked_values(each, capped)]


def _adds_up(node: Node) -> bool:
    """Whether each card adds a fixed amount to this value."""
    if node.op == "*" and all(each.op != "number" for each in node.operands):
        return False
    if node.op in ("+", "-", "*"):
        return all(map(_adds_up, node.operands))
    return node.op in (*GROWING, "number")


def halves(tracked: tuple[TrackedValue, ...]) -> Halves:
    every = np.arange(HALVES, dtype=np.int32)
    every = every[np.bitwise_count(every) <= HAND_SIZE]
    holdings = np.arange(HOLDING + 1, dtype=np.int16)
    strengths = np.bitwise_count(holdings).astype(np.int16) << 10 | holdings
    strength = np.maximum(strengths[every & HOLDING], strengths[every >> 10])
    every = every[np.argsort(strength, kind="stable")]
    members, sizes, bounds = [], [], []
    kinds, seen = np.zeros((2, HALVES), np.int32), 0
    for side in range(2):
        examples, kind = sort_into_kinds(tracked, _spread(every.astype(np.int64)) << 32 * side)
        members.append(every[np.argsort(kind, kind="stable")])
        sizes.append(np.bincount(kind))
        kinds[side, every] = (side * len(every) + np.cumsum(sizes[-1]) - sizes[-1])[kind]
        bounds.append(seen + np.searchsorted(np.bitwise_count(examples), range(HAND_SIZE + 2)))
        seen += len(examples)
    starts = np.append(0, np.cumsum(np.concatenate(sizes))).astype(np.int32)
    return Halves(
        tracked, np.concatenate(members), kinds.ravel(), starts, np.array(bounds, np.int32)
    )


@compiled
def _spread(halves: Each) -> Each:
    """Halves, of ten bits to a suit, as spades and hearts."""
    return halves & HOLDING | halves >> 10 << 16


@compiled
def _best_suit_strength(half: int) -> int:
    """The higher of two halves holds the best suit, and between equals the first does."""
    one, other = half & HOLDING, half >> 10
    return max(count(one) << 10 | one, count(other) << 10 | other)


@compiled
def _is_allowed(winners: int, first: int, second: int) -> bool:
    first_is_best = _best_suit_strength(first) >= _best_suit_strength(second)
    return winners & (FIRST_WINS if first_is_best else SECOND_WINS) != 0


@kernel
def _count_hands(cells: Int32Array, members: Int32Array) -> None:
    total = 0
    for cell in cells:
        hands = cell[FIRST_SIZE] * cell[SECOND_SIZE]
        if cell[WINNERS] != FIRST_WINS | SECOND_WINS:
            beaten = won = 0
            for place in range(cell[FIRST_KIND], cell[FIRST_KIND] + cell[FIRST_SIZE]):
                while beaten < cell[SECOND_SIZE] and _is_allowed(
                    FIRST_WINS, members[place], members[cell[SECOND_KIND] + beaten]
                ):
                    beaten += 1
                won += beaten
            hands = won if cell[WINNERS] == FIRST_WINS else hands - won
        total += hands
        cell[UP_TO] = total


@compiled
def draw_by_halves(graph: Graph, key: int) -> Cards:
    cells, members = graph.cells, graph.holdings
    low, high = 0, len(cells) - 1
    place = high_product(draw(key, 0), cells[high, UP_TO])
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if place < cells[middle, UP_TO] else (middle + 1, high)
    cell, index = cells[low], 1
    while True:
        first = members[cell[FIRST_KIND] + high_product(draw(key, index), cell[FIRST_SIZE])]
        second = members[cell[SECOND_KIND] + high_product(draw(key, index + 1), cell[SECOND_SIZE])]
        if _is_allowed(cell[WINNERS], first, second):
            return _spread(first) | _spread(second) << 32
        index += 2


@compiled
def fits_by_halves(graph: Graph, hand: Cards) -> bool:
    first = holding(hand, 0) | holding(hand, 1) << 10
    second = holding(hand, 2) | holding(hand, 3) << 10
    cells, wanted = graph.cells, graph.groups[first] << 32 | graph.groups[HALVES + second]
    low, high = 0, len(cells)
    while low < high:
        middle = (low + high) // 2
        found = cells[middle, FIRST_KIND] << 32 | cells[middle, SECOND_KIND]
        if found == wanted:
            return _is_allowed(cells[middle, WINNERS], first, second)
        low, high = (low, middle) if wanted < found else (middle + 1, high)
    return False
