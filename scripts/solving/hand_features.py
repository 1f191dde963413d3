"""Learning a hand's features. Each is a sum over its four holdings, with 0 for a negative sum.

They are the hidden layer of a network that foretells what the hand scores in many kinds of auction.
A smaller network gives each holding's share, so that a rare holding leans on those like it.
"""

from collections.abc import Iterator

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis.learning.freaks import with_strong_hand
from fouine_sim.analysis.learning.learner import TrainingDeals
from fouine_sim.bidders.call_models import (
    HAND_FEATURES,
    HOLDING_ROWS,
    HOLDINGS,
    ROLES,
    feature_rows,
)
from fouine_sim.engine.bidding import BidChoice, auctions
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.sensible_calls import STRENGTH_COUNT
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import EAST, NORTH, SOUTH
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.jit import kernel

UNIT = 64  # the first feature, which every hand has
LARGEST = 250  # of any other, so that a call's value cannot overflow
# What another seat's bid may show of its hand, and that bid.
SHOWN = {"aces >= 1": 50, "aces >= 2": 60, "trumps >= 5": 65, f"{STRENGTH_COUNT} >= 78": 80}
TABLES, FIRST_CALLS = ("customary", "stubborn", "tuned"), (PASS, 55, 65)
NO_RESULT = -128
STEPS, BATCH, UNITS, RATE, LEAK = 12_000, 4096, 96, 0.005, 0.3
F = np.float32


@kernel
def _fill_feature_rows(hands: np.ndarray, found: np.ndarray) -> None:
    for row in range(len(hands)):
        found[row, 0], found[row, 1], found[row, 2], found[row, 3] = feature_rows(hands[row])


@kernel
def _add_by_row(rows: np.ndarray, changes: np.ndarray, totals: np.ndarray) -> None:
    for hand in range(len(rows)):
        for row in rows[hand]:
            for feature in range(changes.shape[1]):
                totals[row, feature] += changes[hand, feature]


def _results(store: TrainingDeals, block: int, seating: Seating) -> Iterator[np.ndarray]:
    """What North's hand leads to: as declarer, beside or against a bidder, and at some tables."""
    deals, rules = store.deals(block), Rules()
    points = store.points(block, seating, rules).astype(np.int64)

    def score(seat: int, bid: int) -> np.ndarray:
        return np.where(points[:, seat] >= bid, points[:, seat], -bid)

    yield from (score(NORTH, bid) for bid in BIDS)
    for seat in (EAST, SOUTH):
        for test, bid in SHOWN.items():
            fits = values(parse_expression(test), np.ascontiguousarray(deals.hands[:, seat])) != 0
            for each in (score(seat, bid), score(NORTH, bid + 5), score(NORTH, bid + 15)):
                yield np.where(fits, each, NO_RESULT)
    for table in TABLES:
        for call in FIRST_CALLS:
            found = auctions(deals, [[catalog.bidder(table)] * 4], rules, (), BidChoice(call))
            taken = points[np.arange(len(deals)), found["declarer"]]
            ours, theirs = settle(deals.score, found, taken, rules)
            yield (ours - theirs)[0]


def _examples(store: TrainingDeals, seating: Seating) -> tuple[np.ndarray, np.ndarray]:
    """Each hand's rows, and its results."""
    stores = (store, with_strong_hand(store, NORTH))
    blocks = [(each, block) for each in stores for block in range(each.blocks)]
    hands = np.concatenate([each.deals(block).hands[:, NORTH] for each, block in blocks])
    _fill_feature_rows(hands, rows := np.empty((len(hands), 4), np.int16))
    results = [np.array(list(_results(*each, seating)), np.int8).T for each in blocks]
    return rows, np.ascontiguousarray(np.concatenate(results))


def _described() -> np.ndarray:
    """Each holding's role, cards and length."""
    role, ranks = np.divmod(np.arange(HOLDING_ROWS), HOLDINGS)
    cards = ranks[:, None] >> np.arange(HAND_SIZE) & 1
    lengths = cards.sum(axis=1, keepdims=True) > np.arange(HAND_SIZE)
    return np.column_stack([np.eye(ROLES)[role], cards, lengths]).astype(F)


def _can_be_held() -> np.ndarray:
    """No suit is longer than the trumps."""
    role, ranks = np.divmod(np.arange(HOLDING_ROWS), HOLDINGS)
    length = np.bitwise_count(ranks)
    return np.where(role == 0, length >= 3, length <= np.minimum(role + 2, HAND_SIZE // 2))


def holdings(store: TrainingDeals, seating: Seating, effort: float = 1) -> np.ndarray:
    (rows, results), described = _examples(store, seating), _described()
    chance, steps = np.random.default_rng(store.seed), max(round(STEPS * effort), 1)
    sizes = (described.shape[1], UNITS), (UNITS, HAND_FEATURES), (HAND_FEATURES, results.shape[1])
    weights = [chance.normal(0, 0.5 / size[0] ** 0.5, size).astype(F) for size in sizes]
    speeds, spreads = ([np.zeros_like(each) for each in weights] for _ in range(2))
    # A rare result counts for more each time, so that it too shapes the features.
    heeded = ((results != NO_RESULT).mean(axis=0) + 0.01).astype(F) ** -0.5
    for step in range(steps):
        picked = chance.integers(len(rows), size=BATCH)
        hands, wanted = rows.take(picked, axis=0), results.take(picked, axis=0)
        units = np.maximum(described @ weights[0], 0)
        shares = units @ weights[1] + F(0.1)
        sums = sum(shares.take(each, axis=0) for each in hands.T)
        # At first a negative sum counts a little, or some features would die out.
        passed = np.maximum(sums > 0, F(LEAK * max(1 - 2 * step / steps, 0)))
        features = sums * passed
        features[:, 0], passed[:, 0] = 1, 0
        errors = (features @ weights[2] - wanted / F(50)) * (wanted != NO_RESULT) * heeded
        _add_by_row(hands, errors @ weights[2].T * passed, by_row := np.zeros_like(shares))
        by_unit = by_row @ weights[1].T * (units > 0)
        slopes = described.T @ by_unit, units.T @ by_row, features.T @ errors
        rate = RATE * min(step / 200, 1 - step / steps)
        for own, speed, spread, slope in zip(weights, speeds, spreads, slopes, strict=True):  # Adam
            speed += 0.1 * (slope - speed)
            spread += 0.01 * (slope**2 - spread)
            own -= rate * speed / (np.sqrt(spread) + 1e-6)
    shares[~_can_be_held()] = 0
    most = shares[:HOLDINGS].max(axis=0) + 3 * shares[HOLDINGS:].max(axis=0)
    shares *= LARGEST / np.maximum(most, 0.1)
    shares[:, 0] = UNIT * (np.arange(HOLDING_ROWS) < HOLDINGS)
    return np.rint(shares).astype(np.int16)
