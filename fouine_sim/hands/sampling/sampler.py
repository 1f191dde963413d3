"""Counting the hands of a class exactly, and drawing one uniformly, however rare the class."""

import math

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.game.cards import HAND_SIZE, Cards
from fouine_sim.game.chance import draw
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.hands.sampling import by_halves, by_suits
from fouine_sim.hands.sampling.by_halves import draw_by_halves, fits_by_halves
from fouine_sim.hands.sampling.by_suits import draw_by_suits, draw_suit, fits_by_suits
from fouine_sim.hands.sampling.caching import cached_within
from fouine_sim.hands.sampling.kinds import NO_GRAPH, Graph, TrackedValue
from fouine_sim.jit import compiled
from fouine_sim.jit.instructions import one_at_a_time

__all__ = [
    "ALL_HANDS",
    "NO_GRAPH",
    "Graph",
    "Sampler",
    "draw_hand",
    "draw_hands",
    "is_in_class",
    "values_taken",
]

ALL_HANDS = math.comb(40, HAND_SIZE)
FEW_HANDS = 2000


class Sampler:
    """The hands for which an expression is true. It is small: its graph is in a cache."""

    def __init__(self, test: Node) -> None:
        self.test = test
        self.count = _kinds(test).count_of(test)
        if 0 < self.count <= FEW_HANDS:
            # Its graph is tiny, and its layers, which no other class shares, will not stay long.
            _graph(self)

    @property
    def frequency(self) -> float:
        return self.count / ALL_HANDS

    @property
    def graph(self) -> Graph:
        graph, tracked = _graph(self)
        return _halves(tracked).completed(graph) if tracked else graph


_layers = cached_within(48 * 10**6)(by_suits.layers)
_halves = cached_within(82 * 10**6)(by_halves.halves)


@cached_within(40 * 10**6)
def _graph(sampler: Sampler) -> tuple[Graph, tuple[TrackedValue, ...]]:
    """With the key of its halves, if it has any. They are large and shared, so are cached apart."""
    kinds = _kinds(sampler.test)
    return kinds.graph(sampler.test), kinds.tracked if isinstance(kinds, by_halves.Halves) else ()


def _kinds(tree: Node) -> by_suits.Layers | by_halves.Halves:
    if layers := _layers(by_suits.tracked_values(tree)):
        return layers
    halves = _halves(by_halves.tracked_values(tree, capped=False))
    if halves.size() <= by_halves.FEW_CELLS:
        return halves
    return _halves(by_halves.tracked_values(tree, capped=True))


def values_taken(test: Node, expression: Node) -> list[int]:
    """The values that an expression has among the hands that pass a test."""
    found: set[int] = set()
    for hands in _kinds(Node("and", (test, expression))).examples():
        found.update(np.unique(values(expression, hands[values(test, hands) != 0])).tolist())
    return sorted(found)


@compiled
def draw_hand(graph: Graph, key: int) -> Cards:
    if len(graph.nodes):
        return draw_by_suits(graph, key)
    return draw_by_halves(graph, key)


@compiled
def draw_hands(graph: Graph, keys: Int64Array, index: int, hands: Int64Array) -> None:
    """`draw_hand` for that draw of each key, into the first row. It writes over the next two."""
    for row in range(len(keys)):
        hands[0, row], hands[1, row], hands[2, row] = 0, 0, draw(one_at_a_time(keys[row]), index)
    if not len(graph.nodes):
        for row in range(len(keys)):
            hands[0, row] = draw_by_halves(graph, hands[2, row])
        return
    # A suit at a time, so that one hand's wait for its tables overlaps another's.
    for suit in range(4):
        for row in range(len(keys)):
            cards, hands[1, row] = draw_suit(graph, hands[2, row], suit, hands[1, row])
            hands[0, row] |= cards


@compiled
def is_in_class(graph: Graph, hand: Cards) -> bool:
    if len(graph.nodes):
        return fits_by_suits(graph, hand)
    return fits_by_halves(graph, hand)
