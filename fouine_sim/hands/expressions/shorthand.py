"""What people write for short, spelled out before an expression is parsed.

"aces == 1 or 2", "points == 20-30", "5+ spades" and "one-ace" each become a plain test.
"""

import functools
import re
from typing import NamedTuple

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.hands.expressions.words import (
    CLASS_NAMES,
    CLASSES,
    COMPARISONS,
    HAND_NAMES,
    LOGIC,
    TOKEN,
    standard,
)
from fouine_sim.hands.notation.cards import folded
from fouine_sim.language import tr

FIRST_WORDS = {re.split(r"\W", name)[0] for name in CLASS_NAMES}
LONGEST_NAME = 17  # in tokens
BEFORE_A_TEST, AFTER_A_TEST = ("", "(", *LOGIC), ("", ")", "and", "or")
UP_TO = ("-", "to", "à")
OR_MORE, OR_LESS = ("more", "plus"), ("less", "fewer", "moins")
KEYWORDS = (*UP_TO, *OR_MORE, *OR_LESS)


class SpelledOut(NamedTuple):
    text: str
    classes: tuple[str, ...]  # those that it named
    subtractions: tuple[tuple[int, int], ...]  # left as they are, though they look like ranges

    def notices(self, written: str, meant: str) -> list[str]:
        found = [
            tr(
                "In {text}, {first}-{second} is read as a subtraction, which gives {result}. "
                'For a range, write as in "{low} <= points <= {high}".',
                text=quoted(written),
                first=first,
                second=second,
                result=first - second,
                low=min(first, second),
                high=max(first, second),
            )
            for first, second in self.subtractions
        ]
        return [echo(written, meant), *found] if meant != written else found


def echo(written: str, meant: str) -> str:
    return tr("Read {written} as {meant}.", written=quoted(written), meant=quoted(meant, 400))


class _Range(NamedTuple):
    """The values from `low` to `high`. None leaves that end open."""

    low: int | None
    high: int | None

    def test(self, value: str) -> str:
        if self.low == self.high:
            return f"{value} == {self.low}"
        if self.low is None or self.high is None:
            return f"{value} <= {self.high}" if self.low is None else f"{value} >= {self.low}"
        return f"{self.low} <= {value} <= {self.high}"

    def opposite(self, value: str) -> str:
        return f"{value} != {self.low}" if self.low == self.high else f"not {self.test(value)}"


class _Edit(NamedTuple):
    """The tokens from `start` up to `stop` mean `test`."""

    start: int
    stop: int
    test: str
    class_name: str = ""


@functools.lru_cache(maxsize=4096)
def spelled_out(text: str, is_test: bool, defined: tuple[str, ...] = ()) -> SpelledOut:
    """`text` is tidy. `is_test` says that it is expected to be a test, and not a number."""
    classes, written = [], text
    while edit := (tokens := _Tokens(text, is_test, defined)).first_edit():
        text = tokens.edited(edit)
        if edit.class_name:
            classes.append(edit.class_name)
        if len(text) > 2 * limits.EXPRESSION_LENGTH:
            raise InputError(
                tr("{text} is too long once it is spelled out. Shorten it.", text=quoted(written))
            )
    return SpelledOut(text, tuple(classes), tokens.subtractions())


class _Tokens:
    def __init__(self, text: str, is_test: bool, defined: tuple[str, ...]) -> None:
        self.text, self.is_test, self.defined = text, is_test, defined
        self.places: list[tuple[int, int]] = []
        for token in TOKEN.finditer(text):
            start, stop = token.span()
            # "1,5" may be a decimal, but "1,2,3" and "1,2 or 3" are lists.
            goes_on = re.match(r"(?i)(,| or | ou ) ?[0-9]", text[stop:])
            in_list = goes_on or text[:start].endswith(",")
            if in_list and re.fullmatch("[0-9]+,[0-9]+", token[0]):
                comma = text.index(",", start)
                self.places += [(start, comma), (comma, comma + 1), (comma + 1, stop)]
            else:
                self.places.append((start, stop))
        self.words = [standard(text[start:stop]) for start, stop in self.places]

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def number(self, place: int) -> int | None:
        return int(self.word(place)) if re.fullmatch("[0-9]{1,9}", self.word(place)) else None

    def source(self, start: int, stop: int) -> str:
        return self.text[self.places[start][0] : self.places[stop - 1][1]]

    def first_edit(self) -> _Edit | None:
        for place in range(len(self.words)):
            if edit := self.class_name(place) or self.amount_of(place) or self.choices(place):
                return edit
        return None

    def edited(self, edit: _Edit) -> str:
        before, after = self.word(edit.start - 1), self.word(edit.stop)
        stands_alone = before in ("", "(") and after in ("", ")")
        is_simple = not re.search(r" (and|or) ", edit.test) and before != "not"
        is_bare = stands_alone or (is_simple and before in BEFORE_A_TEST and after in AFTER_A_TEST)
        head = self.text[: self.places[edit.start][0]]
        tail = self.text[self.places[edit.stop - 1][1] :]
        return head + (edit.test if is_bare else f"({edit.test})") + tail

    def class_name(self, start: int) -> _Edit | None:
        first = self.words[start]
        if first in self.defined or folded(first).partition("-")[0] not in FIRST_WORDS:
            return None
        # "2 - aces" is a subtraction, and in "kings == 2 aces" an operator is missing.
        if first.isdecimal() and (
            self.word(start + 1) == "-" or self.word(start - 1) not in BEFORE_A_TEST
        ):
            return None
        for stop in range(min(len(self.words), start + LONGEST_NAME), start, -1):
            name = CLASS_NAMES.get(folded(self.source(start, stop)))
            if name and self.words[stop - 1] != "-":
                return _Edit(start, stop, CLASSES[name].hand, name)
        return None

    def amount_of(self, start: int) -> _Edit | None:
        """As in "5+ spades", "1 or 2 aces" or "20-30 points"."""
        if self.word(start - 1) not in BEFORE_A_TEST:
            return None
        for spans, stop in reversed(self.lists(start)):
            name = next(
                (n for n in (self.word(stop), self.word(stop) + "s") if n in HAND_NAMES), ""
            )
            could_be_sum = self.word(stop - 1) == "+"
            if name and name not in self.defined and self.word(stop + 1) in AFTER_A_TEST:
                if not could_be_sum or self.wants_a_test(start, stop + 1):
                    return _Edit(start, stop + 1, " or ".join(span.test(name) for span in spans))
        return None

    def wants_a_test(self, start: int, stop: int) -> bool:
        while self.word(start - 1) == "(" and self.word(stop) == ")":
            start, stop = start - 1, stop + 1
        before, after = self.word(start - 1), self.word(stop)
        if not before and not after:
            return self.is_test
        return before in BEFORE_A_TEST and after in AFTER_A_TEST

    def choices(self, sign: int) -> _Edit | None:
        """As in "aces == 1 or 2", "aces != (1, 2)", "points == 20-30" or "spades == 5+"."""
        if self.words[sign] not in ("==", "!=") or (start := self.start_of_value(sign)) is None:
            return None
        bracket = self.word(sign + 1) == "("
        for spans, stop in reversed(self.lists(sign + 1 + bracket)):
            is_closed = not bracket or self.word(stop) == ")"
            if is_closed and self.word(stop + bracket) in AFTER_A_TEST:
                if len(spans) == 1 and spans[0].low == spans[0].high:
                    return None
                value = self.source(start, sign)
                if self.words[sign] == "==":
                    test = " or ".join(span.test(value) for span in spans)
                else:
                    test = " and ".join(span.opposite(value) for span in spans)
                return _Edit(start, stop + bracket, test)
        return None

    def start_of_value(self, stop: int) -> int | None:
        """Where the left side of a comparison starts. None in a chain of comparisons."""
        start, depth = stop, 0
        while start and (depth or self.words[start - 1] not in BEFORE_A_TEST):
            start -= 1
            depth += (self.words[start] == ")") - (self.words[start] == "(")
            if not depth and self.words[start] in COMPARISONS:
                return None
        return start if start < stop else None

    def lists(self, place: int) -> list[tuple[list[_Range], int]]:
        """Each list of values that starts here, with where it stops, from the shortest."""
        found: list[tuple[list[_Range], int]] = []
        while item := self.span(place):
            span, place = item
            found.append(([*(found[-1][0] if found else ()), span], place))
            place += self.word(place) == ","
            place += self.word(place) in ("or", "and")
            if place == item[1]:
                break
        return found

    def span(self, place: int) -> tuple[_Range, int] | None:
        is_negative = self.word(place) == "-"
        place += is_negative
        if (low := self.number(place)) is None:
            return None
        low = -low if is_negative else low
        after, then, high = self.word(place + 1), self.word(place + 2), self.number(place + 2)
        is_range = after in UP_TO and not (is_negative and after == "-")
        if is_range and high is not None and low < high:
            return _Range(low, high), place + 3
        if after == "or" and then in (*OR_MORE, *OR_LESS):
            return _Range(low, None) if then in OR_MORE else _Range(None, low), place + 3
        if after == "+":
            return _Range(low, None), place + 2
        return _Range(low, low), place + 1

    def subtractions(self) -> tuple[tuple[int, int], ...]:
        """Each side of a comparison that is only one number less another."""
        found = []
        for place in range(len(self.words)):
            first, second = self.number(place - 1), self.number(place + 1)
            if self.words[place] == "-" and first is not None and second is not None:
                before, after = self.word(place - 2), self.word(place + 2)
                on_right = before in COMPARISONS and after in (*AFTER_A_TEST, *COMPARISONS)
                if on_right or (before in BEFORE_A_TEST and after in COMPARISONS):
                    found.append((first, second))
        return tuple(found)
