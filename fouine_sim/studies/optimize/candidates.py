"""Making bidders of a search's cards. They share most of their rules, so each is parsed once."""

import functools
from dataclasses import replace

from fouine_sim.bidders.card import CardBidder, Rule
from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.hands.expression import tree_of
from fouine_sim.hands.tree import Node, number


def bidder_for(card: WrittenCard) -> CardBidder:
    """What `card.bidder()` gives, for a card that is known to be valid."""
    heading = replace(card, rules=())
    return CardBidder([_rule(heading, rule) for rule in card.rules], card.name, "", "")


@functools.lru_cache(maxsize=256)
def _defined(heading: WrittenCard) -> dict[str, Node]:
    numbers = heading.named_numbers()
    return numbers | {"count": tree_of(heading.count, numbers)} if heading.count else numbers


@functools.lru_cache(maxsize=2048)
def _rule(heading: WrittenCard, rule: WrittenRule) -> Rule:
    when = tree_of(rule.when, _defined(heading)) if rule.when else number(1)
    return Rule(when, rule.amount_tree(_defined(heading)), rule.action == "up_to")
