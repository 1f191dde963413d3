"""An expression once it is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fouine_sim.hands.expressions.words import AUCTION_NAMES, COMPARISONS, FUNCTIONS

OWN = -1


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

    @property
    def is_own_name(self) -> bool:
        return self.op != "number" and self.value == OWN

    @property
    def is_test(self) -> bool:
        return self.op in (*COMPARISONS, *FUNCTIONS, "and", "or")


def stages(trees: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    """The nodes that read the hand alone, and those that read the auction, operands first."""
    found: tuple[list[Node], list[Node]] = [], []
    changing: dict[int, bool] = {}

    def visit(node: Node) -> bool:
        if (changes := changing.get(id(node))) is None:
            changes = True in [*map(visit, node.operands)] or node.op in AUCTION_NAMES
            changing[id(node)] = changes
            found[changes].append(node)
        return changes

    for tree in trees:
        visit(tree)
    return found


def number(value: int) -> Node:
    return Node("number", value=value)


def own_name(name: str) -> Node:
    """One of a card's own, left as it is. Its value tells it from a word that is spelled alike."""
    return Node(name, value=OWN)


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
