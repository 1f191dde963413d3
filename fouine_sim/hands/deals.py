"""Whole deals in PBN, alone or in a file."""

import re
from typing import NamedTuple, Self

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import reading
from fouine_sim.files.reading import PathLike
from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards, Suit
from fouine_sim.hands.notation import (
    SEAT_NAMES,
    cards_text,
    folded,
    parse_cards,
    parse_seat,
    parse_suit,
    tidy,
)

FORMAT = 1
EXAMPLE = '"N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"'
SEPARATORS = r'[\s,;|"]+'


class _Problem(NamedTuple):
    hands: tuple[Cards, ...]
    declarer: int
    trump: Suit
    leader: int


class Problem(_Problem):
    """A deal or an ending to solve. Unless another seat is named, the declarer leads."""

    def __new__(
        cls, hands: tuple[Cards, ...], declarer: int, trump: Suit, leader: int | None = None
    ) -> Self:
        return super().__new__(cls, hands, declarer, trump, declarer if leader is None else leader)


def parse_deal(text: str, *, ending: bool = False) -> tuple[Cards, ...]:
    """The four hands, from North round to West."""
    first, colon, rest = tidy(text).strip('"').partition(":")
    words = [word for word in re.split(SEPARATORS, rest) if word]
    if not colon or len(words) != 4 or not all("." in word for word in words):
        raise InputError(
            f"{quoted(text)} is not a deal. Write the first seat, a colon and four hands, "
            f"as in {EXAMPLE}."
        )
    hands, dealt, start = [0] * 4, 0, parse_seat(first)
    for step, word in enumerate(words):
        seat = (start + step) % 4
        try:
            hands[seat] = parse_cards(word)
        except InputError as error:
            raise InputError(f"in {SEAT_NAMES[seat]}'s hand {quoted(word)}: {error}") from None
        if twice := dealt & hands[seat]:
            raise InputError(f"{cards_text(twice)} is dealt twice. Each card comes once.")
        dealt |= hands[seat]
    if ending and dealt and len(set(map(count, hands))) == 1:
        return tuple(hands)
    if any(count(hand) != HAND_SIZE for hand in hands):
        sizes = ", ".join(f"{SEAT_NAMES[seat]} {count(hands[seat])}" for seat in range(4))
        missing = f"{cards_text(DECK ^ dealt)} {'is' if count(dealt) == 39 else 'are'} missing"
        cause = missing if dealt != DECK else "the hands are uneven"
        raise InputError(f"{cause} ({sizes}). Give each seat ten cards.")
    return tuple(hands)


def read_problems(
    path: PathLike, declarer: int | None, trump: int | None, leader: int | None = None
) -> list[Problem]:
    text = reading.read_text(path, limits.DEAL_FILE_BYTES)
    with located(path):
        return parse_problems(text, declarer, trump, leader)


def parse_problems(
    text: str, declarer: int | None, trump: int | None, leader: int | None = None
) -> list[Problem]:
    """Lines of DEAL DECLARER TRUMP. The arguments stand in where a line gives only the deal."""
    problems: list[Problem] = []
    for number, whole in enumerate(text.split("\n"), 1):
        line = tidy(whole.partition("#")[0])
        with located(f"line {number}"):
            if stated := re.fullmatch(r"#\s*format\W+([0-9]{1,9})\W*", tidy(whole).lower()):
                reading.check_format(int(stated[1]), FORMAT)
            # Above the first deal, a line with nothing like a hand in it is a title or headings.
            is_title = not problems and not re.search(
                r"(?i)[2-9TJQKA]{2}\.[2-9TJQKA.]|^\W*[NESW] ?:", line
            )
            if re.sub(SEPARATORS, "", line) and not is_title:
                problems.append(_problem(line, declarer, trump, leader))
    if not problems:
        raise InputError(f"it holds no deal. Write one to a line, as in {EXAMPLE[1:-1]} S D")
    return problems


def _problem(
    line: str, declarer: int | None, trump: int | None, leader: int | None = None
) -> Problem:
    words = [word for word in re.split(SEPARATORS, re.sub(r" ?: ?", ":", line)) if word]
    cut = 1 + max((place for place, word in enumerate(words[:5]) if "." in word), default=3)
    hands, rest = parse_deal(" ".join(words[:cut]), ending=True), words[cut:]
    if len(rest) >= 2:
        if rest[2:] and not folded(rest[2]).isdecimal() and len(rest[2]) <= 5:
            leader = parse_seat(rest.pop(2))
        # A number after the trump is an earlier answer.
        if not all(folded(word).isdecimal() for word in rest[2:]):
            raise InputError(f"unexpected {quoted(' '.join(rest[2:]))}. Put # before a remark.")
        return Problem(hands, parse_seat(rest[0]), parse_suit(rest[1]), leader)
    if rest or declarer is None or trump is None:
        raise InputError("write the declarer and the trump after the deal, as in: N S")
    return Problem(hands, declarer, trump, leader)
