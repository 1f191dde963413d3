"""Bidding cards, to and from TOML."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from pathlib import Path
from typing import NamedTuple

from fouine_sim import limits
from fouine_sim.bidders.bidding_card import PASSING, CardBidder, Rule
from fouine_sim.catalog import french_keys
from fouine_sim.errors import InputError, located, quoted, suggestion
from fouine_sim.files import notices, reading
from fouine_sim.files.reading import PathLike
from fouine_sim.files.toml import parse_toml
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.classes import cards_alone, parse_bid
from fouine_sim.hands.expressions import french_words, words
from fouine_sim.hands.expressions.parsing import ParsedExpression, read_expression, tree_of
from fouine_sim.hands.expressions.shorthand import KEYWORDS
from fouine_sim.hands.expressions.tree import Node, number, own_name
from fouine_sim.hands.notation.cards import folded, tidy, tidy_prose
from fouine_sim.language import tr

FORMAT = 1
KEYS = ("format", "name", "description", "count", "numbers", "rule")
PASS_WORDS = ("pass", "passe")
RESERVED_NAMES = {*words.HAND_NAMES, *words.AUCTION_NAMES, *words.FUNCTIONS, *words.LOGIC}
RESERVED_NAMES |= {*words.SPELLINGS, *KEYWORDS, *PASS_WORDS, "count"}
RESERVED_NAMES -= {"chance"}  # Released cards may have a number of that name.


class WrittenRule(NamedTuple):
    when: str  # empty for always
    action: str  # "bid" or "up_to"
    amount: str  # a bid, an expression, or "pass"

    @property
    def passes(self) -> bool:
        return self.amount == "pass"

    @property
    def is_plain(self) -> bool:
        """Whether the amount is a call, and not an expression."""
        return self.passes or re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", self.amount) is not None

    def amount_tree(self, defined: Mapping[str, Node]) -> Node:
        if self.is_plain:
            return number(PASSING if self.passes else parse_bid(self.amount))
        amount = tree_of(self.amount, defined)
        if amount.is_test:
            raise InputError(
                tr("{key} is a test, but takes a number. Move the test to when.", key=self.action)
            )
        # A named number is never a pass, whatever its value.
        return number(0) if amount == number(PASSING) else amount

    def toml_lines(self, spelling: "Spelling") -> list[str]:
        amount = self.amount
        if not re.fullmatch("[1-9][0-9]*", amount):
            amount = _string(spelling.expression(amount))
        when = f"{spelling.key('when')} = {_string(spelling.expression(self.when))}"
        action = f"{spelling.key(self.action)} = {amount}"
        return [when, action] if self.when else [action]


class Spelling(NamedTuple):
    """The language that a card is written in."""

    is_french: bool = False
    numbers: tuple[str, ...] = ()  # the card's own names, which stay as they are

    def key(self, name: str) -> str:
        return french_keys.WRITTEN.get(name, name) if self.is_french else name

    def expression(self, text: str) -> str:
        if not self.is_french:
            return text
        return PASS_WORDS[1] if text == "pass" else french_words.in_french(text, self.numbers)


@dataclass(frozen=True)
class WrittenCard:
    """A card as its author wrote it, with any shorthand spelled out."""

    rules: tuple[WrittenRule, ...]
    count: str = ""
    name: str = "card"
    description: str = ""
    numbers: tuple[tuple[str, int], ...] = ()  # each name with its value

    def named_numbers(self) -> dict[str, Node]:
        return {name: number(value) for name, value in self.numbers}

    def with_numbers(self, changes: Mapping[str, int]) -> "WrittenCard":
        """The same card, with other values for some of its named numbers."""
        found = dict(self.numbers)
        for written, value in changes.items():
            name = tidy(str(written)).lower()
            if name not in found:
                cause = tr(
                    "The card {card} has no number {name}.", card=self.name, name=quoted(name)
                )
                fix = tr(
                    "Name it under [numbers], as in base = 36, and use that name in the count "
                    "or in a rule."
                )
                raise InputError(" ".join([cause, suggestion(name, found) if found else fix]))
            found[name] = _whole_number(name, value)
        return replace(self, numbers=tuple(found.items()))

    def bidder(self, text: str = "") -> CardBidder:
        defined = self.named_numbers()
        if self.count:
            with located("count"):
                defined["count"] = tree_of(self.count, defined)
        rules = []
        for place, rule in enumerate(self.rules, 1):
            with located(_rule_name(place)):
                when = tree_of(rule.when, defined) if rule.when else number(1)
                rules.append(Rule(when, rule.amount_tree(defined), rule.action == "up_to"))
        return CardBidder(rules, self.name, self.description, text)

    def toml(
        self,
        heading: Sequence[str] = (),
        remarks: Sequence[str] = (),
        notes: Mapping[str, str] | None = None,
        *,
        in_french: bool = False,
    ) -> str:
        """The card's file, with any paragraphs at its head, a remark above each rule, and a note
        beside each number."""
        spelling = Spelling(in_french, tuple(dict(self.numbers)))
        lines = [line for paragraph in heading for line in comment_lines(paragraph)]
        lines += ["", f"format = {FORMAT}"] if lines else [f"format = {FORMAT}"]
        if self.name:
            lines.append(f"{spelling.key('name')} = {_string(self.name)}")
        if self.description:
            lines.append(f"description = {_string(self.description)}")
        if self.count:
            lines += ["", f"{spelling.key('count')} = {_string(spelling.expression(self.count))}"]
        if self.numbers:
            lines += ["", f"[{spelling.key('numbers')}]"]
        for name, value in self.numbers:
            line = f"{name if name.isascii() else _string(name)} = {value}"
            lines.append(f"{line:20} # {notes[name]}" if notes else line)
        for place, rule in enumerate(self.rules):
            remark = comment_lines(remarks[place]) if remarks else []
            lines += ["", *remark, f"[[{spelling.key('rule')}]]", *rule.toml_lines(spelling)]
        return "\n".join([*lines, ""])


def comment_lines(text: str) -> list[str]:
    plain = re.sub(r"[\x00-\x1f\x7f]", " ", text)
    return [f"# {line}" for line in textwrap.wrap(plain, 96)] or ["#"]


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _rule_name(place: int) -> str:
    return tr("rule {number}", number=place)


def read_card(path: PathLike) -> CardBidder:
    return card_from_text(reading.read_text(path), path)


def card_from_text(text: str, path: PathLike) -> CardBidder:
    with notices.at(path):
        # Text that had to be mended is not kept, or reading it again would repeat the notice.
        return _bidder(parse_toml(text), Path(path).stem, text if _is_toml(text) else "")


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def card_from_dict(mapping: Mapping[str, object]) -> CardBidder:
    """A card from the keys of its file, with a list of dicts under "rule"."""
    with notices.at(tr("the card")):
        return _bidder(mapping, "card")


def parse_card(text: str, name: str = "card") -> WrittenCard:
    """It gives no notices: they came when the card was first read."""
    return _checked(_written_card(parse_toml(text), name))[0]


class _Notice(NamedTuple):
    place: str
    text: str


def _bidder(document: object, name: str, text: str = "") -> CardBidder:
    card, doubts = _checked(_written_card(document, name))
    bidder = card.bidder(text or card.toml())
    for doubt in doubts:
        notices.notice(doubt.text, doubt.place)
    return bidder


def _checked(card: WrittenCard) -> tuple[WrittenCard, list[_Notice]]:
    """The card with its shorthand spelled out, and what its author should be told."""
    # Names stand for themselves here, or a test of one would be flagged as always true.
    defined = {name: own_name(name) for name, _ in card.numbers}
    expressions: list[tuple[str, ParsedExpression]] = []

    def spelled(text: str, place: str, *, is_test: bool = False) -> str:
        if not text:
            return text
        with located(place):
            found = read_expression(text, is_test=is_test, in_auction=True, defined=defined)
        expressions.append((place, found))
        return found.text

    count = spelled(card.count, "count")
    defined |= {"count": own_name("count")} if count else {}
    rules = []
    for place, rule in enumerate(card.rules, 1):
        when = spelled(rule.when, _rule_name(place), is_test=True)
        amount = rule.amount if rule.is_plain else spelled(rule.amount, _rule_name(place))
        rules.append(WrittenRule(when, rule.action, amount))
    card = replace(card, count=count, rules=tuple(rules))
    doubts = [
        _Notice(place, text)
        for place, found in expressions
        for text in (*found.notices, *cards_alone(found))
    ]
    used = {node.op for _, found in expressions for node in found.tree.walk()}
    return card, [*doubts, *_unused_parts(card, used)]


def _unused_parts(card: WrittenCard, used: set[str]) -> Iterator[_Notice]:
    values = dict(card.numbers)
    for name in values:
        if name not in used:
            text = tr(
                "nothing uses {name}. Use it in the count or in a rule, or remove it.",
                name=quoted(name),
            )
            yield _Notice("numbers", text)
        elif word := french_words.meaning(name):
            text = tr(
                '{name} is also the French for "{word}". In this card it is always your number.',
                name=quoted(name),
                word=word,
            )
            yield _Notice("numbers", text)
    for place, rule in enumerate(card.rules, 1):
        if rule.action == "bid" and (bid := values.get(rule.amount.lower(), BIDS[0])) not in BIDS:
            text = tr(
                "it never bids, as there is no bid of {bid}. Bids go from 50 to 100 by fives.",
                bid=bid,
            )
            yield _Notice(_rule_name(place), text)
        if rule.passes and not rule.when and place < len(card.rules):
            text = tr(
                "it always passes, so no later rule is tried. Give it a when, or move it last."
            )
            yield _Notice(_rule_name(place), text)


def _table(found: object, keys: tuple[str, ...]) -> dict[str, object]:
    if isinstance(found, Mapping):
        found = {str(key): value for key, value in found.items()}
    return french_keys.known_keys(found, keys)


def _written_card(found: object, name: str) -> WrittenCard:
    if isinstance(found, Mapping):
        # First, because a later format may have keys that this one lacks.
        lowered = {str(key).lower(): value for key, value in found.items()}
        reading.check_format(lowered.get("format", 1), FORMAT)
    document = _table(found, KEYS)
    tables = document.get("rule", [])
    if not isinstance(tables, list | tuple):
        raise InputError(
            tr("begin each rule with [[rule]], in double brackets. In Python, give a list of them.")
        )
    if not document:
        raise InputError(
            tr("it is empty. For a card to start from: fouine-sim strategies cautious")
        )
    if len(tables) > limits.RULES:
        raise InputError(
            tr(
                "it has {rules} rules, and the limit is {most}. Merge some.",
                rules=len(tables),
                most=limits.RULES,
            )
        )
    rules = []
    for place, table in enumerate(tables, 1):
        with located(_rule_name(place)):
            rules.append(_written_rule(_table(table, ("when", "bid", "up_to"))))
    count, title, description = (_text(document, key) for key in ("count", "name", "description"))
    if len(title) > limits.NAME_LENGTH:
        raise InputError(
            tr("its name is over {most} characters long. Shorten it.", most=limits.NAME_LENGTH)
        )
    with located("numbers"):
        numbers = _numbers(document.get("numbers", {}))
    return WrittenCard(tuple(rules), count, title or name, description, numbers)


def _written_rule(table: dict[str, object]) -> WrittenRule:
    actions = [key for key in ("bid", "up_to") if key in table]
    if len(actions) != 1:
        raise InputError(tr("give either bid = 55 or up_to = 65, and only one of them."))
    action, amount = actions[0], table[actions[0]]
    if isinstance(amount, bool) or not isinstance(amount, Real | str) or not tidy(str(amount)):
        raise InputError(tr("{key} takes a number, or an expression in quotes.", key=action))
    if "when" in table and not _text(table, "when"):
        raise InputError(tr("when is empty. Write a test, or leave the line out to mean always."))
    amount = tidy(str(amount))
    if amount.lower() in PASS_WORDS:
        if action != "bid":
            raise InputError(tr('up_to takes a number. To pass, write bid = "pass".'))
        amount = "pass"
    return WrittenRule(_text(table, "when"), action, amount)


def _text(table: dict[str, object], key: str) -> str:
    value = table.get(key, "")
    if not isinstance(value, str):
        example = {"when": "aces >= 2", "count": "30 + 5*trumps"}.get(key, tr("my table"))
        raise InputError(
            tr('{key} takes text in quotes, as in {key} = "{example}".', key=key, example=example)
        )
    return tidy(value) if key in ("when", "count") else tidy_prose(value)


def _numbers(table: object) -> tuple[tuple[str, int], ...]:
    if not isinstance(table, Mapping):
        raise InputError(tr("write [numbers] on a line, then one to a line, as in base = 36."))
    found: dict[str, int] = {}
    for written, value in table.items():
        name = tidy(str(written)).lower()
        if french_keys.ENGLISH.get(folded(name), name) in KEYS and isinstance(value, str):
            raise InputError(
                tr("{key} is not one of the numbers. Move it above [numbers].", key=name)
            )
        if not re.fullmatch(r"[^\W\d]\w*", name) or len(name) > limits.NAME_LENGTH:
            raise InputError(
                tr(
                    "{name} cannot be a name. Use letters, digits and _, as in my_base.",
                    name=quoted(written),
                )
            )
        if name in RESERVED_NAMES or name in found or folded(name) in words.CLASS_NAMES:
            raise InputError(
                tr("{name} has a meaning already. Choose another name.", name=quoted(name))
            )
        found[name] = _whole_number(name, value)
    return tuple(found.items())


def _whole_number(name: str, value: object) -> int:
    is_whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not is_whole or isinstance(value, bool):
        raise InputError(
            tr(
                "{name} takes a whole number with no quotes, as in {name} = 36, and not {value}.",
                name=name,
                value=quoted(value),
            )
        )
    assert isinstance(value, Integral | float)
    if abs(int(value)) > limits.NUMBER:
        raise InputError(
            tr("{name} is over {most:,}. Use a smaller number.", name=name, most=limits.NUMBER)
        )
    return int(value)
