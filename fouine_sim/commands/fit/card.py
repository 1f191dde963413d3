"""The card that is fitted: its numbers, the call that they give, and how it is written."""

import re
from typing import NamedTuple

from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.game.auction import BID_STEP, BIDS, LOWEST_BID, PASS, min_bid
from fouine_sim.hands.expressions.words import CHANCES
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
    backed: int = 0
    alone: int = 0
    again: int = 0
    per_trump: int = 0
    per_ace: int = 0
    trump_ace: int = 0
    per_void: int = 0
    mood: int = 0
    gives_up: int = 0
    jumps: int = 0
    by_ten: int = 0
    stops_at: int = BIDS[-1]


class Shape(NamedTuple):
    """All that the card reads of a hand."""

    aces: int
    trumps: int
    voids: int
    has_trump_ace: int = 0


class Situation(NamedTuple):
    """All that it reads of an auction."""

    high_bid: int
    partner_bid: int
    has_bid: int = 0
    partner_passed: int = 0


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
LIMITS = {
    "opens_to": "(high_bid == 0)",
    "fights_to": "(partner_bid < high_bid)",
    "overtakes_to": "(0 < partner_bid == high_bid)",
}
# The count is the highest bid that it will make now.
COUNTED = LIMITS | {
    "backed": "(0 < partner_bid < high_bid)",
    "alone": "partner_passed",
    "again": "(my_bid > 0)",
    "per_trump": "(trumps - 4)",
    "per_ace": "(aces - 1)",
    "trump_ace": "trump_has(A)",
    "per_void": "voids",
    "mood": f"((chance >= {GOOD_MOOD}) - (chance < {POOR_MOOD}))",
}
JUMPS = (55, 60, 65, 70, 75, 80)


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
    count = card.overtakes_to if now.high_bid else card.opens_to
    if now.partner_bid < now.high_bid:
        count = card.fights_to + card.backed * (now.partner_bid > 0)
    count += card.alone * now.partner_passed + card.again * now.has_bid
    count += card.per_trump * (hand.trumps - 4) + card.per_ace * (hand.aces - 1)
    count += card.trump_ace * hand.has_trump_ace + card.per_void * hand.voids
    count += card.mood * ((chance >= GOOD_MOOD) - (chance < POOR_MOOD))
    counts = max(card.opens_to, card.fights_to, card.overtakes_to) != NEVER
    if not counts or count < lowest or chance < card.gives_up or now.high_bid >= card.stops_at:
        return PASS
    jump = min(count - count % BID_STEP, JUMPS[-1])
    if chance >= CHANCES - card.jumps and jump >= max(lowest, JUMPS[0]):
        return jump
    return lowest + BID_STEP * (0 < now.high_bid < BIDS[-2] and chance >= CHANCES - card.by_ten)


def written(card: Numbers, name: str) -> WrittenCard:
    """With only the rules and the numbers that make a difference."""
    own = {key: value for key, value in card._asdict().items() if value != getattr(Numbers(), key)}

    def when(*tests: str) -> str:
        return " and ".join(filter(None, tests))

    partner = "partner_bid < raises_to" if card.raises_to else "partner_bid == 0"
    is_first = when("my_bid == 0", partner, "chance >= skips" if card.skips else "")
    firsts = sorted((key for key in FIRST_BIDS if key in own), key=lambda key: -own[key])
    rules = [WrittenRule(when(FIRST_BIDS[key], is_first), "bid", key) for key in firsts]
    if card.raises_to:
        test = when("(aces >= 1 or trumps >= 5)", "partner_bid > 0", is_first)
        rules.append(WrittenRule(test, "bid", f"partner_bid + {BID_STEP}"))
    count = ""
    if own.keys() & LIMITS:
        count = " + ".join(f"{key}*{factor}" for key, factor in COUNTED.items() if key in own)
        is_willing = when(
            "chance >= gives_up" if card.gives_up else "",
            "high_bid < stops_at" if "stops_at" in own else "",
        )
        if card.jumps:
            test = when(is_willing, f"chance >= {CHANCES} - jumps", f"count >= {JUMPS[0]}")
            steps = (f"{BID_STEP}*(count >= {bid})" for bid in JUMPS[1:])
            rules.append(WrittenRule(test, "bid", " + ".join([str(JUMPS[0]), *steps])))
        if card.by_ten:
            test = when(
                is_willing, f"chance >= {CHANCES} - by_ten", f"0 < high_bid <= count - {BID_STEP}"
            )
            rules.append(WrittenRule(test, "bid", f"high_bid + {2 * BID_STEP}"))
        rules.append(WrittenRule(is_willing, "up_to", "count"))
    used = set(re.findall(r"\w+", " ".join([count, *(part for rule in rules for part in rule)])))
    numbers = tuple((key, value) for key, value in own.items() if key in used)
    return WrittenCard(tuple(rules), count, name, numbers=numbers)
