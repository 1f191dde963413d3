"""What reports call a class of hands, a bidder, a seat, a suit and a card."""

import re

from fouine_sim.game.tricks import team_of
from fouine_sim.hands.expressions.french_words import as_spoken
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import (
    SEAT_NAMES,
    SUIT_LETTERS,
    cards_shown,
    parse_card,
    parse_seat,
)
from fouine_sim.language import marked, tr

TITLES = {
    "no-ace": marked("No ace"),
    "one-ace": marked("One ace"),
    "two-aces": marked("Two aces"),
    "three-aces": marked("Three+ aces"),
    "five-and-void": marked("Five and a void"),
    "raise-to-55": marked("Raise to 55"),
    "raise-to-60": marked("Raise to 60"),
    "any": marked("Any hand"),
}
MENTIONS = {
    "no-ace": marked("no ace"),
    "one-ace": marked("one ace"),
    "two-aces": marked("two aces"),
    "three-aces": marked("three or more aces"),
    "five-and-void": marked("five and a void"),
    "raise-to-55": marked("a raise to 55"),
    "raise-to-60": marked("a raise to 60"),
    "any": marked("any hand"),
}
TABLES = {
    "customary": marked("a table that bids by custom"),
    "stubborn": marked("a table that fights back"),
    "solved": marked("a table of experts"),
    **dict.fromkeys(("tuned", "tuned-defenders"), marked("a table that counts its trumps")),
}
# Each can stand after "follows".
BIDDERS = {
    "customary": marked("custom"),
    "stubborn": marked("a fighting style"),
    "solved": marked("the experts’ style"),
    **dict.fromkeys(("tuned", "tuned-defenders"), marked("a count of trumps")),
    **dict.fromkeys(("pocket", "pocket-defenders"), marked("the pocket card")),
}
SUITS = (marked("spades"), marked("hearts"), marked("diamonds"), marked("clubs"))
TEAMS = (marked("North-South"), marked("East-West"))
MOST_LETTERS = 40


def short_name(name: str) -> str:
    """A long name loses its middle, since its end is often what tells it from the next."""
    half = MOST_LETTERS // 2
    return (
        name if len(name) <= MOST_LETTERS else f"{name[:half].rstrip()}…{name[1 - half :].lstrip()}"
    )


def class_title(name: str) -> str:
    """A class as a reader would name it. The user's own names stay as written."""
    first, comma, rest = name.partition(", ")
    if re.fullmatch(r"(\w+|\(.*\)) = -?\d+", rest):  # a part under --by
        rest = as_spoken(rest)
    return (tr(TITLES[first]) if first in TITLES else shown.cards(first)) + comma + rest


def class_mention(name: str) -> str:
    """A class in the middle of a sentence."""
    return (
        tr(MENTIONS[name])
        if name in MENTIONS
        else tr("“{name}”", name=short_name(class_title(name)))
    )


def table_name(bidder: str) -> str:
    """A table whose other three seats bid this way."""
    if bidder in TABLES:
        return tr(TABLES[bidder])
    return tr("a table that bids as {bidder}", bidder=short_name(bidder))


def bidder_name(bidder: str) -> str:
    """In words, if it is one that we seat unasked. Any other name is one that the user gave."""
    return tr(BIDDERS[bidder]) if bidder in BIDDERS else short_name(bidder)


def reader_at(table: str, team: str) -> str | None:
    """How the team's first seat bids, if its partner is one of the table."""
    if team == table:
        return None if "+" in table else table
    return team.removesuffix(f"+{table}") if team.endswith(f"+{table}") else None


def seat_name(letter: str) -> str:
    return tr(SEAT_NAMES[parse_seat(letter)])


def team_name(letter: str) -> str:
    return tr(TEAMS[team_of(parse_seat(letter))])


def suit_name(letter: str) -> str:
    return tr(SUITS[SUIT_LETTERS.index(letter)])


def call_name(call: object, trump: str | None = None) -> str:
    """In the middle of a sentence."""
    if call == "pass":
        return tr("a pass")
    return tr("{bid} in {suit}", bid=call, suit=suit_name(trump)) if trump else str(call)


def card_name(code: str) -> str:
    return cards_shown(parse_card(code))


def calls_listed(after: str) -> str:
    return shown.calls(after.replace(",", ", "))
