"""A hand's traits, as sums over its four holdings."""

import numpy as np

from fouine_sim.bidders.worths import CONTENTS, HOLDINGS, TRAITS, parts_of
from fouine_sim.engine.seating import Seating
from fouine_sim.game.cards import ACE, ALL_POINTS
from fouine_sim.game.rules import Rules
from fouine_sim.jit import kernel
from fouine_sim.studies.learning import StoredPlay

UNIT = 64  # the first trait, which every hand has
STEPS = 4  # to a card point
SWEEPS, PULL = 12, 20


@kernel
def _parts(hands: np.ndarray, found: np.ndarray) -> None:
    for row in range(len(hands)):
        found[0, row], found[1, row], found[2, row], found[3, row] = parts_of(hands[row])


def _shares(parts: np.ndarray, points: np.ndarray) -> np.ndarray:
    """What each row adds to the mean points, by backfitting. Rare rows lean on their length's."""
    lengths = np.bitwise_count(np.arange(CONTENTS) % HOLDINGS)
    group = np.arange(CONTENTS) // HOLDINGS * 11 + lengths
    seen, shares = np.bincount(parts.ravel(), minlength=CONTENTS), np.zeros(CONTENTS)
    for _ in range(SWEEPS):
        left = points - points.mean() - shares[parts].sum(axis=0)
        sums = sum(np.bincount(each, left, CONTENTS) for each in parts) + seen * shares
        usual = (np.bincount(group, sums) / np.maximum(np.bincount(group, seen), 1))[group]
        shares += 0.5 * ((sums + PULL * usual) / (seen + PULL) - shares)
    return shares


def holdings(store: StoredPlay, seating: Seating) -> np.ndarray:
    blocks = range(store.blocks)
    hands = np.concatenate([store.deals(block).hands for block in blocks]).ravel()
    points = np.concatenate([store.points(block, seating, Rules()) for block in blocks])
    parts = np.empty((4, len(hands)), np.int16)
    _parts(hands, parts)
    left, partner, right = (np.roll(points, -step, axis=1).ravel() for step in (1, 2, 3))
    own, help, defence = (
        STEPS * _shares(parts, each.astype(float))
        for each in (points.ravel(), partner, ALL_POINTS - left / 2 - right / 2)
    )
    ranks, is_trump = np.arange(CONTENTS) % HOLDINGS, np.arange(CONTENTS) < HOLDINGS

    def above(value: np.ndarray, *shares: float) -> list[np.ndarray]:
        """How far it is over what these shares of hands stay under."""
        levels = np.quantile(value[parts[:, :200_000]].sum(axis=0), shares)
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
    assert len(columns) == TRAITS
    return np.rint(np.column_stack(columns)).astype(np.int16)
