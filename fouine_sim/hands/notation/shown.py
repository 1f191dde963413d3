"""Cards, seats, suits and calls as the reader writes them, from the English that findings hold.

The letters are here and not in a catalog, since cards.py must be able to read them back.
"""

import re

from fouine_sim.language import FRENCH, spoken, tr

FRENCH_RANKS = str.maketrans({"K": "R", "Q": "D", "J": "V", "T": "10"})
FRENCH_SEATS = {"W": "O"}
FRENCH_SUITS = {"S": "P", "H": "Co", "D": "Ca", "C": "T"}


def ranks(text: str) -> str:
    """Text with no letters but those of ranks, such as a deal in PBN that starts from North."""
    return text.translate(FRENCH_RANKS) if spoken() == FRENCH else text


def cards(text: str) -> str:
    """Any text, in which the cards that follow a suit's symbol are respelled: ♠AK10 is ♠AR10."""
    return re.sub(r"[♠♥♦♣][AKQJ0-9x]+(?!\w)", lambda found: ranks(found[0]), text)


def spaced(hand: str) -> str:
    """A hand in symbols, with its cards apart: ♠AK10 ♥7 is ♠ A K 10 ♥ 7, on one line a suit."""
    return re.sub(r"10|[^\s♠♥♦♣]", lambda rank: f"\xa0{rank[0]}", cards(hand))


def seat(letter: str) -> str:
    return FRENCH_SEATS.get(letter, letter) if spoken() == FRENCH else letter


def suit(letter: str) -> str:
    return FRENCH_SUITS[letter] if spoken() == FRENCH else letter


def code(card: str) -> str:
    """One card in letters: KS is RP."""
    return ranks(card[:-1]) + suit(card[-1])


def calls(text: str) -> str:
    """As in "50,pass"."""
    return re.sub(r"\bpass\b", lambda _: tr("pass"), text)
