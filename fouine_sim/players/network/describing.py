"""The facts of all the tables of a batch that have a choice, worked out in lanes."""

from types import SimpleNamespace
from typing import Annotated, Any

from fouine_sim.arrays import Int16Array, Int64Array
from fouine_sim.batches.play import TABLES, PlayBatch, fill_play_view, position_of
from fouine_sim.batches.views import NO_HISTORY, view_type
from fouine_sim.game.bits import as_index
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.jit import compiled
from fouine_sim.jit.lanes.loops import LanesOnly, for_tables
from fouine_sim.jit.lanes.values import LANES, Words
from fouine_sim.jit.pointers import stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.players.network.features import card_facts, choices, suit_facts, table_facts
from fouine_sim.players.network.layers import FACT_WORDS
from fouine_sim.strategy import PlayView

SETS = ("hand", "played", "trick", "winning_card")
NUMBERS = ("declarer", "trump", "led", "winning_seat")
TRUMP = NUMBERS.index("trump")


class Described(Record):
    table: Annotated[Int64Array, TABLES + 1]
    cards: Annotated[Int64Array, TABLES + 1]  # that it may choose among
    facts: Annotated[Int64Array, FACT_WORDS, TABLES]
    of_card: Annotated[Int16Array, 2, HAND_SIZE, TABLES]  # for each of those cards, in order
    # Their views, with seats counted from the one on play.
    sets: Annotated[Int64Array, len(SETS), TABLES]
    numbers: Annotated[Int16Array, len(NUMBERS), TABLES]
    played_by: Annotated[Int64Array, 4, TABLES]
    void_in: Annotated[Int64Array, 4, TABLES]
    position: int


class _Kept(LanesOnly):
    sets: Annotated[Int64Array, len(SETS), TABLES]
    cards: Annotated[Int64Array, TABLES]  # that are still to be described


new_view = stack_maker(PlayView, view_type(PlayView, NO_HISTORY))
_new_kept = stack_maker(_Kept)


@compiled
def describe(batch: PlayBatch, found: Described) -> int:
    """Gives how many of the tables from `first` to `last` have a choice. Others get their card."""
    view, kept, size = new_view(), _new_kept(), 0
    found.position = position = position_of(batch)
    for table in range(as_index(batch.first), batch.last):
        fill_play_view(batch, as_index(table), position, view)
        found.table[size] = table
        found.cards[size] = batch.card[table] = cards = choices(view)
        size = as_index(size + (cards & cards - 1 != 0))
    for place in range(size):
        fill_play_view(batch, as_index(found.table[place]), position, view)
        seat, sets = view.seat, (view.hand, view.played, view.trick, view.winning_card)
        numbers = view.declarer - seat, view.trump, view.led, view.winning_seat - seat
        for row in range(4):
            found.sets[row, place], found.numbers[row, place] = sets[row], numbers[row]
            found.played_by[row - seat & 3, place] = view.played_by[row]
            found.void_in[row - seat & 3, place] = view.void_in[row]
    for first in range(0, size, LANES):
        last, number = min(first + LANES, size), 0
        _describe_table(first, last, found, kept)
        while _describe_next_card(first, last, found, kept, number):
            number += 1
    return size


def _view(place: int, found: Described, kept: _Kept) -> Any:
    return SimpleNamespace(
        seat=0,
        position=found.position,
        **{name: kept.sets[row, place] for row, name in enumerate(SETS)},
        **{name: found.numbers[row, place] for row, name in enumerate(NUMBERS)},
    )


@for_tables
def _describe_table(place: int, found: Described, kept: _Kept) -> None:
    kept.cards[place] = found.cards[place]
    for row in range(len(SETS)):
        kept.sets[row, place] = found.sets[row, place]
    view = _view(place, found, kept)
    view.played_by = {seat: found.played_by[seat, place] for seat in (1, 2, 3)}
    view.void_in = {seat: found.void_in[seat, place] for seat in (1, 2, 3)}
    facts: list[Any] = [*suit_facts(view), table_facts(view)]
    for word, fact in enumerate([*facts[:-1], Words(facts[-1])]):
        found.facts[word, place] = fact


@for_tables
def _describe_next_card(place: int, found: Described, kept: _Kept, number: int) -> bool:
    """Gives whether any is left."""
    suits = kept.cards[place].quarters
    card: Any = Words(suit & -suit & -(sum(suits[:n]) == 0) for n, suit in enumerate(suits))
    facts = card_facts(_view(place, found, kept), card)
    found.of_card[0, number, place], found.of_card[1, number, place] = facts
    kept.cards[place] ^= card
    return kept.cards[place] != 0
