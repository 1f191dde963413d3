"""Making bidders of a search's cards. They share most of their rules, so each is parsed once."""

import functools

from fouine_sim.bidders.bidding_card import CardBidder, Rule
from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node, number

Numbers = tuple[tuple[str, int], ...]
# Stands for the count, which differs from card to card.
BLANK = number(0)


def bidder_for(card: WrittenCard) -> CardBidder:
    """What `card.bidder()` gives, for a card that is known to be valid."""
    count = _count(card.count or "0", card.numbers)

    def filled(tree: Node) -> Node:
        if tree.operands:
            return Node(tree.op, tuple(map(filled, tree.operands)))
        return count if tree is BLANK else tree

    rules = [_rule(rule, card.numbers) for rule in card.rules]
    rules = [Rule(filled(when), filled(amount), up_to) for when, amount, up_to in rules]
    return CardBidder(rules, card.name, "", "")


@functools.lru_cache(maxsize=256)
def _count(text: str, numbers: Numbers) -> Node:
    return tree_of(text, WrittenCard((), numbers=numbers).named_numbers())


@functools.lru_cache(maxsize=2048)
def _rule(rule: WrittenRule, numbers: Numbers) -> Rule:
    defined = WrittenCard((), numbers=numbers).named_numbers() | {"count": BLANK}
    when = tree_of(rule.when, defined) if rule.when else number(1)
    return Rule(when, rule.amount_tree(defined), rule.action == "up_to")
