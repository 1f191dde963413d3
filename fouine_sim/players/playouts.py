"""Trying a card out: a table of one's own, set up as a view shows it."""

from typing import Any

from fouine_sim.game.cards import FIVES, Card, points
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.strategy import View
from fouine_sim.strategy.room import won_by


@compiled
def try_card(room: Any, view: View, hands: Any, card: Card) -> int:
    """Open a table at which the seats hold `hands`, and ours is about to lay `card`."""
    table = room.busy
    room.busy, room.position = table + 1, view.position
    room.voids[table] = 0
    for seat in range(4):
        room.dealt[seat, table] = hands[seat] | view.played_by[seat]
        room.voids[table] |= (view.void_in[seat] & FIVES) << seat
    room.declarer[table], room.trump[table] = view.declarer, view.trump
    room.played[table], room.east_west[table] = view.played, view.won_by[1]
    room.trick[table], room.led[table] = view.trick, view.led
    room.winning_card[table], room.winning_seat[table] = view.winning_card, view.winning_seat
    room.seat[table], room.card[table] = view.seat, card
    return table


@compiled
def points_for(room: Any, table: int, seat: int) -> int:
    return points(won_by(room, table, team_of(seat)))
