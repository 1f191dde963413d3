"""A bidding card in a player's words."""

import re
from dataclasses import replace

from fouine_sim.catalog import card_text
from fouine_sim.catalog.cards import WrittenCard, WrittenRule, parse_card
from fouine_sim.strategy.kinds import Strategy

HOW_TO_READ = (
    "A bidding card for La Fouine. At each turn, the first rule that applies and gives a legal bid "
    "is used; with none, pass. Change any number, and test the change with fouine-sim compare."
)
NOT_PARTNERS = "partner_bid == 0 or partner_bid < high_bid"
# Tests of the auction, and their words. Several may be joined by `and`.
SPOTS = {
    NOT_PARTNERS: "partner does not hold the high bid",
    "high_bid == 0": "nobody has bid",
    "partner_bid == 0": "partner has not bid",
    "partner_bid == 0 and not partner_passed": "partner has not spoken",
    "partner_bid == 0 and partner_passed": "partner has passed without bidding",
    "0 < partner_bid < high_bid": "partner has been outbid",
    "0 < partner_bid == high_bid": "partner holds the high bid",
    "partner_bid < high_bid": "an opponent holds the high bid",
    "not partner_passed": "partner is still in",
    "my_bid == 0": "you have not bid",
    "my_bid > 0": "you have bid before",
    "turn == 1": "you speak first",
    "turn <= 2": "you speak first or second",
    "turn >= 3": "you speak third or last",
    "turn <= 3": "you are not the dealer",
    "turn == 4": "you are the dealer",
}
COUNTED = {
    "trumps": "each trump (your longest suit)",
    "trump_has(A)": "the ace of trumps",
    "trump_has(K)": "the king of trumps",
    "trump_has(Q)": "the queen of trumps",
    "trump_has(J)": "the jack of trumps",
    "aces": "each ace, in any suit",
    "kings": "each king, in any suit",
    "voids": "each void",
    "singletons": "each singleton",
    "tens": "each ten",
    "fives": "each five",
    "longest": "each card of your longest suit",
}
SIGNS = {"+": "plus", "-": "less"}
NOUNS = {
    "count": "your count",
    "partner_bid": "partner's bid",
    "high_bid": "the high bid",
    "my_bid": "your last bid",
    "our_score": "your score",
    "their_score": "their score",
    "partner_passed": "partner has passed",
    "longest": "your longest suit",
}


def terms(total: str) -> dict[str, int] | None:
    """The weights of a plain sum such as "30 + 5*trumps", with "" for its constant."""
    weights: dict[str, int] = {}
    for sign, term in re.findall(r"([+-]?)([^+-]+)", total.replace(" ", "")):
        match = re.fullmatch(r"([0-9]+)|(?:([0-9]+)\*)?(.+)", term)
        if not match or (name := match[3] or "") not in ("", *COUNTED):
            return None
        weights[name] = weights.get(name, 0) + int(sign + (match[1] or match[2] or "1"))
    return weights


def _phrase(text: str) -> str:
    for spot in sorted(SPOTS, key=len, reverse=True):
        whole = rf"\({re.escape(spot)}\)|(?:^|(?<=and )){re.escape(spot)}(?=$| and)"
        if " or " not in spot or text == spot or f"({spot})" in text:
            text = re.sub(whole, SPOTS[spot], text)
    text = re.sub(r"\b(\w+_bid) == ([1-9][0-9]+)\b", r"\1 is \2", text)
    text = re.sub(r"\bcount ([+-]) ([0-9]+)$", lambda m: f"count {SIGNS[m[1]]} {m[2]}", text)
    text = re.sub(r"\b(aces|voids|trumps) >= ([0-9]+)\b", r"you hold \2 or more \1", text)
    text = re.sub(r"\b(count|longest|\w+_score|\w+_bid) >= (-?[0-9]+)\b", r"\1 is \2 or more", text)
    return re.sub(r"(?<!your )\b\w+\b", lambda word: NOUNS.get(word[0], word[0]), text)


def rule_in_words(rule: WrittenRule) -> tuple[str, str]:
    """When it applies, and what to do."""
    amount = _phrase(rule.amount)
    action = f"bid {amount}" if rule.action == "bid" else f"make the lowest bid, up to {amount}"
    return f"If {_phrase(rule.when)}" if rule.when else "Always", action


def lines_of(card: WrittenCard) -> list[dict[str, str]]:
    """The count, then the rules in order. Each line has a `part`, a `when` and a `then`."""
    lines = []
    weights = terms(card.count)
    if weights is None:
        lines.append(("count", "Your count is", _phrase(card.count)))
    for name, weight in (weights or {}).items():
        amount = f"add {weight}" if weight > 0 else f"take off {-weight}"
        lines.append(
            ("count", f"For {COUNTED[name]}", amount)
            if name
            else ("count", "Start from", str(weight))
        )
    lines += [("rule", *rule_in_words(rule)) for rule in card.rules]
    lines.append(("rule", "Otherwise", "pass"))
    return [dict(zip(("part", "when", "then"), line, strict=True)) for line in lines]


def card_in_words(bidder: Strategy) -> list[dict[str, str]]:
    return lines_of(parse_card(card_text(bidder)))


def commented(card: WrittenCard, *remarks: str) -> str:
    """A card's file, with how to read it at the top, and each rule in words."""
    rules = [", ".join(rule_in_words(rule)) + "." for rule in card.rules]
    return card.toml([HOW_TO_READ, "", *remarks], rules)


def starter(bidder: Strategy) -> str:
    """A copy to edit. It has no name, so that reports call it by its file's."""
    card = replace(parse_card(card_text(bidder)), name="")
    return commented(card, f"This began as a copy of {bidder.name}.")
