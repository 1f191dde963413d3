"""The play of one deal, followed a card at a time."""

from dataclasses import dataclass, field

from fouine_sim.game.cards import Card, Cards, Suit, of_suit, points, suit_cards, suit_of
from fouine_sim.game.tricks import left_of, legal_cards, takes_lead, team_of


@dataclass
class Trick:
    leader: int
    winner: int  # so far
    cards: list[Card] = field(default_factory=list)

    @property
    def led(self) -> Suit:
        return suit_of(self.cards[0]) if self.cards else 0

    @property
    def winning_card(self) -> Card:
        return self.cards[self.winner - self.leader & 3] if self.cards else 0

    @property
    def points(self) -> int:
        return points(sum(self.cards))


class Play:
    def __init__(self, hands: tuple[Cards, ...], leader: int, trump: Suit) -> None:
        self.held = list(hands)
        self.trump, self.seat = trump, leader
        self.finished: list[Trick] = []
        self.trick = Trick(leader, leader)
        self.cards: list[tuple[int, Card]] = []  # seat and card
        self.void_in = [0] * 4

    @property
    def is_over(self) -> bool:
        return not self.held[self.seat]

    @property
    def legal(self) -> Cards:
        hand = self.held[self.seat]
        return legal_cards(hand, self.trick.led) if self.trick.cards else hand

    def won_by(self, team: int) -> Cards:
        return sum(sum(trick.cards) for trick in self.finished if team_of(trick.winner) == team)

    def add(self, card: Card) -> None:
        """The card must be legal."""
        seat, trick = self.seat, self.trick
        if trick.cards:
            if not of_suit(card, trick.led):
                self.void_in[seat] |= suit_cards(trick.led)
            if takes_lead(card, trick.winning_card, trick.led, self.trump):
                trick.winner = seat
        trick.cards.append(card)
        self.cards.append((seat, card))
        self.held[seat] ^= card
        self.seat = left_of(seat)
        if len(trick.cards) == 4:
            self.finished.append(trick)
            self.seat, self.trick = trick.winner, Trick(trick.winner, trick.winner)
