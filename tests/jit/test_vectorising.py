"""Players that are asked about several tables at once, against the same asked one at a time."""

from unittest import mock

import numpy as np
import pytest
from numba.core.registry import cpu_target
from yardsticks.plain import plain

from fouine_sim import RunError, catalog
from fouine_sim.bidders.customary import customary
from fouine_sim.engine.bidding import north_declares
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.game.rules import Rules
from fouine_sim.jit.vectorising import width
from fouine_sim.players.club import club
from fouine_sim.players.random import random
from fouine_sim.plugins.compiling import compile_once
from fouine_sim.strategy import highest, player

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(width(cpu_target.target_context) == 1, reason="needs vector lanes"),
]
# None fills its last vector, and the larger ones spill into a further batch.
SIZES = (1, 2, 3, 5, 63, 67)


def cards(seats, size):
    deals, log = deal(size, np.arange(size)), np.zeros((size, 40), np.uint8)
    play(deals, north_declares(deals, customary, Rules()), seats, Rules(), log)
    return log.tolist()


def tables_of(one, other):
    """Alone, with a partner, and with none, which cuts a batch into runs of every length."""
    return [one] * 4, [one, other] * 2, [other, one, random, other]


@pytest.fixture(scope="module")
def forms():
    """Each player in lanes, one table at a time, and in plain Python."""
    in_lanes = club, catalog.player(plain)
    singly = [player(each, reads_auction=False) for each in (club, plain)]
    assert not any(compile_once(each).code.queued for each in in_lanes)
    with mock.patch("fouine_sim.plugins.batch_loops.can_vectorise", return_value=False):
        assert all(compile_once(each).code.queued for each in singly)
    return in_lanes, singly, [player(each, compile=False) for each in (club, plain)]


@pytest.mark.parametrize("first", [0, 1], ids=["club", "plain"])
def test_lanes_give_the_cards_of_one_table_at_a_time_and_of_python(forms, first):
    tables = (tables_of(form[first], form[1 - first]) for form in forms)
    for in_lanes, singly, in_python in zip(*tables, strict=True):
        for size in (*SIZES, 5001):
            assert cards(in_lanes, size) == cards(singly, size), size
        for size in (3, 13):
            assert cards(in_lanes, size) == cards(in_python, size), size


def with_a_loop(view):
    legal = view.legal
    while legal & legal - 1 and legal % 3:
        legal &= legal - 1
    return legal & -legal


def with_a_raise(view):
    if view.legal == view.played + 1:
        raise ValueError("never")
    return view.legal & -view.legal


def with_an_index(view):
    return view.legal & -view.legal if view.played_by[view.seat + view.position] >= 0 else 0


@pytest.mark.parametrize("function", [with_a_loop, with_a_raise, with_an_index])
def test_a_plugin_that_may_loop_or_raise_stays_out_of_lanes(function):
    assert compile_once(player(function)).code.queued


def test_an_illegal_card_from_a_lane_is_reported_as_python_reports_it():
    def slips(view):
        """Rarely, so that the table at fault is seldom a vector's first."""
        return highest(view.hand if view.hand & 3 == 3 else view.legal)

    def fault(seats, size):
        with pytest.raises(RunError, match="slips played .*, but must follow suit") as caught:
            cards(seats, size)
        return str(caught.value), int(caught.value.view.hand)

    in_lanes, in_python = player(slips), player(slips, compile=False)
    assert not compile_once(in_lanes).code.queued
    for seats, same in zip(tables_of(in_lanes, club), tables_of(in_python, club), strict=True):
        for size in (127, 129, 130):
            assert fault(seats, size) == fault(same, size)
