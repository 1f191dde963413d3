"""Dealing: North from a class of hands, and the rest at random."""

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.engine.records import Deals
from fouine_sim.game.bits import high_product, low_product, nth_bit
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards
from fouine_sim.game.chance import DEALER, DEALING, draw
from fouine_sim.hands.sampling.kinds import NO_GRAPH, Graph
from fouine_sim.hands.sampling.sampler import Sampler, draw_hand
from fouine_sim.jit import compiled, kernel


def deal(
    seed: int, numbers: Int64Array, north: Sampler | None = None, tries: Int64Array | None = None
) -> Deals:
    """The deals with these numbers. `tries` asks for other deals under the same numbers."""
    deals = blank_deals(seed, numbers, tries)
    deal_hands(deals.key, north.graph if north else NO_GRAPH, deals.hands)
    return deals


def blank_deals(seed: int, numbers: Int64Array, tries: Int64Array | None = None) -> Deals:
    """Deals with their keys and dealers, and no cards yet."""
    keys, dealers = np.empty_like(numbers), np.empty_like(numbers)
    tries = np.zeros_like(numbers) if tries is None else tries
    fill_keys_and_dealers(seed, numbers, tries, keys, dealers)
    return Deals(seed, numbers, keys, np.empty((len(numbers), 4), np.int64), dealers)


@kernel
def fill_keys_and_dealers(
    seed: int, numbers: Int64Array, tries: Int64Array, keys: Int64Array, dealers: Int64Array
) -> None:
    run = draw(draw(seed, 1), 1)
    for row in range(len(numbers)):
        keys[row] = draw(draw(run, numbers[row]), tries[row])
        dealers[row] = high_product(draw(keys[row], DEALER), 4)


@compiled
def ten_of(deck: Cards, size: int, key: int, index: int) -> Cards:
    """Ten of the `size` cards of `deck`. It uses the draws `index` and `index + 1` of `key`."""
    left = deck
    for half in range(2):
        # Five picks use 27 of the 64 bits, which leaves a bias under one in 100 billion.
        bits = draw(key, index + half)
        for _ in range(HAND_SIZE // 2):
            left ^= nth_bit(left, high_product(bits, size))
            bits = low_product(bits, size)
            size -= 1
    return deck ^ left


@kernel
def deal_hands(keys: Int64Array, graph: Graph, hands: Int64Array) -> None:
    # A short loop for each hand, so that the CPU overlaps the work of neighbouring deals.
    if len(graph.holdings):
        for row in range(len(keys)):
            hands[row, 0] = draw_hand(graph, draw(keys[row], DEALING))
    else:
        for row in range(len(keys)):
            hands[row, 0] = ten_of(DECK, 40, keys[row], DEALING)
    for row in range(len(keys)):
        hands[row, 2] = ten_of(DECK ^ hands[row, 0], 30, keys[row], DEALING + 2)
    for row in range(len(keys)):
        deal_opponents(hands, row, keys[row])


@compiled
def deal_opponents(hands: Int64Array, row: int, key: int) -> None:
    rest = DECK ^ hands[row, 0] ^ hands[row, 2]
    hands[row, 1] = ten_of(rest, 20, key, DEALING + 4)
    hands[row, 3] = rest ^ hands[row, 1]
