"""The words of an expression, and the names of the classes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fouine_sim.game.auction import BIDS
from fouine_sim.game.cards import ALL_POINTS, HAND_SIZE
from fouine_sim.hands.notation.cards import SUIT_NAMES, folded

RANK_COUNTS = ("aces", "kings", "queens", "jacks", "tens", "fives")
HAND_NAMES = (
    *RANK_COUNTS,
    *("points", "longest", "second_longest", "shortest", "voids", "singletons", "trumps"),
    *SUIT_NAMES,
)
CHANCES = 100
SCORE_NAMES = ("our_score", "their_score")
AUCTION_NAMES = (
    *("high_bid", "partner_bid", "my_bid", "turn", "partner_passed", *SCORE_NAMES),
    *("partner_first_bid", "left_bid", "right_bid", "left_passed", "right_passed", "chance"),
)
FUNCTIONS = ("has", "trump_has")
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
LOGIC = ("and", "or", "not")
SPELLINGS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "=>": ">=", "=<": "<="}
SPELLINGS |= {"⩾": ">=", "⩽": "<=", "×": "*", "et": "and", "ou": "or", "non": "not"}
TOKEN = re.compile(r"(?i)(?:trump_)?has ?\([^()]*\)|[0-9]+(?:[.,][0-9]+)?|\w+|[<>=!]=|<>|=[<>]|\S")

# The values that each word can take. Partner may hold any number of our trumps.
VALUES: dict[str, Sequence[int]] = {
    **dict.fromkeys(RANK_COUNTS, range(5)),
    **dict.fromkeys((*SUIT_NAMES, "trumps"), range(HAND_SIZE + 1)),
    **{name: (0, *BIDS) for name in AUCTION_NAMES if name.endswith("_bid")},
    **{name: (0, 1) for name in AUCTION_NAMES if name.endswith("_passed")},
    "points": range(0, ALL_POINTS + 1, 5),
    "longest": range(3, HAND_SIZE + 1),
    "second_longest": range(6),
    "shortest": range(3),
    "voids": range(4),
    "singletons": range(4),
    "turn": range(1, 5),
    "chance": range(CHANCES),
}


def standard(token: str) -> str:
    return SPELLINGS.get(token.lower(), token.lower())


class NamedClass(NamedTuple):
    hand: str
    bid: int | None  # the usual bid
    raising: int = 0  # partner's bid, for a class that is about raising it


KEY_CARD = "aces >= 1 or longest >= 5"
CLASSES = {
    "no-ace": NamedClass("aces == 0", None),
    "one-ace": NamedClass("aces == 1", 50),
    "two-aces": NamedClass("aces == 2", 55),
    "three-aces": NamedClass("aces >= 3", 55),
    "five-and-void": NamedClass("longest >= 5 and voids >= 1", 60),
    "raise-to-55": NamedClass(KEY_CARD, 55, raising=50),
    "raise-to-60": NamedClass(KEY_CARD, 60, raising=55),
}
OTHER_NAMES = {
    "no-ace": "no aces, zero aces, 0 aces, aucun as, sans as, pas d'as, zéro as",
    "one-ace": "an ace, 1 ace, un as, 1 as",
    "two-aces": "2 aces, deux as, 2 as",
    "three-aces": "3 aces, three+ aces, three or more aces, trois as, 3 as, "
    "trois as ou plus, trois as et plus, trois as et +",
    "five-and-void": "five and a void, five of a suit and a void, cinq et chicane, "
    "cinq et une chicane, cinq d'une couleur et une chicane, cinq d'une sorte et une chicane, "
    "cinq d'une couleur et une coupe, cinq d'une sorte et une coupe, cinq et coupe, cinq et vide, "
    "cinq et absence, cinq et une absence, cinq d'une famille et une absence, "
    "cinq cartes d'une famille et une absence, cinq de la même famille et une absence, "
    "cinq cartes de la même famille et une absence",
    "raise-to-55": "relance à 55, relancer à 55, monter à 55, renchérir à 55",
    "raise-to-60": "relance à 60, relancer à 60, monter à 60, renchérir à 60",
}
# From any name of a class, folded, to its usual one.
CLASS_NAMES = {name: name for name in CLASSES} | {
    folded(other): name for name, others in OTHER_NAMES.items() for other in others.split(",")
}
