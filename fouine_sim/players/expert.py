"""A small network for each position in the trick, trained by self-play. See docs/expert.md."""

from typing import Annotated

import numpy as np

from fouine_sim.batches.handles import Handle
from fouine_sim.batches.play import PlayBatch, fill_play_view, position_of
from fouine_sim.batches.views import NO_HISTORY, view_type
from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import Card, Cards
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record, Words
from fouine_sim.players.network.features import ROWS, card_facts, choices
from fouine_sim.players.network.layers import outlook, read, score
from fouine_sim.players.network.weights import load
from fouine_sim.strategy import PlayView, of_suit, player, suit_of

PLACES = 64  # one for each bit of a set of cards


class Scores(Record):
    of: Annotated[Words, PLACES]


new_scores = stack_maker(Scores)
new_view = stack_maker(PlayView, view_type(PlayView, NO_HISTORY))


@compiled
def favourite(view: PlayView, cards: Cards, weights: Words, scores: Words) -> Card:
    """The best of these cards. Each one's score is left in `scores`, at the place of its bit."""
    net = view.position * ROWS
    reading = read(view, weights, net)
    best = -(1 << 62)
    while cards:
        suit = suit_of(cards)
        shared = outlook(reading, suit, weights, net)
        waiting = of_suit(cards, suit)
        cards ^= waiting
        while waiting:
            place = lowest_index(waiting)
            waiting &= waiting - 1
            scores[place] = value = score(shared, card_facts(view, 1 << place), weights, net)
            best = max(best, value * PLACES + place)
    return 1 << (best & PLACES - 1)


@player(reads_auction=False, data=load("play"))
def expert(view: PlayView, weights: Words) -> Card:
    """Plays the card that a small network, trained by self-play, scores highest."""
    cards = choices(view)
    return favourite(view, cards, weights, new_scores().of) if cards & cards - 1 else cards


@compiled
def choose_cards(batch: PlayBatch, weights: Words, scores: Words) -> None:
    """The expert's card at each table from `first` to `last`."""
    view = new_view()
    for table in range(batch.first, batch.last):
        fill_play_view(batch, table, position_of(batch), view)
        cards = choices(view)
        batch.card[table] = favourite(view, cards, weights, scores) if cards & cards - 1 else cards


def _batch_form(batch: PlayBatch, handle: Handle) -> int:
    choose_cards(batch, array_at(handle.data, handle.data_length, np.int64), new_scores().of)
    return 0


expert.batch_form, expert.cost = _batch_form, 12
