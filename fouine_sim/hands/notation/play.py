"""The cards played so far, as people note them: in tricks, and now and then with a gap.

A gap must never close up, since each later card would go to the wrong seat.
"""

import contextlib
import re
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.game.cards import Card
from fouine_sim.hands.notation.card_language import CardLanguage
from fouine_sim.hands.notation.cards import tidy
from fouine_sim.language import tr

TRICK_NUMBER = re.compile(r"(?<!\S)(10|[1-9])[.:)](?=\s|[0-9A-Za-z♠♥♦♣])")
BETWEEN_TRICKS = re.compile(r"[\])]\s?[/|;,]?\s?[\[(]|//|\|\||[/|;]")
# These part tricks only where the pieces look like tricks. The last is for AS-6S-7S-8S KS-JS.
MAYBE_BETWEEN_TRICKS = ("\n", ",", r"(?<=[-/]\w\w) |(?<=[-/]\w\w\w) ")
LONE_DASH = re.compile(r"(?<![\w♠♥♦♣-])-(?![\w♠♥♦♣-])")
GAP = re.compile(rf"{LONE_DASH.pattern}|--|(?<![\w♠♥♦♣])[?_]|\.\.|, ?,|/ /|\| \||; ?;")


class NotedPlay(NamedTuple):
    cards: list[Card]
    notice: str = ""  # what the reader must be told of how it was read


def parse_play(text: str, language: CardLanguage) -> NotedPlay:
    """The cards up to the first gap, or up to the first trick that has not four."""
    text, notice = _tidy_lines(text), ""
    if LONE_DASH.search(text):
        text, notice = _without_parting_dashes(text, language)
    if gap := GAP.search(text):
        text, later = text[: gap.start()], text[gap.end() :]
        if re.search(r"[^\W_]", later):
            notice = tr(
                "the play stops at the gap before {rest}, since nobody can tell who played the "
                "later cards. Fill the gap in, or remove its mark.",
                rest=quoted(re.sub(r"^[^\w♠♥♦♣]+", "", later), 20),
            )
    cards = language.in_order(text)
    if (odd := _first_odd_trick(text, language)) is None:
        return NotedPlay(cards, notice)
    notice = tr(
        "trick {n} does not have four cards, so the play stops before it. Write all four.",
        n=odd + 1,
    )
    return NotedPlay(cards[: 4 * odd], notice)


def before_unreadable(text: str, language: CardLanguage) -> str:
    """The tricks before the first that has a word which is no card. Nothing, if none has one."""
    text, start = _tidy_lines(text), 0
    for end in re.finditer(rf"{BETWEEN_TRICKS.pattern}|\n|$", text):
        try:
            parse_play(text[start : end.start()], language)
        except InputError:
            return text[:start]
        start = end.end()
    return ""


def _tidy_lines(text: str) -> str:
    """With a slash in place of each trick's number, and without bullets."""
    numbers = [int(number) for number in TRICK_NUMBER.findall(text)]
    if numbers and numbers == list(range(1, len(numbers) + 1)):
        tricks = [trick.strip("/|;, \r\n") for trick in TRICK_NUMBER.split(text)[::2]]
        return tidy(" / ".join(tricks))
    lines = list(filter(None, map(tidy, text.splitlines())))
    is_list = len(lines) > 1 and all(line.startswith("- ") and len(line) > 8 for line in lines[:-1])
    return "\n".join(line.removeprefix("- ") if is_list else line for line in lines)


def _sizes(pieces: list[str], language: CardLanguage) -> list[int]:
    return [len(language.in_order(piece)) for piece in pieces if re.search(r"\w", piece)]


def _without_parting_dashes(text: str, language: CardLanguage) -> tuple[str, str]:
    """Dashes between all the cards, or between all the tricks, are no gaps."""
    pieces = LONE_DASH.split(text)
    if any(GAP.search(piece) or not re.search(r"\w", piece) for piece in pieces):
        return text, ""
    if re.search(r"[/|;\n] ?- |- ?[/|;\n]", text):
        return text, ""
    each_card = _sizes(BETWEEN_TRICKS.split(LONE_DASH.sub("/", text).replace("\n", "/")), language)
    *whole, last = _sizes(pieces, language)
    part_cards = len(pieces) > 2 and set(each_card) == {1}
    if not part_cards and (set(whole) != {4} or last > 4 or BETWEEN_TRICKS.search(text)):
        return text, ""
    # Short of a whole trick, a dash could also be a card that was not noted.
    doubt = tr("each dash is taken to part cards or tricks. For a card that you missed, write ?.")
    return " ".join(pieces), doubt if (len(each_card) if part_cards else last) < 4 else ""


def _first_odd_trick(text: str, language: CardLanguage) -> int | None:
    """From 0. The last trick may be unfinished, and the same marks may part single cards."""
    found = []
    for mark in (BETWEEN_TRICKS.pattern, *MAYBE_BETWEEN_TRICKS):
        if len(pieces := re.split(mark, text)) == 1:
            continue
        with contextlib.suppress(InputError):
            *sizes, last = _sizes(pieces, language) or [0]
            longest = max([*sizes, last])
            are_sure = mark == BETWEEN_TRICKS.pattern and sizes[:1] != [1]
            if are_sure or 3 <= longest <= 5:
                found += [sum(sizes[:n]) // 4 for n, size in enumerate(sizes) if size % 4]
    return min(found, default=None)
