"""Kinds of part-hand: those that an expression cannot tell apart are counted together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.arrays import Int32Array
from fouine_sim.game.cards import DECK
from fouine_sim.hands.expressions.interpreter import Hands, values
from fouine_sim.hands.expressions.tree import Node

BATCH = 2**17  # hands worked on at once, which bounds the memory
CARDS_HELD = Node("has", value=DECK)
# Words that do not carry over from a part-hand by themselves, and what must be known instead.
# Ten cards always leave a suit of two or fewer.
NEEDS = {
    "number": (),
    "shortest": ("voids", "singletons"),
    "second_longest": ("longest", "second_longest"),
}


class Graph(NamedTuple):
    """A class, ready to draw from. It has `nodes` if it goes by suits, or else `cells`."""

    nodes: Int32Array
    edges: Int32Array
    holdings: Int32Array  # each suit's 1,024, in order of group; or every half
    groups: Int32Array  # the group of each holding, or the kind of each half
    moves: Int32Array  # for each node and group, the next node or DEAD_END
    cells: Int32Array


NO_GRAPH = Graph(*(np.zeros(shape, np.int32) for shape in ((0, 4), (0, 5), 0, 0, 0, (0, 6))))


class TrackedValue(NamedTuple):
    """Something that must be known of a part-hand. Values above `most` are all alike."""

    value: Node
    most: int = limits.NUMBER


def needed_for(word: Node) -> list[Node]:
    return [Node(name) for name in NEEDS[word.op]] if word.op in NEEDS else [word]


def sort_into_kinds(tracked: Sequence[TrackedValue], hands: Hands) -> tuple[Hands, Int32Array]:
    """One hand of each kind that the tracked values tell apart, and the kind of each hand."""
    keys, span = np.zeros(len(hands), np.int64), 1
    for value, most in tracked:
        column = np.minimum(values(value, hands), most)
        column -= column.min()
        size = int(column.max()) + 1
        if span * size >= 2**62:
            keys, span = np.unique(keys, return_inverse=True)[1], len(hands)
        keys, span = keys * size + column, span * size
    distinct, kinds = np.unique(keys, return_inverse=True)
    examples = np.empty(len(distinct), np.int64)
    examples[kinds] = hands
    return examples, kinds.astype(np.int32)
