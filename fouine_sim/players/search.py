"""Looking ahead: `expert` plays each likely card out on guessed layouts. See docs/expert.md."""

from typing import Any

import numpy as np

from fouine_sim import limits
from fouine_sim.errors import InputError
from fouine_sim.game.bits import count, lowest_index, nth_bit
from fouine_sim.game.cards import DECK, Card, Cards
from fouine_sim.jit import compiled
from fouine_sim.players.expert import PLACES, expert, favourite
from fouine_sim.players.layouts import GUESS, count_ways, draw_likely_layout, judge_odds
from fouine_sim.players.network.features import ROWS, choices
from fouine_sim.players.network.vectors import ONE
from fouine_sim.players.network.weights import load
from fouine_sim.players.playouts import points_for, try_card
from fouine_sim.strategy import Player, View
from fouine_sim.strategy.room import ROOM, TABLES, fill_play_view, lay_cards

DEFAULT_EFFORT = 1000

BELIEFS = 4 * ROWS  # this network follows the expert's four in the data, and the effort comes last
# The expert's score counts as evidence too: a unit of it is worth this many points,
POINTS_A_UNIT = 0.25
# which are right to within about this many.
DOUBT = 0.6
# Until play-outs say otherwise, as if from this many layouts, gains spread by this many points.
FIRST_LAYOUTS, SPREAD = 8, 10
# A card is dropped once it trails by this many standard errors.
HOPELESS = 2.0

# The searcher's papers. Each row has a place for each card; gains are over the expert's choice.
_ROWS = [(name, np.int64, (PLACES,)) for name in "scores spare gains squares".split()]
DESK = np.dtype((np.record, np.dtype([("room", ROOM), ("guess", GUESS), *_ROWS], align=True)))


def look_ahead(view: View, data: np.ndarray, scratch: np.ndarray) -> Card:
    """Guesses the hidden hands many times, and has `expert` play each likely card out."""
    cards = choices(view)
    return _search(view, cards, data, scratch.view(DESK)[0]) if cards & cards - 1 else cards


@compiled
def _search(view: View, cards: Cards, data: np.ndarray, desk: Any) -> Card:
    # 1. Start from the expert's opinion.
    usual = favourite(view, cards, data, desk.scores)
    for place in range(PLACES):
        desk.gains[place] = desk.squares[place] = 0
    best, cards = _weigh(desk, cards, usual, 0)
    # 2. Work out where the unseen cards are likely to be.
    judge_odds(desk.guess, view, data, BELIEFS)
    count_ways(desk.guess, view)
    # 3. Play the contenders out, a roomful at a time, until one is left or the effort is spent.
    layouts, effort = 0, data[-1]
    while cards != best and layouts < effort:
        tried = cards | usual
        batch = min(TABLES // count(tried), effort - layouts)
        _set_tables(desk, view, usual, tried ^ usual, batch)
        _play_out(desk.room, data, desk.spare)
        _tally(desk, view.seat, count(tried))
        layouts += batch
        best, cards = _weigh(desk, cards, usual, layouts)
    return best


@compiled
def _set_tables(desk: Any, view: View, usual: Card, rivals: Cards, layouts: int) -> None:
    """For each layout, a table for the usual card and then one for each rival."""
    desk.room.busy = 0
    for _ in range(layouts):
        draw_likely_layout(desk.guess, view)
        card, waiting = usual, rivals
        while card:
            table = try_card(desk.room, view, desk.guess.hands, card)
            desk.room.job[table] = lowest_index(card)
            card = waiting & -waiting
            waiting ^= card


@compiled
def _play_out(room: Any, weights: np.ndarray, scores: np.ndarray) -> None:
    view = room.blank
    while True:
        lay_cards(room)
        if room.played[0] == DECK:
            return
        for table in range(room.busy):
            fill_play_view(room, table, view, False)
            cards = choices(view)
            room.card[table] = (
                favourite(view, cards, weights, scores) if cards & cards - 1 else cards
            )


@compiled
def _tally(desk: Any, seat: int, cards: int) -> None:
    room = desk.room
    for table in range(room.busy):
        gain = points_for(room, table, seat) - points_for(room, table - table % cards, seat)
        desk.gains[room.job[table]] += gain
        desk.squares[room.job[table]] += gain * gain


@compiled
def _weigh(desk: Any, cards: Cards, usual: Card, layouts: int) -> tuple[Card, Cards]:
    """The card that looks best so far, and those that may yet prove so."""
    best, most = usual, -np.inf
    for index in range(count(cards)):
        gain, _ = _estimate(desk, nth_bit(cards, index), usual, layouts)
        if gain > most:
            best, most = nth_bit(cards, index), gain
    contenders = best
    for index in range(count(cards)):
        gain, variance = _estimate(desk, nth_bit(cards, index), usual, layouts)
        if (most - gain) * (most - gain) < HOPELESS * HOPELESS * variance:
            contenders |= nth_bit(cards, index)
    return best, contenders


@compiled
def _estimate(desk: Any, card: Card, usual: Card, layouts: int) -> tuple[float, float]:
    """A card's gain and its variance, from the expert's score and the play-outs together."""
    place = lowest_index(card)
    opinion = (desk.scores[place] - desk.scores[lowest_index(usual)]) * (POINTS_A_UNIT / ONE / ONE)
    noise = (desk.squares[place] + FIRST_LAYOUTS * SPREAD * SPREAD) / (layouts + FIRST_LAYOUTS)
    worth = noise / (DOUBT * DOUBT)  # of the opinion, in layouts
    return (opinion * worth + desk.gains[place]) / (worth + layouts), noise / (worth + layouts)


def search_player(effort: int) -> Player:
    """The searcher that guesses at most `effort` layouts for each card that it plays."""
    if type(effort) is not int or not 1 <= effort <= limits.EFFORT:
        raise InputError(
            f"The effort of search must be a whole number of layouts from 1 to {limits.EFFORT:,}."
        )
    return Player(
        look_ahead,
        name="search" if effort == DEFAULT_EFFORT else f"search:{effort}",
        reads_auction=False,
        data=np.concatenate([expert.data, load("beliefs"), [effort]]),
        scratch=DESK.itemsize // 8,
    )


search = search_player(DEFAULT_EFFORT)
