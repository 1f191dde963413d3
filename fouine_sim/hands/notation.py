"""Cards, hands, deals, suits and seats, to and from text."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from fouine_sim.errors import InputError, quoted
from fouine_sim.game.bits import count
from fouine_sim.game.cards import HAND_SIZE, Card, Cards, Suit, card_of, holding, rank_of, suit_of

SUIT_LETTERS, SUIT_SYMBOLS = "SHDC", "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
FRENCH_SUITS = ("pique", "coeur", "carreau", "trefle")
SEAT_LETTERS, SEAT_NAMES = "NESW", ("North", "East", "South", "West")
FRENCH_SEATS = ("nord", "est", "sud", "ouest")
RANK_LETTERS = "56789TJQKA"
RANK_NAMES = tuple(letter.replace("T", "10") for letter in RANK_LETTERS)

LOOKALIKES = str.maketrans(
    {"♤": "♠", "♡": "♥", "❤": "♥", "♢": "♦", "♧": "♣", "–": "-", "—": "-", "−": "-", "‑": "-"}
    | {"‐": "-", "…": "...", "œ": "oe", "Œ": "OE"}
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060")
)
FRENCH_RANKS = str.maketrans("RDV", "KQJ")
RANK = r"(?:10|[2-9TJQKA])"
EXAMPLES = 'Write "AS KS 10S 9S 5S AH 7H QD 8D 6D", "♠AK1095 ♥A7 ♦Q86 ♣-" or "AKT95.A7.Q86.".'


def tidy(text: str) -> str:
    """Text with one spelling for each symbol, and single plain spaces."""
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
    for suit in range(4):
        names = (SUIT_LETTERS[suit].lower(), SUIT_SYMBOLS[suit], SUIT_NAMES[suit])
        if folded(str(text)) in (*names, SUIT_NAMES[suit][:-1], FRENCH_SUITS[suit]):
            return suit
    raise InputError(f"{quoted(text)} is not a suit. Write S, H, D or C.")


def parse_seat(text: str) -> int:
    for seat in range(4):
        names = (SEAT_LETTERS[seat].lower(), SEAT_NAMES[seat].lower(), FRENCH_SEATS[seat])
        if folded(str(text)) in names:
            return seat
    raise InputError(f"{quoted(text)} is not a seat. Write N, E, S or W.")


def parse_rank(text: str) -> int:
    letter = text.upper().replace("10", "T").translate(FRENCH_RANKS)
    if letter in ("2", "3", "4"):
        raise InputError(f"there is no {letter} in this deck, which runs from 5 to ace.")
    if len(letter) != 1 or letter not in RANK_LETTERS:
        raise InputError(f"{quoted(text)} is not a rank. Write A K Q J 10 9 8 7 6 or 5.")
    return RANK_LETTERS.index(letter)


def parse_card(text: str) -> Card:
    word = tidy(text).upper().replace(" ", "")
    if match := re.fullmatch(rf"({RANK})([SHDC♠♥♦♣])|({RANK}|[RDV])([♠♥♦♣])", word):
        return card_of(parse_suit(match[2] or match[4]), parse_rank(match[1] or match[3]))
    if match := re.fullmatch(rf"([♠♥♦♣])({RANK}|[RDV])", word):
        return card_of(parse_suit(match[1]), parse_rank(match[2]))
    advice = "Write its rank, then S, H, D or C, as in KS or 10H."
    if re.fullmatch(r"[RDV][SHDCPT]", word):
        advice = "D could be a queen or diamonds, so French ranks need suit symbols, as in ♠RDV."
    raise InputError(f"{quoted(text)} is not a card. {advice}")


def looks_like_cards(text: str) -> bool:
    """Whether this is an attempt at listing cards, right or wrong."""
    text = tidy(text).upper()
    if re.search(r"[()<>=≥≤≠]", text):
        return False
    cards = re.findall(rf"\b(?:{RANK}|[RDV])[SHDC]\b", text)
    run_together = re.fullmatch(rf"({RANK}[SHDC])+", text)
    return bool(re.search(r"[♠♥♦♣]|\..*\.", text) or len(cards) > 1 or run_together)


def parse_cards(text: str) -> Cards:
    """Any number of cards, in any of the three notations."""
    cards = 0
    for card in _each_card(tidy(text).upper()):
        if cards & card:
            raise InputError(f"{cards_text(card)} is there twice. Each card comes once.")
        cards |= card
    return cards


def _each_card(text: str) -> list[Card]:
    if "." in text:
        holdings = text.split(".")
        if len(holdings) != 4:
            raise InputError(f"it needs four suits with three dots between them. {EXAMPLES}")
        return [card for suit in range(4) for card in _in_suit(holdings[suit], suit)]
    if text[:1] and text[0] in SUIT_SYMBOLS:
        parts = re.findall(r"([♠♥♦♣])([^♠♥♦♣]*)", text)
        return [card for sign, ranks in parts for card in _in_suit(ranks, parse_suit(sign))]
    text = re.sub(r" ?([♠♥♦♣])", r"\1 ", text)
    words = []
    for word in re.findall(r"[^\s,;]+", text):
        run_together = re.fullmatch(rf"({RANK}[SHDC])+", word)
        words += re.findall(rf"{RANK}[SHDC]", word) if run_together else [word]
    return [parse_card(word) for word in words]


@functools.lru_cache(maxsize=8192)
def _in_suit(ranks: str, suit: Suit) -> list[Card]:
    return [card_of(suit, parse_rank(rank)) for rank in re.findall(r"10|[^\s,;:-]", ranks)]


def parse_hand(text: str) -> Cards:
    try:
        cards = parse_cards(text)
    except InputError as error:
        raise InputError(f"In the hand {quoted(text)}: {error}") from None
    if count(cards) != HAND_SIZE:
        raise InputError(
            f"The hand {quoted(text)} has {count(cards)} cards ({hand_text(cards)}). "
            "A hand has exactly ten."
        )
    return cards


def _ranks(cards: Cards, suit: Suit, names: Sequence[str]) -> list[str]:
    return [names[rank] for rank in reversed(range(10)) if holding(int(cards), suit) >> rank & 1]


def hand_text(cards: Cards) -> str:
    """As in ♠AK1095 ♥A7 ♦Q86 ♣-."""
    suits = ("".join(_ranks(cards, suit, RANK_NAMES)) or "-" for suit in range(4))
    return " ".join(sign + ranks for sign, ranks in zip(SUIT_SYMBOLS, suits, strict=True))


def cards_text(cards: Cards) -> str:
    """As in ♠A ♥10."""
    each = (SUIT_SYMBOLS[s] + rank for s in range(4) for rank in _ranks(cards, s, RANK_NAMES))
    return " ".join(each)


def pbn_hand(cards: Cards) -> str:
    return ".".join("".join(_ranks(cards, suit, RANK_LETTERS)) for suit in range(4))


def pbn_deal(hands: Sequence[Cards]) -> str:
    return "N:" + " ".join(map(pbn_hand, hands))


def card_code(card: Card) -> str:
    """Two plain letters, as in TS."""
    return RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[suit_of(card)]
