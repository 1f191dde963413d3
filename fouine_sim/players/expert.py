"""A small network for each position in the trick, trained by self-play. See docs/built-ins.md."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray, UInt8Array
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.batches.play import TABLES, PlayBatch, fill_play_view, position_of
from fouine_sim.batches.views import NO_HISTORY, view_type
from fouine_sim.game.bits import as_index, either, low_product, lowest_index, pick, wrapping_sum
from fouine_sim.game.cards import Card, Cards
from fouine_sim.game.chance import STEP
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.players.network.features import ROWS, card_facts, choices
from fouine_sim.players.network.layers import (
    FACT_WORDS,
    Activations,
    activate,
    add_sides,
    add_trump,
    facts_of,
    finish_context,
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

    # For each different set of facts. Play-outs of one position often show a seat the same.
    activations: Annotated[RecordArray, Activations, TABLES]
    facts: Annotated[Int64Array, TABLES, FACT_WORDS]
    trump: Annotated[Int64Array, TABLES]
    wanted: Annotated[Int64Array, TABLES + 1]  # the cards of all the tables that have them
    by_hash: Annotated[UInt8Array, 256]
    # For each table.
    table: Annotated[Int64Array, TABLES + 1]
    cards: Annotated[Int64Array, TABLES + 1]
    known_as: Annotated[Int64Array, TABLES]  # its set of facts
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
    for table in range(as_index(batch.first), batch.last):
        fill_play_view(batch, as_index(table), position, view)
        open_.table[size], open_.best[size] = table, WORST
        open_.cards[size] = batch.card[table] = cards = choices(view)
        size = as_index(size + (cards & cards - 1 != 0))
    different = _gather_facts(batch, open_, size)
    for place in range(different):
        input_layer(open_.facts[place], weights, net, open_.activations[place])
    for place in range(different):
        add_trump(open_.trump[place], weights, net, open_.activations[place])
    for place in range(different):
        add_sides(weights, net, open_.activations[place])
    for place in range(different):
        finish_context(weights, net, open_.activations[place])
    place, waiting = 0, open_.wanted[0]
    while place < different:
        suit, activations = suit_of(waiting), open_.activations[place]
        keep(activations.sums, suit, suit_layer(activations, suit, weights, net))
        place, waiting = _move_on(open_.wanted, place, waiting ^ of_suit(waiting, suit))
    place, waiting = 0, open_.cards[0]
    while place < size:
        bit = lowest_index(waiting)
        fill_play_view(batch, as_index(open_.table[place]), position, view)
        shared = kept(open_.activations[as_index(open_.known_as[place])].sums, bit >> 4)
        value = score(shared, card_facts(view, 1 << bit), weights, net)
        open_.best[place] = max(open_.best[place], value * PLACES + bit)
        place, waiting = _move_on(open_.cards, place, waiting & waiting - 1)
    for place in range(size):
        batch.card[open_.table[place]] = 1 << (open_.best[place] & PLACES - 1)


@compiled
def _gather_facts(batch: PlayBatch, open_: Choices, size: int) -> int:
    """Gives how many sets of facts it kept."""
    view, different = new_view(), 0
    for place in range(len(open_.by_hash)):
        open_.by_hash[place] = 0
    for place in range(size):
        fill_play_view(batch, as_index(open_.table[place]), position_of(batch), view)
        facts, mixed = facts_of(view), 0
        for word in range(FACT_WORDS):
            open_.facts[different, word], mixed = facts[word], wrapping_sum(3 * mixed, facts[word])
        open_.trump[different], open_.wanted[different] = view.trump, 0
        slot = low_product(mixed, STEP) >> 56 & 255
        known, differs = open_.by_hash[slot] & TABLES - 1, int(different == 0)
        for word in range(FACT_WORDS):
            differs |= open_.facts[known, word] ^ facts[word]
        open_.by_hash[slot] = open_.known_as[place] = known = as_index(
            pick(differs, different, known)
        )
        open_.wanted[known] |= open_.cards[place]
        different = as_index(different + (differs != 0))
    return different


@compiled
def _move_on(cards: Int64Array, place: int, waiting: Cards) -> tuple[int, Cards]:
    """Stay while cards are waiting, and then turn to the next place's."""
    return as_index(place + (waiting == 0)), either(waiting, cards[place + 1])


def _batch_loop(batch: PlayBatch, handle: StrategyHandle) -> int:
    choose_cards(batch, array_at(handle.data, handle.data_length, np.int64))
    return 0


expert.batch_loop, expert.cost = _batch_loop, 12
