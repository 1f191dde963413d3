"""The instructions that we write by hand, against their twins in Python, on whatever CPU runs this.

`make arm` runs this file under emulation, so it imports and compiles as little as it can.
"""

import hashlib

import numpy as np
import pytest
import twin
from probes import any_call, any_card, any_trump, erratic_bidder, erratic_player

from fouine_sim.engine.bidding import FREE, MOST_CALLS, Way, auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.engine.settling import settle
from fouine_sim.game import bits
from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled, kernel
from fouine_sim.players.network.vectors import WIDTH, clipped, dot, plus, row, through
from fouine_sim.solver.packing import packed, unpacked

EDGES = [0, 1, -1, 2**31, 2**32 - 1, 2**63 - 1, -(2**63)]


@compiled
def bit_answers(a, b):
    odd = a | 1
    return (
        bits.count(a),
        bits.lowest_index(a),
        bits.bit_length(a),
        bits.nth_bit(odd, b % bits.count(odd)),
        bits.either(a, b),
        bits.wrapping_sum(a, b),
        bits.low_product(a, b),
        bits.high_product(a, b),
        bits.folded_product(a, b),
        packed(a, b),
        unpacked(a, b),
    )


@kernel
def answer_bits(pairs, answers):
    for number in range(len(pairs)):
        for column, answer in enumerate(bit_answers(pairs[number, 0], pairs[number, 1])):
            answers[number, column] = answer


def test_bits_and_packing_match_their_python_bodies():
    a, b, c = np.random.default_rng(1).integers(-(2**63), 2**63, (3, 200, 2))
    pairs = np.vstack([[(x, y) for x in EDGES for y in EDGES], a, a & b & c, a | b | c])
    due = [list(map(bits.signed, bit_answers(*pair))) for pair in pairs.tolist()]
    answers = np.zeros_like(due)
    answer_bits(pairs, answers)
    assert answers.tolist() == due


@compiled
def vector_answers(weights, first):
    total = plus(plus(row(weights, first), row(weights, first + 1)), row(weights, first + 2))
    layer, probe = through(clipped(total), weights, first + 3), row(weights, first + 4)
    return dot(total, probe), dot(clipped(total), probe), dot(layer, probe)


@kernel
def answer_vectors(weights, answers):
    for first in range(len(answers)):
        for column, answer in enumerate(vector_answers(weights, first)):
            answers[first, column] = answer


def test_the_networks_vectors_match_their_numpy_bodies():
    weights = np.frombuffer(np.random.default_rng(1).bytes(300 * WIDTH), np.int64).copy()
    due = [list(vector_answers(weights, first)) for first in range(200)]
    answers = np.zeros_like(due)
    answer_vectors(weights, answers)
    assert answers.tolist() == due


def through_the_engine(size, rules):
    """The hands, dealer, calls, cards and scores of each deal of seed 1."""
    deals = deal(1, np.arange(size))
    calls, cards = (np.full((size, most), FREE, np.int8) for most in (MOST_CALLS, 40))
    contracts = auctions(deals, [Way([erratic_bidder] * 4)], rules, log=calls)
    scores = settle(deals, contracts, play(deals, contracts, [erratic_player] * 2, cards), rules)
    calls, cards = ([each[each != FREE].tolist() for each in log] for log in (calls, cards))
    return deals.hands.tolist(), deals.dealer.tolist(), calls, cards, scores[:, 0].T.tolist()


@pytest.mark.slow
def test_whole_deals_match_the_twin():
    rules = Rules()
    found = through_the_engine(300, rules)
    # The twin does not shuffle, so the hands are held to those that the release dealt on x86-64.
    assert hashlib.sha256(str(found[:2]).encode()).hexdigest()[:16] == "8f2226c4bd0d5277"
    for dealt, dealer, calls, cards, scores in zip(*found, strict=True):
        hands = list(map(twin.unpack, dealt))
        due_calls, declarer, last_bid = twin.auction(hands, dealer, [any_call] * 4, rules)
        due_cards, taken = [], 0
        if declarer is not None:
            trump = any_trump(twin.shared_view(declarer, hands[declarer], dealer, last_bid, (0, 0)))
            due_cards, taken = twin.play(hands, dealer, declarer, trump, last_bid, any_card)
        assert calls == due_calls
        assert [divmod(card, 16) for card in cards] == due_cards
        assert scores == twin.scores(declarer, last_bid, taken, rules)
