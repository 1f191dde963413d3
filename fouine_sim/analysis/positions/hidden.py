"""The hands that a seat cannot see: counting their layouts, and drawing them."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.game.bits import as_index, count, high_product, nth_bit
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards
from fouine_sim.game.chance import DEALING, draw
from fouine_sim.game.tricks import EAST, NORTH, SOUTH, WEST
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.instructions import one_at_a_time

# The seats that may hold a suit which the third has failed to follow.
PAIRS = ((EAST, SOUTH), (EAST, WEST), (SOUTH, WEST))


class Hidden:
    """Every layout of the cards that North cannot see which fits the hand sizes and the voids."""

    def __init__(
        self,
        hand: Cards,
        played_by: Sequence[Cards] = (0,) * 4,
        void_in: Sequence[Cards] = (0,) * 4,
    ) -> None:
        """`hand` is what North was dealt. The others are by seat, as in a view."""
        self._played_by, self._void_in = played_by, void_in
        unseen = DECK & ~hand & ~sum(played_by)

        def only_with(*seats: int) -> Cards:
            cards = unseen
            for seat in (EAST, SOUTH, WEST):
                cards &= ~void_in[seat] if seat in seats else void_in[seat]
            return cards

        known = [hand, *(played_by[seat] | only_with(seat) for seat in (EAST, SOUTH, WEST))]
        free, shared = only_with(EAST, SOUTH, WEST), [only_with(*pair) for pair in PAIRS]
        shapes, ways = zip(*_shapes(known, shared, count(free)), strict=True)
        self._piles = np.array([*shared, free]), np.array(known), np.array(shapes), np.cumsum(ways)
        self.layouts: int = sum(ways)

    def deal(self, keys: Int64Array, hands: Int64Array) -> None:
        """Fill in a layout for each key, each as likely as the next, as the hands were dealt."""
        _deal(*self._piles, keys, hands)

    def allows(self, hands: Int64Array) -> BoolArray:
        """Whether each of these layouts fits the cards that have been played."""
        fits = np.ones(len(hands), bool)
        for seat in (EAST, SOUTH, WEST):
            played = self._played_by[seat]
            fits &= hands[:, seat] & (played | self._void_in[seat]) == played
        return fits


def _shapes(
    known: list[Cards], shared: list[Cards], free: int
) -> Iterator[tuple[tuple[int, ...], int]]:
    """How many of each pair's cards go to its first seat, and of the free ones to East and South;
    and the layouts that do so."""
    sizes, room = [count(each) for each in shared], [HAND_SIZE - count(each) for each in known]
    for a, b, c in itertools.product(*(range(size + 1) for size in sizes)):
        east, south = room[EAST] - a - b, room[SOUTH] - (sizes[0] - a) - c
        if min(east, south, free - east - south) >= 0:
            ways = map(math.comb, (*sizes, free, free - east), shape := (a, b, c, east, south))
            yield shape, math.prod(ways)


@kernel
def _deal(
    piles: Int64Array,
    known: Int64Array,
    shapes: Int64Array,
    ends: Int64Array,
    keys: Int64Array,
    hands: Int64Array,
) -> None:
    for row in range(len(keys)):
        key = draw(one_at_a_time(keys[row]), DEALING)
        luck, first, size = high_product(key, ends[-1]), 0, len(ends)
        while size > 1:
            first = as_index(first + (size >> 1) * (ends[first + (size >> 1) - 1] <= luck))
            size -= size >> 1
        shape = shapes[first]
        a = _some_of(piles[0], shape[0], key, 0)
        b = _some_of(piles[1], shape[1], key, 10)
        c = _some_of(piles[2], shape[2], key, 20)
        east = _some_of(piles[3], shape[3], key, 30)
        south = _some_of(piles[3] ^ east, shape[4], key, 40)
        east, south = known[EAST] | a | b | east, known[SOUTH] | piles[0] ^ a | c | south
        hands[row, NORTH], hands[row, EAST], hands[row, SOUTH] = known[NORTH], east, south
        hands[row, WEST] = DECK ^ known[NORTH] ^ east ^ south


@compiled
def _some_of(pile: Cards, size: int, key: int, index: int) -> Cards:
    left, cards = pile, count(pile)
    for number in range(size):
        left ^= nth_bit(left, high_product(draw(key, index + 1 + number), cards - number))
    return pile ^ left
