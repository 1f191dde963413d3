"""Bidding cards, to and from TOML."""

import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fouine_sim import limits
from fouine_sim.bidders.card import CardBidder, Rule
from fouine_sim.errors import InputError, located
from fouine_sim.files import reading
from fouine_sim.files.reading import PathLike
from fouine_sim.hands.classes import parse_bid
from fouine_sim.hands.expression import Node, number, parse_expression
from fouine_sim.hands.notation import tidy

FORMAT = 1
KEYS = ("format", "name", "description", "count", "rule")


class WrittenRule(NamedTuple):
    when: str  # empty for always
    action: str  # "bid" or "up_to"
    amount: str


@dataclass(frozen=True)
class WrittenCard:
    """A card as its author wrote it."""

    rules: tuple[WrittenRule, ...]
    count: str = ""
    name: str = "card"
    description: str = ""

    def bidder(self, text: str = "") -> CardBidder:
        with located("count"):
            count = parse_expression(self.count, in_auction=True) if self.count else None
        rules = []
        for place, rule in enumerate(self.rules, 1):
            with located(f"rule {place}"):
                rules.append(_rule(rule, count))
        return CardBidder(rules, self.name, self.description, text)

    def toml(self, heading: list[str], remarks: list[str]) -> str:
        """The card's file, with paragraphs at its head and a remark above each rule."""
        lines = [line for paragraph in heading for line in _comment(paragraph)]
        lines += ["", f"format = {FORMAT}"]
        lines += [f"name = {_string(self.name)}"] * bool(self.name)
        lines += [f"description = {_string(self.description)}"] * bool(self.description)
        lines += ["", f"count = {_string(self.count)}"] * bool(self.count)
        for rule, remark in zip(self.rules, remarks, strict=True):
            amount = rule.amount if rule.amount.isdecimal() else _string(rule.amount)
            lines += ["", *_comment(remark), "[[rule]]"]
            lines += [f"when = {_string(rule.when)}"] * bool(rule.when)
            lines += [f"{rule.action} = {amount}"]
        return "\n".join([*lines, ""])


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, 96)] or ["#"]


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _rule(rule: WrittenRule, count: Node | None) -> Rule:
    when = parse_expression(rule.when, in_auction=True, count=count) if rule.when else number(1)
    if rule.amount.lower() in ("pass", "passe"):
        raise InputError("a rule cannot pass. Remove it: a card passes when no rule gives a bid.")
    if re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", rule.amount):
        amount = number(parse_bid(rule.amount))
    else:
        amount = parse_expression(rule.amount, in_auction=True, count=count)
    if amount.is_test:
        raise InputError(f"{rule.action} is a test, but takes a number. Move the test to when.")
    return Rule(when, amount, rule.action == "up_to")


def read_card(path: PathLike) -> CardBidder:
    text = reading.read_text(path)
    with located(path):
        return parse_card(text, Path(path).stem).bidder(text)


def parse_card(text: str, name: str = "card") -> WrittenCard:
    document = reading.parse_toml(text, "it")
    # First, because a later format may have keys that this one lacks.
    reading.check_format({key.lower(): document[key] for key in document}.get("format", 1), FORMAT)
    document = reading.known_keys(document, KEYS)
    tables = document.get("rule", [])
    if not isinstance(tables, list):
        raise InputError("begin each rule with [[rule]], in double brackets.")
    if not document:
        raise InputError("it is empty. For a card to start from: fouine-sim strategies cautious")
    if len(tables) > limits.RULES:
        raise InputError(
            f"it has {len(tables)} rules, and the limit is {limits.RULES}. Merge some."
        )
    rules = []
    for place, table in enumerate(tables, 1):
        with located(f"rule {place}"):
            rules.append(_written_rule(reading.known_keys(table, ("when", "bid", "up_to"))))
    count, title, description = (_text(document, key) for key in ("count", "name", "description"))
    if len(title) > limits.NAME_LENGTH:
        raise InputError(f"its name is over {limits.NAME_LENGTH} characters long. Shorten it.")
    return WrittenCard(tuple(rules), count, title or name, description)


def _written_rule(table: dict[str, Any]) -> WrittenRule:
    actions = [key for key in ("bid", "up_to") if key in table]
    if len(actions) != 1:
        raise InputError("give either bid = 55 or up_to = 65, and only one of them.")
    amount = table[actions[0]]
    if type(amount) not in (int, float, str):
        raise InputError(f"{actions[0]} takes a number, or an expression in quotes.")
    if "when" in table and not _text(table, "when"):
        raise InputError("when is empty. Write a test, or leave the line out to mean always.")
    return WrittenRule(_text(table, "when"), actions[0], tidy(str(amount)))


def _text(table: dict[str, Any], key: str) -> str:
    value = table.get(key, "")
    if not isinstance(value, str):
        example = {"when": "aces >= 2", "count": "30 + 5*trumps"}.get(key, "my table")
        raise InputError(f'{key} takes text in quotes, as in {key} = "{example}".')
    return tidy(value)
