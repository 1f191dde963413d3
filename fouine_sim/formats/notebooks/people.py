"""Who sits where. A seat may be written as a seat, as a person's name, or as "me"."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, with_likely_word
from fouine_sim.files.sheets import harmless
from fouine_sim.game.calls import Auction
from fouine_sim.hands.notation.cards import SEAT_NAMES, SEAT_WORDS, folded, is_seat, parse_seat
from fouine_sim.language import tr

SOUTH = SEAT_WORDS["south"]
ME = ("me", "moi")
TEAMS = ("us", "them", "nous", "eux", "ns", "ew", "eo")
SLASH = r"(?<!<)/"  # That of a closing tag, as in </b>, parts nothing.
BAR = " | "  # between names that have slashes of their own
BETWEEN_NAMES = (re.escape(BAR), SLASH, ";", r"\|", "\n", ",", " - ")  # in order of trust
LABELS = (
    r"(?P<seat>\w+)(?P<mark>[\s:=-]+)(?P<name>.+)",
    r"(?P<name>.+?)(?P<mark>[\s(:=]+)(?P<seat>\w+)\)?",
)


@dataclass
class People:
    names: list[str] = field(default_factory=lambda: [""] * 4)  # by seat, where known
    seats_win: bool = False  # as in what we saved, where a seat is never written as a name

    def seat_of(self, word: str) -> int | None:
        """None for a stranger, and for a name that has several seats."""
        key = _key(word)
        named = [seat for seat, name in enumerate(self.names) if name and _key(name) == key]
        if key in SEAT_WORDS:
            if named and SEAT_WORDS[key] not in named and not self.seats_win:
                raise InputError(
                    tr(
                        "{word} could be a seat, or the person in {seat}'s. "
                        "Write the seat in full, or give that person a longer name.",
                        word=quoted(word),
                        seat=tr(SEAT_NAMES[named[0]]),
                    )
                )
            return SEAT_WORDS[key]
        if named:
            return named[0] if len(named) == 1 else None
        return SOUTH if key in ME else None

    def knows(self, word: str) -> bool:
        return self.seat_of(word) is not None

    def sit(self, word: str, seat: int) -> bool:
        """Whether this can be who sits there. A stranger takes a seat that is free."""
        if (own := self.seat_of(word)) is None and not self.names[seat] and could_be_a_name(word):
            self.names[seat] = _name(word)
        return own == seat or _key(self.names[seat]) == _key(word)

    def dealer(self, written: str, others: Iterable[tuple[str, int]]) -> int:
        """`others` are the people who called, each with how far to the dealer's left."""
        for word, places in [(written, 0), *others]:
            if word and (seat := self.seat_of(word)) is not None:
                if self.sit(written, dealer := (seat - places) % 4):
                    return dealer
                break
        raise self.stranger(written)

    def sit_callers(self, callers: Sequence[str], auction: Auction) -> None:
        for number, (who, (seat, _)) in enumerate(zip(callers, auction.calls, strict=False), 1):
            if who and not self.sit(who, seat):
                if not self.knows(who):
                    raise self.stranger(who)
                raise InputError(
                    tr(
                        "call {number} is out of turn, as {due} is to speak. The dealer's left "
                        "calls first, and a pass is final. Check the dealer, and write each pass.",
                        number=number,
                        due=(not is_seat(who) and self.names[seat]) or tr(SEAT_NAMES[seat]),
                    )
                )

    def stranger(self, word: str) -> InputError:
        cause = tr(
            "{text} is not a seat, nor the name of somebody whose seat is known. Write N, E, S or "
            "W, or me for yourself, or give this row's four people under names.",
            text=quoted(word),
        )
        return InputError(
            with_likely_word(cause, word, filter(None, [*self.names, *map(tr, SEAT_NAMES)]))
        )


def could_be_a_name(word: str) -> bool:
    """Not a team, a slip for a seat, or words round a seat, such as "South bids"."""
    parts = _key(word).split("-")
    in_full = [each for each in SEAT_WORDS if len(each) > 1]
    is_slip = difflib.get_close_matches(_key(word)[:20], in_full, cutoff=0.8)
    return not is_slip and {*parts, "".join(parts)}.isdisjoint((*in_full, *ME, *TEAMS))


def usual_seats(tables: Iterable[Sequence[str]]) -> list[list[str]]:
    """For each seat, the people who have it at one of these tables, and never have another."""
    by_seat = [
        {_key(name): name for name in reversed(names) if name}
        for names in zip(*tables, strict=True)
    ]
    seats = Counter(key for names in by_seat for key in names)
    usual = [[name for key, name in names.items() if seats[key] == 1] for names in by_seat]
    return usual or [[]] * 4


def table_for(mentioned: str, usual: Sequence[Sequence[str]]) -> list[str]:
    """Where several have had a seat, it goes to the one whom this text names, if any."""
    if not any(usual):
        return [""] * 4
    words = f"-{_key(re.sub(r'[,;:/|()]', ' ', mentioned))}-"
    named = (own if len(own) == 1 else [n for n in own if f"-{_key(n)}-" in words] for own in usual)
    return [names[0] if len(names) == 1 else "" for names in named]


def _key(name: str) -> str:
    """The calls lose the dot of an initial."""
    return folded(name.replace(".", " "))


def joined(names: Sequence[str]) -> str:
    return (BAR if any("/" in name for name in names) else "/").join(names)


def unjoined(text: str) -> list[str]:
    return text.split(BAR) if BAR in text else re.split(SLASH, text)


def names_in(text: str) -> list[str]:
    """Four by seat, of which any may be empty."""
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
    return [_name(part) for part in _by_label([part.strip() for part in parts])]


def _by_label(parts: list[str]) -> list[str]:
    """In seat order, if each says its seat, as in "N: Anne" or "Anne (Nord)"."""
    for label in LABELS:
        found = [m for part in parts if (m := re.fullmatch(label, part)) and is_seat(m["seat"])]
        names = {parse_seat(each["seat"]): each["name"] for each in found}
        if len(names) == 4:
            return [names[seat] for seat in range(4)]
        # Without a colon or a bracket, it may be an initial.
        if any(each["mark"].strip(" -") for each in found):
            raise InputError(
                tr("only some names have a seat, or one seat has two. Give each name its own.")
            )
    return parts


def _name(text: str) -> str:
    name = " ".join(harmless(text).split()) if text.strip("-? ") else ""
    if len(name) > limits.NAME_LENGTH:
        raise InputError(
            tr(
                "the name {name} is over {most} characters. Shorten it.",
                name=quoted(name),
                most=limits.NAME_LENGTH,
            )
        )
    return name
