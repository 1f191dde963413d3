"""The hands and conditions that evaluate, calibrate and advise are asked about."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from fouine_sim import catalog, limits
from fouine_sim.engine.bidding import FREE
from fouine_sim.engine.situation import Situation
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.hands.class_files import read_classes
from fouine_sim.hands.classes import NAMED, HandClass, parse_class, possible, split
from fouine_sim.hands.notation import SUIT_LETTERS, parse_suit
from fouine_sim.studies import options as read
from fouine_sim.studies.study import Study

SETTINGS = ("declare", "auction", "both")
STAND_INS = ("--opponents", "--bidder", "--bidder --opponents")
SEAT_WORDS = ("you", "your left-hand opponent", "partner", "your right-hand opponent")


@dataclass
class HandQuestion:
    """`situations` has one for each class. `record` is what the run notes of the question."""

    situations: list[Situation]
    bids: tuple[int, ...]
    setting: str
    record: dict[str, Any]

    def bids_for(self, situation: Situation) -> tuple[int, ...]:
        return self.bids or (situation.north.shown_at,)

    @property
    def declaring(self) -> list[Situation]:
        wanted = self.setting != "auction"
        return [each for each in self.situations if wanted and not each.north.raising]

    @property
    def bidding(self) -> list[Situation]:
        return self.situations if self.setting != "declare" else []


def ask(
    study: Study,
    hands: Sequence[Any],
    *,
    bid: Any = None,
    setting: str = "both",
    by: str | None = None,
    trump: str | None = None,
    partner: str | None = None,
    classes: Any = None,
    after: Any = None,
) -> HandQuestion:
    if setting not in SETTINGS:
        raise InputError(f"The setting cannot be {quoted(setting)}. Choose {', '.join(SETTINGS)}.")
    bids = () if bid is None else read.bids(bid)
    suit = FREE if trump is None else parse_suit(trump)
    calls = None if after is None else read.calls(after, study.rules)
    ours = study.bidder("bidder")
    bidders = [ours, study.bidder("opponents", ours)] * 2
    with located("--partner"):
        beside = None if partner is None else parse_class(partner)
    chosen = _classes(hands, classes, setting)
    rows = chosen if by is None else [part for each in chosen for _, part in split(each, str(by))]
    if len(rows) > limits.ROWS:
        raise InputError(f"That makes {len(rows):,} rows. Ask for {limits.ROWS:,} or fewer.")
    situations = [Situation(each, bidders, study.rules, beside, suit, calls) for each in rows]
    record = {
        "hands": hands,
        "classes": None if classes is None else str(classes),
        "definitions": [{"name": one.name, "hand": one.hand, "bid": one.bid} for one in chosen],
        "bid": list(bids) or None,
        "setting": setting,
        "by": by,
        "trump": None if suit == FREE else SUIT_LETTERS[suit],
        "partner": beside and beside.hand,
        "after": calls_record(calls),
    }
    # Rows that the user did not name one by one may drop out; the rest must be drawable.
    forgiving = by is not None or (not hands and classes is None)
    record["left_out"], situations = _drawable(situations, forgiving)
    return HandQuestion(situations, bids, setting, record)


def calls_record(calls: tuple[int, ...] | None) -> str | None:
    return None if calls is None else ",".join(map(call_text, calls)) or "none"


def _classes(hands: Sequence[Any], file: Any, setting: str) -> list[HandClass]:
    known = [] if file is None else read_classes(file)
    by_name = {each.name: each for each in known}
    named = [by_name.get(hand) if isinstance(hand, str) else None for hand in hands]
    chosen = [own or parse_class(hand) for own, hand in zip(named, hands, strict=True)]
    # Naming a class of the file picks it out. Other hands are added to the whole file.
    chosen += [] if any(named) else known
    if not chosen:
        return [each for each in NAMED.values() if setting != "declare" or not each.raising]
    for each in chosen:
        if each.raising and setting == "declare":
            raise InputError(f"{each.name} is about the auction. Use --setting auction or both.")
    chosen = list(dict.fromkeys(map(possible, chosen)))
    names = [each.name for each in chosen]
    return [
        replace(each, name=f"{each.name} ({each.hand})") if names.count(each.name) > 1 else each
        for each in chosen
    ]


def _drawable(situations: list[Situation], forgiving: bool) -> tuple[list[str], list[Situation]]:
    refusals = [refusal(each) for each in situations]
    pairs = list(zip(situations, refusals, strict=True))
    for situation, why in pairs:
        if why and (not forgiving or all(refusals)):
            raise InputError(f"{why} {remedy(situation)}")
    return [each.north.name for each, why in pairs if why], [each for each, why in pairs if not why]


def refusal(situation: Situation) -> str | None:
    """Why deals for this situation cannot be drawn, if they cannot."""
    hand = quoted(situation.north.name)
    if situation.partner and situation.pairing[1] == 0:
        return (
            f"{hand} with partner holding {quoted(situation.partner.hand)} is impossible, or too "
            f"rare to draw (under 1 try in {limits.TRIES_PER_DEAL:,})."
        )
    if seats := situation.seats_that_do_not_fit():
        return (
            f"When you hold {hand}, {situation.bidders[seats[0]].name} never, or too seldom, "
            f"{calls_of(situation, seats[0])}."
        )
    return None


def remedy(situation: Situation) -> str:
    """What to try after a refusal: if a built-in bidder would make these calls, name it."""
    if situation.pairing[1] == 0:
        return "Loosen one of the hands."
    ours, theirs = situation.bidders[:2]
    for options, name in itertools.product(STAND_INS, catalog.BIDDERS):
        other = catalog.bidder(name)
        sides = [other if "--bidder" in options else ours]
        sides += [other if "--opponents" in options else theirs]
        if not replace(situation, bidders=sides * 2).seats_that_do_not_fit():
            us, them = (each.source or each.name for each in sides)
            return f"Check the calls, or try: --bidder {us} --opponents {them}"
    return "Check the calls, or write a card that makes them, for --bidder or --opponents."


def calls_of(situation: Situation, seat: int) -> str:
    auction = Auction.of(situation.calls or (), situation.dealer, situation.rules)
    own = [call_text(call) for caller, call in auction.calls if caller == seat]
    return f'calls "{" then ".join(own)}" in the seat of {SEAT_WORDS[seat]}'
