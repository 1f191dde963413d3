"""Cards, hands, deals, suits and seats, to and from text."""

import functools
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError, located, quoted, with_likely_word
from fouine_sim.game.bits import count
from fouine_sim.game.cards import HAND_SIZE, Card, Cards, Suit, card_of, holding, rank_of, suit_of
from fouine_sim.hands.notation import french, shown
from fouine_sim.hands.notation.garbled import ungarbled
from fouine_sim.language import marked, tr, tr_n

SUIT_LETTERS, SUIT_SYMBOLS = "SHDC", "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
FRENCH_SUITS = (
    ("p", "pique", "piques"),
    ("co", "coeur", "coeurs"),
    ("ca", "carreau", "carreaux"),
    ("t", "trefle", "trefles"),
)
SEAT_LETTERS = "NESW"
SEAT_NAMES = (marked("North"), marked("East"), marked("South"), marked("West"))
FRENCH_SEATS = ("nord", "est", "sud", "ouest")
RANK_LETTERS = "56789TJQKA"
RANK_NAMES = tuple(letter.replace("T", "10") for letter in RANK_LETTERS)
SUIT_WORDS = {
    word: suit
    for suit, name in enumerate(SUIT_NAMES)
    for word in (name[0], SUIT_SYMBOLS[suit], name, name[:-1], *FRENCH_SUITS[suit])
}
SEAT_WORDS = {
    word: seat
    for seat, names in enumerate(zip(SEAT_NAMES, FRENCH_SEATS, strict=True))
    for name in names
    for word in (name.lower(), name[0].lower())
}

LOOKALIKES = str.maketrans(
    {"♤": "♠", "♡": "♥", "❤": "♥", "♢": "♦", "♧": "♣", "–": "-", "—": "-", "−": "-", "‑": "-"}
    | {"‐": "-", "…": "...", "œ": "oe", "Œ": "OE"}
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060")
)
FRENCH_RANKS = str.maketrans("RDV", "KQJ")
TO_SYMBOLS = str.maketrans(SUIT_LETTERS, SUIT_SYMBOLS)
RANK = r"(?:10|[2-9TJQKAX])"
RUN_TOGETHER = rf"({RANK}[SHDC])+"
SUIT_FIRST = rf"(?:[SHDC]:?(?:{RANK}+|-))+"
LOST_SYMBOLS = r"\w\?.*\w\?|\?\w.*\?\w"
SMALL_RANKS = 0b11110  # what an x may be: 9, 8, 7 or 6


class Pattern(NamedTuple):
    """A hand in which some cards are written x."""

    cards: Cards  # those that are named
    small: tuple[int, ...]  # for each suit, how many are written x

    def choices(self, suit: Suit) -> Cards:
        """The cards that an x of this suit may be."""
        return _any_small(suit) & ~self.cards


def tidy(text: str) -> str:
    """Notation with one spelling for each symbol, and single plain spaces."""
    return tidy_prose(text if text.isascii() else ungarbled(text))


def tidy_prose(text: str) -> str:
    """The same for a name or a description, in which any letter may be meant."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(LOOKALIKES)
    return " ".join(text.split())


@functools.lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """A name as it is compared: no case, no accents, and hyphens between words."""
    letters = unicodedata.normalize("NFKD", tidy(text).casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_'’-]+", "-", plain).strip("-")


def parse_suit(text: str) -> Suit:
    if (word := folded(str(text))) in SUIT_WORDS:
        return SUIT_WORDS[word]
    cause = tr("{text} is not a suit. Write S, H, D or C.", text=quoted(text))
    raise InputError(with_likely_word(cause, word, [each for each in SUIT_WORDS if each[2:]]))


def parse_seat(text: str) -> int:
    if (word := folded(str(text))) in SEAT_WORDS:
        return SEAT_WORDS[word]
    raise InputError(tr("{text} is not a seat. Write N, E, S or W.", text=quoted(text)))


def parse_rank(text: str) -> int:
    letter = french.RANK_NAMES.get(text.upper(), text.upper())
    letter = letter.replace("10", "T").translate(FRENCH_RANKS)
    if letter in ("2", "3", "4"):
        raise InputError(
            tr("there is no {rank} in this deck, which runs from 5 to ace.", rank=letter)
        )
    if len(letter) != 1 or letter not in RANK_LETTERS:
        raise InputError(
            tr("{text} is not a rank. Write A K Q J 10 9 8 7 6 or 5.", text=quoted(text))
        )
    return RANK_LETTERS.index(letter)


def parse_card(text: str, *, french_first: bool = False) -> Card:
    word = tidy(text).upper()
    if french_first and french.fits(word):
        cards = _in_french(word, one_by_one=True)
    else:
        cards = _in_either_language(word, lambda _: [_card(text)], one_by_one=True)
    if len(cards) > 1:
        raise _not_a_card(text)
    return _exact_cards(cards)[0]


def parse_in_order(text: str, *, french_first: bool = False) -> list[Card]:
    """Cards one after another, as they were played. They are in one language, like a hand.

    `french_first` is for where other cards were French: DT is then ♣Q, and not ♦10.
    """
    text = tidy(re.sub(r"[-,;/|.()\[\]]", " ", tidy(text))).upper()
    if french_first and french.fits(text):
        return _exact_cards(_in_french(text, one_by_one=True))
    return _exact_cards(_in_either_language(text, _one_by_one, one_by_one=True))


def _one_by_one(text: str) -> list[Cards]:
    rank = rf"(?:{RANK}|[RDV](?=[♠♥♦♣])|(?<=[♠♥♦♣])[RDV])"
    for card in (rf"{rank}[SHDC♠♥♦♣]", rf"[SHDC♠♥♦♣]{rank}"):
        if re.fullmatch(f"(?:{card})+", joined := text.replace(" ", "")):
            return [_card(word) for word in re.findall(card, joined)]
    return [_card(word) for word in text.split()]


def _in_either_language(
    text: str, in_english: Callable[[str], list[Cards]], one_by_one: bool = False
) -> list[Cards]:
    """English if all of it can be, and else French. Card by card, DT would be a guess."""
    if re.search(LOST_SYMBOLS, text):
        raise InputError(
            tr(
                "its suit symbols have become question marks, as when Excel saves a plain CSV. "
                "Save as .xlsx or as CSV UTF-8, or write the suits in letters, as in KS or 10H."
            )
        )
    try:
        return _once_each(in_english(text))
    except InputError:
        if not french.is_meant(text):
            raise
    return _in_french(text, one_by_one)


def _in_french(text: str, one_by_one: bool) -> list[Cards]:
    return _once_each([_card(word) for word in french.with_symbols(text, one_by_one=one_by_one)])


def _once_each(cards: list[Cards]) -> list[Cards]:
    seen = 0
    for card in cards:
        if not card & card - 1:
            if seen & card:
                raise InputError(
                    tr("{card} is there twice. Each card comes once.", card=cards_shown(card))
                )
            seen |= card
    return cards


def _exact_cards(cards: list[Cards]) -> list[Card]:
    if any(card & card - 1 for card in cards):
        raise _needs_every_card()
    return cards


def _needs_every_card() -> InputError:
    return InputError(
        tr(
            "x stands for any of 9, 8, 7 and 6, and the very card is needed here. "
            "Write its rank, or use evaluate, which takes a hand with x as a class."
        )
    )


def _any_small(suit: Suit) -> Cards:
    return SMALL_RANKS << 16 * suit


def _of_rank(suit: Suit, rank: str) -> Cards:
    """One card, or for an x the four that it may be."""
    return _any_small(suit) if rank == "X" else card_of(suit, parse_rank(rank))


def _card(text: str) -> Cards:
    word = tidy(text).upper().replace(" ", "")
    if match := re.fullmatch(rf"({RANK})([SHDC♠♥♦♣])|({RANK}|[RDV])([♠♥♦♣])", word):
        return _of_rank(parse_suit(match[2] or match[4]), match[1] or match[3])
    if match := re.fullmatch(rf"([SHDC♠♥♦♣])({RANK})|([♠♥♦♣])([RDV])", word):
        return _of_rank(parse_suit(match[1] or match[3]), match[2] or match[4])
    raise _not_a_card(text)


def _not_a_card(text: str) -> InputError:
    if re.fullmatch(r"[RDV][SHDCPT]|[SHC][RDV]", tidy(text).upper()):
        fix = tr(
            "D could be a queen or diamonds, so French ranks need suit symbols, as in ♠RDV, "
            "or French suits on every card, as in RP or DCo."
        )
    else:
        fix = tr("Write its rank, then S, H, D or C, as in KS or 10H.")
    return InputError(" ".join([tr("{text} is not a card.", text=quoted(text)), fix]))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _is_suit_first(text: str) -> bool:
    """As in SAK1095 HA7 DQ86 C-, SA SK S10, or S: A K 10."""
    each = (re.fullmatch(rf"{SUIT_FIRST}|[SHDC]:?|{RANK}+|[:-]", word) for word in _words(text))
    return text.startswith(tuple(SUIT_LETTERS)) and all(each)


def looks_like_cards(text: str) -> bool:
    """Whether this is an attempt at listing cards, right or wrong."""
    text = tidy(text).upper()
    if french.names_a_hand(text):
        return True
    if re.search(r"[()<>=≥≤≠]|\b(AND|OR|NOT|ET|OU|NON)\b", text):
        return False
    cards = re.findall(rf"\b(?:(?:{RANK}|[RDV])[SHDC]|[SHDC](?:{RANK}|[RDV])+)\b", text)
    by_suit = _is_suit_first(text) and len(re.findall(RANK, text)) > 3
    run_together = re.fullmatch(RUN_TOGETHER, text)
    by_sign = re.search(rf"[♠♥♦♣]|\..*\.|{LOST_SYMBOLS}", text)
    in_english = by_sign or len(cards) > 1 or by_suit or run_together
    return bool(in_english) or french.looks_like_cards(text)


def parse_cards(text: str) -> Cards:
    """Any number of cards, in any notation."""
    cards, small = _pattern(text)
    if any(small):
        raise _needs_every_card()
    return cards


def _pattern(text: str) -> Pattern:
    cards, small = 0, [0] * 4
    for card in _in_either_language(tidy(text).upper(), _each_card):
        if card & card - 1:
            small[suit_of(card)] += 1
        else:
            cards |= card
    return Pattern(cards, tuple(small))


def _each_card(text: str) -> list[Cards]:
    if "." in text:
        holdings = text.split(".")
        if len(holdings) != 4:
            raise InputError(
                tr(
                    "it needs four suits with three dots between them. Write "
                    '"AS KS 10S 9S 5S AH 7H QD 8D 6D", "♠AK1095 ♥A7 ♦Q86 ♣-" or "AKT95.A7.Q86.".'
                )
            )
        return [card for suit in range(4) for card in _in_suit(holdings[suit], suit)]
    if _is_suit_first(text):
        text = text.translate(TO_SYMBOLS)
    if text.startswith(tuple(SUIT_SYMBOLS)):
        parts = re.findall(r"([♠♥♦♣])([^♠♥♦♣]*)", text)
        return [card for sign, ranks in parts for card in _in_suit(ranks, parse_suit(sign))]
    words: list[str] = []
    for word in _words(re.sub(r" ?([♠♥♦♣])", r"\1 ", text)):
        words += re.findall(rf"{RANK}[SHDC]", word) if re.fullmatch(RUN_TOGETHER, word) else [word]
    return [_card(word) for word in words]


@functools.lru_cache(maxsize=8192)
def _in_suit(ranks: str, suit: Suit) -> list[Cards]:
    return [_of_rank(suit, rank) for rank in re.findall(r"10|[^\s,;:-]", ranks)]


def parse_pattern(text: str) -> Pattern:
    """Ten cards, of which any may be x."""
    with located(_in_the_hand(text)):
        pattern = _pattern(text)
        for suit, small in enumerate(pattern.small):
            if small and small > count(pattern.choices(suit)):
                raise InputError(
                    tr(
                        "{suit} has too many small cards, as x is only 9, 8, 7 or 6. "
                        "Write the others by their rank, the 5 too.",
                        suit=SUIT_SYMBOLS[suit],
                    )
                )
    if (size := count(pattern.cards) + sum(pattern.small)) != HAND_SIZE:
        raise InputError(
            tr_n(
                "The hand {text} has {n} card ({cards}). A hand has exactly ten.",
                "The hand {text} has {n} cards ({cards}). A hand has exactly ten.",
                size,
                text=quoted(text),
                cards=shown.cards(pattern_text(pattern)),
            )
        )
    return pattern


def parse_hand(text: str) -> Cards:
    cards, small = parse_pattern(text)
    if any(small):
        with located(_in_the_hand(text)):
            raise _needs_every_card()
    return cards


def _in_the_hand(text: str) -> str:
    return tr("In the hand {text}", text=quoted(text))


def _ranks(cards: Cards, suit: Suit, names: Sequence[str]) -> list[str]:
    return [names[rank] for rank in reversed(range(10)) if holding(int(cards), suit) >> rank & 1]


def hand_text(cards: Cards) -> str:
    """As in ♠AK1095 ♥A7 ♦Q86 ♣-."""
    return pattern_text(Pattern(cards, (0, 0, 0, 0)))


def pattern_text(pattern: Pattern) -> str:
    """As in ♠AK10xx ♥Ax ♦Qxx ♣-."""
    suits = (
        "".join(_ranks(pattern.cards, suit, RANK_NAMES)) + "x" * small or "-"
        for suit, small in enumerate(pattern.small)
    )
    return " ".join(sign + ranks for sign, ranks in zip(SUIT_SYMBOLS, suits, strict=True))


def cards_text(cards: Cards) -> str:
    """As in ♠A ♥10."""
    each = (SUIT_SYMBOLS[s] + rank for s in range(4) for rank in _ranks(cards, s, RANK_NAMES))
    return " ".join(each)


def cards_shown(cards: Cards) -> str:
    """As `cards_text`, with the reader's own ranks."""
    return shown.cards(cards_text(cards))


def pbn_hand(cards: Cards) -> str:
    return ".".join("".join(_ranks(cards, suit, RANK_LETTERS)) for suit in range(4))


def pbn_deal(hands: Sequence[Cards]) -> str:
    return "N:" + " ".join(map(pbn_hand, hands))


def card_code(card: Card) -> str:
    """Two plain letters, as in TS."""
    return RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[suit_of(card)]


def is_seat(word: str) -> bool:
    return folded(word) in SEAT_WORDS
