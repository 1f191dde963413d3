"""A set of cards is an int64: bit 16*suit + rank. A card is a set of one."""

from typing import Any, TypeAlias

from fouine_sim.game.bits import count, either, lowest_index
from fouine_sim.jit import compiled
from fouine_sim.jit.lanes.forms import lanes_form_of
from fouine_sim.jit.lanes.values import Lanes, Words

Cards: TypeAlias = int
Card: TypeAlias = int
Suit: TypeAlias = int
# One value, or a numpy array of them.
Each: TypeAlias = Any

SPADES, HEARTS, DIAMONDS, CLUBS = range(4)
FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(10)
HAND_SIZE = 10

HOLDING = 0x3FF
FIVES = 0x0001_0001_0001_0001
TENS, JACKS, QUEENS, KINGS, ACES = (FIVES << rank for rank in (TEN, JACK, QUEEN, KING, ACE))
DECK = FIVES * HOLDING
POINT_CARDS = ACES | TENS | FIVES
ALL_POINTS = 100


@compiled
def card_of(suit: Suit, rank: int) -> Card:
    return 1 << (16 * suit + rank)


@compiled
def suit_cards(suit: Suit) -> Cards:
    """All ten cards of a suit."""
    return HOLDING << 16 * suit


@compiled
def of_suit(cards: Cards, suit: Suit) -> Cards:
    return cards & suit_cards(suit)


@compiled
def holding(cards: Each, suit: Each) -> Each:
    """The ranks held in a suit, as ten bits."""
    return cards >> 16 * suit & HOLDING


@compiled
def length(cards: Cards, suit: Suit) -> int:
    return count(holding(cards, suit))


@compiled
def suit_of(card: Card) -> Suit:
    return lowest_index(card) >> 4


@compiled
def rank_of(card: Card) -> int:
    return lowest_index(card) & 15


@compiled
def points(cards: Cards) -> int:
    return 10 * count(cards & (ACES | TENS)) + 5 * count(cards & FIVES)


@compiled
def ranks_in(cards: Cards) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & HOLDING


@compiled
def lowest(cards: Cards) -> Card:
    """The card of lowest rank, the earlier suit between equals; none of none."""
    ranks = ranks_in(cards)
    cards &= (ranks & -ranks) * FIVES
    return cards & -cards


@compiled
def highest(cards: Cards) -> Card:
    """The card of highest rank, the earlier suit between equals; none of none."""
    # Vector lanes have no instruction for the top bit, so spread it downward instead.
    ranks = ranks_in(cards)
    ranks |= ranks >> 1
    ranks |= ranks >> 2
    ranks |= ranks >> 4
    ranks |= ranks >> 2
    cards &= (ranks + 1 >> 1) * FIVES
    return cards & -cards


@compiled
def cheapest(cards: Cards) -> Card:
    """The lowest card without points, or else the lowest."""
    return lowest(either(cards & ~POINT_CARDS, cards))


@compiled
def _claim(hand: Cards, suit: Suit) -> int:
    ranks = holding(hand, suit)
    # Less 4, so that it fits a lane.
    return count(ranks) - 4 << 12 | ranks << 2 | 3 - suit


@compiled
def best_suit(hand: Cards) -> Suit:
    """The longest suit; between equals the one with higher cards, then the first."""
    return 3 - (max(_claim(hand, 0), _claim(hand, 1), _claim(hand, 2), _claim(hand, 3)) & 3)


@compiled
def longest(hand: Cards) -> int:
    return max(length(hand, 0), length(hand, 1), length(hand, 2), length(hand, 3))


@compiled
def shortest(hand: Cards) -> int:
    return min(length(hand, 0), length(hand, 1), length(hand, 2), length(hand, 3))


@compiled
def suits_of_length(hand: Cards, size: int) -> int:
    majors = int(length(hand, 0) == size) + int(length(hand, 1) == size)
    return majors + int(length(hand, 2) == size) + int(length(hand, 3) == size)


@compiled
def voids(hand: Cards) -> int:
    return suits_of_length(hand, 0)


# In lanes, each suit has a register of its own, and these few helpers take another form.


@lanes_form_of(suit_cards)
def _suit_cards_in_lanes(suit: Lanes | Suit) -> Words | Cards:
    """With stray bits above the ace, which spares masking them off."""
    if isinstance(suit, Lanes):
        return Words(-(suit == each) for each in range(4))
    return 0xFFFF << 16 * suit


@lanes_form_of(holding)
def _holding_in_lanes(cards: Each, suit: Each) -> Lanes:
    return (cards & suit_cards(suit)).overlaid


@lanes_form_of(suit_of)
def _suit_of_in_lanes(card: Words) -> Lanes:
    _, second, third, fourth = card.quarters
    return (second | fourth > 0) + 2 * (third | fourth > 0)


@lanes_form_of(lowest)
def _lowest_in_lanes(cards: Words) -> Words:
    """All of that rank. The loop chooses among them, since it has moved the suits."""
    ranks = cards.overlaid
    return cards & Words([ranks & -ranks] * 4)


@lanes_form_of(highest)
def _highest_in_lanes(cards: Words) -> Words:
    """All of that rank, likewise."""
    ranks = cards.overlaid.filled_down()
    return cards & Words([ranks ^ ranks >> 1] * 4)
