"""The card that is fitted: its numbers, the call that they give, and how it is written."""

import re
from typing import NamedTuple

from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.game.auction import BID_STEP, BIDS, LOWEST_BID, PASS, min_bid
from fouine_sim.jit import compiled

NEVER = 0
# A turn's chance is a poor mood under the first of these, and a good one from the second.
POOR_MOOD, GOOD_MOOD = 33, 67


class Numbers(NamedTuple):
    """With none given, the card never bids. `text.MEANINGS` says what each one means."""

    any_hand: int = NEVER
    with_ace: int = NEVER
    with_two_aces: int = NEVER
    with_three_aces: int = NEVER
    with_four: int = NEVER
    with_five: int = NEVER
    with_six: int = NEVER
    with_five_void: int = NEVER
    raises_to: int = NEVER
    skips: int = 0
    opens_to: int = NEVER
    fights_to: int = NEVER
    overtakes_to: int = NEVER
    again: int = 0
    backed: int = 0
    per_trump: int = 0
    per_ace: int = 0
    per_void: int = 0
    mood: int = 0
    gives_up: int = 0
    never_over: int = BIDS[-1]


class Shape(NamedTuple):
    """All that the card reads of a hand."""

    trumps: int
    aces: int
    voids: int


class Situation(NamedTuple):
    """All that it reads of an auction."""

    high_bid: int
    partner_bid: int
    has_bid: int


FIRST_BIDS = {
    "any_hand": "",
    "with_ace": "aces >= 1",
    "with_two_aces": "aces >= 2",
    "with_three_aces": "aces >= 3",
    "with_four": "trumps >= 4",
    "with_five": "trumps >= 5",
    "with_six": "trumps >= 6",
    "with_five_void": "trumps >= 5 and voids >= 1",
}
COUNTED = {
    "per_trump": "(trumps - 4)",
    "per_ace": "(aces - 1)",
    "per_void": "voids",
    "mood": f"((chance >= {GOOD_MOOD}) - (chance < {POOR_MOOD}))",
}
LIMITS = {
    "opens_to": "high_bid == 0",
    "fights_to": "partner_bid < high_bid",
    "overtakes_to": "0 < high_bid == partner_bid",
}
WHEN_FIGHTING = {"again": "(my_bid > 0)", "backed": "(partner_bid > 0)"}


@compiled
def call_by(card: Numbers, hand: Shape, now: Situation, chance: int) -> int:
    """What `written` would call. A search tries too many cards to read each from its text."""
    lowest, five = min_bid(now.high_bid), hand.trumps >= 5
    is_first = not now.has_bid and now.partner_bid < max(card.raises_to, LOWEST_BID)
    if is_first and chance >= card.skips:
        bid = max(
            card.any_hand,
            card.with_ace * (hand.aces >= 1),
            card.with_two_aces * (hand.aces >= 2),
            card.with_three_aces * (hand.aces >= 3),
            card.with_four * (hand.trumps >= 4),
            card.with_five * five,
            card.with_six * (hand.trumps >= 6),
            card.with_five_void * (five and hand.voids >= 1),
        )
        if bid >= lowest:
            return bid
        if now.partner_bid + BID_STEP == lowest and (hand.aces >= 1 or five):
            return lowest
    count = card.per_trump * (hand.trumps - 4) + card.per_ace * (hand.aces - 1)
    count += card.per_void * hand.voids + card.mood * ((chance >= GOOD_MOOD) - (chance < POOR_MOOD))
    limit = card.overtakes_to if now.high_bid else card.opens_to
    if now.partner_bid < now.high_bid:
        limit = card.fights_to
        count += card.again * now.has_bid + card.backed * (now.partner_bid > 0)
    is_willing = limit != NEVER and chance >= card.gives_up and lowest <= card.never_over
    return lowest if is_willing and lowest <= limit + count else PASS


def written(card: Numbers, name: str) -> WrittenCard:
    """With only the rules and the numbers that make a difference."""
    own = {key: value for key, value in card._asdict().items() if value != getattr(Numbers(), key)}

    def terms(factors: dict[str, str]) -> list[str]:
        return [f"{key}*{factor}" for key, factor in factors.items() if key in own]

    def when(*tests: str) -> str:
        return " and ".join(filter(None, tests))

    partner = "partner_bid < raises_to" if card.raises_to else "partner_bid == 0"
    is_first = when("my_bid == 0", partner, "chance >= skips" if card.skips else "")
    firsts = sorted((key for key in FIRST_BIDS if key in own), key=lambda key: -own[key])
    rules = [WrittenRule(when(FIRST_BIDS[key], is_first), "bid", key) for key in firsts]
    if card.raises_to:
        test = when("(aces >= 1 or trumps >= 5)", "partner_bid > 0", is_first)
        rules.append(WrittenRule(test, "bid", f"partner_bid + {BID_STEP}"))
    count = " + ".join(terms(COUNTED)) if own.keys() & LIMITS else ""
    is_willing = when(
        "chance >= gives_up" if card.gives_up else "",
        "high_bid < never_over" if "never_over" in own else "",
    )
    for key in (key for key in LIMITS if key in own):
        more = ["count"] if count else []
        more += terms(WHEN_FIGHTING) if key == "fights_to" else []
        rules.append(WrittenRule(when(LIMITS[key], is_willing), "up_to", " + ".join([key, *more])))
    used = set(re.findall(r"\w+", " ".join([count, *(part for rule in rules for part in rule)])))
    numbers = tuple((key, value) for key, value in own.items() if key in used)
    return WrittenCard(tuple(rules), count, name, numbers=numbers)
