"""Classes of hands: the named ones, ten cards, or an expression."""

import functools
import re
from dataclasses import dataclass, field, replace

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted, suggestion
from fouine_sim.files.notices import notice
from fouine_sim.game.auction import BIDS, LOWEST_BID
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.cards import Cards
from fouine_sim.hands.expressions import french_words
from fouine_sim.hands.expressions.parsing import ParsedExpression, read_expression, tree_of
from fouine_sim.hands.expressions.shorthand import echo, spelled_out
from fouine_sim.hands.expressions.tree import Node, joined, number, unjoined
from fouine_sim.hands.expressions.words import CLASS_NAMES, CLASSES, HAND_NAMES, LOGIC, standard
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import (
    Pattern,
    card_code,
    folded,
    looks_like_cards,
    parse_pattern,
    pattern_text,
    tidy,
)
from fouine_sim.hands.sampling.sampler import ALL_HANDS, Sampler, values_taken
from fouine_sim.language import tr


@dataclass(frozen=True)
class HandClass:
    name: str
    hand: str
    test: Node
    bid: int | None = None  # the usual bid
    raising: int = 0  # partner's bid, for a class that is about raising it
    by_value: int | None = field(default=None, compare=False)  # for a part of a `split`

    @property
    def shown_at(self) -> int:
        return self.bid or LOWEST_BID

    @property
    def shown(self) -> str:
        """Its cards or its test, in the reader's language."""
        return shown.cards(french_words.as_spoken(self.hand))

    @property
    def sampler(self) -> Sampler:
        try:
            return sampler_for(self.test)
        except InputError as error:
            cause = tr("Cannot use {hand}: {cause}", hand=quoted(self.shown), cause=error)
            raise InputError(cause) from None


sampler_for = functools.lru_cache(maxsize=4 * limits.ROWS)(Sampler)

EVERY_HAND = "aces >= 0"  # the way to ask for every hand on purpose
ANY = HandClass("any", EVERY_HAND, tree_of(EVERY_HAND))
ANY_NAMES = ("any", "any hand", "toute main")
# Those that are shown when no hand is given.
USUAL = tuple(
    HandClass(name, hand, tree_of(hand), bid, raising)
    for name, (hand, bid, raising) in CLASSES.items()
)
NAMED = {each.name: each for each in (*USUAL, ANY)}


def parse_class(text: str) -> HandClass:
    """A class name, ten cards or an expression. It may still be impossible."""
    if not isinstance(text, str) or not tidy(text):
        raise InputError(
            tr('A hand is text: a class such as "one-ace", ten cards, or an expression.')
        )
    if len(text) <= limits.EXPRESSION_LENGTH:
        if folded(text) in CLASS_NAMES:
            return NAMED[CLASS_NAMES[folded(text)]]
        if folded(text) in map(folded, ANY_NAMES):
            return ANY
        if looks_like_cards(text):
            return _class_of_pattern(parse_pattern(text))
        # The name of a row under --by, such as "One ace, longest = 5".
        if row := re.fullmatch(
            r"(.+?), (\((?:(?!, \().)+\)|[^\W\d]\w*(?: ?\([^()]+\))?) = (-?[0-9]{1,9})", tidy(text)
        ):
            part = _part(parse_class(row[1]), read_expression(row[2]), int(row[3]))
            notice(echo(tidy(text), french_words.as_spoken(part.hand)))
            return part
        _refuse_other_words(text)
    return _class_of_expression(text)


def _refuse_other_words(text: str) -> None:
    if re.fullmatch(r"[0-9]+|p|passe?", folded(text)):
        raise InputError(
            tr(
                "{text} is a call, not a hand. Join bids or calls with commas and no spaces, "
                "as in --bid 50,55 or --after 50,pass.",
                text=quoted(text),
            )
        )
    if "(" in text:
        return
    plain = spelled_out(french_words.in_english(tidy(text)), True).text
    words = set(map(standard, re.split(r"[\s-]+", plain)))
    if re.fullmatch(r"[^\W\d][\w\s'’-]*", plain) and not words <= {*HAND_NAMES, *LOGIC}:
        nearest = suggestion(folded(text), CLASS_NAMES)
        sentences = [
            tr("There is no class {text}.", text=quoted(text)),
            nearest
            if nearest.endswith("?")
            else tr("The classes are {names}.", names=", ".join(NAMED)),
            tr('A hand can also be ten cards, as in AKT95.A7.Q86., or a test, as in "aces >= 2".'),
        ]
        raise InputError(" ".join(sentences))


def _class_of_expression(text: str) -> HandClass:
    parsed = read_expression(text, is_test=True)
    if not parsed.tree.is_test:
        raise InputError(
            tr(
                '{text} is a number, not a test. Compare it with something, as in "aces >= 2".',
                text=quoted(text),
            )
        )
    found = HandClass(tidy(text), parsed.text, parsed.tree)
    if found.name == EVERY_HAND:
        return found
    raises = [NAMED[name] for name in dict.fromkeys(parsed.classes) if NAMED[name].raising]
    notices = list(parsed.notices)
    if len(raises) == 1 and raises[0].test in unjoined("and", parsed.tree):
        found = replace(found, bid=raises[0].bid, raising=raises[0].raising)
    else:
        notices += cards_alone(parsed)
    # For partner, "trumps" counts our suit, so what fits every hand here may not fit there.
    reads_trumps = any(node.op.startswith("trump") for node in parsed.tree.walk())
    if not notices and not reads_trumps and found.sampler.count == ALL_HANDS:
        notices.append(tr("Every hand fits {text}. Check it.", text=quoted(text)))
    for message in notices:
        notice(message)
    return found


def cards_alone(parsed: ParsedExpression) -> list[str]:
    """A notice for each class about raising that is named where only its cards can count."""
    return [
        tr("Here {name} stands for its cards alone, whatever partner has bid.", name=name)
        for name in dict.fromkeys(parsed.classes)
        if NAMED[name].raising
    ]


def exactly(cards: Cards) -> HandClass:
    return _class_of_pattern(Pattern(cards, (0, 0, 0, 0)))


def _each_card(cards: Cards) -> list[Cards]:
    return [nth_bit(cards, place) for place in range(count(cards))]


def _class_of_pattern(pattern: Pattern) -> HandClass:
    tests = [Node("has", value=card) for card in _each_card(pattern.cards)]
    tests += [
        Node("==", (Node("has", value=pattern.choices(suit)), number(small)))
        for suit, small in enumerate(pattern.small)
        if small
    ]
    return HandClass(pattern_text(pattern), pattern_text(pattern), joined("and", tests))


def _as_expression(pattern: Pattern) -> str:
    def has(cards: Cards) -> list[str]:
        return [f"has({card_code(card)})" for card in _each_card(cards)]

    sums = (
        f"{' + '.join(has(pattern.choices(suit)))} == {small}"
        for suit, small in enumerate(pattern.small)
        if small
    )
    return " and ".join([*has(pattern.cards), *sums])


def possible(hands: HandClass) -> HandClass:
    if hands.sampler.count == 0:
        raise InputError(
            tr(
                "No hand fits {hand}. A hand has ten cards, from a deck with four of each rank "
                "from 5 to ace. Loosen the condition.",
                hand=quoted(hands.shown),
            )
        )
    return hands


def split(hands: HandClass, by: str) -> list[HandClass]:
    """A class for each value that an expression takes. `by_value` stays that of the first split."""
    with located("--by"):
        parsed = read_expression(by)
        found = values_taken(hands.test, parsed.tree)
    first = hands.by_value
    return [
        replace(_part(hands, parsed, value), by_value=value if first is None else first)
        for value in found
    ]


def announce_split(by: str) -> None:
    """Tell the user how the expression is read: once, however many classes it will split."""
    with located("--by"):
        parsed = read_expression(by)
    for message in (*parsed.notices, *cards_alone(parsed)):
        notice(message)


def _part(hands: HandClass, by: ParsedExpression, value: int) -> HandClass:
    test = Node("and", (hands.test, Node("==", (by.tree, number(value)))))
    term = f"({by.text})" if by.tree.operands else by.text
    hand = f"({hands.hand})" if hands.test.op == "or" else hands.hand
    if looks_like_cards(hand) and sampler_for(test).count == hands.sampler.count:
        return replace(hands, name=f"{hands.name}, {term} = {value}", test=test)
    if looks_like_cards(hand):
        hand = _as_expression(parse_pattern(hand))
    name, hand = f"{hands.name}, {term} = {value}", f"{hand} and {term} == {value}"
    return replace(hands, name=name, hand=hand, test=test)


def parse_bid(value: object) -> int:
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?", tidy(str(value)))
    if not match or int(match[1]) not in BIDS:
        near = sorted(BIDS, key=lambda bid: abs(bid - int(match[1])))[:2] if match else (50, 55)
        raise InputError(
            tr(
                "There is no bid of {bid}. Bids go from 50 to 100 by fives: "
                "try {lower} or {higher}.",
                bid=match[1] if match else quoted(value),
                lower=min(near),
                higher=max(near),
            )
        )
    return int(match[1])
