"""Which language the cards of one question are in. Every reader of cards asks here.

Two spellings depend on it. DT is ♦10 in English and ♣Q in French. The suit C is clubs in English,
and in French could be cœur or carreau.
"""

import re
from typing import NamedTuple, Self

from fouine_sim.game.cards import Card, Suit
from fouine_sim.hands.notation import french
from fouine_sim.hands.notation.cards import (
    FRENCH_SUITS,
    SUIT_LETTERS,
    SUIT_NAMES,
    folded,
    looks_like_cards,
    parse_in_order,
    parse_suit,
    tidy,
)


class CardLanguage(NamedTuple):
    """The cards may show both languages, or neither."""

    french: bool = False
    english: bool = False

    @classmethod
    def of(cls, *cards: str, trump: str = "", french_heading: bool = False) -> Self:
        """From hands, deals and play. Where they would do for either, a French word decides."""
        texts = [
            re.sub(r"^\W*[NESWO] ?:(?=.*\.)", "", tidy(text).upper()) for text in cards if text
        ]
        texts = [text for text in texts if looks_like_cards(text) or len(text) < 5]
        english = any(map(_shows_english, texts))
        hint = french_heading or any(folded(trump) in names for names in FRENCH_SUITS)
        return cls(any(map(_shows_french, texts)) or (hint and not english), english)

    def suit(self, text: str) -> Suit:
        if _is_ambiguous(text) and self.french and not self.english:
            raise french.ambiguous(text)
        return parse_suit(text)

    def suit_text(self, suit: Suit | None) -> str | None:
        """As `suit` will read it back."""
        if suit is None:
            return None
        return (SUIT_NAMES if self.french else SUIT_LETTERS)[suit]

    def in_order(self, text: str) -> list[Card]:
        return parse_in_order(text, french_first=self.french)


def suit_beside(text: str, *cards: str, french_heading: bool = False) -> Suit:
    """Where only a suit depends on the language. A file of deals seldom needs it worked out."""
    if not _is_ambiguous(text):
        return parse_suit(text)
    return CardLanguage.of(*cards, french_heading=french_heading).suit(text)


def _is_ambiguous(suit: str) -> bool:
    return folded(suit) == french.AMBIGUOUS.lower()


def _shows_english(text: str) -> bool:
    return bool(re.search(r"[KQJH]|\b(10|[5-9])[SD]\b", text)) and not french.fits(text)


def _shows_french(text: str) -> bool:
    if re.search("[RVPO]", text):
        return True
    # With symbols, or with dots between the suits, a D can only be a queen.
    if "D" in text and re.search(r"[♠♥♦♣]|\w*\.\w*\.\w*\.", text):
        return not _shows_english(text)
    return bool(re.search(r"\b(10|[5-9A])(T|CA)\b", text)) and french.fits(text)
