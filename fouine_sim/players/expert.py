"""A small network for each position in the trick, trained by self-play. See docs/built-ins.md."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray, UInt8Array
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.batches.play import TABLES, PlayBatch, position_of
from fouine_sim.game.bits import (
    as_index,
    either,
    low_product,
    lowest_index,
    pick,
    when,
    wrapping_sum,
)
from fouine_sim.game.cards import Card, Cards
from fouine_sim.game.chance import STEP
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.players.network.describing import TRUMP, Described, describe
from fouine_sim.players.network.features import ROWS, card_facts, choices
from fouine_sim.players.network.layers import (
    FACT_WORDS,
    Activations,
    activate,
    add_sides,
    add_trump,
    finish_context,
    input_layer,
    new_activations,
    score,
    suit_layer,
)
from fouine_sim.players.network.vectors import keep, kept
from fouine_sim.players.network.weights import load
from fouine_sim.players.playouts import until_settled
from fouine_sim.strategy import PlayView, of_suit, player, suit_of

PLACES = 64  # one for each bit of a set of cards
WORST = -(1 << 62)


class Scores(Record):
    of: Annotated[Int64Array, PLACES]


class Workings(Record):
    tables: Described
    known_as: Annotated[Int64Array, TABLES]  # each table's set of facts
    best: Annotated[Int64Array, TABLES]
    # For each different set. Play-outs of one position often show a seat the same facts.
    activations: Annotated[RecordArray, Activations, TABLES]
    facts: Annotated[Int64Array, TABLES, FACT_WORDS]
    trump: Annotated[Int64Array, TABLES]
    wanted: Annotated[Int64Array, TABLES + 1]  # the cards of all the tables that have it
    by_hash: Annotated[UInt8Array, 256]


new_workings = stack_maker(Workings)
new_scores = stack_maker(Scores)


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
    work, net = new_workings(), position_of(batch) * ROWS
    tables, activations = work.tables, work.activations
    size = describe(batch, tables)
    different = _merge_alike(work, size)
    for place in range(different):
        input_layer(work.facts[place], weights, net, activations[place])
    for place in range(different):
        add_trump(work.trump[place], weights, net, activations[place])
    for place in range(different):
        add_sides(weights, net, activations[place])
    for place in range(different):
        finish_context(weights, net, activations[place])
    place, waiting = 0, work.wanted[0]
    while place < different:
        suit = suit_of(waiting)
        keep(activations[place].sums, suit, suit_layer(activations[place], suit, weights, net))
        place, waiting = _move_on(work.wanted, place, waiting ^ of_suit(waiting, suit))
    place, waiting, number = 0, tables.cards[0], 0
    while place < size:
        bit, facts = lowest_index(waiting), tables.of_card[:, as_index(number), place]
        shared = kept(activations[as_index(work.known_as[place])].sums, bit >> 4)
        value = score(shared, (facts[0], facts[1]), weights, net)
        work.best[place] = max(work.best[place], value * PLACES + bit)
        number = when(waiting & waiting - 1, number + 1)
        place, waiting = _move_on(tables.cards, place, waiting & waiting - 1)
    for place in range(size):
        batch.card[as_index(tables.table[place])] = 1 << (work.best[place] & PLACES - 1)


@compiled
def _merge_alike(work: Workings, size: int) -> int:
    """Gives how many sets of facts it kept."""
    different, facts = 0, work.tables.facts
    for slot in range(len(work.by_hash)):
        work.by_hash[slot] = 0
    for place in range(size):
        work.best[place], work.wanted[different], mixed = WORST, 0, 0
        work.trump[different] = work.tables.numbers[TRUMP, place]
        for word in range(FACT_WORDS):
            work.facts[different, word] = facts[word, place]
            mixed = wrapping_sum(low_product(mixed, 3), facts[word, place])
        slot = low_product(mixed, STEP) >> 56 & 255
        known, differs = work.by_hash[slot] & TABLES - 1, int(different == 0)
        for word in range(FACT_WORDS):
            differs |= work.facts[known, word] ^ facts[word, place]
        known = as_index(pick(differs, different, known))
        work.by_hash[slot] = work.known_as[place] = known
        work.wanted[known] |= work.tables.cards[place]
        different = as_index(different + (differs != 0))
    return different


@compiled
def _move_on(cards: Int64Array, place: int, waiting: Cards) -> tuple[int, Cards]:
    """Stay while cards are waiting, and then turn to the next place's."""
    return as_index(place + (waiting == 0)), either(waiting, cards[place + 1])


def _batch_loop(batch: PlayBatch, handle: StrategyHandle) -> int:
    choose_cards(batch, array_at(handle.data, handle.data_length, np.int64))
    return 0


expert.batch_loop, expert.deal_loop, expert.cost = _batch_loop, until_settled, 12
