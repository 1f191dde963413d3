"""Hands, play, names and totals, as people type them in the cells of a notebook."""

import re
import unicodedata
from collections.abc import Sequence

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files.reading import whole_number
from fouine_sim.files.sheets import harmless
from fouine_sim.game.cards import Card, Cards
from fouine_sim.hands.notation.cards import (
    folded,
    is_seat,
    parse_hand,
    parse_in_order,
    parse_seat,
    tidy,
)
from fouine_sim.hands.notation.deals import EXAMPLE, words_of
from fouine_sim.language import tr

NOT_NOTED = re.compile(r"(?i)[-?. ]*|n/?a|nan|null|none|unknown|inconnue?|aucune?")
TRICK_NUMBER = re.compile(r"(?<!\S)(10|[1-9])[.:)](?=\s|[0-9A-Za-z♠♥♦♣])")
SLASH = r"(?<!<)/"  # That of a closing tag, as in </b>, parts nothing.
BETWEEN_NAMES = (SLASH, ";", r"\|", "\n", ",", " - ")  # in order of trust


def is_blank(text: str) -> bool:
    return bool(NOT_NOTED.fullmatch(tidy(text)))


def hand(text: str) -> Cards | None:
    return None if is_blank(text) else parse_hand(text)


def four_hands(text: str) -> list[str]:
    """The hands of a deal in PBN, from North round to West. A dash is one that is not known."""
    if is_blank(text):
        return [""] * 4
    first, colon, rest = tidy(text).strip('"').partition(":")
    words = words_of(rest)
    if not colon or len(words) != 4:
        raise InputError(
            tr(
                "{text} is not a deal. Write the first seat, a colon and four hands, with - for "
                'one that is not known, as in "{example}".',
                text=quoted(text),
                example=EXAMPLE,
            )
        )
    return [words[seat - parse_seat(first)] for seat in range(4)]


def cards_played(text: str, in_french: bool) -> list[Card]:
    if is_blank(text):
        return []
    numbers = [int(number) for number in TRICK_NUMBER.findall(text)]
    if numbers == list(range(1, len(numbers) + 1)):
        text = TRICK_NUMBER.sub(" ", text)
    return parse_in_order(text, french_first=in_french)


def names(text: str) -> list[str]:
    """Four, of which any may be empty."""
    if not text.strip("-? "):
        return [""] * 4
    text = unicodedata.normalize("NFC", text)
    marks = [mark for mark in BETWEEN_NAMES if re.search(mark, text)] or [r"\s+"]
    parts = next((each for mark in marks if len(each := re.split(mark, text)) == 4), None)
    if parts is None:
        raise InputError(
            tr(
                "{text} is not four names. Write them clockwise from North, with slashes "
                "between, as in Anne/Benoit/Claire/Denis.",
                text=quoted(text),
            )
        )
    found = [" ".join(harmless(part).split()) if part.strip("-? ") else "" for part in parts]
    if long := next((name for name in found if len(name) > limits.NAME_LENGTH), None):
        raise InputError(
            tr(
                "the name {name} is over {most} characters. Shorten it.",
                name=quoted(long),
                most=limits.NAME_LENGTH,
            )
        )
    return found


def seat(text: str, people: Sequence[str]) -> int:
    """A seat, or the name of the person in it."""
    named = [number for number, name in enumerate(people) if name and folded(name) == folded(text)]
    if len(named) == 1 and not is_seat(text):
        return named[0]
    if is_blank(text):
        raise InputError(tr("the seat is missing. Write N, E, S or W."))
    return parse_seat(text)


def total(text: str) -> int:
    number = whole_number(tidy(text) or "0")
    if number is None or abs(number) >= limits.TARGET:
        raise InputError(
            tr(
                "{text} is not a total. Write the team's score before this deal, as in 120 or -55.",
                text=quoted(text),
            )
        )
    return number
