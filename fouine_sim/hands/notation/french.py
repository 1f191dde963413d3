"""Cards as they are written in French: RP, 10Co, dame de carreau, AR5 trèfle.

All of this takes tidy text in capitals. It only respells, and cards.py reads the result.
"""

import re

from fouine_sim.errors import InputError, quoted
from fouine_sim.language import tr

SUIT_LETTERS = {"P": "♠", "CO": "♥", "CA": "♦", "T": "♣"}
SUIT_NAMES = {"PIQUE": "♠", "COEUR": "♥", "CARREAU": "♦", "TREFLE": "♣"}
RANK_NAMES = dict(
    zip(
        "AS ROI DAME VALET DIX NEUF HUIT SEPT SIX CINQ".split(),
        "A R D V 10 9 8 7 6 5".split(),
        strict=True,
    )
)
AMBIGUOUS = "C"  # cœur, carreau, or the English clubs

_RANK = "10|[2-9ARDVX]"
_SUIT_NAME = "|".join(SUIT_NAMES)
_RANK_NAME = rf"\b(?:{'|'.join(RANK_NAMES)})\b"
_FRENCH_CARD = rf"\b(?:{_RANK}|[KQJ])(?:P|CO|CA|T)\b|{_SUIT_NAME}"
_ENGLISH_CARD = r"\b(?:10|[2-9TJQKARDV])[SHD]\b|\b[SH](?:10|[2-9TJQKA])+\b"


def _words(text: str) -> list[str]:
    # AS is an English card too, so a rank's name counts only where a suit has its name.
    if re.search(_SUIT_NAME, text := _plain(text)):
        text = re.sub(_RANK_NAME, lambda name: RANK_NAMES[name[0]], text)
    text = re.sub(rf"({_SUIT_NAME})(?:S|(?<=U)X)\b", r"\1", re.sub(r"\b(DE|ET)\b", " ", text))
    return re.findall(rf"{_SUIT_NAME}|CO|CA|10|[^\s,;:/|]", text)


def _plain(text: str) -> str:
    return text.replace("È", "E").replace("É", "E")


def _kind(word: str) -> str:
    """r for a rank, l for a suit's letters, and n for its name or symbol."""
    if word in SUIT_NAMES or word in SUIT_NAMES.values():
        return "n"
    if word in SUIT_LETTERS or word == AMBIGUOUS:
        return "l"
    return "r" if re.fullmatch(_RANK, word) else "-" if word == "-" else "?"


def _holdings(text: str) -> list[tuple[str, list[str]]]:
    """Each suit as written, with the ranks that go with it. None at all if it is not French."""
    words = _words(text)
    kinds = "".join(map(_kind, words))
    for holding, suit_at in (("[r-]+[ln]", -1), ("n[r-]*", 0)):
        if re.fullmatch(f"(?:{holding})+-*", kinds):
            parts = [words[each.start() : each.end()] for each in re.finditer(holding, kinds)]
            return [(part[suit_at], [w for w in part if _kind(w) == "r"]) for part in parts]
    return []


def fits(text: str) -> bool:
    """Whether all of it could be French, with a suit that is not a symbol."""
    return any(suit not in SUIT_NAMES.values() for suit, _ in _holdings(text))


def is_meant(text: str) -> bool:
    """Whether text that is not English cards is an attempt at French ones, right or wrong."""
    if fits(text):
        # AC 7C AD is English, whatever else is wrong with it.
        return bool(re.search(r"[PRVO]|CA|T\b|TR|\bDC", text))
    french, english = (
        len(re.findall(each, _plain(text))) for each in (_FRENCH_CARD, _ENGLISH_CARD)
    )
    return "." not in text and french > english


def looks_like_cards(text: str) -> bool:
    """Unlike "5 piques", which counts them."""
    ranks = sum(len(ranks) for _, ranks in _holdings(text))
    return ranks > 3 or len(re.findall(rf"\b(?:{_RANK})(?:P|CO|CA|T)\b", text)) > 1


def names_a_hand(text: str) -> bool:
    """As in "as et roi de pique, dame 9 5 de coeur". Its "et" would also suit an expression."""
    return bool(re.search(r"\bDE\b", text)) and sum(len(r) for _, r in _holdings(text)) > 5


def with_symbols(text: str, *, one_by_one: bool = False) -> list[str]:
    """Each card in order, as in ♠R. With `one_by_one`, each must have a suit of its own."""
    holdings = _holdings(text)
    if not holdings or (one_by_one and any(len(ranks) != 1 for _, ranks in holdings)):
        raise _not_french(text)
    cards = []
    for suit, ranks in holdings:
        if suit == AMBIGUOUS:
            raise ambiguous("".join(ranks) + suit)
        cards += [(SUIT_LETTERS | SUIT_NAMES).get(suit, suit) + rank for rank in ranks]
    return cards


def ambiguous(text: str) -> InputError:
    return InputError(
        tr(
            "in French, the C of {text} could be cœur or carreau. Write Co or Ca, or T for trèfle.",
            text=quoted(text),
        )
    )


def _not_french(text: str) -> InputError:
    words = re.findall(r"[^\s,;]+", text)
    odd = next((word for word in words if "?" in map(_kind, _words(word))), text)
    return InputError(
        tr(
            "{text} cannot be read in French. Write the rank (A R D V 10 9 8 7 6 5), then the "
            "suit (P, Co, Ca or T), as in RP or 10Co, and keep all the cards to one language.",
            text=quoted(odd),
        )
    )
