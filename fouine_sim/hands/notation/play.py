"""The cards played so far, as people note them: in tricks, and now and then with a gap.

A gap must never close up, since each later card would go to the wrong seat.
"""

import re
from typing import NamedTuple

from fouine_sim.errors import quoted
from fouine_sim.game.cards import Card
from fouine_sim.hands.notation.card_language import CardLanguage
from fouine_sim.hands.notation.cards import tidy
from fouine_sim.language import tr

TRICK_NUMBER = re.compile(r"(?<!\S)(10|[1-9])[.:)](?=\s|[0-9A-Za-z♠♥♦♣])")
BETWEEN_TRICKS = re.compile(r"[\])] ?[/|;,]? ?[\[(]|//|\|\||[/|;]")
LONE_DASH = re.compile(r"(?<![\w♠♥♦♣-])-(?![\w♠♥♦♣-])")
GAP = re.compile(rf"{LONE_DASH.pattern}|--|(?<![\w♠♥♦♣])[?_]|\.\.|, ?,|/ /|\| \||; ?;")


class NotedPlay(NamedTuple):
    cards: list[Card]
    notice: str = ""  # what the reader must be told of how it was read


def parse_play(text: str, language: CardLanguage) -> NotedPlay:
    """The cards up to the first gap, or up to the first trick that has not four."""
    text, notice = _marked_by_trick(text), ""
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


def _marked_by_trick(text: str) -> str:
    """Tidy, with a slash in place of a trick's number or of a line's end."""
    numbers = [int(number) for number in TRICK_NUMBER.findall(text)]
    if numbers and numbers == list(range(1, len(numbers) + 1)):
        tricks = TRICK_NUMBER.split(text)[::2]
    else:
        tricks = [text] if BETWEEN_TRICKS.search(text) else text.splitlines()
    if len(tricks) > 1:
        text = " / ".join(filter(None, (trick.strip("/|;, \r\n") for trick in tricks)))
    return tidy(text)


def _sizes(pieces: list[str], language: CardLanguage) -> list[int]:
    return [len(language.in_order(piece)) for piece in pieces]


def _without_parting_dashes(text: str, language: CardLanguage) -> tuple[str, str]:
    """Dashes between all the cards, or between all the tricks, are no gaps."""
    pieces = LONE_DASH.split(text)
    if any(GAP.search(piece) or not re.search(r"\w", piece) for piece in pieces):
        return text, ""
    each_card = BETWEEN_TRICKS.split(LONE_DASH.sub("/", text))
    if len(pieces) > 2 and set(_sizes(each_card, language)) == {1}:
        return " ".join(pieces), ""
    *whole, last = _sizes(pieces, language)
    if set(whole) != {4} or last > 4 or BETWEEN_TRICKS.search(text):
        return text, ""
    # The last dash could also be a lead that was not noted.
    doubt = tr("each dash is taken to end a trick. For a card that you missed, write ?.")
    return " ".join(pieces), doubt if last < 4 else ""


def _first_odd_trick(text: str, language: CardLanguage) -> int | None:
    """From 0. The last trick may be unfinished, and the same marks may part single cards."""
    pieces = [piece for piece in BETWEEN_TRICKS.split(text) if re.search(r"\w", piece)]
    if len(pieces) < 2 or (sizes := _sizes(pieces[:-1], language))[0] == 1 and max(sizes) < 3:
        return None
    odd = next((number for number, size in enumerate(sizes) if size % 4), None)
    return None if odd is None else sum(sizes[:odd]) // 4
