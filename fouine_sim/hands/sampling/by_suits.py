"""The usual way to count and draw the hands of a class: suit by suit.

Part-hands that an expression cannot tell apart share a node, and so do the holdings of a suit, as
a group. Each edge (node, group) is weighted by the number of ways to finish the hand from it, so a
random walk from the root gives every hand the same chance.

The groups, and their order, decide which hands a seed draws, so they must stay as they are. How
nodes are numbered or merged changes no draw.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fouine_sim import limits
from fouine_sim.arrays import Int32Array, Int64Array
from fouine_sim.game.bits import as_index, high_product, low_product, pick
from fouine_sim.game.cards import ACE, HAND_SIZE, HOLDING, Cards, Suit, holding
from fouine_sim.game.chance import draw
from fouine_sim.hands.expressions.interpreter import Hands, values
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node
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

MAY_BE_BEST, MAY_TIE = tree_of("longest >= 3"), tree_of("3 <= longest <= 5")
DEAD_END = -1

# Columns of a node: its first edge, how many it has, its hands, and its place in `moves`.
FIRST, EDGES, HANDS, MOVES = range(4)
# Columns of an edge: Walker's alias pair, then its group in `holdings`, and the node it leads to.
KEEP, ALIAS, START, SIZE, NEXT = range(5)


class Layer(NamedTuple):
    """One suit. A move adds a group to a node; there is one wherever the cards can come to ten."""

    groups: Int32Array  # for each holding
    starts: Int32Array  # for each node, its first move; then the number of moves
    group: NDArray[np.uint16]  # for each move
    target: NDArray[np.uint8 | np.uint16 | np.uint32]  # for each move, a node of the next layer


class Layers(NamedTuple):
    """What is common to all the classes that track the same values."""

    suits: tuple[Layer, ...]
    hands: Hands  # one for each node that the last suit leads to

    def examples(self) -> Iterator[Hands]:
        yield self.hands

    def count_of(self, test: Node) -> int:
        return int(self._finishes(test)[0][0])

    def _finishes(self, test: Node) -> list[Int32Array]:
        """For each layer and each of its nodes, the number of ways to a hand that passes."""
        found = [(values(test, self.hands) != 0).astype(np.int32)]
        for layer in reversed(self.suits):
            sizes = np.bincount(layer.groups).astype(np.int32)
            weights = found[0][layer.target] * sizes[layer.group]
            found.insert(0, np.add.reduceat(weights, layer.starts[:-1], dtype=np.int32))
        return found

    def graph(self, test: Node) -> Graph:
        """Without the nodes that lead nowhere, and with one for all that have the same future."""
        finishes = self._finishes(test)
        merged = np.where(finishes[-1], 0, DEAD_END).astype(np.int32)
        kept: list[list[_MergedNode]] = []
        for suit in reversed(range(4)):
            nodes, merged = _merge(self.suits[suit], merged, finishes[suit], is_root=suit == 0)
            kept.insert(0, nodes)
        return _graph(self.suits, kept)


class _MergedNode(NamedTuple):
    hands: int
    first_group: int
    onward: bytes  # int32: for each group from the first, a kept node of the next layer or DEAD_END


def tracked_values(tree: Node) -> tuple[TrackedValue, ...]:
    """What must be known of a part-hand to work out the expression once it is whole."""
    found = [CARDS_HELD]
    for node in tree.walk():
        if node.op == "trump_has":
            higher = (Node("trump_has", value=rank) for rank in range(node.value + 1, ACE + 1))
            found += [Node("longest"), Node("and", (node, MAY_BE_BEST))]
            # Between suits of one length, the higher ranks decide which is best.
            found += [Node("and", (each, MAY_TIE)) for each in higher]
        elif not node.operands:
            found += needed_for(node)
    return tuple(map(TrackedValue, dict.fromkeys(found)))


def layers(tracked: tuple[TrackedValue, ...]) -> Layers | None:
    """None if the tracked values tell too many part-hands apart."""
    parts, suits = np.zeros(1, np.int64), []
    for suit in range(4):
        holdings = np.arange(HOLDING + 1, dtype=np.int64) << 16 * suit
        examples, groups = sort_into_kinds(tracked, holdings)
        if len(parts) * len(examples) > limits.COMBINATIONS:
            return None
        # Groups are in order of length, so those that a node has room for lie together.
        room, lengths = HAND_SIZE - np.bitwise_count(parts), np.bitwise_count(examples)
        first = np.searchsorted(lengths, room if suit == 3 else np.zeros_like(room))
        sizes = np.searchsorted(lengths, room, side="right") - first
        starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
        group = _runs(first, sizes).astype(np.uint16)
        node = np.repeat(np.arange(len(parts), dtype=np.int32), sizes)
        target, found, seen = np.empty(len(node), np.uint32), [], 0
        for start in range(0, len(node), BATCH):
            some = slice(start, start + BATCH)
            new, kinds = sort_into_kinds(tracked, parts[node[some]] | examples[group[some]])
            target[some], seen = kinds + seen, seen + len(new)
            found.append(new)
        parts = found[0]
        if len(found) > 1:
            parts, kinds = sort_into_kinds(tracked, np.concatenate(found))
            target = kinds.astype(np.min_scalar_type(len(parts)))[target]
        suits.append(Layer(groups, starts, group, target))
    return Layers(tuple(suits), parts)


def _runs(first: Int64Array, sizes: Int64Array) -> Int32Array:
    """Runs of consecutive numbers, end to end."""
    shift = np.repeat((first + sizes - np.cumsum(sizes)).astype(np.int32), sizes)
    shift += np.arange(len(shift), dtype=np.int32)
    return shift


def _merge(
    layer: Layer, later: Int32Array, finishes: Int32Array, is_root: bool
) -> tuple[list[_MergedNode], Int32Array]:
    """A layer's kept nodes, and which of them each of its nodes has become."""
    onward, starts = later[layer.target], layer.starts.tolist()
    first_groups, hands = layer.group[layer.starts[:-1]].tolist(), finishes.tolist()
    places: dict[_MergedNode, int] = {}
    merged = np.full(len(finishes), DEAD_END, np.int32)
    for node in [0] if is_root else np.flatnonzero(finishes).tolist():
        row = onward[starts[node] : starts[node + 1]].tobytes()
        alike = _MergedNode(hands[node], first_groups[node], row)
        merged[node] = places.setdefault(alike, len(places))
    return list(places), merged


def _graph(suits: tuple[Layer, ...], kept: list[list[_MergedNode]]) -> Graph:
    every = [node for layer in kept for node in layer]
    moves = np.frombuffer(bytearray().join(node.onward for node in every), np.int32)
    widths = np.array([len(node.onward) // moves.itemsize for node in every])
    first_groups = np.array([node.first_group for node in every])
    move_starts = np.append(0, np.cumsum(widths))
    node_starts = np.cumsum([0, *map(len, kept)])
    nodes = np.empty((len(every), 4), np.int32)
    nodes[:, HANDS] = [node.hands for node in every]
    nodes[:, EDGES] = np.add.reduceat(moves != DEAD_END, move_starts[:-1], dtype=np.int32)
    nodes[:, FIRST] = np.cumsum(nodes[:, EDGES]) - nodes[:, EDGES]
    nodes[:, MOVES] = move_starts[:-1] - first_groups
    hands = np.append(nodes[:, HANDS], np.int32(1))  # the node after the last is a whole hand
    edges, filled = np.empty((nodes[:, EDGES].sum(), 5), np.int32), 0
    for suit, layer in enumerate(suits):
        start, stop = node_starts[suit : suit + 2]
        onward = moves[move_starts[start] : move_starts[stop]]
        live = onward != DEAD_END
        onward[live] += stop
        group = _runs(first_groups[start:stop], widths[start:stop])[live]
        sizes = np.bincount(layer.groups).astype(np.int32)
        own, filled = edges[filled : filled + len(group)], filled + len(group)
        own[:, NEXT], own[:, SIZE] = onward[live], sizes[group]
        own[:, START] = (suit * (HOLDING + 1) + np.cumsum(sizes, dtype=np.int32) - sizes)[group]
        own[:, KEEP] = hands[own[:, NEXT]] * own[:, SIZE]
    _pair_edges(nodes, edges, np.empty((3, HOLDING + 1), np.int64))
    holdings = [np.argsort(layer.groups, kind="stable") for layer in suits]
    return NO_GRAPH._replace(
        nodes=nodes,
        edges=edges,
        holdings=np.concatenate(holdings, dtype=np.int32),
        groups=np.concatenate([layer.groups for layer in suits]),
        moves=moves,
    )


@kernel
def _pair_edges(nodes: Int32Array, edges: Int32Array, work: Int64Array) -> None:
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
def draw_by_suits(graph: Graph, key: int) -> Cards:
    hand = node = 0
    for suit in range(4):
        cards, node = draw_suit(graph, key, suit, node)
        hand |= cards
    return hand


@compiled
def draw_suit(graph: Graph, key: int, suit: Suit, node: int) -> tuple[Cards, int]:
    """One step of the walk: the cards of a suit, and the node that they lead to."""
    nodes, edges, node = graph.nodes, graph.edges, as_index(node)
    bits, size = draw(key, 2 * suit), nodes[node, EDGES]
    edge = as_index(nodes[node, FIRST] + high_product(bits, size))
    kept = high_product(low_product(bits, size), nodes[node, HANDS]) < edges[edge, KEEP]
    edge = as_index(pick(kept, edge, edges[edge, ALIAS]))
    place = edges[edge, START] + high_product(draw(key, 2 * suit + 1), edges[edge, SIZE])
    return (graph.holdings[as_index(place)] & HOLDING) << 16 * suit, edges[edge, NEXT]


@compiled
def fits_by_suits(graph: Graph, hand: Cards) -> bool:
    node = 0
    for suit in range(4):
        group = graph.groups[suit * (HOLDING + 1) + holding(hand, suit)]
        node = graph.moves[graph.nodes[node, MOVES] + group]
        if node == DEAD_END:
            return False
    return True
