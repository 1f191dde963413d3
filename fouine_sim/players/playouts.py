"""Trying a card out: a table of one's own, set up as a view shows it, with `expert` all round."""

from typing import Any

import numpy as np
from numba.extending import overload

from fouine_sim.game.cards import DECK, FIVES, Card, points
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.players.expert import expert
from fouine_sim.strategy import View
from fouine_sim.strategy.calling import call
from fouine_sim.strategy.room import fill_play_view, lay_cards, won_by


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
    room.hand[table], room.legal[table], room.queue[table] = view.hand, view.legal, table
    return table


@compiled
def points_for(room: Any, table: int, seat: int) -> int:
    return points(won_by(room, table, team_of(seat)))


def ask_expert(room: Any, handle: Any, scores: np.ndarray) -> None:
    """Have the expert choose each table's card. `scores` is the scratch that `handle` points to.

    Compiled code calls the expert's own entry, which spares compiling the network again.
    """
    for table in range(room.busy):
        fill_play_view(room, table, room.blank, False)
        room.card[table] = expert.function(room.blank, expert.data, scores)


def _ask_by_address(room: Any, handle: Any, scores: np.ndarray) -> None:
    room.first, room.last = 0, room.busy
    call(handle.entry, room, handle)


overload(ask_expert, strict=False, jit_options={"_nrt": False})(lambda *_types: _ask_by_address)


@compiled
def play_out(room: Any, handle: Any, scores: np.ndarray) -> None:
    while True:
        lay_cards(room)
        if room.played[0] == DECK:
            return
        ask_expert(room, handle, scores)
