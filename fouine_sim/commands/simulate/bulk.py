"""Whole columns of hands or deals, in the commonest notations.

This only goes faster than hands/notation/: it gives 0 for whatever is unusual or wrong, and leaves
that to be read or refused there.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fouine_sim.game.cards import DECK, HAND_SIZE, card_of
from fouine_sim.hands.expressions.interpreter import Hands
from fouine_sim.hands.notation.cards import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS

RANK = "(?:10|[5-9TJQKAtjqka])"
HOLDING = f"(?:{RANK}*|-)"
DOTTED = r"\.".join([HOLDING] * 4)
BY_SUIT = f"^ *(?:{DOTTED}|{' ?'.join(symbol + HOLDING for symbol in SUIT_SYMBOLS)}) *$"
BY_CARD = f"^ *(?:{RANK}[SHDCshdc♠♥♦♣][ ,]*){{10}}$"
DEAL = f"^N:{' '.join([DOTTED] * 4)}$"
CARDS = np.array([[card_of(suit, rank) for rank in range(10)] for suit in range(4)], np.int64)


def _meanings(*spellings: str) -> NDArray[np.int8]:
    """By byte: the place, in its spelling, of the character that ends with it. Otherwise -1."""
    table = np.full(256, -1, np.int8)
    for spelling in spellings:
        for place, character in enumerate(spelling):
            table[character.encode()[-1]] = place
    return table


RANKS = _meanings(RANK_LETTERS, RANK_LETTERS.lower(), RANK_LETTERS.replace("T", "0"))
SUITS = _meanings(SUIT_LETTERS, SUIT_LETTERS.lower(), SUIT_SYMBOLS)
NEXT_SUIT = _meanings("." + SUIT_SYMBOLS[1:]) >= 0


def hands_of(texts: pa.LargeStringArray) -> Hands:
    """As in "AKT95.A7.Q86.", "♠AK1095 ♥A7 ♦Q86 ♣-" or "AS KS 10S 9S 5S AH 7H QD 8D 6D"."""
    hands = np.zeros(len(texts), np.int64)
    for pattern, read in ((BY_SUIT, _by_suit), (BY_CARD, _by_card)):
        if len(rows := _matching(texts, pattern)):
            hands[rows] = read(texts.take(rows))
    return hands


def deals_of(texts: pa.LargeStringArray) -> Hands:
    """A row of four hands for each deal that is written as in a log."""
    deals = np.zeros((len(texts), 4), np.int64)
    if len(rows := _matching(texts, DEAL)):
        found = _by_suit(pc.split_pattern(texts.take(rows), " ").flatten()).reshape(-1, 4)
        is_whole = np.bitwise_or.reduce(found, axis=1) == DECK
        deals[rows[is_whole]] = found[is_whole]
    return deals


def _matching(texts: pa.LargeStringArray, pattern: str) -> NDArray[np.intp]:
    fits = pc.match_substring_regex(texts, pattern).fill_null(False)
    return np.flatnonzero(fits.to_numpy(zero_copy_only=False))


def _bytes(texts: pa.LargeStringArray) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """All their bytes, and where each text starts, with the end of the last."""
    _, offsets, letters = texts.buffers()
    starts = np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset)
    return np.frombuffer(letters, np.uint8)[starts[0] : starts[-1]], starts - starts[0]


def _by_suit(texts: pa.LargeStringArray) -> Hands:
    letters, starts = _bytes(texts)
    ranks = RANKS[letters]
    places = np.flatnonzero(ranks >= 0)
    sizes = np.diff(np.searchsorted(places, starts))
    places = places[np.repeat(is_ten := sizes == HAND_SIZE, sizes)]
    # Each text moves on to the next suit three times. One more, at its end, comes back to spades.
    suits = np.cumsum(NEXT_SUIT[letters], dtype=np.uint8)[places].reshape(-1, HAND_SIZE)
    suits = (suits + np.flatnonzero(is_ten)[:, None]) % 4
    hands = np.zeros(len(texts), np.int64)
    hands[is_ten] = _joined(CARDS[suits.ravel(), ranks[places]])
    return hands


def _by_card(texts: pa.LargeStringArray) -> Hands:
    letters, _ = _bytes(texts)
    suits, ranks = SUITS[letters], RANKS[letters]
    return _joined(CARDS[suits[suits >= 0], ranks[ranks >= 0]])


def _joined(cards: Hands) -> Hands:
    """Each ten cards as a hand, or 0 if one of them is there twice."""
    tens = cards.reshape(-1, HAND_SIZE)
    hands: Hands = np.bitwise_or.reduce(tens, axis=1)
    return np.where(hands == tens.sum(axis=1), hands, 0)
