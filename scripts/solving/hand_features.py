"""A hand's features, as sums over its four holdings."""

import itertools

import numpy as np

from fouine_sim.analysis.learning.learner import TrainingDeals
from fouine_sim.bidders.call_models import HAND_FEATURES, HOLDING_ROWS, HOLDINGS, feature_rows
from fouine_sim.engine.seating import Seating
from fouine_sim.game.cards import ACE, ALL_POINTS, HAND_SIZE
from fouine_sim.game.rules import Rules
from fouine_sim.jit import kernel

UNIT = 64  # the first feature, which every hand has
STEPS = 4  # to a card point
PULL = 40


@kernel
def _fill_feature_rows(hands: np.ndarray, found: np.ndarray) -> None:
    for row in range(len(hands)):
        found[0, row], found[1, row], found[2, row], found[3, row] = feature_rows(hands[row])


def _shares(rows_by_hand: np.ndarray, points: np.ndarray) -> np.ndarray:
    """What each row adds to the mean of each kind of points, by least squares.

    A rare holding leans on the others of its length.
    """
    pairs = (
        a.astype(np.int32) * HOLDING_ROWS + b for a, b in itertools.combinations(rows_by_hand, 2)
    )
    met = np.bincount(np.concatenate(list(pairs)), minlength=HOLDING_ROWS**2).reshape(
        HOLDING_ROWS, -1
    )
    seen = np.bincount(rows_by_hand.ravel(), minlength=HOLDING_ROWS)
    rows = np.arange(HOLDING_ROWS)
    kind = rows // HOLDINGS * (HAND_SIZE + 1) + np.bitwise_count(rows % HOLDINGS)
    alike = (kind[:, None] == kind) / (np.bincount(kind)[kind] + 0.01)
    sums = [
        sum(np.bincount(part, each - each.mean(), HOLDING_ROWS) for part in rows_by_hand)
        for each in points
    ]
    return np.linalg.solve(met + met.T + np.diag(seen + PULL) - PULL * alike, np.transpose(sums)).T


def holdings(store: TrainingDeals, seating: Seating) -> np.ndarray:
    blocks = range(store.blocks)
    hands = np.concatenate([store.deals(block).hands for block in blocks]).ravel()
    points = np.concatenate([store.points(block, seating, Rules()) for block in blocks])
    rows_by_hand = np.empty((4, len(hands)), np.int16)
    _fill_feature_rows(hands, rows_by_hand)
    left, partner, right = (np.roll(points, -step, axis=1).ravel() for step in (1, 2, 3))
    kinds = np.array([points.ravel(), partner, ALL_POINTS - left / 2 - right / 2])
    own, help, defence = STEPS * _shares(rows_by_hand, kinds)
    ranks, is_trump = np.arange(HOLDING_ROWS) % HOLDINGS, np.arange(HOLDING_ROWS) < HOLDINGS

    def above(value: np.ndarray, *shares: float) -> list[np.ndarray]:
        """How far it is over what these shares of hands stay under."""
        levels = np.quantile(value[rows_by_hand[:, :200_000]].sum(axis=0), shares)
        return [value - level * is_trump for level in levels]

    columns = [
        UNIT * is_trump,
        *above(own, 0, 0.2, 0.45, 0.7, 0.88, 0.97),
        *above(help, 0, 0.35, 0.75),
        *above(defence, 0),
        *above(own + help, 0.6),
        *above(own - help, 0.5),
        16 * (np.bitwise_count(ranks) - 3.0) * is_trump,
        16 * (ranks >> ACE),
        32 * (ranks == 0),
    ]
    assert len(columns) == HAND_FEATURES
    return np.rint(np.column_stack(columns)).astype(np.int16)
