"""Dealing: North from a class of hands, and the rest at random."""

import numpy as np

from fouine_sim.engine.records import Deals
from fouine_sim.game.bits import high_product, low_product, nth_bit
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards
from fouine_sim.game.chance import DEALER, DEALING, draw
from fouine_sim.hands.sampler import NO_GRAPH, Graph, Sampler, draw_hand
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.records import Words


def deal(
    seed: int, numbers: Words, north: Sampler | None = None, tries: Words | None = None
) -> Deals:
    """The deals with these numbers. `tries` asks for other deals under the same numbers."""
    deals = blank_deals(seed, numbers, tries)
    deal_hands(deals.key, north.graph if north else NO_GRAPH, deals.hands)
    return deals


def blank_deals(seed: int, numbers: Words, tries: Words | None = None) -> Deals:
    """Deals with their keys and dealers, and no cards yet."""
    keys, dealers = np.empty_like(numbers), np.empty_like(numbers)
    name_deals(seed, numbers, np.zeros_like(numbers) if tries is None else tries, keys, dealers)
    return Deals(seed, numbers, keys, np.empty((len(numbers), 4), np.int64), dealers)


@kernel
def name_deals(seed: int, numbers: Words, tries: Words, keys: Words, dealers: Words) -> None:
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
def deal_hands(keys: Words, graph: Graph, hands: Words) -> None:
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
def deal_opponents(hands: Words, row: int, key: int) -> None:
    rest = DECK ^ hands[row, 0] ^ hands[row, 2]
    hands[row, 1] = ten_of(rest, 20, key, DEALING + 4)
    hands[row, 3] = rest ^ hands[row, 1]
