"""The hands that a seat cannot see: counting their layouts, drawing them, and playing on."""

from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import ask, handle_at
from fouine_sim.batches.play import ALL_CARDS, TABLES, PlayBatch, lay_cards
from fouine_sim.game.bits import count
from fouine_sim.game.cards import Card
from fouine_sim.game.chance import DEALING, draw
from fouine_sim.jit import kernel
from fouine_sim.jit.records import Address
from fouine_sim.players.layouts import Guess, cards_held, count_ways, draw_layout
from fouine_sim.players.playouts import points_for, try_card
from fouine_sim.plugins.compiling import compile_once
from fouine_sim.strategy import Player, PlayView, unseen


class Hidden:
    """Every layout of the unseen cards that fits the hand sizes and the voids shown."""

    def __init__(self, view: PlayView) -> None:
        self._view, self._guess = view, Guess.new(odds=1.0)
        self.layouts = int(_count(self._guess, view))

    def deal(self, keys: Int64Array, hands: Int64Array) -> None:
        """Fill in a layout for each key, each as likely as the next, as the hands were dealt."""
        # Drawing writes to both records, and threads share this object.
        _deal(self._guess.copy(), self._view.copy(), keys, hands)

    def points(self, hands: Int64Array, cards: Sequence[Card], player: Player) -> Int64Array:
        """The declarers' points, by card and layout, if the seat lays it and `player` goes on."""
        taken, batch = np.empty((len(cards), len(hands)), np.int64), PlayBatch.new()
        _play_on(
            batch, self._view, hands, np.array(cards, np.int64), compile_once(player).handle, taken
        )
        return taken


@kernel
def _count(guess: Guess, view: PlayView) -> float:
    count_ways(guess, view)
    return guess.ways[count(unseen(view)), cards_held(view, 1) + 1, cards_held(view, 2) + 1]


@kernel
def _deal(guess: Guess, view: PlayView, keys: Int64Array, hands: Int64Array) -> None:
    for row in range(len(keys)):
        view.chance = draw(keys[row], DEALING)
        draw_layout(guess, view)
        for seat in range(4):
            hands[row, seat] = guess.hands[seat] | view.played_by[seat]


@kernel
def _play_on(
    batch: PlayBatch,
    view: PlayView,
    hands: Int64Array,
    cards: Int64Array,
    player: Address,
    taken: Int64Array,
) -> None:
    size = len(cards)
    for start in range(0, taken.size, TABLES):
        batch.busy = 0
        for task in range(start, min(start + TABLES, taken.size)):
            try_card(batch, view, hands[task // size], cards[task % size])
        batch.first, batch.last = 0, batch.busy
        while True:
            lay_cards(batch)
            if batch.cards_played == ALL_CARDS:
                break
            ask(handle_at(player), batch)
        for table in range(batch.busy):
            task = start + table
            taken[task % size, task // size] = points_for(batch, table, view.declarer)
