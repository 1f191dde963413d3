"""Looking ahead: `expert` plays each likely card out on guessed layouts. See docs/expert.md."""

from typing import Any

import numpy as np

from fouine_sim import limits
from fouine_sim.errors import InputError
from fouine_sim.game.bits import count, lowest_index, nth_bit
from fouine_sim.game.cards import Card, Cards
from fouine_sim.jit import compiled
from fouine_sim.players.expert import PLACES, expert
from fouine_sim.players.layouts import GUESS, count_ways, draw_likely_layout, judge_odds
from fouine_sim.players.network.features import choices
from fouine_sim.players.network.vectors import ONE
from fouine_sim.players.network.weights import load
from fouine_sim.players.playouts import ask_expert, play_out, points_for, try_card
from fouine_sim.strategy import Player, View
from fouine_sim.strategy.calling import HANDLE
from fouine_sim.strategy.room import ROOM, TABLES

DEFAULT_EFFORT = 500

# The expert's score counts as evidence too: a unit of it is worth this many points,
POINTS_A_UNIT = 0.25
# which are right to within about this many.
DOUBT = 0.6
# Until play-outs say otherwise, as if from this many layouts, gains spread by this many points.
FIRST_LAYOUTS, SPREAD = 8, 10
# A card is dropped once it trails by this many standard errors.
HOPELESS = 2.0

# Each of these has a place for each card. Opinions and gains are relative to the expert's choice.
_BY_CARD = [(name, np.int64, (PLACES,)) for name in ("scores", "opinions", "gains", "squares")]
_PAPERS = [("room", ROOM), ("guess", GUESS), ("expert", HANDLE), *_BY_CARD]
DESK = np.dtype((np.record, np.dtype(_PAPERS, align=True)))


class Searcher(Player):
    """A player whose scratch is a desk, with the expert's address on it."""

    def fill(self, handle: np.ndarray) -> None:
        super().fill(handle)
        desk = self._local.scratch.view(DESK)
        desk["expert"] = expert.handle()
        desk["expert"]["scratch"] = desk["scores"].ctypes.data


def look_ahead(view: View, data: np.ndarray, scratch: np.ndarray) -> Card:
    """Guesses the hidden hands many times, and has `expert` play each likely card out."""
    desk, effort, cards = scratch.view(DESK)[0], data[-1], choices(view)
    if count(cards) == 1:
        return cards
    # 1. Work out where the unseen cards are likely to be.
    judge_odds(desk.guess, view, data)
    count_ways(desk.guess, view)
    # 2. Start from the expert's opinion.
    usual = _take_advice(desk, view)
    layouts = 0
    while True:
        # 3. Stop when one card is left in the running, or the effort is spent.
        best, cards = _weigh(desk, cards, layouts)
        if cards == best or layouts == effort:
            return best
        # 4. Play a roomful of layouts out.
        rivals = cards & ~usual
        batch = min(TABLES // (1 + count(rivals)), effort - layouts)
        _set_tables(desk, view, usual, rivals, batch)
        play_out(desk.room, desk.expert, desk.scores)
        _tally(desk, view.seat, 1 + count(rivals))
        layouts += batch


@compiled
def _take_advice(desk: Any, view: View) -> Card:
    """The expert's card. It reads no hand but ours, so the others stay empty."""
    desk.room.busy = 0
    for seat in range(4):
        desk.guess.hands[seat] = view.hand * (seat == view.seat)
    try_card(desk.room, view, desk.guess.hands, view.legal)
    ask_expert(desk.room, desk.expert, desk.scores)
    usual = desk.room.card[0]
    for place in range(PLACES):
        desk.opinions[place] = desk.scores[place] - desk.scores[lowest_index(usual)]
        desk.gains[place] = desk.squares[place] = 0
    return usual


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
def _tally(desk: Any, seat: int, cards: int) -> None:
    room = desk.room
    for table in range(room.busy):
        gain = points_for(room, table, seat) - points_for(room, table - table % cards, seat)
        desk.gains[room.job[table]] += gain
        desk.squares[room.job[table]] += gain * gain


@compiled
def _weigh(desk: Any, cards: Cards, layouts: int) -> tuple[Card, Cards]:
    """The card that looks best so far, and those that may yet prove so."""
    best, most = 0, -np.inf
    for index in range(count(cards)):
        gain, _ = _estimate(desk, nth_bit(cards, index), layouts)
        if gain > most:
            best, most = nth_bit(cards, index), gain
    contenders = best
    for index in range(count(cards)):
        gain, variance = _estimate(desk, nth_bit(cards, index), layouts)
        if (most - gain) * (most - gain) < HOPELESS * HOPELESS * variance:
            contenders |= nth_bit(cards, index)
    return best, contenders


@compiled
def _estimate(desk: Any, card: Card, layouts: int) -> tuple[float, float]:
    """A card's gain and its variance, from the expert's score and the play-outs together."""
    place = lowest_index(card)
    opinion = desk.opinions[place] * (POINTS_A_UNIT / ONE / ONE)
    noise = (desk.squares[place] + FIRST_LAYOUTS * SPREAD * SPREAD) / (layouts + FIRST_LAYOUTS)
    worth = noise / (DOUBT * DOUBT)  # of the opinion, in layouts
    return (opinion * worth + desk.gains[place]) / (worth + layouts), noise / (worth + layouts)


def search_player(effort: int) -> Player:
    """The searcher that guesses at most `effort` layouts for each card that it plays."""
    if type(effort) is not int or not 1 <= effort <= limits.EFFORT:
        raise InputError(
            f"The effort of search must be a whole number of layouts from 1 to {limits.EFFORT:,}."
        )
    return Searcher(
        look_ahead,
        name="search" if effort == DEFAULT_EFFORT else f"search:{effort}",
        reads_auction=False,
        data=np.append(load("beliefs"), effort),
        scratch=DESK.itemsize // 8,
    )


search = search_player(DEFAULT_EFFORT)
