"""The instructions that we write by hand, against their twins in Python, on whatever CPU runs this.

`make arm` runs this file under emulation, so it imports and compiles as little as it can.
"""

import hashlib

import numpy as np
import pytest
from support import twin
from support.probes import (
    any_call,
    any_card,
    any_trump,
    erratic_bidder,
    erratic_player,
    through_the_engine,
)

from fouine_sim.engine.dealing import deal
from fouine_sim.game import bits
from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.int16_rows import best_row, weighted_sum
from fouine_sim.players.network.layers import Activations
from fouine_sim.players.network.vectors import (
    GROUP,
    WIDTH,
    clipped,
    dot,
    overshoot,
    plus,
    put_in,
    row,
    taken_out,
    through,
)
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


@pytest.mark.slow
def test_bits_and_packing_match_their_python_bodies():
    a, b, c = np.random.default_rng(1).integers(-(2**63), 2**63, (3, 200, 2))
    pairs = np.vstack([[(x, y) for x in EDGES for y in EDGES], a, a & b & c, a | b | c])
    due = [list(map(bits.signed, bit_answers(*pair))) for pair in pairs.tolist()]
    answers = np.zeros_like(due)
    answer_bits(pairs, answers)
    assert answers.tolist() == due


@compiled
def vector_answers(weights, matrices, first, inputs):
    total = plus(plus(row(weights, first), row(weights, first + 1)), row(weights, first + 2))
    put_in(inputs, 1, total)
    layer, probe = through(inputs, 1, matrices, first * WIDTH), row(weights, first + 4)
    both = dot(clipped(total), probe), dot(taken_out(inputs, 1), probe)
    return dot(total, probe), *both, dot(layer, probe)


@kernel
def answer_vectors(weights, matrices, activations, answers):
    for first in range(len(answers)):
        for column, answer in enumerate(
            vector_answers(weights, matrices, first, activations.inputs)
        ):
            answers[first, column] = answer


def safe_matrices(size):
    """Any bytes, from dense to sparse, each run shrunk just enough not to overshoot."""
    chance, shape = np.random.default_rng(2), (size, WIDTH, WIDTH)
    wild = chance.integers(-128, 128, shape) * (chance.random(shape) < chance.random((size, 1, 1)))
    safe = (wild / np.maximum(overshoot(wild), 1)).astype(np.int8)
    assert overshoot(safe).max() == 1 and (safe.min(), safe.max()) == (-128, 127)
    return safe.reshape(-1, GROUP, WIDTH).transpose(0, 2, 1).ravel().view(np.int64)


def test_the_networks_vectors_match_their_numpy_bodies():
    weights = np.frombuffer(np.random.default_rng(1).bytes(300 * WIDTH), np.int64).copy()
    matrices, room = safe_matrices(200), Activations.new()
    due = [list(vector_answers(weights, matrices, first, room.inputs)) for first in range(200)]
    answers = np.zeros_like(due)
    answer_vectors(weights, matrices, room, answers)
    assert answers.tolist() == due


@compiled
def row_answers(rows, numbers):
    a, b, c, d, first, size, chance, noise = numbers
    parts = a, b, c, d
    return weighted_sum(rows, parts, first), best_row(rows, parts, first, size, chance, noise)


@kernel
def answer_rows(rows, questions, answers):
    for number in range(len(questions)):
        answers[number, 0], answers[number, 1] = row_answers(rows, questions[number])


def test_sums_of_rows_match_their_numpy_bodies():
    """Few weights differ, so that many sums tie."""
    chance = np.random.default_rng(1)
    weights = chance.integers(-32767, 32768, (5, 16))[chance.integers(0, 5, 30)]
    rows = np.vstack([chance.integers(-60, 60, (50, 16)), weights]).astype(np.int16)
    ranges = *[(0, 50)] * 4, (50, 69), (1, 13), (-(2**63), 2**63), (0, 2)
    questions = np.column_stack([chance.integers(*each, 500) for each in ranges])
    questions[:, -1] *= 30_000
    answer_rows(rows, questions, answers := np.empty((500, 2), np.int64))
    assert answers.tolist() == [list(row_answers(rows, each)) for each in questions.tolist()]


@pytest.mark.slow
def test_whole_deals_match_the_twin():
    deals, rules = deal(1, np.arange(300)), Rules()
    dealt = deals.hands.tolist(), deals.dealer.tolist()
    # The twin does not shuffle, so the hands are held to those that the release dealt on x86-64.
    assert hashlib.sha256(str(dealt).encode()).hexdigest()[:16] == "8f2226c4bd0d5277"
    found = through_the_engine(deals, [erratic_bidder] * 4, [erratic_player] * 4, rules)
    seats = [any_call] * 4, [any_trump] * 4, [any_card] * 4
    for hands, dealer, outcome in zip(*dealt, found, strict=True):
        calls, cards, _, scores = twin.deal(hands, dealer, *seats, rules)
        assert outcome == (calls, cards, scores)
