import itertools
import math
from collections import Counter

import numpy as np
import pytest
from support.players import duel, each, replay

from fouine_sim.errors import InputError
from fouine_sim.game.cards import best_suit
from fouine_sim.jit import kernel
from fouine_sim.players.expert import expert
from fouine_sim.players.layouts import (
    Guess,
    cards_held,
    count_ways,
    draw_layout,
    draw_likely_layout,
    exponential,
)
from fouine_sim.players.random import random
from fouine_sim.players.search import DEFAULT_EFFORT, search, search_player
from fouine_sim.plugins.compiling import compile_once, fingerprint
from fouine_sim.strategy import count, unseen


@kernel
def _draw(guess, view, likely, layouts):
    count_ways(guess, view)
    for number in range(len(layouts)):
        if likely:
            draw_likely_layout(guess, view)
        else:
            draw_layout(guess, view)
        for seat in range(4):
            layouts[number, seat] = guess.hands[seat]


def draw_layouts(view, size, odds=1.0, likely=False):
    guess, layouts = Guess.new(), np.zeros((size, 4), np.int64)
    guess["odds"] = odds
    _draw(guess, view.copy(), likely, layouts)
    return layouts


def all_layouts(view, odds):
    """Every layout that fits the view, with its chance."""
    cards, seats = each(unseen(view)), [view.seat + other & 3 for other in (1, 2, 3)]
    holders = [other for other in range(3) for _ in range(cards_held(view, other + 1))]
    found = {}
    for order in set(itertools.permutations(holders)):
        hands = [0] * 4
        for card, other in zip(cards, order, strict=True):
            hands[seats[other]] |= card
        if not any(hands & view.void_in):
            hands[view.seat] = view.hand
            found[tuple(hands)] = math.prod(odds[n, other] for n, other in enumerate(order))
    total = sum(found.values())
    return {hands: weight / total for hands, weight in found.items()}


@pytest.fixture(scope="module")
def views():
    return replay(random, 6)[0]


@pytest.mark.parametrize("likely", [False, True])
@pytest.mark.slow
def test_layouts_fit_the_voids_and_the_hand_sizes(views, likely):
    odds = np.exp(np.random.default_rng(1).uniform(-8, 8, (30, 3)))
    for view in views:
        for hands in draw_layouts(view, 5, odds, likely):
            assert hands[view.seat] == view.hand
            assert hands.sum() == np.bitwise_or.reduce(hands) == view.hand | unseen(view)
            assert not any(hands & view.void_in)
            assert [count(hand) for hand in hands | view.played_by] == [10] * 4


@pytest.mark.parametrize("spread", [0, 0.5], ids=["evenly", "by their odds"])
@pytest.mark.slow
def test_layouts_are_drawn(views, spread):
    odds, size = np.exp(np.random.default_rng(2).uniform(-spread, spread, (30, 3))), 20_000
    for view in [view for view in views if count(unseen(view)) == 7][:6]:
        chances = all_layouts(view, odds)
        seen = Counter(map(tuple, draw_layouts(view, size, odds).tolist()))
        assert seen.keys() == chances.keys()
        misfit = sum((seen[hands] - size * p) ** 2 / (size * p) for hands, p in chances.items())
        assert misfit < len(chances) + 5 * math.sqrt(2 * len(chances))


def test_the_declarer_is_thought_to_have_named_their_best_suit(views):
    view = next(view for view in views if view.seat != view.declarer)

    def share(likely):
        hands = draw_layouts(view, 300, likely=likely)[:, view.declarer]
        hands |= view.played_by[view.declarer]
        return np.mean([best_suit(hand) == view.trump for hand in hands])

    assert share(True) > share(False) + 0.25


def test_a_trump_that_cannot_be_the_declarers_best_suit_still_gives_layouts(views):
    view = next(view for view in views if view.seat != view.declarer).copy()
    view.trump = (view.led + 1) % 4
    view.void_in[view.declarer] = 0x3FF << 16 * view.trump
    hands = draw_layouts(view, 20, likely=True)[:, view.declarer]
    assert [count(hand & ~view.void_in[view.declarer]) for hand in hands] == [9] * 20


def test_odds_are_close_to_the_exponential_of_a_score():
    for units in (-2, 0, 1, 2):
        assert exponential(4096 * units) == pytest.approx(math.exp(units), rel=0.01)


@pytest.mark.slow
def test_search_beats_the_expert():
    assert duel(search_player(200), expert, 300)[0] > 0


def test_a_search_owes_nothing_to_the_one_before():
    player = search_player(40)
    alone, among_others = replay(player, 1)[1], replay(player, 4)[1][::4]
    assert list(alone) == list(among_others)


def test_search_runs_uncompiled():
    views, _ = replay(expert, 1)
    player = search_player(2)
    assert all(player(view) in each(view.legal) for view in views[-12:])


def test_effort_is_data_and_shows_in_the_name():
    assert (search.name, search_player(DEFAULT_EFFORT).name) == ("search", "search")
    assert search_player(1).name == "search:1"
    assert fingerprint(search_player(1)) != fingerprint(search)
    assert compile_once(search_player(1)).code.address == compile_once(search).code.address


@pytest.mark.parametrize("effort", [0, -1, 100_001, 2.5, "9", True])
def test_an_effort_out_of_range_is_refused(effort):
    with pytest.raises(InputError, match="from 1 to 100,000"):
        search_player(effort)
