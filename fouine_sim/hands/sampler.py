"""Counting the hands of a class exactly, and drawing one uniformly, however rare the class.

A hand is built suit by suit. Part-hands that an expression cannot tell apart share a node, and
so do the holdings of a suit, as a group. Each edge (node, group) is weighted by the number of
ways to finish the hand from it, so a random walk from the root gives every hand the same chance.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.errors import InputError
from fouine_sim.game.bits import high_product, low_product
from fouine_sim.game.cards import ACE, DECK, HAND_SIZE, HOLDING, Cards, holding
from fouine_sim.game.chance import draw
from fouine_sim.hands.expression import Node, parse_expression
from fouine_sim.hands.machine import values
from fouine_sim.jit import compiled, kernel

ALL_HANDS = math.comb(40, HAND_SIZE)
CARDS_HELD = Node("has", value=DECK)
MAY_BE_BEST, MAY_TIE = parse_expression("longest >= 3"), parse_expression("3 <= longest <= 5")
DEAD_END = -1

# Columns of a node: its first edge, how many it has, its hands, and its place in `moves`.
FIRST, EDGES, HANDS, MOVES = range(4)
# Columns of an edge: Walker's alias pair, then its group in `holdings`, and the node it leads to.
KEEP, ALIAS, START, SIZE, NEXT = range(5)


class Graph(NamedTuple):
    nodes: np.ndarray
    edges: np.ndarray
    holdings: np.ndarray  # for each suit, its 1,024 holdings in order of group
    groups: np.ndarray  # for each suit, the group of each holding
    moves: np.ndarray  # for each node and group, the next node or DEAD_END


NO_GRAPH = Graph(*(np.zeros(shape, np.int32) for shape in ((0, 4), (0, 5), 0, 0, 0)))


class Layer(NamedTuple):
    groups: np.ndarray
    moves: np.ndarray


class Sampler:
    """The hands for which an expression is true."""

    def __init__(self, test: Node) -> None:
        layers, hands = _layers(test)
        self.graph, self.count = _graph(layers, values(test, hands) != 0)

    @property
    def frequency(self) -> float:
        return self.count / ALL_HANDS


def values_taken(test: Node, expression: Node) -> list[int]:
    """The values that an expression has among the hands that pass a test."""
    _, hands = _layers(Node("and", (test, expression)))
    return np.unique(values(expression, hands[values(test, hands) != 0])).tolist()


def _features(tree: Node) -> list[Node]:
    """What must be known of a part-hand to work out the expression once it is whole."""
    found = [CARDS_HELD]
    for node in tree.walk():
        if node.op == "shortest":
            # Ten cards always leave a suit of two or fewer.
            found += [Node("voids"), Node("singletons")]
        elif node.op == "trump_has":
            higher = (Node("trump_has", value=rank) for rank in range(node.value + 1, ACE + 1))
            found += [Node("longest"), Node("and", (node, MAY_BE_BEST))]
            # Between suits of one length, the higher ranks decide which is best.
            found += [Node("and", (each, MAY_TIE)) for each in higher]
        elif not node.operands and node.op != "number":
            found.append(node)
    return list(dict.fromkeys(found))


def _sort_out(features: list[Node], hands: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One hand of each kind that the features tell apart, and the kind of each hand."""
    keys, span = np.zeros(len(hands), np.int64), 1
    for feature in features:
        column = values(feature, hands)
        size = int(column.max()) + 1
        if span * size >= 2**62:
            keys, span = np.unique(keys, return_inverse=True)[1], len(hands)
        keys, span = keys * size + column, span * size
    _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return hands[first], kinds


def _layers(tree: Node) -> tuple[list[Layer], np.ndarray]:
    """A layer for each suit, and a whole hand for each node that the last one leads to."""
    features, parts, layers = _features(tree), np.zeros(1, np.int64), []
    for suit in range(4):
        examples, groups = _sort_out(features, np.arange(HOLDING + 1, dtype=np.int64) << 16 * suit)
        if len(parts) * len(examples) > limits.COMBINATIONS:
            raise InputError(
                f"it tells apart over {limits.COMBINATIONS:,} kinds of hand, too many to count. "
                "Ask about fewer features at once."
            )
        held = np.bitwise_count(parts)[:, None] + np.bitwise_count(examples)
        node, group = np.nonzero(held == HAND_SIZE if suit == 3 else held <= HAND_SIZE)
        moves = np.full(held.shape, DEAD_END, np.int32)
        parts, moves[node, group] = _sort_out(features, parts[node] | examples[group])
        layers.append(Layer(groups, moves))
    return layers, parts


def _graph(layers: list[Layer], passes: np.ndarray) -> tuple[Graph, int]:
    node_starts = np.cumsum([0, *(len(layer.moves) for layer in layers)])
    move_starts = np.cumsum([0, *(layer.moves.size for layer in layers)])
    finishes = passes.astype(np.int32)
    pieces = []
    for suit, (groups, moves) in reversed(list(enumerate(layers))):
        sizes = np.bincount(groups).astype(np.int32)
        weights = np.append(finishes, np.int32(0))[moves] * sizes
        finishes = weights.sum(axis=1, dtype=np.int32)
        onward = np.where(weights > 0, moves + np.int32(node_starts[suit + 1]), DEAD_END)
        node, group = np.nonzero(weights)
        nodes = np.zeros((len(moves), 4), np.int32)
        nodes[:, EDGES], nodes[:, HANDS] = np.bincount(node, minlength=len(moves)), finishes
        nodes[:, MOVES] = move_starts[suit] + len(sizes) * np.arange(len(moves))
        edges = np.zeros((len(node), 5), np.int32)
        edges[:, KEEP], edges[:, NEXT] = weights[node, group], onward[node, group]
        edges[:, START] = (suit * (HOLDING + 1) + np.cumsum(sizes) - sizes)[group]
        edges[:, SIZE] = sizes[group]
        pieces.append((nodes, edges, np.argsort(groups, kind="stable"), groups, onward.ravel()))
    columns = zip(*reversed(pieces), strict=True)
    graph = Graph(*(np.concatenate(column, dtype=np.int32) for column in columns))
    graph.nodes[:, FIRST] = np.cumsum(graph.nodes[:, EDGES]) - graph.nodes[:, EDGES]
    _pair_edges(graph.nodes, graph.edges, np.empty((3, HOLDING + 1), np.int64))
    return graph, int(finishes[0])


@kernel
def _pair_edges(nodes: Any, edges: Any, work: Any) -> None:
    """Turn each node's weights into alias pairs, in whole numbers so that they are exact."""
    share, light, heavy = work[0], work[1], work[2]
    for node in range(len(nodes)):
        first, size, total = nodes[node, FIRST], nodes[node, EDGES], nodes[node, HANDS]
        lights = heavies = 0
        for edge in range(size):
            share[edge] = np.int64(edges[first + edge, KEEP]) * size
            edges[first + edge, KEEP], edges[first + edge, ALIAS] = total, first + edge
            light[lights] = heavy[heavies] = edge
            lights += share[edge] < total
            heavies += share[edge] >= total
        while lights and heavies:
            lights -= 1
            small, large = light[lights], heavy[heavies - 1]
            edges[first + small, KEEP], edges[first + small, ALIAS] = share[small], first + large
            share[large] -= total - share[small]
            if share[large] < total:
                light[lights] = large
                lights, heavies = lights + 1, heavies - 1


@compiled
def draw_hand(graph: Graph, key: int) -> Cards:
    nodes, edges = graph.nodes, graph.edges
    hand, node = 0, 0
    for suit in range(4):
        # The masks tell the compiler that an index is not negative.
        bits, size = draw(key, 2 * suit), nodes[node, EDGES]
        edge = nodes[node, FIRST] + high_product(bits, size) & 0x7FFF_FFFF
        kept = high_product(low_product(bits, size), nodes[node, HANDS]) < edges[edge, KEEP]
        edge = (edge ^ ((edge ^ edges[edge, ALIAS]) & int(kept) - 1)) & 0x7FFF_FFFF
        place = edges[edge, START] + high_product(draw(key, 2 * suit + 1), edges[edge, SIZE])
        hand |= int(graph.holdings[place & 0xFFF] & HOLDING) << 16 * suit
        node = edges[edge, NEXT] & 0x7FFF_FFFF
    return hand


@compiled
def is_in_class(graph: Graph, hand: Cards) -> bool:
    node = 0
    for suit in range(4):
        group = graph.groups[suit * (HOLDING + 1) + holding(hand, suit)]
        node = graph.moves[graph.nodes[node, MOVES] + group]
        if node == DEAD_END:
            return False
    return True
