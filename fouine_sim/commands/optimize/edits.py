"""The changes that the search may try on a card. They work on any card, the user's own too."""

import functools
import itertools
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.catalog.phrases import NOT_PARTNERS
from fouine_sim.game.auction import BID_STEP, BIDS, HIGHEST_BID, LOWEST_BID
from fouine_sim.hands.expressions.words import TOKEN

# What a count may weigh, with about how much of it a hand has. A change of weight moves the
# count's starting number the other way, so that it tilts the count without raising it.
TYPICAL = {
    "trumps": 4.0,
    "trump_has(A)": 0.4,
    "trump_has(K)": 0.4,
    "trump_has(Q)": 0.4,
    "aces": 1.0,
    "voids": 0.1,
    "singletons": 0.5,
    "tens": 1.0,
    "fives": 1.0,
}
FIRST_COUNT = "40 + 5*trumps + 5*aces"
# Where in an auction a rule may apply. A rule can move to any of these; a jump starts in fewer.
OPENING, OVERCALL, RAISE = "high_bid == 0", "partner_bid < high_bid", "0 < partner_bid == high_bid"
RESCUE, UNHEARD = "0 < partner_bid < high_bid", "partner_bid == 0 and not partner_passed"
LAST_HOPE = "partner_bid == 0 and partner_passed"
JUMP_SITUATIONS = (NOT_PARTNERS, OPENING, OVERCALL, RAISE, RESCUE, UNHEARD)
NARROWED = {
    OPENING: "turn == 1, turn <= 2, turn >= 3, turn == 4",
    OVERCALL: "partner_passed, not partner_passed, my_bid == 0, my_bid > 0, turn <= 3, turn == 4, "
    "high_bid == 50, high_bid == 55, high_bid >= 55, high_bid >= 65",
    RAISE: "my_bid == 0, turn <= 3",
    RESCUE: "not partner_passed",
}
SITUATIONS = (
    *JUMP_SITUATIONS,
    *("partner_bid == 0", LAST_HOPE),
    *(
        f"{situation} and {test}"
        for situation, tests in NARROWED.items()
        for test in tests.split(", ")
    ),
)
COUNT_PLUS = re.compile(r"count(?: ([+-]) ([0-9]+))?")
# What a count may weigh, and still be a plain sum.
WEIGHED = (
    *("trumps", "trump_has(A)", "trump_has(K)", "trump_has(Q)", "trump_has(J)", "aces", "kings"),
    *("voids", "singletons", "tens", "fives", "longest"),
)


def terms(total: str) -> dict[str, int] | None:
    """The weights of a plain sum such as "30 + 5*trumps", with "" for its constant."""
    weights: dict[str, int] = {}
    for sign, term in re.findall(r"([+-]?)([^+-]+)", total.replace(" ", "")):
        match = re.fullmatch(r"([0-9]+)|(?:([0-9]+)\*)?(.+)", term)
        if not match or (name := match[3] or "") not in ("", *WEIGHED):
            return None
        weights[name] = weights.get(name, 0) + int(sign + (match[1] or match[2] or "1"))
    return weights


def _sum(weights: dict[str, int]) -> str:
    text = str(weights.get("", 0))
    for name, weight in weights.items():
        if name and weight:
            factor = "" if abs(weight) == 1 else f"{abs(weight)}*"
            text += f" {'+' if weight > 0 else '-'} {factor}{name}"
    return text


def _count_plus(offset: int) -> str:
    return f"count {'+' if offset > 0 else '-'} {abs(offset)}" if offset else "count"


def _offset(amount: str) -> int | None:
    match = COUNT_PLUS.fullmatch(amount)
    return match and int((match[1] or "+") + (match[2] or "0"))


def _numbers(text: str) -> list[re.Match[str]]:
    """The numbers in an expression that are worth changing: not zeros, and not turns."""
    tokens = [token for token in TOKEN.finditer(text) if token[0].isdecimal() and int(token[0])]
    return [token for token in tokens if not re.search(r"turn\W*$", text[: token.start()])]


AddUp = Callable[[Iterable[float]], float]


def add_in_order(values: Iterable[float]) -> float:
    """Python's own sum rounds otherwise from 3.12 on, and would send a search another way."""
    return functools.reduce(operator.add, values)


class CardNumbers:
    """A card's numbers, as whole steps away from where they stand."""

    def __init__(self, card: WrittenCard, add_up: AddUp = add_in_order) -> None:
        self.card, self.add_up = card, add_up
        self.weights = terms(card.count) if card.count else None
        if self.weights is not None:
            self.weights = {"": 0} | dict.fromkeys(TYPICAL, 0) | self.weights
        self.size = 0
        self._shift(self._counting())

    def _counting(self) -> Iterator[int]:
        while True:
            self.size += 1
            yield 0

    def shifted(self, steps: Sequence[int]) -> WrittenCard:
        return self._shift(iter(steps))

    def _shift(self, steps: Iterator[int]) -> WrittenCard:
        if self.weights is None:
            count = _shift_text(self.card.count, steps)
        else:
            shifts = {name: next(steps) for name in self.weights}
            shifts[""] -= round(self.add_up(shifts[name] * much for name, much in TYPICAL.items()))
            count = _sum({name: self.weights[name] + shifts[name] for name in shifts})
        rules = tuple(_shift_rule(rule, steps) for rule in self.card.rules)
        return replace(self.card, count=count, rules=rules)


def _shift_rule(rule: WrittenRule, steps: Iterator[int]) -> WrittenRule:
    when, offset = _shift_text(rule.when, steps), _offset(rule.amount)
    if rule.amount.isdecimal():
        amount = str(min(max(int(rule.amount) + BID_STEP * next(steps), LOWEST_BID), HIGHEST_BID))
    elif offset is not None:
        amount = _count_plus(offset + next(steps))
    else:
        amount = _shift_text(rule.amount, steps, BID_STEP if rule.action == "bid" else 1)
    return WrittenRule(when, rule.action, amount)


def _shift_text(text: str, steps: Iterator[int], size: int = 1) -> str:
    for token in reversed(_numbers(text)):
        is_bid_or_score = re.search(r"_(bid|score)\W*$", text[: token.start()])
        value = max(1, int(token[0]) + next(steps) * (BID_STEP if is_bid_or_score else size))
        if re.search(r"_bid *[<>=]=? *$", text[: token.start()]) and int(token[0]) in BIDS:
            value = min(max(value, LOWEST_BID), HIGHEST_BID)
        text = f"{text[: token.start()]}{value}{text[token.end() :]}"
    return text


def nudges(card: WrittenCard) -> list[WrittenCard]:
    """One number changed a little, or one weight taken out."""
    numbers = CardNumbers(card)
    zeroing = [-weight for weight in (numbers.weights or {}).values()]
    found = []
    for place in range(numbers.size):
        for step in (-3, -1, 1, 3, *(zeroing[place : place + 1] if place else ())):
            found.append(numbers.shifted([step * (each == place) for each in range(numbers.size)]))
    return found


def removals(card: WrittenCard) -> list[WrittenCard]:
    rules = card.rules
    return [replace(card, rules=rules[:n] + rules[n + 1 :]) for n in range(len(rules))]


def rewordings(card: WrittenCard) -> list[WrittenCard]:
    """One rule moved to another situation in the auction, or ahead of the rule before it."""
    found = []
    for place, rule in enumerate(card.rules):
        before, after = card.rules[:place], card.rules[place + 1 :]
        situation, joint, test = rule.when.partition(" and count >= ")
        if situation.strip("()") in SITUATIONS:
            for other in SITUATIONS:
                when = _and(other, f"count >= {test}") if joint else other
                found.append((*before, rule._replace(when=when), *after))
        if before:
            found.append((*before[:-1], rule, before[-1], *after))
    return [replace(card, rules=rules) for rules in found]


def _and(situation: str, test: str) -> str:
    return f"({situation}) and {test}" if " or " in situation else f"{situation} and {test}"


def additions(card: WrittenCard) -> list[WrittenCard]:
    """One rule more: a ceiling, which goes last, or a jump, which goes above lower bids."""
    card = replace(card, count=card.count or FIRST_COUNT)
    amounts = [*map(_count_plus, (-15, -10, -5, -2, 0, 2, 5)), "55", "60", "65"]
    found = [
        (*card.rules, WrittenRule(situation, "up_to", amount))
        for situation, amount in itertools.product(SITUATIONS, amounts)
    ]
    # Splitting a ceiling in two lets a card wait, which neither half alone could discover.
    for place, rule in enumerate(card.rules):
        for situation in SITUATIONS if rule.when == NOT_PARTNERS else ():
            halves = rule._replace(when=situation), rule._replace(when=LAST_HOPE)
            found.append((*card.rules[:place], *halves, *card.rules[place + 1 :]))
    for situation, bid, margin in itertools.product(
        JUMP_SITUATIONS, range(55, 85, 5), (None, -5, 0, 5, 10)
    ):
        when = situation if margin is None else _and(situation, f"count >= {bid + margin}")
        higher = [
            rule.action == "bid" and rule.amount.isdecimal() and int(rule.amount) > bid
            for rule in card.rules
        ]
        place = [*higher, False].index(False)
        found.append((*card.rules[:place], WrittenRule(when, "bid", str(bid)), *card.rules[place:]))
    return [replace(card, rules=rules) for rules in found]


def complexity(card: WrittenCard) -> int:
    """How much there is to remember: a weight counts one, a large one more, and a rule two."""
    weights = terms(card.count) or {}
    large = sum(max(0, abs(weight) - 10) for name, weight in weights.items() if name)
    return len(weights) + large + 2 * len(card.rules)


def tidied(card: WrittenCard) -> WrittenCard:
    """The same bidding, with the first ceiling read straight off the count, and nothing idle."""
    idle = re.compile(f"^{OVERCALL} and high_bid >= {LOWEST_BID}(?= and |$)")
    rules = tuple(rule._replace(when=idle.sub(OVERCALL, rule.when)) for rule in card.rules)
    card = replace(card, rules=rules)
    texts = [text for rule in card.rules for text in (rule.when, rule.amount) if "count" in text]
    if not texts:
        return replace(card, count="")
    weights = terms(card.count)
    offsets = [_offset(rule.amount) for rule in card.rules]
    shift = next((offset for offset in offsets if offset is not None), 0)
    plain = r"(?:(?:(?!count).)* and )?count >= [0-9]+"
    if weights is None or not all(
        re.fullmatch(plain, each) or _offset(each) is not None for each in texts
    ):
        return card
    rules = tuple(
        WrittenRule(
            re.sub(r"(?<=count >= )[0-9]+", lambda n: str(int(n[0]) + shift), rule.when),
            rule.action,
            rule.amount if offset is None else _count_plus(offset - shift),
        )
        for rule, offset in zip(card.rules, offsets, strict=True)
    )
    return replace(card, rules=rules, count=_sum(weights | {"": weights.get("", 0) + shift}))
