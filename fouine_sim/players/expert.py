"""A small network for each position in the trick, trained by self-play. See docs/built-ins.md."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.batches.play import TABLES, PlayBatch, fill_play_view, position_of
from fouine_sim.batches.views import NO_HISTORY, view_type
from fouine_sim.game.bits import either, lowest_index
from fouine_sim.game.cards import Card, Cards
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.players.network.features import ROWS, card_facts, choices
from fouine_sim.players.network.layers import (
    Activations,
    activate,
    context_layer,
    input_layer,
    new_activations,
    score,
    suit_layer,
)
from fouine_sim.players.network.vectors import keep, kept
from fouine_sim.players.network.weights import load
from fouine_sim.strategy import PlayView, of_suit, player, suit_of

PLACES = 64  # one for each bit of a set of cards
WORST = -(1 << 62)


class Scores(Record):
    of: Annotated[Int64Array, PLACES]


class Choices(Record):
    """The tables of a batch at which there is a choice to make."""

    activations: Annotated[RecordArray, Activations, TABLES]
    table: Annotated[Int64Array, TABLES + 1]
    cards: Annotated[Int64Array, TABLES + 1]
    best: Annotated[Int64Array, TABLES]


new_choices = stack_maker(Choices)
new_scores = stack_maker(Scores)
new_view = stack_maker(PlayView, view_type(PlayView, NO_HISTORY))


@compiled
def favourite(view: PlayView, cards: Cards, weights: Int64Array, scores: Int64Array) -> Card:
    """The best of these cards. Each one's score is left in `scores`, at the place of its bit."""
    net, activations, best = view.position * ROWS, new_activations(), WORST
    activate(view, weights, net, activations)
    while cards:
        suit = suit_of(cards)
        shared = suit_layer(activations, suit, weights, net)
        waiting = of_suit(cards, suit)
        cards ^= waiting
        while waiting:
            place = lowest_index(waiting)
            waiting &= waiting - 1
            scores[place] = value = score(shared, card_facts(view, 1 << place), weights, net)
            best = max(best, value * PLACES + place)
    return 1 << (best & PLACES - 1)


@player(reads_auction=False, data=load("play"))
def expert(view: PlayView, weights: Int64Array) -> Card:
    """Plays the card that a small network, trained by self-play, scores highest."""
    cards = choices(view)
    return favourite(view, cards, weights, new_scores().of) if cards & cards - 1 else cards


@compiled
def choose_cards(batch: PlayBatch, weights: Int64Array) -> None:
    """The expert's card at each table from `first` to `last`.

    This is `favourite`, a step at a time for all the tables. One step's weights then stay in the
    cache, and no loop ends on a count of suits or cards, which the CPU would guess wrong.
    """
    view, position, open_ = new_view(), position_of(batch), new_choices()
    net, size = position * ROWS, 0
    for table in range(batch.first, batch.last):
        fill_play_view(batch, table, position, view)
        open_.table[size], open_.best[size] = table, WORST
        open_.cards[size] = batch.card[table] = cards = choices(view)
        size += cards & cards - 1 != 0
    for place in range(size):
        fill_play_view(batch, open_.table[place], position, view)
        input_layer(view, weights, net, open_.activations[place])
    for place in range(size):
        context_layer(batch.trump[open_.table[place]], weights, net, open_.activations[place])
    place, waiting = 0, open_.cards[0]
    while place < size:
        suit, activations = suit_of(waiting), open_.activations[place]
        keep(activations.units, suit, suit_layer(activations, suit, weights, net))
        place, waiting = _move_on(open_, place, waiting ^ of_suit(waiting, suit))
    place, waiting = 0, open_.cards[0]
    while place < size:
        bit = lowest_index(waiting)
        fill_play_view(batch, open_.table[place], position, view)
        shared = kept(open_.activations[place].units, suit_of(1 << bit))
        value = score(shared, card_facts(view, 1 << bit), weights, net)
        open_.best[place] = max(open_.best[place], value * PLACES + bit)
        place, waiting = _move_on(open_, place, waiting & waiting - 1)
    for place in range(size):
        batch.card[open_.table[place]] = 1 << (open_.best[place] & PLACES - 1)


@compiled
def _move_on(open_: Choices, place: int, waiting: Cards) -> tuple[int, Cards]:
    """Stay while cards are waiting, and then turn to the next table's."""
    return place + (waiting == 0), either(waiting, open_.cards[place + 1])


def _batch_loop(batch: PlayBatch, handle: StrategyHandle) -> int:
    choose_cards(batch, array_at(handle.data, handle.data_length, np.int64))
    return 0


expert.batch_loop, expert.cost = _batch_loop, 12
