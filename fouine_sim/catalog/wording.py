"""A bidding card in a player's words."""

from collections.abc import Iterator
from dataclasses import replace

from fouine_sim.catalog import card_text
from fouine_sim.catalog.cards import WrittenCard, WrittenRule, parse_card
from fouine_sim.catalog.descriptions import described
from fouine_sim.catalog.phrases import card_words, condition_words, is_yes_or_no, value_words
from fouine_sim.errors import InputError
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node, joined, number, unjoined
from fouine_sim.language import ENGLISH, FRENCH, marked, marked_as, speaking, spoken, tr
from fouine_sim.strategy.kinds import Strategy

HOW_TO_READ = marked(
    "A bidding card for La Fouine. At each turn, the first rule that applies and gives a legal bid "
    "is used; with none, pass. Change any number, and test the change with fouine-sim compare."
)
FOR_EACH = {
    "trumps": marked("For each trump (your longest suit)"),
    "longest": marked("For each card of your longest suit"),
    "second_longest": marked("For each card of your second longest suit"),
    "shortest": marked("For each card of your shortest suit"),
    "tens": marked("For each ten"),
    "fives": marked("For each five"),
    "spades": marked("For each spade"),
    "hearts": marked("For each heart"),
    "diamonds": marked("For each diamond"),
    "clubs": marked("For each club"),
    "voids": marked("For each void"),
    "singletons": marked("For each singleton"),
    "points": marked("For each card point"),
    "aces": marked("For each ace, in any suit"),
    "kings": marked("For each king, in any suit"),
    "queens": marked("For each queen, in any suit"),
    "jacks": marked("For each jack, in any suit"),
}
ONE = number(1)
PASS = marked_as("what to do", "pass")


def _weights(node: Node, factor: int = 1) -> Iterator[tuple[Node, int]]:
    """The terms of a sum, each with its weight. A constant is a weight on ONE."""
    if node.op in ("+", "-"):
        yield from _weights(node.operands[0], factor)
        yield from _weights(node.operands[1], factor if node.op == "+" else -factor)
        return
    parts = unjoined("*", node)
    for part in parts:
        factor *= part.value if part.op == "number" else 1
    others = [part for part in parts if part.op != "number"]
    if len(others) == 1 and others[0].op in ("+", "-"):
        yield from _weights(others[0], factor)
    else:
        yield joined("*", others or [ONE]), factor


def _count_lines(count: Node) -> list[tuple[str, str]]:
    weights = {ONE: 0}
    for term, weight in _weights(count):
        weights[term] = weights.get(term, 0) + weight
    lines = [(tr("Start from"), str(weights.pop(ONE)))]
    for term, weight in weights.items():
        if term.op in FOR_EACH:
            when = tr(FOR_EACH[term.op])
        elif term.op in ("has", "trump_has"):
            when = tr("For {card}", card=card_words(term))
        elif is_yes_or_no(term):
            when = tr("If {test}", test=condition_words(term))
        else:
            return [(tr("Your count is"), value_words(count))]
        then = marked("add {points}") if weight >= 0 else marked("take off {points}")
        lines.append((when, tr(then, points=abs(weight))))
    return lines


def _rule_lines(card: WrittenCard) -> list[tuple[str, str]]:
    """For each rule, when it applies and what to do. Named numbers show as their values."""
    defined = card.named_numbers() | {"count": Node("count")}
    return [(_when(rule, defined), _then(rule, defined)) for rule in card.rules]


def _when(rule: WrittenRule, defined: dict[str, Node]) -> str:
    if not rule.when:
        return tr("Always")
    return tr("If {test}", test=condition_words(tree_of(rule.when, defined)))


def _then(rule: WrittenRule, defined: dict[str, Node]) -> str:
    if rule.passes:
        return tr(PASS)
    amount = value_words(rule.amount_tree(defined))
    if rule.action == "bid":
        return tr("bid {amount}", amount=amount)
    return tr("make the lowest bid, up to {amount}", amount=amount)


def lines_of(card: WrittenCard) -> list[dict[str, str]]:
    """The count, then the rules in order. Each line has a `part`, a `when` and a `then`."""
    count = _count_lines(tree_of(card.count, card.named_numbers())) if card.count else []
    parts = {"count": count, "rule": [*_rule_lines(card), (tr("Otherwise"), tr(PASS))]}
    return [
        {"part": part, "when": when, "then": then}
        for part, lines in parts.items()
        for when, then in lines
    ]


def english_lines(card: WrittenCard) -> list[dict[str, str]]:
    """For a result's table, which is the same in every language."""
    with speaking(ENGLISH):
        return lines_of(card)


def has_card(bidder: Strategy) -> bool:
    try:
        card_text(bidder)
    except InputError:
        return False
    return True


def card_in_words(bidder: Strategy) -> list[dict[str, str]]:
    return lines_of(parse_card(card_text(bidder)))


def commented(card: WrittenCard, *remarks: str) -> str:
    """A card's file, with how to read it at the top, and each rule in words."""
    rules = [tr("{when}, {then}.", when=when, then=then) for when, then in _rule_lines(card)]
    return card.toml([tr(HOW_TO_READ), "", *remarks], rules, in_french=spoken() == FRENCH)


def starter(bidder: Strategy) -> str:
    """A copy to edit. It has no name, so that reports call it by its file's."""
    card = parse_card(card_text(bidder))
    card = replace(card, name="", description=described(card.description))
    return commented(card, tr("This began as a copy of {name}.", name=bidder.name))
