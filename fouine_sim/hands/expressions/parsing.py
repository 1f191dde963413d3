"""Hand expressions: text to a tree. The text is never run as Python."""

import difflib
import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted, suggestion
from fouine_sim.files.notices import notice
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.scoring import LONGEST_MATCH
from fouine_sim.hands.expressions import french_words
from fouine_sim.hands.expressions.likely_mistakes import AsWritten, doubts
from fouine_sim.hands.expressions.shorthand import FIRST_WORDS, spelled_out
from fouine_sim.hands.expressions.tree import Node, joined, number
from fouine_sim.hands.expressions.words import (
    AUCTION_NAMES,
    CHANCES,
    CLASSES,
    COMPARISONS,
    FUNCTIONS,
    HAND_NAMES,
    LOGIC,
    SCORE_NAMES,
    TOKEN,
    standard,
)
from fouine_sim.hands.notation import french
from fouine_sim.hands.notation.cards import folded, parse_card, parse_rank, tidy
from fouine_sim.language import marked, tr


class ParsedExpression(NamedTuple):
    """What was made of an expression."""

    tree: Node
    text: str  # in English, with any shorthand spelled out
    classes: tuple[str, ...]  # those that it names
    notices: tuple[str, ...]


def parse_expression(text: str, *, in_auction: bool = False) -> Node:
    """The tree, after telling the user of anything that was reinterpreted or looks wrong."""
    reading = read_expression(text, in_auction=in_auction)
    for message in reading.notices:
        notice(message)
    return reading.tree


def read_expression(
    text: str,
    *,
    is_test: bool = False,
    in_auction: bool = False,
    defined: Mapping[str, Node] | None = None,
) -> ParsedExpression:
    """`is_test` says that a test is expected. `defined` has a bidding card's own names."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise InputError(
            tr(
                "the expression {text} is over {most:,} characters long. Shorten it.",
                text=quoted(text, 30),
                most=limits.EXPRESSION_LENGTH,
            )
        )
    text, defined = tidy(text), defined or {}
    # Outside a card, where it could be a sum, "5+ spades" can only be meant as a test.
    leans_to_test = is_test or (not in_auction and re.match(r"[0-9]+\+ ", text) is not None)
    with located(tr("in {text}", text=quoted(text))):
        english = french_words.in_english(text, defined)
    plain = spelled_out(english, leans_to_test, tuple(defined))
    spell = str if english == text else functools.partial(french_words.in_french, defined=defined)
    wording = AsWritten(text if plain.text == english else spell(plain.text), spell)
    tree = _Parser(plain.text, in_auction, defined, wording).whole()
    notices = (
        *plain.notices(text, wording.text),
        *_card_in_doubt(text, english != text),
        *doubts(tree, wording, is_test),
    )
    return ParsedExpression(tree, plain.text, plain.classes, notices)


def _card_in_doubt(text: str, has_french_words: bool) -> list[str]:
    """DT is the one card that has a meaning in each language."""
    cards = re.findall(r"\bHAS ?\( ?([^()]*?) ?\)", text.upper())
    if "DT" not in cards or not (has_french_words or any(map(french.is_meant, {*cards} - {"DT"}))):
        return []
    return [tr("In {text}, has(DT) is the ♦10. For the ♣Q, write contient(DT).", text=quoted(text))]


def tree_of(text: str, defined: Mapping[str, Node] | None = None) -> Node:
    """The tree of an expression of a card, which is spelled out and checked already."""
    return _Parser(text, True, defined or {}, AsWritten(text)).whole()


class _Parser:
    """Recursive descent, from the loosest operator to the tightest."""

    def __init__(
        self, text: str, in_auction: bool, defined: Mapping[str, Node], wording: AsWritten
    ) -> None:
        self.text, self.spell = wording
        self.names = HAND_NAMES + AUCTION_NAMES if in_auction else HAND_NAMES
        self.ahead = ["", *reversed([standard(word) for word in TOKEN.findall(text)])]
        self.defined = defined
        self.depth = 0

    def error(self, message: str, fix: str = "", **blanks: object) -> InputError:
        """`message` is marked, and has the blank {text}."""
        return InputError(" ".join([tr(message, text=quoted(self.text), **blanks), fix]).strip())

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
                raise self.error(
                    marked("a value could pass {most:,} in {text}. Use smaller numbers."),
                    most=limits.NUMBER,
                )
            if depth > 3 * limits.NESTING or parts > 10 * limits.EXPRESSION_LENGTH:
                raise self.error(marked("there is too much nesting in {text}. Simplify it."))
            measures[id(node)] = most, depth, parts
        return tree

    def unexpected(self) -> InputError:
        word = self.ahead[-1]
        if not word:
            return self.error(
                marked('something is missing at the end in {text}. An example: "aces >= 2".')
            )
        fixes = dict.fromkeys("&|!,", tr('Join tests with "and", "or" and "not".'))
        fixes |= dict.fromkeys("/%^", tr("The arithmetic is + - and * on whole numbers."))
        fixes[")"] = tr("Check that the brackets pair up.")
        usual = tr("Put an operator between values: + - * == != < <= > >= and or.")
        return self.error(
            marked("unexpected {word} in {text}."),
            fixes.get(word, usual),
            word=quoted(self.spell(word)),
        )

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
                raise self.error(
                    marked("brackets go over {most} deep in {text}. Use fewer."),
                    most=limits.NESTING,
                )
            node = self.any_of()
            self.depth -= 1
            if self.take(")"):
                return node
            if self.ahead[-1]:
                raise self.unexpected()
            raise self.error(marked('a bracket is not closed in {text}. Add the ")".'))
        word = self.ahead[-1]
        if not re.match(r"\w", word) or word in LOGIC:
            raise self.unexpected()
        return self.value(self.ahead.pop())

    def value(self, word: str) -> Node:
        if re.fullmatch(r"[0-9]+", word):
            return number(int(word))
        if re.fullmatch(r"[0-9]+[.,][0-9]+", word):
            raise self.error(
                marked(
                    "{word} is not a whole number in {text}. Multiply through to clear it, "
                    'or for a choice of values write "aces == 1 or 2".'
                ),
                word=word,
            )
        if call := re.fullmatch(r"(\w+) ?\((.*)\)", word):
            name, argument = folded(call[1]).replace("-", "_"), call[2].strip()
            with located(tr("in {text}", text=quoted(self.text))):
                read = parse_card if name == "has" else parse_rank
                return Node("has" if name == "has" else "trump_has", value=read(argument))
        if word in self.defined:
            return self.defined[word]
        if word in self.names:
            return Node(word)
        raise self.unknown(word)

    def unknown(self, word: str) -> InputError:
        if word in FUNCTIONS:
            return self.error(
                marked("{word} needs brackets in {text}. Write has(KS) or trump_has(A)."),
                word=self.spell(word),
            )
        if word in AUCTION_NAMES:
            return self.error(
                marked(
                    '"{word}" is not part of a hand in {text}. Only a bidding card can read it.'
                ),
                word=self.spell(word),
            )
        known = (*self.names, *FUNCTIONS, *self.defined)
        either = [*known, *map(french_words.in_french, known)]
        choices = tuple(difflib.get_close_matches(word[:80], either, 1) or map(self.spell, known))
        if word in FIRST_WORDS and self.ahead[-1] == "-":
            while self.take("-") and self.ahead[-1]:
                word += "-" + self.ahead.pop()
            choices = tuple(CLASSES)
        fix = suggestion(word, choices)
        return self.error(marked("unknown name {word} in {text}."), fix, word=quoted(word))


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
    if node == Node("chance"):
        return CHANCES
    return 1 if node.is_test else 10
