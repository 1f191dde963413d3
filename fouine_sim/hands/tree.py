"""An expression once it is read."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from fouine_sim.hands.words import AUCTION_NAMES, COMPARISONS, FUNCTIONS


@dataclass(frozen=True)
class Node:
    """An operator and its operands, or a name, or "number", "has" or "trump_has" and a value."""

    op: str
    operands: tuple["Node", ...] = ()
    value: int = 0

    def walk(self) -> Iterator["Node"]:
        """Each distinct node, operands first."""
        seen: set[int] = set()
        stack = [(self, False)]
        while stack:
            node, ready = stack.pop()
            if ready:
                yield node
            elif id(node) not in seen:
                seen.add(id(node))
                stack += [(node, True), *((each, False) for each in reversed(node.operands))]

    @functools.cached_property
    def stages(self) -> tuple[list["Node"], list["Node"]]:
        """The nodes that read the hand alone, and those that read the auction, operands first."""
        nodes, changing = list(self.walk()), set()
        for node in nodes:
            if node.op in AUCTION_NAMES or any(id(each) in changing for each in node.operands):
                changing.add(id(node))
        fixed = [node for node in nodes if id(node) not in changing]
        return fixed, [node for node in nodes if id(node) in changing]

    @property
    def is_test(self) -> bool:
        return self.op in (*COMPARISONS, *FUNCTIONS, "and", "or")


def number(value: int) -> Node:
    return Node("number", value=value)


def joined(op: str, parts: list[Node]) -> Node:
    """`a op b op c ...` as a balanced tree, for an `op` whose grouping does not matter."""
    if len(parts) == 1:
        return parts[0]
    half = (len(parts) + 1) // 2
    return Node(op, (joined(op, parts[:half]), joined(op, parts[half:])))


def unjoined(op: str, tree: Node) -> list[Node]:
    """The parts of `a op b op c ...`, however it is grouped."""
    if tree.op != op:
        return [tree]
    return [part for each in tree.operands for part in unjoined(op, each)]
