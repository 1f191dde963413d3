"""Seats, and the rules of a trick."""

from fouine_sim.game.bits import either
from fouine_sim.game.cards import Card, Cards, Each, Suit, of_suit
from fouine_sim.jit import compiled

NORTH, EAST, SOUTH, WEST = range(4)


@compiled
def left_of(seat: int) -> int:
    return seat + 1 & 3


@compiled
def partner_of(seat: int) -> int:
    return seat + 2 & 3


@compiled
def team_of(seat: Each) -> Each:
    """0 for North and South, 1 for East and West."""
    return seat & 1


@compiled
def legal_cards(hand: Cards, led: Suit) -> Cards:
    """Follow suit if able; otherwise any card will do."""
    return either(of_suit(hand, led), hand)


@compiled
def takes_lead(card: Card, best: Card, led: Suit, trump: Suit) -> bool:
    """Whether a card beats the best so far: the highest trump wins, else the highest led."""
    higher_trump = of_suit(card, trump) > of_suit(best, trump)
    return higher_trump | ((of_suit(best, trump) == 0) & (of_suit(card, led) > best))
