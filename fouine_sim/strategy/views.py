"""What a seat may know, and how the table's view moves on as cards fall."""

from typing import Any, TypeAlias

import numpy as np

from fouine_sim.game.cards import Card, Suit, suit_cards, suit_of
from fouine_sim.game.chance import advance
from fouine_sim.game.tricks import left_of, legal_cards, team_of, winning_card
from fouine_sim.jit import compiled

View: TypeAlias = Any


def _record(numbers: str, **rows: int) -> np.dtype[Any]:
    fields: list[Any] = [(name, np.int64) for name in numbers.split()]
    return np.dtype(fields + [(name, np.int64, (size,)) for name, size in rows.items()], align=True)


SHARED = "seat dealer hand our_score their_score chance"
BID_VIEW = _record(f"{SHARED} min_bid high_bid partner_bid my_bid turn", last_bid=4, passed=4)
PLAY_VIEW = _record(
    f"{SHARED} declarer contract trump legal position trick led winning_card winning_seat played",
    last_bid=4,
    played_by=4,
    void_in=4,
    won_by=2,
)


@compiled
def begin_play(table: View, hands: Any, declarer: int, trump: Suit) -> None:
    """Set the table's view to the opening lead. The auction's fields are left as they are."""
    table.declarer = table.seat = declarer
    table.trump = trump
    table.hand = table.legal = hands[declarer & 3]
    table.position = table.trick = table.played = 0
    table.led = table.winning_card = table.winning_seat = 0
    for seat in range(4):
        table.played_by[seat] = table.void_in[seat] = 0
    table.won_by[0] = table.won_by[1] = 0


@compiled
def lay(table: View, hands: Any, card: Card, position: int) -> None:
    """Play a legal card, and turn the view to the next seat. `hands` may include played cards.

    `position` repeats the view's own, so that a caller that knows it gets code without branches.
    """
    seat = table.seat & 3
    table.played_by[seat] |= card
    trick = table.trick | card
    led, best, winner = suit_of(card), card, seat
    if position > 0:
        led = table.led
        table.void_in[seat] |= suit_cards(led) & -int(card & suit_cards(led) == 0)
        best = winning_card(trick, led, table.trump)
        winner = table.winning_seat ^ ((table.winning_seat ^ seat) & -int(best == card))
    if position < 3:
        table.seat = left_of(seat)
        table.hand = hand = hands[left_of(seat)] & ~table.played
        table.legal = legal_cards(hand, led)
        table.position, table.trick, table.led = position + 1, trick, led
        table.winning_card, table.winning_seat = best, winner
    else:
        table.played |= trick
        table.won_by[team_of(winner)] |= trick
        table.seat = winner
        table.hand = table.legal = hands[winner & 3] & ~table.played
        table.position = table.trick = table.led = table.winning_card = table.winning_seat = 0


@compiled
def turn_to_seat(view: View) -> None:
    """Finish a seat's own copy of the table's view, which holds the scores as North sees them."""
    if team_of(view.seat):
        view.our_score, view.their_score = view.their_score, view.our_score
    view.chance = advance(view.chance, view.played | view.trick)


@compiled
def blank_auction(view: View) -> None:
    view.dealer = view.contract = view.our_score = view.their_score = 0
    for seat in range(4):
        view.last_bid[seat] = 0
