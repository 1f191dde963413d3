"""The player that sees every hand."""

import pickle

import numpy as np
import pytest

from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contract
from fouine_sim.errors import InputError
from fouine_sim.game.cards import SPADES
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import parse_cards
from fouine_sim.players.open_cards import open_cards
from fouine_sim.players.random import random
from fouine_sim.solver import solve
from fouine_sim.solver.state import Solver, start_deal
from fouine_sim.solver.values import best_card

NORTH = 0


def seated(seed, count):
    """Deals and contracts as the engine takes them, and the same as the solver does."""
    deals, contracts = deal(seed, np.arange(count)), np.zeros((1, count), Contract.DTYPE)
    declarer, trump = np.random.default_rng(seed).integers(4, size=(2, count))
    contracts["declarer"], contracts["trump"], contracts["bid"] = declarer, trump, 50
    return deals, contracts, (deals.hands, declarer, trump)


def cards_played(deals, contracts, players):
    log = np.zeros((len(deals), 40), np.uint8)
    play(deals, contracts, players, Rules(), log)
    return log


def test_open_cards_against_itself_takes_the_solvers_points():
    deals, contracts, questions = seated(3, 60)
    assert (
        play(deals, contracts, [open_cards] * 4, Rules())[0].tolist() == solve(*questions).tolist()
    )


def test_open_cards_never_does_worse_against_another_player():
    deals, contracts, questions = seated(4, 40)
    surplus = play(deals, contracts, [open_cards, random] * 2, Rules())[0] - solve(*questions)
    surplus = np.where(questions[1] % 2 == 0, surplus, -surplus)
    assert surplus.min() >= 0 < surplus.max()


def test_open_cards_plays_the_same_cards_whatever_came_before():
    deals, contracts, _ = seated(5, 15)
    copy = pickle.loads(pickle.dumps(open_cards))
    forward = cards_played(deals, contracts, [open_cards] * 4)
    rows = np.arange(len(deals))[::-1]
    backward = cards_played(deals[rows], contracts[:, rows].copy(), [open_cards, copy] * 2)
    assert forward.tolist() == backward[::-1].tolist()


def test_of_cards_that_take_as_much_the_cheapest_is_played():
    hands = [parse_cards(hand) for hand in ("Q75...", "AKJ...", ".987..", "..987.")]
    solver = Solver.new()
    start_deal(solver, hands, SPADES, False)
    assert best_card(solver, (sum(hands), NORTH, 0, 0, 0), hands[NORTH]) == parse_cards("7S")


def test_open_cards_cannot_be_asked_through_a_view():
    with pytest.raises(InputError, match="all four hands"):
        open_cards(open_cards.view.new())
