"""Parts of an expression that are allowed, but can hardly be what was meant."""

import itertools
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fouine_sim.errors import quoted
from fouine_sim.hands.expressions.tree import Node, unjoined
from fouine_sim.hands.expressions.words import (
    AUCTION_NAMES,
    COMPARISONS,
    RANK_COUNTS,
    VALUES,
)
from fouine_sim.hands.notation.cards import SUIT_NAMES
from fouine_sim.language import tr

OPERATORS: dict[str, Callable[[int, int], int]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"<": operator.lt, "<=": operator.le, "==": operator.eq},
    **{"!=": operator.ne, ">=": operator.ge, ">": operator.gt},
    "and": lambda left, right: bool(left and right),
    "or": lambda left, right: bool(left or right),
}
BID_NAMES = tuple(name for name in AUCTION_NAMES if name.endswith("_bid"))
FAMILIES = (RANK_COUNTS, SUIT_NAMES, ("voids", "singletons"), BID_NAMES)
HARDLY_EVER_ZERO = ("points", "second_longest", "trumps", "count")


class AsWritten(NamedTuple):
    """An expression as its author would know it, in English words or in French."""

    text: str
    spell: Callable[[str], str] = str


def doubts(tree: Node, wording: AsWritten, is_test: bool) -> list[str]:
    return list(dict.fromkeys(_doubts(tree, wording, is_test)))


def _doubts(node: Node, wording: AsWritten, is_test: bool) -> Iterator[str]:
    if is_test or node.is_test:
        if doubt := _foregone(node, wording):
            yield doubt
            return
        if node.op in HARDLY_EVER_ZERO:
            yield _alone(node.op, wording)
    if node.op not in ("and", "or"):
        for each in node.operands:
            yield from _doubts(each, wording, False)
        return
    parts = unjoined(node.op, node)
    for part, following in itertools.pairwise(parts):
        if _shares_comparison(part, following):
            yield _alone(part.op, wording)
        elif part.op in ("==", "!=") and following.is_own_name:
            yield _alone(following.op, wording)
    # Together, so that "aces == 1 and aces == 2" is seen, and "0 <= aces <= 2" is let be.
    by_words: dict[frozenset[Node], list[Node]] = {}
    for part in parts:
        by_words.setdefault(_words(part), []).append(part)
    for words, alike in by_words.items():
        if len(words) == 1 and len(alike) > 1:
            outcomes = _outcomes(alike, all if node.op == "and" else any)
            yield from filter(None, [_always_or_never(outcomes, words, wording)])
        else:
            for part in alike:
                yield from _doubts(part, wording, True)


def _shares_comparison(part: Node, following: Node) -> bool:
    """As in "spades or hearts >= 5"."""
    compared = following.operands[0].op if following.op in COMPARISONS else ""
    return any(part.op in family and compared in family for family in FAMILIES)


def _alone(word: str, wording: AsWritten) -> str:
    return tr(
        'In {text}, "{word}" stands alone, which means "{word} != 0". '
        "If you meant more, give it a comparison of its own.",
        text=quoted(wording.text),
        word=wording.spell(word),
    )


def _words(node: Node) -> frozenset[Node]:
    return frozenset(each for each in node.walk() if not each.operands and each.op != "number")


def _foregone(node: Node, wording: AsWritten) -> str:
    words = _words(node)
    if not words:
        if _value(node, 0):
            return tr(
                "In {text}, a number stands for a test, and is always true. Compare it.",
                text=quoted(wording.text),
            )
        return tr(
            "In {text}, a number stands for a test, and is never true. Compare it.",
            text=quoted(wording.text),
        )
    parts = (part for each in node.walk() if each.op in ("and", "or") for part in each.operands)
    if not all(map(_words, parts)):
        return ""  # The bare number is the thing to point at.
    return _always_or_never(_outcomes([node], all), words, wording) if len(words) == 1 else ""


def _outcomes(parts: list[Node], together: Callable[[Iterator[int]], bool]) -> set[bool]:
    """What tests of a single word can come to. Empty if its values are not known."""
    (word,) = _words(parts[0])
    values = () if word.is_own_name else VALUES.get(word.op, ())
    return {together(_value(part, value) for part in parts) for value in values}


def _always_or_never(outcomes: set[bool], words: frozenset[Node], wording: AsWritten) -> str:
    (word,) = words
    blanks = {"text": quoted(wording.text), "word": wording.spell(word.op)}
    if outcomes == {True}:
        return tr('In {text}, the test of "{word}" is always true. Check it.', **blanks)
    if outcomes == {False}:
        return tr('In {text}, the test of "{word}" is never true. Check it.', **blanks)
    return ""


def _value(node: Node, word: int) -> int:
    """An expression's value, when its only word has this one."""
    if not node.operands:
        return node.value if node.op == "number" else word
    left, right = (_value(each, word) for each in node.operands)
    return OPERATORS[node.op](left, right)
