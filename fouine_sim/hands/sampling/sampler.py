"""Counting the hands of a class exactly, and drawing one uniformly, however rare the class."""

import math

import numpy as np

from fouine_sim.game.cards import HAND_SIZE, Cards
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.hands.sampling import by_halves, by_suits
from fouine_sim.hands.sampling.by_halves import draw_by_halves, fits_by_halves
from fouine_sim.hands.sampling.by_suits import draw_by_suits, fits_by_suits
from fouine_sim.hands.sampling.kinds import NO_GRAPH, Graph
from fouine_sim.hands.sampling.shelf import Shelf
from fouine_sim.jit import compiled

__all__ = ["ALL_HANDS", "NO_GRAPH", "Graph", "Sampler", "draw_hand", "is_in_class", "values_taken"]

ALL_HANDS = math.comb(40, HAND_SIZE)
FEW_HANDS = 2000


class Sampler:
    """The hands for which an expression is true. It is small: its graph is kept on a shelf."""

    def __init__(self, test: Node) -> None:
        self.test = test
        self.count = _kinds(test).count_of(test)
        if 0 < self.count <= FEW_HANDS:
            # Its graph is tiny, and its layers, which no other class shares, will not stay long.
            _GRAPHS(self)

    @property
    def frequency(self) -> float:
        return self.count / ALL_HANDS

    @property
    def graph(self) -> Graph:
        return _GRAPHS(self)

    def put_away(self) -> None:
        """Free its arrays, once it is unlikely to be drawn from again."""
        _GRAPHS.forget(self)
        _LAYERS.forget(by_suits.features(self.test))


_LAYERS = Shelf(by_suits.layers, 48 * 10**6)
_HALVES = Shelf(by_halves.halves, 56 * 10**6)
_GRAPHS = Shelf[Sampler, Graph](lambda each: _kinds(each.test).graph(each.test), 80 * 10**6)


def _kinds(tree: Node) -> by_suits.Layers | by_halves.Halves:
    if layers := _LAYERS(by_suits.features(tree)):
        return layers
    halves = _HALVES(by_halves.features(tree, capped=False))
    if halves.size() <= by_halves.FEW_CELLS:
        return halves
    return _HALVES(by_halves.features(tree, capped=True))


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
def is_in_class(graph: Graph, hand: Cards) -> bool:
    if len(graph.nodes):
        return fits_by_suits(graph, hand)
    return fits_by_halves(graph, hand)
