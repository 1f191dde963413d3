"""Dealing: North from a class of hands, and the rest at random."""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.engine.records import Deals
from fouine_sim.game.bits import high_product, low_product, nth_bit
from fouine_sim.game.cards import DECK, Cards
from fouine_sim.game.chance import DEALER, DEALING, draw
from fouine_sim.game.tricks import EAST, NORTH, SOUTH, WEST
from fouine_sim.hands.sampling.kinds import NO_GRAPH, Graph
from fouine_sim.hands.sampling.sampler import Sampler, draw_hands
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.instructions import one_at_a_time
from fouine_sim.jit.pointers import stack_maker
from fouine_sim.jit.records import Record

AT_ONCE = 256
NO_TRIES = np.zeros(0, np.int64)  # each number's first


class _Rows(Record):
    hand: Annotated[Int64Array, 4, AT_ONCE]


_new_rows = stack_maker(_Rows)


def deal(
    seed: int, numbers: Int64Array, north: Sampler | None = None, tries: Int64Array = NO_TRIES
) -> Deals:
    """The deals with these numbers. `tries` asks for other deals under the same numbers."""
    deals = blank_deals(seed, numbers, tries)
    deal_hands(deals.key, north.graph if north else NO_GRAPH, deals.hands)
    return deals


def blank_deals(seed: int, numbers: Int64Array, tries: Int64Array = NO_TRIES) -> Deals:
    """Deals with their keys and dealers, and no cards yet."""
    keys, dealers = np.empty_like(numbers), np.empty_like(numbers)
    fill_keys_and_dealers(seed, numbers, tries, keys, dealers)
    return Deals(seed, numbers, keys, np.empty((len(numbers), 4), np.int64), dealers)


@kernel
def fill_keys_and_dealers(
    seed: int, numbers: Int64Array, tries: Int64Array, keys: Int64Array, dealers: Int64Array
) -> None:
    run = draw(draw(seed, 1), 1)
    for row in range(len(numbers)):
        keys[row] = draw(draw(run, one_at_a_time(numbers[row])), tries[row] if len(tries) else 0)
        dealers[row] = high_product(draw(keys[row], DEALER), 4)


@compiled
def less_five(deck: Cards, size: int, bits: int) -> Cards:
    """The `size` cards of `deck`, less five that these random bits pick."""
    # Five picks use 27 of the 64 bits, which leaves a bias under one in 100 billion.
    for left in range(size, size - 5, -1):
        deck ^= nth_bit(deck, high_product(bits, left))
        bits = low_product(bits, left)
    return deck


@compiled
def ten_of(deck: Cards, size: int, key: int, index: int) -> Cards:
    """Ten of the `size` cards of `deck`. It uses the draws `index` and `index + 1` of `key`."""
    return deck ^ less_five(less_five(deck, size, draw(key, index)), size - 5, draw(key, index + 1))


@kernel
def deal_hands(keys: Int64Array, graph: Graph, hands: Int64Array) -> None:
    """In short loops, so that the CPU overlaps the work of neighbouring deals."""
    rows = _new_rows().hand
    for start in range(0, len(keys), AT_ONCE):
        own, dealt = keys[start : start + AT_ONCE], hands[start : start + AT_ONCE]
        if len(graph.holdings):
            draw_hands(graph, own, DEALING, rows)
        for row in range(len(own)):
            rows[WEST, row] = DECK ^ rows[NORTH, row] if len(graph.holdings) else DECK
        if not len(graph.holdings):
            _deal_ten(own, DEALING, 40, rows, NORTH)
        _deal_ten(own, DEALING + 2, 30, rows, SOUTH)
        _deal_ten(own, DEALING + 4, 20, rows, EAST)
        for row in range(len(own)):
            for seat in range(4):
                dealt[row, seat] = rows[seat, row]


@compiled
def _deal_ten(keys: Int64Array, index: int, size: int, rows: Int64Array, seat: int) -> None:
    """As `ten_of` would, from the cards that are left, which West holds."""
    for row in range(len(keys)):
        rows[seat, row] = less_five(rows[WEST, row], size, draw(one_at_a_time(keys[row]), index))
    for row in range(len(keys)):
        left = less_five(rows[seat, row], size - 5, draw(one_at_a_time(keys[row]), index + 1))
        rows[seat, row], rows[WEST, row] = rows[WEST, row] ^ left, left


@compiled
def deal_opponents(hands: Int64Array, row: int, key: int) -> None:
    rest = DECK ^ hands[row, 0] ^ hands[row, 2]
    hands[row, 1] = ten_of(rest, 20, key, DEALING + 4)
    hands[row, 3] = rest ^ hands[row, 1]
