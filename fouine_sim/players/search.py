"""Looking ahead: `expert` plays each likely card out on guessed layouts. See docs/built-ins.md."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import numpy as np

from fouine_sim import limits
from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import StrategyHandle, ask, handle_at
from fouine_sim.batches.play import TABLES, PlayBatch, fill_play_view, position_of
from fouine_sim.errors import InputError
from fouine_sim.game.bits import count, lowest_index, nth_bit
from fouine_sim.game.cards import Card, Cards
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.pointers import array_at, read_only, stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.language import tr
from fouine_sim.players.expert import PLACES, choose_cards, expert, favourite
from fouine_sim.players.layouts import Guess, count_ways, draw_likely_layout, judge_odds
from fouine_sim.players.network.describing import new_view
from fouine_sim.players.network.features import choices
from fouine_sim.players.network.vectors import ONE
from fouine_sim.players.network.weights import load
from fouine_sim.players.playouts import goes_on, points_for, try_card, until_settled
from fouine_sim.strategy import Player, PlayView, player

T = TypeVar("T")

DEFAULT_EFFORT = 500

# The expert's score counts as evidence too: a unit of it is worth this many points,
POINTS_A_UNIT = 0.25
# which are right to within about this many.
DOUBT = 0.6
# Until play-outs say otherwise, as if from this many layouts, gains spread by this many points.
FIRST_LAYOUTS, SPREAD = 8, 10
# A card is dropped once it trails by this many standard errors.
HOPELESS = 2.0

# Its data is the expert's weights, then those that guess where cards are, then the effort.
BELIEFS = len(expert.data)


class Workings(Record):
    batch: PlayBatch
    guess: Guess
    # By card. Opinions and gains are relative to the expert's choice.
    scores: Annotated[Int64Array, PLACES]
    opinions: Annotated[Int64Array, PLACES]
    gains: Annotated[Int64Array, PLACES]
    squares: Annotated[Int64Array, PLACES]


new_workings = stack_maker(Workings)


def look_ahead(view: PlayView, data: Int64Array) -> Card:
    """Guesses the hidden hands many times, and has `expert` play each likely card out."""
    return _look_ahead(view, data, _choose_cards, data)


@kernel
def _choose_cards(batch: PlayBatch, weights: Int64Array) -> None:
    """Compiled even when Python searches, since only compiled code has lanes."""
    choose_cards(batch, weights)


def _batch_loop(batch: PlayBatch, handle: StrategyHandle) -> int:
    view, data = new_view(), read_only(array_at(handle.data, handle.data_length, np.int64))
    for table in range(batch.first, batch.last):
        fill_play_view(batch, table, position_of(batch), view)
        batch.card[table] = _look_ahead(view, data, _ask_expert, handle_at(handle.then))
    return 0


@compiled
def _ask_expert(batch: PlayBatch, handle: StrategyHandle) -> None:
    """By its handle, so that its loop is not compiled a second time."""
    ask(handle, batch)


@compiled
def _look_ahead(
    view: PlayView, data: Int64Array, expert_plays: Callable[[PlayBatch, T], None], by: T
) -> Card:
    effort, cards = data[-1], choices(view)
    if count(cards) <= 1:
        return cards
    # 1. Work out where the unseen cards are likely to be.
    work = new_workings()
    judge_odds(work.guess, view, data[BELIEFS:])
    count_ways(work.guess, view)
    # 2. Start from the expert's opinion.
    usual = favourite(view, cards, data, work.scores)
    for place in range(PLACES):
        work.opinions[place] = work.scores[place] - work.scores[lowest_index(usual)]
        work.gains[place] = work.squares[place] = 0
    layouts = 0
    while True:
        # 3. Stop when one card is left in the running, or the effort is spent.
        best, cards = _weigh(work, cards, layouts)
        if cards == best or layouts == effort:
            return best
        # 4. Play a batch of layouts out.
        rivals = cards & ~usual
        more = min(TABLES // (1 + count(rivals)), effort - layouts)
        _set_tables(work, view, usual, rivals, more)
        while goes_on(work.batch):
            expert_plays(work.batch, by)
        _tally(work, view.seat, 1 + count(rivals))
        layouts += more


@compiled
def _set_tables(work: Workings, view: PlayView, usual: Card, rivals: Cards, layouts: int) -> None:
    """For each layout, a table for the usual card and then one for each rival."""
    work.batch.busy = work.batch.keeps_order = 0
    for _ in range(layouts):
        draw_likely_layout(work.guess, view)
        card, waiting = usual, rivals
        while card:
            table = try_card(work.batch, view, work.guess.hands, card)
            work.batch.task[table] = lowest_index(card)
            card = waiting & -waiting
            waiting ^= card


@compiled
def _tally(work: Workings, seat: int, cards: int) -> None:
    batch = work.batch
    for table in range(batch.busy):
        gain = points_for(batch, table, seat) - points_for(batch, table - table % cards, seat)
        work.gains[batch.task[table]] += gain
        work.squares[batch.task[table]] += gain * gain


@compiled
def _weigh(work: Workings, cards: Cards, layouts: int) -> tuple[Card, Cards]:
    """The card that looks best so far, and those that may yet prove so."""
    best, most = 0, -np.inf
    for index in range(count(cards)):
        gain, _ = _estimate(work, nth_bit(cards, index), layouts)
        if gain > most:
            best, most = nth_bit(cards, index), gain
    contenders = best
    for index in range(count(cards)):
        gain, variance = _estimate(work, nth_bit(cards, index), layouts)
        if (most - gain) * (most - gain) < HOPELESS * HOPELESS * variance:
            contenders |= nth_bit(cards, index)
    return best, contenders


@compiled
def _estimate(work: Workings, card: Card, layouts: int) -> tuple[float, float]:
    """A card's gain and its variance, from the expert's score and the play-outs together."""
    place = lowest_index(card)
    opinion = work.opinions[place] * (POINTS_A_UNIT / ONE / ONE)
    noise = (work.squares[place] + FIRST_LAYOUTS * SPREAD * SPREAD) / (layouts + FIRST_LAYOUTS)
    worth = noise / (DOUBT * DOUBT)  # of the opinion, in layouts
    return (opinion * worth + work.gains[place]) / (worth + layouts), noise / (worth + layouts)


def search_player(effort: int) -> Player:
    """The searcher that guesses at most `effort` layouts for each card that it plays."""
    if type(effort) is not int or not 1 <= effort <= limits.EFFORT:
        raise InputError(
            tr(
                "The effort of search must be a whole number of layouts from 1 to {most:,}.",
                most=limits.EFFORT,
            )
        )
    name = "search" if effort == DEFAULT_EFFORT else f"search:{effort}"
    data = np.concatenate([expert.data, load("beliefs"), [effort]])
    found = player(look_ahead, name=name, reads_auction=False, data=data)
    found.batch_loop, found.deal_loop = _batch_loop, until_settled
    found.then, found.cost = expert, 100_000
    return found


search = search_player(DEFAULT_EFFORT)
