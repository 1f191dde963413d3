"""Hand expressions: text to a tree. The text is never run as Python."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.scoring import LONGEST_MATCH
from fouine_sim.hands.notation import SUIT_NAMES, folded, parse_card, parse_rank, tidy

RANK_COUNTS = ("aces", "kings", "queens", "jacks", "tens", "fives")
HAND_NAMES = (
    *RANK_COUNTS,
    *("points", "longest", "shortest", "voids", "singletons", "trumps"),
    *SUIT_NAMES,
)
SCORE_NAMES = ("our_score", "their_score")
AUCTION_NAMES = ("high_bid", "partner_bid", "my_bid", "turn", "partner_passed", *SCORE_NAMES)
FUNCTIONS = ("has", "trump_has")
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
SPELLINGS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "=>": ">=", "=<": "<="}
SPELLINGS |= {"⩾": ">=", "⩽": "<=", "×": "*", "et": "and", "ou": "or", "non": "not"}
TOKEN = re.compile(r"(?i)(?:trump_)?has ?\([^()]*\)|[0-9]+(?:[.,][0-9]+)?|\w+|[<>=!]=|<>|=[<>]|\S")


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


def parse_expression(text: str, *, in_auction: bool = False, count: Node | None = None) -> Node:
    """`count` is what a bidding card means by that name, if it defines it."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise InputError(
            f"the expression {quoted(text, 30)} is over {limits.EXPRESSION_LENGTH:,} characters "
            "long. Shorten it."
        )
    return _Parser(text, in_auction, count).whole()


class _Parser:
    """Recursive descent, from the loosest operator to the tightest."""

    def __init__(self, text: str, in_auction: bool, count: Node | None) -> None:
        self.text = tidy(text)
        self.names = HAND_NAMES + AUCTION_NAMES if in_auction else HAND_NAMES
        words = (word.lower() for word in TOKEN.findall(self.text))
        self.ahead = ["", *reversed([SPELLINGS.get(word, word) for word in words])]
        self.count = count
        self.depth = 0

    def error(self, cause: str, fix: str) -> InputError:
        return InputError(f"{cause} in {quoted(self.text)}. {fix}")

    def take(self, *wanted: str) -> str:
        return self.ahead.pop() if self.ahead[-1] in wanted else ""

    def whole(self) -> Node:
        tree = self.any_of()
        if self.ahead[-1]:
            raise self.unexpected()
        measures: dict[int, tuple[int, int, int]] = {}
        for node in tree.walk():
            below = [measures[id(each)] for each in node.operands]
            most = _most(node, [each[0] for each in below])
            depth = 1 + max((each[1] for each in below), default=0)
            # A chained comparison reads its middle twice, which nesting would multiply.
            parts = 1 + sum(each[2] for each in below)
            if most > limits.NUMBER:
                raise self.error(f"a value could pass {limits.NUMBER:,}", "Use smaller numbers.")
            if depth > 3 * limits.NESTING or parts > 10 * limits.EXPRESSION_LENGTH:
                raise self.error("there is too much nesting", "Simplify it.")
            measures[id(node)] = most, depth, parts
        return tree

    def unexpected(self) -> InputError:
        word = self.ahead[-1]
        if not word:
            return self.error("something is missing at the end", 'An example: "aces >= 2".')
        fixes = dict.fromkeys("&|!,", 'Join tests with "and", "or" and "not".')
        fixes |= dict.fromkeys("/%^", "The arithmetic is + - and * on whole numbers.")
        fixes[")"] = "Check that the brackets pair up."
        usual = "Put an operator between values: + - * == != < <= > >= and or."
        return self.error(f"unexpected {quoted(word)}", fixes.get(word, usual))

    def any_of(self) -> Node:
        parts = [self.all_of()]
        while self.take("or"):
            parts.append(self.all_of())
        return joined("or", parts)

    def all_of(self) -> Node:
        parts = [self.negation()]
        while self.take("and"):
            parts.append(self.negation())
        return joined("and", parts)

    def negation(self) -> Node:
        times = 0
        while self.take("not"):
            times += 1
        node = self.comparison()
        return Node("==" if times % 2 else "!=", (node, number(0))) if times else node

    def comparison(self) -> Node:
        left, tests = self.sum(), []
        while op := self.take(*COMPARISONS):
            right = self.sum()
            tests.append(Node(op, (left, right)))
            left = right
        return joined("and", tests) if tests else left

    def sum(self) -> Node:
        added, taken = [self.product()], list[Node]()
        while op := self.take("+", "-"):
            (added if op == "+" else taken).append(self.product())
        total = joined("+", added)
        return Node("-", (total, joined("+", taken))) if taken else total

    def product(self) -> Node:
        parts = [self.signed()]
        while self.take("*"):
            parts.append(self.signed())
        return joined("*", parts)

    def signed(self) -> Node:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        return Node("-", (number(0), self.atom())) if negative else self.atom()

    def atom(self) -> Node:
        if self.take("("):
            self.depth += 1
            if self.depth > limits.NESTING:
                raise self.error(f"brackets go over {limits.NESTING} deep", "Use fewer.")
            node = self.any_of()
            self.depth -= 1
            if self.take(")"):
                return node
            if self.ahead[-1]:
                raise self.unexpected()
            raise self.error("a bracket is not closed", 'Add the ")".')
        word = self.ahead[-1]
        if not re.match(r"\w", word) or word in ("and", "or", "not"):
            raise self.unexpected()
        return self.value(self.ahead.pop())

    def value(self, word: str) -> Node:
        if re.fullmatch(r"[0-9]+", word):
            return number(int(word))
        if re.fullmatch(r"[0-9]+[.,][0-9]+", word):
            raise self.error(f"{word} is not a whole number", "Multiply through to clear it.")
        if call := re.fullmatch(r"(\w+) ?\((.*)\)", word):
            name, argument = folded(call[1]).replace("-", "_"), call[2].strip()
            try:
                read = parse_card if name == "has" else parse_rank
                return Node("has" if name == "has" else "trump_has", value=read(argument))
            except InputError as error:
                raise InputError(f"in {quoted(self.text)}: {error}") from None
        if word == "count" and self.count:
            return self.count
        if word in self.names:
            return Node(word)
        if word in FUNCTIONS:
            raise self.error(f"{word} needs brackets", "Write has(KS) or trump_has(A).")
        if word in AUCTION_NAMES:
            raise self.error(f'"{word}" is not part of a hand', "Only a bidding card can read it.")
        if word in ("no", "one", "two", "three", "five") and self.ahead[-1] == "-":
            raise self.error("a class cannot be named", 'Spell it out, as in "aces == 1".')
        raise self.error(f"unknown name {quoted(word)}", suggestion(word, self.names + FUNCTIONS))


def _most(node: Node, operands: list[int]) -> int:
    """A bound on a node's size, so that 32-bit lanes can never overflow."""
    if node.op == "number":
        return abs(node.value)
    if node.op in ("+", "-"):
        return sum(operands)
    if node.op == "*":
        return operands[0] * operands[1]
    if node.op in SCORE_NAMES:
        return ALL_POINTS * LONGEST_MATCH
    if node.op == "points" or node.op.endswith("_bid"):
        return ALL_POINTS
    return 1 if node.is_test else 10
