"""Hands from a plain shuffle, and expressions that use every part of the grammar."""

import functools

import numpy as np

from support import twin

EXPRESSIONS = [
    "aces + 2*kings - queens*jacks > tens - -fives",
    "3 <= spades < hearts + 1 or not diamonds != clubs",
    "points >= 35 and shortest == 1 and singletons <= 1",
    "(aces >= 1) + (voids > 0) + has(KS) + trump_has(T) >= 2",
    "trumps == 4 and trump_has(A) and not trump_has(Q)",
    "trump_has(5) and has(5H)",
    "shortest == 2 and longest == 3",
    "second_longest == 4 or second_longest + 3 <= longest",
]


@functools.cache
def shuffled(deals, seed=1):
    bits = np.array([1 << (16 * suit + rank) for suit, rank in twin.DECK])
    decks = np.random.default_rng(seed).permuted(np.tile(bits, (deals, 1)), axis=1)
    return decks.reshape(deals, 4, 10).sum(axis=2)
