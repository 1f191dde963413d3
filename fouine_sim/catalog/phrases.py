"""An expression's tree in a player's words."""

from collections.abc import Callable

from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node, number, unjoined
from fouine_sim.hands.expressions.words import COMPARISONS
from fouine_sim.hands.notation.cards import cards_shown
from fouine_sim.language import marked, tr, tr_n

NOT_PARTNERS = "partner_bid == 0 or partner_bid < high_bid"
# Tests that have words of their own. Several may be joined by `and`.
SET_PHRASES = {
    NOT_PARTNERS: marked("partner does not hold the high bid"),
    "high_bid == 0": marked("nobody has bid"),
    "partner_bid == 0": marked("partner has not bid"),
    "partner_bid == 0 and not partner_passed": marked("partner has not spoken"),
    "partner_bid == 0 and partner_passed": marked("partner has passed without bidding"),
    "0 < partner_bid < high_bid": marked("partner has been outbid"),
    "0 < partner_bid == high_bid": marked("partner holds the high bid"),
    "partner_bid < high_bid": marked("an opponent holds the high bid"),
    "not partner_passed": marked("partner is still in"),
    "my_bid == 0": marked("you have not bid"),
    "my_bid > 0": marked("you have bid before"),
    "turn == 1": marked("you speak first"),
    "turn <= 2": marked("you speak first or second"),
    "turn >= 3": marked("you speak third or last"),
    "turn <= 3": marked("you are not the dealer"),
    "turn == 4": marked("you are the dealer"),
    "high_bid > 0": marked("somebody has bid"),
    "partner_bid > 0": marked("partner has bid"),
    "partner_passed": marked("partner has passed"),
    "partner_first_bid == 0": marked("partner has not bid"),
    "left_bid == 0": marked("your left-hand opponent has not bid"),
    "left_bid > 0": marked("your left-hand opponent has bid"),
    "left_passed": marked("your left-hand opponent has passed"),
    "not left_passed": marked("your left-hand opponent is still in"),
    "right_bid == 0": marked("your right-hand opponent has not bid"),
    "right_bid > 0": marked("your right-hand opponent has bid"),
    "right_passed": marked("your right-hand opponent has passed"),
    "not right_passed": marked("your right-hand opponent is still in"),
    "turn == 2": marked("you speak second"),
    "turn == 3": marked("you speak third"),
}
PHRASE_OF_PARTS = {
    tuple(unjoined("and", tree_of(test))): words for test, words in SET_PHRASES.items()
}
MOST_PARTS = max(map(len, PHRASE_OF_PARTS))

# What a hand can hold a number of.
THINGS: dict[str, Callable[[int], str]] = {
    "aces": lambda n: tr_n("{n} ace", "{n} aces", n),
    "kings": lambda n: tr_n("{n} king", "{n} kings", n),
    "queens": lambda n: tr_n("{n} queen", "{n} queens", n),
    "jacks": lambda n: tr_n("{n} jack", "{n} jacks", n),
    "tens": lambda n: tr_n("{n} ten", "{n} tens", n),
    "fives": lambda n: tr_n("{n} five", "{n} fives", n),
    "spades": lambda n: tr_n("{n} spade", "{n} spades", n),
    "hearts": lambda n: tr_n("{n} heart", "{n} hearts", n),
    "diamonds": lambda n: tr_n("{n} diamond", "{n} diamonds", n),
    "clubs": lambda n: tr_n("{n} club", "{n} clubs", n),
    "trumps": lambda n: tr_n("{n} trump", "{n} trumps", n),
    "voids": lambda n: tr_n("{n} void", "{n} voids", n),
    "singletons": lambda n: tr_n("{n} singleton", "{n} singletons", n),
    "points": lambda n: tr_n("{n} card point", "{n} card points", n),
}
NOUNS = {
    "aces": marked("your number of aces"),
    "kings": marked("your number of kings"),
    "queens": marked("your number of queens"),
    "jacks": marked("your number of jacks"),
    "tens": marked("your number of tens"),
    "fives": marked("your number of fives"),
    "spades": marked("your number of spades"),
    "hearts": marked("your number of hearts"),
    "diamonds": marked("your number of diamonds"),
    "clubs": marked("your number of clubs"),
    "trumps": marked("your number of trumps"),
    "voids": marked("your number of voids"),
    "singletons": marked("your number of singletons"),
    "points": marked("the card points in your hand"),
    "longest": marked("the length of your longest suit"),
    "second_longest": marked("the length of your second longest suit"),
    "shortest": marked("the length of your shortest suit"),
    "count": marked("your count"),
    "high_bid": marked("the high bid"),
    "partner_bid": marked("partner's bid"),
    "partner_first_bid": marked("partner's first bid"),
    "my_bid": marked("your last bid"),
    "left_bid": marked("your left-hand opponent's bid"),
    "right_bid": marked("your right-hand opponent's bid"),
    "turn": marked("your place in the order of speaking"),
    "chance": marked("this turn's chance number (0 to 99)"),
    "our_score": marked("your score"),
    "their_score": marked("their score"),
}
TRUMPS = (
    marked("the five of trumps"),
    marked("the six of trumps"),
    marked("the seven of trumps"),
    marked("the eight of trumps"),
    marked("the nine of trumps"),
    marked("the ten of trumps"),
    marked("the jack of trumps"),
    marked("the queen of trumps"),
    marked("the king of trumps"),
    marked("the ace of trumps"),
)
HOLDS = {
    "<": marked("you hold fewer than {things}"),
    "<=": marked("you hold at most {things}"),
    "==": marked("you hold exactly {things}"),
    "!=": marked("you do not hold exactly {things}"),
    ">=": marked("you hold at least {things}"),
    ">": marked("you hold more than {things}"),
}
OPERATORS = {
    "<": marked("{left} is under {right}"),
    "<=": marked("{left} is {right} or less"),
    "==": marked("{left} is {right}"),
    "!=": marked("{left} is not {right}"),
    ">=": marked("{left} is {right} or more"),
    ">": marked("{left} is over {right}"),
    "+": marked("{left} plus {right}"),
    "-": marked("{left} less {right}"),
    "*": marked("{left} times {right}"),
    "and": marked("{left} and {right}"),
    "or": marked("{left} or {right}"),
}
MIRRORED = dict(zip(COMPARISONS, (">", ">=", "==", "!=", "<=", "<"), strict=True))
ZERO = number(0)


def is_yes_or_no(node: Node) -> bool:
    return node.is_test or node.op.endswith("_passed")


def card_words(node: Node) -> str:
    """The card that `has` or `trump_has` asks about."""
    if node.op == "trump_has":
        return tr(TRUMPS[node.value])
    return tr("the {card}", card=cards_shown(node.value))


def condition_words(node: Node) -> str:
    if phrase := PHRASE_OF_PARTS.get(tuple(unjoined("and", node))):
        return tr(phrase)
    if node.op == "and":
        return _all_of(unjoined("and", node))
    if node.op == "or":
        return _chain("or", [_enclosed(part) for part in unjoined("or", node)])
    if node.op in COMPARISONS:
        return _comparison(node.op, *node.operands)
    if node.is_test:
        return tr("you hold {card}", card=card_words(node))
    return (
        _comparison(">=", node, number(1)) if node.op in THINGS else _comparison("!=", node, ZERO)
    )


def _all_of(parts: list[Node]) -> str:
    phrases = []
    while parts:
        sizes = range(min(MOST_PARTS, len(parts)), 1, -1)
        size = next((size for size in sizes if tuple(parts[:size]) in PHRASE_OF_PARTS), 1)
        phrase = PHRASE_OF_PARTS.get(tuple(parts[:size]))
        phrases.append(tr(phrase) if phrase else _enclosed(parts[0]))
        parts = parts[size:]
    return _chain("and", phrases)


def _enclosed(node: Node) -> str:
    """A test among others, in brackets if it has several parts itself."""
    is_several = node.op in ("and", "or") and tuple(unjoined("and", node)) not in PHRASE_OF_PARTS
    return f"({condition_words(node)})" if is_several else condition_words(node)


def _chain(op: str, phrases: list[str]) -> str:
    text = phrases[0]
    for phrase in phrases[1:]:
        text = tr(OPERATORS[op], left=text, right=phrase)
    return text


def _comparison(op: str, left: Node, right: Node) -> str:
    if left.op == "number" and right.op != "number":
        return condition_words(Node(MIRRORED[op], (right, left)))
    if is_yes_or_no(left) and op in ("==", "!=") and right in (ZERO, number(1)):
        return condition_words(left) if (op == "==") == bool(right.value) else _denied(left)
    if left.op in THINGS and right.op == "number":
        return tr(HOLDS[op], things=THINGS[left.op](right.value))
    return tr(OPERATORS[op], left=value_words(left), right=value_words(right))


def _denied(node: Node) -> str:
    if phrase := PHRASE_OF_PARTS.get((Node("==", (node, ZERO)),)):
        return tr(phrase)
    if not node.operands:
        return tr("you do not hold {card}", card=card_words(node))
    return tr("it is not so that ({test})", test=condition_words(node))


def value_words(node: Node) -> str:
    if node.op == "number":
        return str(node.value)
    if is_yes_or_no(node):
        return tr("(1 if {test}, else 0)", test=condition_words(node))
    if not node.operands:
        return tr(NOUNS[node.op])
    left, right = node.operands
    if node.op == "-" and left == ZERO:
        return tr("minus {value}", value=_factor(right))
    if node.op == "-":
        return tr(OPERATORS["-"], left=value_words(left), right=_factor(right))
    words = _factor if node.op == "*" else value_words
    return _chain(node.op, [words(part) for part in unjoined(node.op, node)])


def _factor(node: Node) -> str:
    return f"({value_words(node)})" if node.op in ("+", "-") else value_words(node)
