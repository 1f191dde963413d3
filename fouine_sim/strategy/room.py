"""A room of tables that all play their next card together, so that vector instructions apply.

A player's entry fills one view at a time from the room. Fields that it never reads cost nothing.
"""

from typing import Any

import numpy as np

from fouine_sim.game.bits import count
from fouine_sim.game.cards import FIVES, HOLDING, Cards, card_of, of_suit, suit_of
from fouine_sim.game.chance import advance
from fouine_sim.game.tricks import left_of, legal_cards, takes_lead, team_of
from fouine_sim.jit import compiled
from fouine_sim.strategy.views import PLAY_VIEW, View

TABLES = 64
ROOM = np.dtype(
    [
        ("dealt", np.int64, (4, TABLES)),
        ("last_bid", np.int64, (4, TABLES)),
        ("score", np.int64, (2, TABLES)),
        *(
            (name, np.int64, (TABLES,))
            for name in "job queue spot chance dealer declarer contract trump seat hand legal "
            "card trick led winning_card winning_seat played voids east_west".split()
        ),
        *((name, np.int64) for name in ("busy", "first", "last", "position")),
        ("blank", PLAY_VIEW),
    ],
    align=True,
)
# `voids` has bit 16*suit + seat for each failure to follow. `east_west` is their tricks' cards.


@compiled
def won_by(room: Any, table: int, team: int) -> Cards:
    return room.east_west[table] ^ (0 if team else room.played[table])


@compiled
def fill_play_view(room: Any, table: int, view: View, reads_auction: bool) -> None:
    """What the seat on play may know, and nothing else."""
    view.seat = seat = room.seat[table] & 3
    view.declarer, view.trump = room.declarer[table], room.trump[table]
    view.hand, view.legal, view.position = room.hand[table], room.legal[table], room.position
    view.trick, view.played, view.led = room.trick[table], room.played[table], room.led[table]
    view.winning_card, view.winning_seat = room.winning_card[table], room.winning_seat[table]
    shown = room.played[table] | room.trick[table]
    # Each turn starts far enough along the deal's stream that no two can share a draw.
    view.chance = advance(room.chance[table], count(shown) << 40)
    view.won_by[0], view.won_by[1] = won_by(room, table, 0), won_by(room, table, 1)
    for other in range(4):
        view.played_by[other] = room.dealt[other, table] & shown
        view.void_in[other] = (room.voids[table] >> other & FIVES) * HOLDING
        view.last_bid[other] = room.last_bid[other, table] * reads_auction
    view.dealer = room.dealer[table] * reads_auction
    view.contract = room.contract[table] * reads_auction
    view.our_score = room.score[team_of(seat), table] * reads_auction
    view.their_score = room.score[team_of(seat + 1), table] * reads_auction


@compiled
def begin_play(room: Any) -> None:
    """Give each busy table's declarer the opening lead."""
    room.position = 0
    for table in range(room.busy):
        room.played[table] = room.voids[table] = room.east_west[table] = 0
        _new_trick(room, table, room.declarer[table])


@compiled
def lay_cards(room: Any) -> None:
    """Play each busy table's `card`, which must be legal, and turn to the next seat."""
    if room.position == 0:
        for table in range(room.busy):
            card = room.trick[table] = room.winning_card[table] = room.card[table]
            room.led[table], room.winning_seat[table] = suit_of(card), room.seat[table]
    else:
        for table in range(room.busy):
            _follow(room, table)
    room.position = room.position + 1 & 3
    if room.position == 0:
        for table in range(room.busy):
            winner, trick = room.winning_seat[table], room.trick[table]
            room.played[table] |= trick
            room.east_west[table] |= trick & -team_of(winner)
            _new_trick(room, table, winner)
    else:
        for table in range(room.busy):
            hand = _turn_to(room, table, left_of(room.seat[table]))
            room.legal[table] = legal_cards(hand, room.led[table])


@compiled
def _follow(room: Any, table: int) -> None:
    card, seat, led = room.card[table], room.seat[table], room.led[table]
    room.trick[table] |= card
    room.voids[table] |= card_of(led, seat) & -int(of_suit(card, led) == 0)
    best, winner = room.winning_card[table], room.winning_seat[table]
    wins = takes_lead(card, best, led, room.trump[table])
    room.winning_card[table] = card if wins else best
    room.winning_seat[table] = seat if wins else winner


@compiled
def _turn_to(room: Any, table: int, seat: int) -> Cards:
    north, east = room.dealt[0, table], room.dealt[1, table]
    south, west = room.dealt[2, table], room.dealt[3, table]
    dealt = (west if seat & 1 else south) if seat & 2 else (east if seat & 1 else north)
    room.seat[table], room.card[table] = seat, 0
    room.hand[table] = hand = dealt & ~room.played[table]
    return hand


@compiled
def _new_trick(room: Any, table: int, leader: int) -> None:
    room.legal[table] = _turn_to(room, table, leader)
    room.trick[table] = room.led[table] = room.winning_card[table] = room.winning_seat[table] = 0
