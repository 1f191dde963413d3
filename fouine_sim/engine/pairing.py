"""Dealing when North's hand and partner's must each fit a class."""

from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.engine.dealing import deal_opponents, ten_of
from fouine_sim.engine.records import Deals
from fouine_sim.game.bits import high_product
from fouine_sim.game.cards import DECK, Suit, best_suit, card_of
from fouine_sim.game.chance import DEALING, draw
from fouine_sim.hands.classes import HandClass, sampler_for
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.hands.notation.cards import SUIT_NAMES
from fouine_sim.hands.sampling.kinds import Graph
from fouine_sim.hands.sampling.sampler import draw_hand, is_in_class
from fouine_sim.jit import kernel

# Ways to draw two hands that both fit. Each is uniform, so the one that wastes least is used.
NORTH_FIRST, BOTH_APART = range(2)
BEST_SUIT = -1


class Pairing(NamedTuple):
    method: int
    share: float  # of its tries, how many fit


def deal_pairs(
    deals: Deals,
    north: HandClass,
    partner: HandClass,
    trump: Suit | None,
    method: int,
    most_tries: int = 2**62,
) -> int:
    """Fill in the hands of blank deals. Gives how many were filled within the tries allowed."""
    samplers = [sampler_for(with_trump(partner.test, suit)) for suit in range(4)]
    sizes = np.array([sampler.count for sampler in samplers], np.int64)
    graphs = tuple(sampler.graph for sampler in samplers)
    plan = (method, BEST_SUIT if trump is None else trump, most_tries)
    return _deal_pairs(deals.key, north.sampler.graph, graphs, sizes, plan, deals.hands)


def with_trump(test: Node, trump: int) -> Node:
    """A test of partner's hand, with `trumps` and `trump_has` reading North's trump."""
    if test.op == "trumps":
        return Node(SUIT_NAMES[trump])
    if test.op == "trump_has":
        return Node("has", value=card_of(trump, test.value))
    return Node(test.op, tuple(with_trump(each, trump) for each in test.operands), test.value)


@kernel
def _deal_pairs(
    keys: Int64Array,
    north: Graph,
    partners: tuple[Graph, ...],
    sizes: Int64Array,
    plan: tuple[int, int, int],
    hands: Int64Array,
) -> int:
    method, named, most_tries = plan
    largest, found = max(sizes[0], sizes[1], sizes[2], sizes[3]), 0
    for row in range(len(keys)):
        stream = draw(keys[row], DEALING)
        for attempt in range(most_tries):
            key = draw(stream, attempt)
            ours = draw_hand(north, draw(key, 0))
            trump = best_suit(ours) if named == BEST_SUIT else named
            if method == NORTH_FIRST:
                theirs = ten_of(DECK ^ ours, 30, key, 1)
                fits = is_in_class(partners[trump], theirs)
            elif high_product(draw(key, 1), largest) < sizes[trump]:
                # Partner's class may be larger under some trumps, which must then come up more.
                theirs = draw_hand(partners[trump], draw(key, 2))
                fits = ours & theirs == 0
            else:
                continue
            if fits:
                hands[row, 0], hands[row, 2] = ours, theirs
                deal_opponents(hands, row, keys[row])
                found += 1
                break
    return found
