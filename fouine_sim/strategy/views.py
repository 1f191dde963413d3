"""What a seat may know. Seats are 0 to 3 for North, East, South and West."""

from typing import Annotated

from fouine_sim.arrays import Int64Array
from fouine_sim.game.cards import HAND_SIZE, Card, Cards, Suit
from fouine_sim.game.history import MOST_CALLS
from fouine_sim.game.house import House
from fouine_sim.hands.notation.cards import SEAT_NAMES, hand_text
from fouine_sim.jit.records import Record


class CallHistory(Record):
    calls: Annotated[Int64Array, MOST_CALLS]
    """The auction so far, in order, with 0 for a pass. Past `call_count` it is 0."""
    callers: Annotated[Int64Array, MOST_CALLS]
    """The seat that made each call."""
    call_count: int


class CardHistory(Record):
    cards: Annotated[Int64Array, 4 * HAND_SIZE]
    """The cards played so far, in order, those on the table included. Past `card_count` it is 0."""
    players: Annotated[Int64Array, 4 * HAND_SIZE]
    """The seat that played each card."""
    card_count: int


class SeatView(CallHistory, House):
    """What both kinds of view have."""

    seat: int
    dealer: int
    hand: Cards
    """The cards that this seat still holds."""
    last_bid: Annotated[Int64Array, 4]
    """By seat; 0 for none."""
    our_score: int
    """Our total in the match; 0 outside one."""
    their_score: int
    chance: int
    """Where `random_below` and `random_card` draw from."""

    def __repr__(self) -> str:
        """Shows the hand, since a set of cards is hard to read as a number."""
        return f"<{type(self).__name__}: {SEAT_NAMES[self.seat]} holds {hand_text(self.hand)}>"

    __str__ = __repr__


class BidView(SeatView):
    """For a call, or for naming trump."""

    min_bid: int
    """The lowest bid that would be legal, or 105 after a bid of 100."""
    high_bid: int
    """0 for none."""
    partner_bid: int
    """Partner's last bid; 0 for none."""
    partner_first_bid: int
    my_bid: int
    turn: int
    """1 if this seat speaks first, up to 4 for the dealer."""
    passed: Annotated[Int64Array, 4]
    """By seat: 1 once it is out of the auction."""


class PlayView(CardHistory, SeatView):
    """For a card."""

    declarer: int
    contract: int
    trump: Suit
    legal: Cards
    """The cards that this seat may play now."""
    position: int
    """0 on lead, up to 3 for the last to play to the trick."""
    trick: Cards
    """The cards on the table."""
    led: Suit
    """0 on lead, as are the next two."""
    winning_card: Card
    winning_seat: int
    played: Cards
    """The cards of the finished tricks."""
    played_by: Annotated[Int64Array, 4]
    """By seat, with any card that it has on the table."""
    void_in: Annotated[Int64Array, 4]
    """By seat: all ten cards of each suit that it has failed to follow."""
    won_by: Annotated[Int64Array, 2]
    """By team: the cards of its tricks."""


class View(BidView, PlayView):
    """Either kind, for annotations."""


# For a program that makes its own views as numpy records.
BID_VIEW, PLAY_VIEW = BidView.DTYPE, PlayView.DTYPE
