"""The network of players/network/layers.py in floating point, with its gradient and descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fouine_sim.jit import cached_njit
from fouine_sim.players.network.features import MATRICES, ROWS, TO_CONTEXT, TO_OUTPUT
from fouine_sim.players.network.vectors import CEILING, GROUP, ONE, WIDTH, overshoot

# Given examples and their options' scores, overwrite each score with the way it should move.
Teacher = Callable[[np.ndarray, np.ndarray], None]

BATCH = 2048
CHUNK = 256  # small enough for its units to stay in the cache
F = np.float32
ZERO, TOP, LARGEST = F(0), F(CEILING / ONE), F(127 / ONE)
MOMENTUM, MEMORY = F(0.9), F(0.995)
# Adam's epsilon. It is large, so that rows which are seldom picked do not chase their noise.
DAMPING = F(0.2)
DECAY = F(0.03)
MATRIX_PACE = F(1.2)
SHRINK = F(0.98)


def fast(function: Callable[..., None]) -> Any:
    """A cached loop that may reorder its sums, so that they vectorise."""
    return cached_njit(function, fastmath=True, _nrt=False)


class Trainer:
    def __init__(self, chance: np.random.Generator) -> None:
        self.exact = chance.normal(0, 0.03, (ROWS, WIDTH)).astype(F)
        self.exact[MATRICES:] *= 3
        # The forward pass sees the weights as they will ship: rounded to bytes.
        self.weights = np.rint(self.exact * ONE) / F(ONE)
        self.round_matrices()
        self.gradient, self.velocity = np.zeros((2, ROWS, WIDTH), F)
        self.spread = np.zeros(ROWS, F)
        self.steps = 0

    def rows(self) -> np.ndarray:
        """The weights as the players read them."""
        rows = np.rint(self.weights * ONE).astype(np.int8)
        matrices = rows[MATRICES:].reshape(-1, GROUP, WIDTH).transpose(0, 2, 1)
        return np.concatenate([rows[:MATRICES], matrices.reshape(-1, WIDTH)])

    def study(self, examples: np.ndarray, teacher: Teacher, rate: float) -> None:
        """One pass over the examples, in whole batches."""
        for first in range(0, len(examples) - BATCH + 1, BATCH):
            for start in range(first, first + BATCH, CHUNK):
                self.add_gradient(examples[start : start + CHUNK], teacher)
            self.steps += 1
            self.step(F(rate))

    def step(self, rate: np.float32) -> None:
        """Adam for the rows that facts pick, and Keller Jordan's Muon for the matrices."""
        moments = (self.velocity, self.spread, F(1 - MEMORY**self.steps))
        _adam(self.exact, self.weights, self.gradient, moments, rate)
        exact, gradient = self.exact[MATRICES:], self.gradient[MATRICES:]
        self.velocity[MATRICES:] = velocity = MOMENTUM * self.velocity[MATRICES:] + gradient
        direction = _orthogonal((MOMENTUM * velocity + gradient).reshape(-1, WIDTH, WIDTH))
        exact += rate * (MATRIX_PACE * direction.reshape(-1, WIDTH) - DECAY * exact)
        exact.clip(-LARGEST, LARGEST, out=exact)
        gradient[:] = 0
        self.round_matrices()

    def round_matrices(self) -> None:
        """Any run of weights that could overflow the players' arithmetic is shrunk first."""
        exact = self.exact[MATRICES:]
        while (too_large := overshoot(np.rint(exact * ONE)) > 1).any():
            exact[too_large] *= SHRINK
        self.weights[MATRICES:] = np.rint(exact * ONE) / ONE

    def add_gradient(self, examples: np.ndarray, teacher: Teacher) -> None:
        weights, gradient, size = self.weights, self.gradient, len(examples)
        from_trump, from_sides, from_context, from_suit = weights[MATRICES:].reshape(4, WIDTH, -1)
        suits = np.empty((4, size, WIDTH), F)
        sides, context = np.empty((2, size, WIDTH), F)
        scores = np.empty(examples["option_suits"].shape, F)

        _first_layer(examples, weights, suits, sides, context)
        context += suits[0] @ from_trump
        context += sides @ from_sides
        context.clip(ZERO, TOP, out=context)
        shared = suits @ from_suit
        shared += context @ from_context
        _score(examples, weights, shared, scores)

        teacher(examples, scores)

        d_shared = np.zeros_like(shared)
        _score_back(examples, weights, shared, scores, d_shared, gradient)
        d_outlook = d_shared.sum(axis=0)
        d_context = d_outlook @ from_context.T.copy()
        _gate(d_context, context)
        d_suits, d_sides = d_shared @ from_suit.T.copy(), d_context @ from_sides.T.copy()
        _gate(d_sides, sides)
        d_suits[0] += d_context @ from_trump.T.copy()
        d_suits[1:] += d_sides
        _gate(d_suits.reshape(-1, WIDTH), suits.reshape(-1, WIDTH))
        _first_layer_back(examples, d_suits, d_context, gradient)
        d_matrices = gradient[MATRICES:].reshape(4, WIDTH, WIDTH)
        d_matrices[0] += suits[0].T @ d_context
        d_matrices[1] += sides.T @ d_context
        d_matrices[2] += context.T @ d_outlook
        for suit in range(4):
            d_matrices[3] += suits[suit].T @ d_shared[suit]


def _orthogonal(matrices: np.ndarray) -> np.ndarray:
    """The matrices with their singular values brought near 1, by Newton-Schulz steps."""
    matrices = matrices / (np.linalg.norm(matrices, axis=(1, 2), keepdims=True) + F(1e-9))
    for _ in range(5):
        square = matrices @ matrices.transpose(0, 2, 1).copy()
        matrices = 3.4445 * matrices + (2.0315 * (square @ square) - 4.775 * square) @ matrices
    return matrices


@fast
def _first_layer(examples: Any, weights: Any, suits: Any, sides: Any, context: Any) -> None:
    for n in range(len(examples)):
        example = examples[n]
        for suit in range(4):
            _sum_rows(suits[suit, n], weights, example.table_rows, example.suit_rows[suit])
        stage, trick = example.table_rows[0] + TO_CONTEXT, example.table_rows[1] + TO_CONTEXT
        for unit in range(WIDTH):
            sides[n, unit] = min(suits[1, n, unit] + suits[2, n, unit] + suits[3, n, unit], TOP)
        for unit in range(WIDTH):
            context[n, unit] = weights[stage, unit] + weights[trick, unit]


@fast
def _sum_rows(units: Any, weights: Any, table: Any, suit: Any) -> None:
    a, b, c, d = table[0], table[1], table[2], table[3]
    e, f, g, h, i, j = suit[0], suit[1], suit[2], suit[3], suit[4], suit[5]
    for unit in range(WIDTH):
        total = weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
        total += weights[e, unit] + weights[f, unit] + weights[g, unit]
        total += weights[h, unit] + weights[i, unit] + weights[j, unit]
        units[unit] = min(max(total, ZERO), TOP)


@fast
def _first_layer_back(examples: Any, d_suits: Any, d_context: Any, gradient: Any) -> None:
    for n in range(len(examples)):
        example = examples[n]
        for suit in range(4):
            for column in range(6):
                _add(gradient[example.suit_rows[suit, column]], d_suits[suit, n])
            if suit:
                _add(d_suits[0, n], d_suits[suit, n])
        for column in range(4):
            _add(gradient[example.table_rows[column]], d_suits[0, n])
        for column in range(2):
            _add(gradient[example.table_rows[column] + TO_CONTEXT], d_context[n])


@fast
def _add(total: Any, more: Any) -> None:
    for unit in range(WIDTH):
        total[unit] += more[unit]


@fast
def _gate(changes: Any, units: Any) -> None:
    """No gradient passes through a unit that was clipped."""
    for n in range(len(units)):
        for unit in range(WIDTH):
            live = (units[n, unit] > ZERO) & (units[n, unit] < TOP)
            changes[n, unit] *= F(live)


@fast
def _score(examples: Any, weights: Any, shared: Any, scores: Any) -> None:
    for n in range(len(examples)):
        example = examples[n]
        for option in range(example.options):
            a, b = example.option_rows[option, 0], example.option_rows[option, 1]
            start = shared[example.option_suits[option], n]
            out_a, out_b = weights[a + TO_OUTPUT], weights[b + TO_OUTPUT]
            total = ZERO
            for unit in range(WIDTH):
                level = min(max(start[unit] + weights[a, unit] + weights[b, unit], ZERO), TOP)
                total += level * (out_a[unit] + out_b[unit])
            scores[n, option] = total


@fast
def _score_back(
    examples: Any, weights: Any, shared: Any, pushes: Any, d_shared: Any, gradient: Any
) -> None:
    for n in range(len(examples)):
        example = examples[n]
        for option in range(example.options):
            a, b = example.option_rows[option, 0], example.option_rows[option, 1]
            suit, push = example.option_suits[option], pushes[n, option]
            start, d_start = shared[suit, n], d_shared[suit, n]
            out_a, out_b = weights[a + TO_OUTPUT], weights[b + TO_OUTPUT]
            for picked in (a, b):
                d_in, d_out = gradient[picked], gradient[picked + TO_OUTPUT]
                for unit in range(WIDTH):
                    level = start[unit] + weights[a, unit] + weights[b, unit]
                    live = (level > ZERO) & (level < TOP)
                    change = push * F(live) * (out_a[unit] + out_b[unit])
                    d_out[unit] += push * min(max(level, ZERO), TOP)
                    d_in[unit] += change
                    d_start[unit] += change * F(0.5)


@fast
def _adam(exact: Any, weights: Any, gradient: Any, moments: Any, rate: Any) -> None:
    """Adam with weight decay, and one second moment for each row."""
    velocity, spread, warmth = moments
    for row in range(MATRICES):
        squares = ZERO
        for unit in range(WIDTH):
            squares += gradient[row, unit] ** 2
        spread[row] += (F(1) - MEMORY) * (squares / F(WIDTH) - spread[row])
        scale = (F(1) - MOMENTUM) / (np.sqrt(spread[row] / warmth) + DAMPING)
        for unit in range(WIDTH):
            speed = MOMENTUM * velocity[row, unit] + scale * gradient[row, unit]
            velocity[row, unit] = speed if abs(speed) > F(1e-20) else ZERO
            weight = exact[row, unit] + rate * (speed - DECAY * exact[row, unit])
            exact[row, unit] = weight = min(max(weight, -LARGEST), LARGEST)
            weights[row, unit] = np.rint(weight * F(ONE)) / F(ONE)
            gradient[row, unit] = ZERO
