"""A leak in a card player's words, from its row of the result."""

from fouine_sim.catalog.phrases import THINGS, card_words, condition_words
from fouine_sim.commands.audit import features
from fouine_sim.findings import Row
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node, unjoined
from fouine_sim.hands.notation import shown
from fouine_sim.language import marked, marked_as, tr
from fouine_sim.report.sentences import listed, sentences

Bounds = tuple[int | None, int | None]  # the least and the most
NONE_OF = {
    "aces": marked_as("you hold", "no ace"),
    "kings": marked("no king"),
    "tens": marked("no ten"),
    "voids": marked("no void"),
    "singletons": marked("no singleton"),
}
SITUATIONS = {
    f"{features.FIRST_TURN} and turn == 2": marked("you are second to speak"),
    f"{features.FIRST_TURN} and turn == 3": marked("you are third to speak"),
    f"{features.FIRST_TURN} and turn == 4": marked("you are fourth to speak"),
    f"{features.FIRST_TURN} and turn <= 2": marked("you are first or second to speak"),
    f"{features.FIRST_TURN} and turn <= 3": marked("you are among the first three to speak"),
    f"{features.FIRST_TURN} and turn >= 3": marked("you are third or fourth to speak"),
    features.BOTH_OUT: marked("both opponents have passed"),
    features.ONE_STILL_IN: marked("an opponent is still in"),
}
HOLDERS = {
    features.OPPONENT_HOLDS: marked("an opponent has bid {level}"),
    features.PARTNER_HOLDS: marked("partner holds the high bid at {level}"),
}
# By whether it passes, and then whether it does so every time.
HABITS = {
    ("pass", True): marked("When {test}, you pass."),
    ("pass", False): marked("When {test}, you pass {rate:.0%} of the time."),
    ("bid", True): marked("When {test}, you bid."),
    ("bid", False): marked("When {test}, you bid {rate:.0%} of the time."),
    ("amount", True): marked("When {test}, you bid {bid}."),
    ("amount", False): marked("When {test}, you bid {bid} about {rate:.0%} of the time."),
}


def habit_in_words(row: Row) -> str:
    habit, rate = str(row["habit"]), row["habit_rate"]
    message = HABITS["amount" if habit.isdecimal() else habit, rate >= 0.995]
    return tr(message, test=when_in_words(row["when"]), rate=max(rate, 0.01), bid=habit)


def mend_in_words(row: Row) -> str:
    """All that the rule changes. A result of an earlier release knows only the call."""
    if row["call"] == "pass":
        said = [tr("Pass instead.")]
    elif isinstance(row["call"], str):
        said = [tr("Outbid it by 5 instead.")]
    else:
        said = [tr("Bid {bid} instead.", bid=row["call"])]
    if others := row.get("also_replaces"):
        calls = [shown.calls(call) for call in str(others).split()]
        said.append(
            tr(
                "The rule also takes the place of your other calls there: {calls}.",
                calls=listed(calls),
            )
        )
    if row.get("any_hand"):
        said.append(tr("It goes for any hand."))
    if row.get("outbids_partner"):
        said.append(tr("It outbids partner too."))
    return sentences(*said)


def when_in_words(when: str | None) -> str:
    """Tests of one thing are read together, and so are all those of the hand."""
    bounds, cards, rest = dict[str, Bounds](), list[str](), list[Node]()
    for part in unjoined("and", tree_of(when)) if when else ():
        sides = {each.op: each for each in part.operands}
        counted = next((name for name in sides if name in (*THINGS, "high_bid")), None)
        if counted and "number" in sides:
            bounds[counted] = _within(bounds.get(counted, (None, None)), part)
        elif part.op == "trump_has":
            cards.append(card_words(part))
        elif "trump_has" in sides:
            cards.append(tr("not {card}", card=card_words(sides["trump_has"])))
        else:
            rest.append(part)
    clauses = _auction(rest, bounds.pop("high_bid", None))
    if held := [*(_held(name, *each) for name, each in bounds.items()), *cards]:
        clauses.append(tr("you hold {things}", things=listed(held)))
    if len(clauses) > 1 and len(held) > 1:
        return tr("{first}, and {last}", first=", ".join(clauses[:-1]), last=clauses[-1])
    return listed(clauses) if clauses else tr("it is your turn")


def _within(bounds: Bounds, test: Node) -> Bounds:
    left, right = test.operands
    if left.op == "number":
        return left.value, bounds[1]
    least, most = bounds
    return (least if test.op == "<=" else right.value, most if test.op == ">=" else right.value)


def _taken(parts: list[Node], text: str) -> bool:
    """Remove a test from the parts, if they have it."""
    own = unjoined("and", tree_of(text))
    for start in range(len(parts)):
        if parts[start : start + len(own)] == own:
            del parts[start : start + len(own)]
            return True
    return False


def _auction(parts: list[Node], high_bid: Bounds | None) -> list[str]:
    situations = [tr(words) for text, words in SITUATIONS.items() if _taken(parts, text)]
    clauses = []
    if high_bid == (0, 0):
        clauses = [tr("nobody has bid")]
    elif high_bid:
        # "Partner has been outbid" has the test for an opponent's high bid inside it.
        outbid = _taken(parts, features.OUTBID_PARTNER)
        holder = next((text for text in HOLDERS if _taken(parts, text)), None)
        if outbid:
            clauses = [tr("an opponent has outbid partner with {level}", level=_level(*high_bid))]
        elif holder:
            clauses = [tr(HOLDERS[holder], level=_level(*high_bid))]
        elif high_bid[0] is None:
            clauses = [tr("nobody has bid over {bid}", bid=high_bid[1])]
        else:
            clauses = [tr("the high bid is {level}", level=_level(*high_bid))]
    partner = [tree_of(text) for text in features.PARTNER.fits if text and _taken(parts, text)]
    return [*clauses, *map(condition_words, partner), *situations, *map(condition_words, parts)]


def _level(least: int | None, most: int | None) -> str:
    if least is None:
        return tr("{bid} or less", bid=most)
    if most is None:
        return tr("{bid} or more", bid=least)
    return str(least) if least == most else tr("{least} to {most}", least=least, most=most)


def _held(name: str, least: int | None, most: int | None) -> str:
    if most is None:
        return tr("at least {things}", things=THINGS[name](least or 0))
    if most == 0:
        return tr(NONE_OF[name])
    things = THINGS[name](most)
    if least is None:
        return tr("at most {things}", things=things)
    if least == most:
        return tr("exactly {things}", things=things)
    return tr("{least} to {things}", least=least, things=things)
