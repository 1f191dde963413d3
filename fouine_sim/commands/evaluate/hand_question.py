"""The hands and conditions that evaluate and calibrate are asked about."""

import itertools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from fouine_sim import catalog, limits
from fouine_sim.analysis.assumptions import calls_in_words
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.formats.class_files import read_classes
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.classes import USUAL, HandClass, announce_split, parse_class, possible, split
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.card_language import CardLanguage, suit_beside
from fouine_sim.hands.notation.cards import SUIT_LETTERS, looks_like_cards
from fouine_sim.language import marked, tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, alike_once, source_of
from fouine_sim.options.settings import DealingSettings, RunRecord
from fouine_sim.options.values import calls_record
from fouine_sim.strategy.kinds import Strategy

log = logging.getLogger("fouine_sim")
SETTINGS = ("declare", "auction", "both")
# The teams for which another bidder is tried: theirs, ours, then both.
STAND_INS = ((1,), (0,), (0, 1))
MISFITS = {
    1: marked(
        'When you hold {hand}, {bidder} never, or too seldom, calls "{calls}" '
        "in the seat of your left-hand opponent."
    ),
    2: marked(
        'When you hold {hand}, {bidder} never, or too seldom, calls "{calls}" '
        "in the seat of partner."
    ),
    3: marked(
        'When you hold {hand}, {bidder} never, or too seldom, calls "{calls}" '
        "in the seat of your right-hand opponent."
    ),
}


class HandOptions(NamedTuple):
    """As they were given."""

    hands: tuple[object, ...]
    bid: object
    setting: object
    by: object
    trump: object
    partner: object
    classes: object
    after: object


@dataclass(frozen=True)
class HandQuestion:
    hands: tuple[str, ...]  # as they were written
    file: str | None
    classes: tuple[HandClass, ...]  # what the hands and the file come to
    bids: tuple[int, ...]
    setting: str
    by: tuple[str, ...]
    trump: int | None
    partner: HandClass | None
    calls: tuple[int, ...] | None

    @classmethod
    def read(cls, asked: HandOptions, rules: Rules) -> "HandQuestion":
        setting = "both"
        if asked.setting is not None:
            setting = read.choice(asked.setting, "setting", SETTINGS)
        hands = tuple(map(_text, read.arguments(asked.hands)))
        file = read.file(asked.classes, "classes")
        if asked.hands and not hands and file is None:
            log.warning(tr("The list of hands is empty, so every named class is shown."))
        by = () if asked.by is None else tuple(dict.fromkeys(map(str, read.members(asked.by))))
        for each in by:
            announce_split(each)
        with located("--partner"):
            partner = None if asked.partner is None else parse_class(_text(asked.partner))
        cards = filter(looks_like_cards, (*hands, str(asked.partner)))
        return cls(
            hands=hands,
            file=file,
            classes=tuple(_classes(hands, file, setting)),
            bids=() if asked.bid is None else read.bids(asked.bid),
            setting=setting,
            by=by,
            trump=None if asked.trump is None else suit_beside(str(asked.trump), *cards),
            partner=partner,
            calls=None if asked.after is None else read.calls(asked.after, rules),
        )

    def options(self) -> RunRecord:
        return {
            "hands": list(self.hands),
            "setting": self.setting,
            "classes": self.file,
            "bid": list(self.bids) or None,
            "by": list(self.by) if len(self.by) > 1 else next(iter(self.by), None),
            "trump": None if self.trump is None else SUIT_LETTERS[self.trump],
            "partner": self.partner and self.partner.hand,
            "after": calls_record(self.calls),
        }

    def facts(self) -> RunRecord:
        """In a checkpoint the hands count by their definitions, however they were spelt."""
        rows = [{"name": each.name, "hand": each.hand, "bid": each.bid} for each in self.classes]
        return {"definitions": rows}

    def bids_for(self, scenario: Scenario) -> tuple[int, ...]:
        return self.bids or (scenario.north.shown_at,)

    def declares(self, scenario: Scenario) -> bool:
        return self.setting != "auction" and not scenario.north.raising

    @property
    def at_a_table(self) -> bool:
        return self.setting != "declare"


@dataclass(frozen=True, kw_only=True)
class HandSettings(DealingSettings):
    argument = "hands"
    incidental: ClassVar[tuple[str, ...]] = ("hands",)

    question: HandQuestion
    lineup: Lineup

    def options(self) -> RunRecord:
        return self.question.options() | super().options() | self.lineup.options()

    def in_a_repeat(self) -> RunRecord:
        hands = filter(looks_like_cards, self.question.hands)
        return {"trump": CardLanguage.of(*hands).suit_text(self.question.trump)}

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role()

    def scenarios(self) -> tuple[list[Scenario], RunRecord]:
        """One for each row that can be drawn, and a remark that names the others."""
        asked, rows = self.question, list(self.question.classes)
        for by in asked.by:
            if len(rows) <= limits.ROWS:
                rows = [part for each in rows for part in split(each, by)]
        if len(rows) > limits.ROWS:
            raise InputError(
                tr(
                    "That makes {rows:,} rows. Ask for {most:,} or fewer.",
                    rows=len(rows),
                    most=limits.ROWS,
                )
            )
        table = (self.lineup.seating, self.rules, asked.partner, asked.trump, asked.calls)
        # Rows that the user did not name one by one may drop out; the rest must be drawable.
        forgiving = bool(asked.by) or (not asked.hands and asked.file is None)
        left_out, scenarios = _drawable([Scenario(each, *table) for each in rows], forgiving)
        return scenarios, {"left_out": left_out}


def _text(hand: object) -> str:
    if not isinstance(hand, str):
        raise InputError(
            tr(
                'A hand is text, not {value}: a class such as "one-ace", ten cards, '
                "or an expression.",
                value=quoted(hand),
            )
        )
    return str(hand)


def _classes(hands: Sequence[str], file: str | None, setting: str) -> list[HandClass]:
    known = [] if file is None else read_classes(file)
    by_name = {each.name: each for each in known}
    named = [by_name.get(hand) for hand in hands]
    chosen = [own or parse_class(hand) for own, hand in zip(named, hands, strict=True)]
    # Naming a class of the file picks it out. Other hands are added to the whole file.
    chosen += [] if any(named) else known
    if not chosen:
        return [each for each in USUAL if setting != "declare" or not each.raising]
    for each in chosen:
        if each.raising and setting == "declare":
            raise InputError(
                tr("{hand} is about the auction. Use --setting auction or both.", hand=each.name)
            )
    chosen = list(dict.fromkeys(map(possible, chosen)))
    names = [each.name for each in chosen]
    return [
        replace(each, name=f"{each.name} ({each.hand})") if names.count(each.name) > 1 else each
        for each in chosen
    ]


def _drawable(scenarios: list[Scenario], forgiving: bool) -> tuple[list[str], list[Scenario]]:
    refusals = [refusal(each) for each in scenarios]
    pairs = list(zip(scenarios, refusals, strict=True))
    for scenario, why in pairs:
        if why and (not forgiving or all(refusals)):
            raise InputError(f"{why} {remedy(scenario)}")
    return [each.north.name for each, why in pairs if why], [each for each, why in pairs if not why]


def refusal(scenario: Scenario) -> str | None:
    """Why deals for this scenario cannot be drawn, if they cannot."""
    hand = quoted(shown.cards(scenario.north.name))
    if scenario.partner and scenario.pairing.share == 0:
        return tr(
            "{hand} with partner holding {partner} is impossible, or too rare to draw "
            "(under 1 try in {tries:,}).",
            hand=hand,
            partner=quoted(scenario.partner.shown),
            tries=limits.TRIES_PER_DEAL,
        )
    if seats := scenario.seats_that_do_not_fit():
        bidder, calls = scenario.seating.bidders[seats[0]], scenario.calls_of(seats[0])
        return tr(MISFITS[seats[0]], hand=hand, bidder=bidder.name, calls=calls_in_words(calls))
    return None


def remedy(scenario: Scenario) -> str:
    """What to try after a refusal: if a built-in bidder would make these calls, name it."""
    if scenario.pairing.share == 0:
        return tr("Loosen one of the hands.")
    seating = scenario.seating
    for teams, name in itertools.product(STAND_INS, catalog.BIDDERS):
        other = catalog.bidder(name)
        bidders = [other if team_of(seat) in teams else seating.bidders[seat] for seat in range(4)]
        if not replace(
            scenario, seating=Seating(tuple(bidders), seating.players)
        ).seats_that_do_not_fit():
            us, them = ("+".join(map(source_of, alike_once(bidders[team::2]))) for team in (0, 1))
            return tr("Check the calls, or try: --bidder {us} --opponents {them}", us=us, them=them)
    return tr("Check the calls, or write a card that makes them, for --bidder or --opponents.")
