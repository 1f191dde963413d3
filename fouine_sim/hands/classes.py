"""Classes of hands: the named ones, ten cards, or an expression."""

import functools
import re
from dataclasses import dataclass, replace
from typing import Any

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted, suggestion
from fouine_sim.game.auction import BIDS, LOWEST_BID
from fouine_sim.game.bits import nth_bit
from fouine_sim.game.cards import HAND_SIZE, Cards
from fouine_sim.hands.expression import HAND_NAMES, Node, joined, number, parse_expression
from fouine_sim.hands.notation import folded, hand_text, looks_like_cards, parse_hand, tidy
from fouine_sim.hands.sampler import Sampler, values_taken


@dataclass(frozen=True)
class HandClass:
    name: str
    hand: str
    test: Node
    bid: int | None = None  # the usual bid
    raising: int = 0  # partner's bid, for a class that is about raising it

    @property
    def shown_at(self) -> int:
        return self.bid or LOWEST_BID

    @property
    def sampler(self) -> Sampler:
        try:
            return sampler_for(self.test)
        except InputError as error:
            raise InputError(f"Cannot use {quoted(self.hand)}: {error}") from None


sampler_for = functools.lru_cache(maxsize=256)(Sampler)


def _named(name: str, hand: str, bid: int | None, raising: int = 0) -> HandClass:
    return HandClass(name, hand, parse_expression(hand), bid, raising)


KEY_CARD = "aces >= 1 or longest >= 5"
NAMED = {
    each.name: each
    for each in (
        _named("no-ace", "aces == 0", None),
        _named("one-ace", "aces == 1", 50),
        _named("two-aces", "aces == 2", 55),
        _named("three-aces", "aces >= 3", 55),
        _named("five-and-void", "longest >= 5 and voids >= 1", 60),
        _named("raise-to-55", KEY_CARD, 55, raising=50),
        _named("raise-to-60", KEY_CARD, 60, raising=55),
    )
}
OTHER_NAMES = {
    "no-ace": "no aces, zero aces, 0 aces, aucun as, sans as, pas d'as, zéro as",
    "one-ace": "an ace, 1 ace, un as, 1 as",
    "two-aces": "2 aces, deux as, 2 as",
    "three-aces": "3 aces, three+ aces, three or more aces, trois as, 3 as",
    "five-and-void": "five and a void, five of a suit and a void, cinq et chicane, "
    "cinq et une chicane, cinq d'une couleur et une chicane, cinq d'une sorte et une chicane, "
    "cinq d'une couleur et une coupe, cinq d'une sorte et une coupe, cinq et coupe, cinq et vide",
    "raise-to-55": "relance à 55, relancer à 55, monter à 55",
    "raise-to-60": "relance à 60, relancer à 60, monter à 60",
}
BY_NAME = NAMED | {
    folded(other): NAMED[name]
    for name, others in OTHER_NAMES.items()
    for other in others.split(",")
}


def parse_class(text: str) -> HandClass:
    """A class name, ten cards or an expression. It may still be impossible."""
    if not isinstance(text, str) or not tidy(text):
        raise InputError('A hand is text: a class such as "one-ace", ten cards, or an expression.')
    if len(text) <= limits.EXPRESSION_LENGTH:
        if folded(text) in BY_NAME:
            return BY_NAME[folded(text)]
        if looks_like_cards(text):
            return exactly(parse_hand(text))
        if re.fullmatch(r"[0-9]+|p|passe?", folded(text)):
            raise InputError(
                f"{quoted(text)} is a call, not a hand. Join bids or calls with commas and no "
                "spaces, as in --bid 50,55 or --after 50,pass."
            )
        words = set(re.split(r"[\s-]+", folded(text)))
        if re.fullmatch(r"[^\W\d][\w\s'’-]*", tidy(text)) and not words <= _EXPRESSION_WORDS:
            nearest = suggestion(folded(text), BY_NAME)
            advice = nearest if nearest.endswith("?") else f"The classes are {', '.join(NAMED)}."
            raise InputError(
                f"There is no class {quoted(text)}. {advice} "
                'A hand can also be ten cards, as in AKT95.A7.Q86., or a test, as in "aces >= 2".'
            )
    return HandClass(tidy(text), tidy(text), _test(parse_expression(text), text))


_EXPRESSION_WORDS = {*HAND_NAMES, "and", "or", "not", "et", "ou", "non"}


def _test(tree: Node, text: str) -> Node:
    if not tree.is_test:
        raise InputError(
            f"{quoted(text)} is a number, not a test. Compare it with something, as in "
            f"{quoted(tidy(text) + ' >= 1')}."
        )
    return tree


def exactly(cards: Cards) -> HandClass:
    tests = [Node("has", value=nth_bit(cards, place)) for place in range(HAND_SIZE)]
    return HandClass(hand_text(cards), hand_text(cards), joined("and", tests))


def possible(hands: HandClass) -> HandClass:
    if hands.sampler.count == 0:
        raise InputError(
            f"No hand fits {quoted(hands.hand)}. A hand has ten cards, from a deck with four of "
            "each rank from 5 to ace. Loosen the condition."
        )
    return hands


def split(hands: HandClass, by: str) -> list[tuple[int, HandClass]]:
    """A class for each value that an expression takes."""
    with located("--by"):
        tree = parse_expression(by)
        found = values_taken(hands.test, tree)
    parts = []
    for value in found:
        test = Node("and", (hands.test, Node("==", (tree, number(value)))))
        term = f"({tidy(by)})" if tree.operands else tidy(by)
        hand = hands.hand
        if not looks_like_cards(hand):
            hand = f"({hand})" if hands.test.op == "or" else hand
            hand += f" and {term} == {value}"
        name = f"{hands.name}, {term} = {value}"
        parts.append((value, replace(hands, name=name, hand=hand, test=test)))
    return parts


def parse_bid(value: Any) -> int:
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?", tidy(str(value)))
    if not match or int(match[1]) not in BIDS:
        near = sorted(BIDS, key=lambda bid: abs(bid - int(match[1])))[:2] if match else (50, 55)
        raise InputError(
            f"There is no bid of {match[1] if match else quoted(value)}. Bids go from 50 to 100 "
            f"by fives: try {min(near)} or {max(near)}."
        )
    return int(match[1])
