"""Trying cards out on layouts of the hidden hands."""

from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import ask, handle_at
from fouine_sim.batches.play import TABLES, PlayBatch, won_by
from fouine_sim.game.cards import Card
from fouine_sim.game.tricks import EAST, SOUTH, team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.records import Address
from fouine_sim.players.playouts import goes_on, try_card
from fouine_sim.plugins.compiling import compile_once
from fouine_sim.strategy import Player, PlayView


def cards_won(
    view: PlayView, cards: Sequence[Card], hands: Int64Array, player: Player
) -> Int64Array:
    """The declarers' cards, by card and layout, if North lays it and `player` goes on."""
    won, order = np.empty((len(cards), len(hands)), np.int64), np.lexsort(hands.T[[EAST, SOUTH]])
    handle, tried = compile_once(player).handle, np.array(cards, np.int64)
    _play_on(PlayBatch.new(), view, hands, order, tried, handle, won)
    return won


@kernel
def _play_on(
    batch: PlayBatch,
    view: PlayView,
    hands: Int64Array,
    order: Int64Array,
    cards: Int64Array,
    player: Address,
    won: Int64Array,
) -> None:
    """Late in a deal, few layouts are left. `order` puts repeats together, to be played once."""
    start = 0
    while start < len(order):
        batch.busy, end = 0, start
        while end < len(order) and (
            batch.busy + len(cards) <= TABLES or _repeats(hands, order, end)
        ):
            for card in cards[: 0 if _repeats(hands, order, end) else len(cards)]:
                try_card(batch, view, hands[order[end]], card)
            end += 1
        while goes_on(batch):
            ask(handle_at(player), batch)
        first = -len(cards)
        for place in range(start, end):
            first += 0 if _repeats(hands, order, place) else len(cards)
            for number in range(len(cards)):
                won[number, order[place]] = won_by(batch, first + number, team_of(view.declarer))
        start = end


@compiled
def _repeats(hands: Int64Array, order: Int64Array, place: int) -> bool:
    own, last = hands[order[place]], hands[order[place - 1]]
    return place > 0 and own[EAST] == last[EAST] and own[SOUTH] == last[SOUTH]
