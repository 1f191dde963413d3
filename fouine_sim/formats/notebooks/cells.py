"""Hands and totals, as people type them in the cells of a notebook."""

import re

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files.reading import whole_number
from fouine_sim.game.cards import Cards
from fouine_sim.hands.notation.cards import parse_hand, parse_seat, tidy
from fouine_sim.hands.notation.deals import EXAMPLE, words_of
from fouine_sim.language import tr

NOT_NOTED = re.compile(r"(?i)[-?. ]*|n/?a|nan|null|none|unknown|inconnue?|aucune?")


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


def total(text: str) -> int:
    number = whole_number(tidy(text) or "0")
    # 1,000 is a thousand to some and one to others.
    if number is None or abs(number) >= limits.TARGET or re.search(r"\b[1-9]\d?[.,]\d{3}$", text):
        raise InputError(
            tr(
                "{text} is not a total. Write the team's score before this deal, as in 120 or -55.",
                text=quoted(text),
            )
        )
    if number % 5:
        raise InputError(
            tr("{text} cannot be a total, as all scores go by fives. Check it.", text=quoted(text))
        )
    return number
