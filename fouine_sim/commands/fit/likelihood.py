"""How likely a notebook's calls are, if its table follows a card.

A hidden hand is averaged over the shapes that it may have. The four aces are shared out exactly,
since one seat's bid on an ace says that the others lack it. Lengths are taken as independent.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis.foretelling import LAYOUTS, HeardDeal, layouts_of
from fouine_sim.arrays import BoolArray, FloatArray, Int16Array, Int64Array, UInt8Array
from fouine_sim.bidders.auction_states import LEVELS, level_of
from fouine_sim.commands.fit.card import GOOD_MOOD, POOR_MOOD, Numbers, Shape, Situation, call_by
from fouine_sim.game.auction import PASS, min_bid
from fouine_sim.game.bits import as_index
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.tricks import partner_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.hands.expressions.words import CHANCES
from fouine_sim.jit import compiled, kernel

ALL_ACES = 4
# A shape as one number, and back.
SHAPE_CODE = parse_expression("88*aces + 8*trumps + 2*voids + trump_has(A)")
SHAPE_SIZES = (ALL_ACES + 1, HAND_SIZE + 1, 4, 2)
FIRST_CODES = math.prod(SHAPE_SIZES[1:]) * np.arange(ALL_ACES + 2)  # by aces
PLACES_FOR_ACES = np.array([math.comb(HAND_SIZE, aces) for aces in range(ALL_ACES + 1)])
# A call that the card does not explain is a pass, or the lowest bid, or one of a few jumps.
STRAY_PLAIN, STRAY_JUMP = 0.35, 0.1


class Evidence(NamedTuple):
    """The calls, and the hands that may have made them. A story is one seat's calls in a deal."""

    shapes: Int64Array  # a Shape a row, in order of aces
    situations: Int64Array  # a Situation a row, then its lowest call
    turns: Int64Array  # a row for each call of a story: the story, situation, level, and if a jump
    stories: Int64Array  # by deal and seat
    holders: UInt8Array  # rows of `shapes`
    weights: FloatArray  # for each of those
    starts: Int64Array  # by deal, seat and aces, and once more: where its holders start

    @classmethod
    def of(cls, heard: Sequence[HeardDeal], seed: int) -> "Evidence":
        situations: dict[tuple[int, ...], int] = {}
        stories: dict[tuple[tuple[int, ...], ...], int] = {}

        def turn(auction: Auction, call: int) -> tuple[int, ...]:
            row = situations.setdefault(_situation(auction), len(situations))
            return row, level_of(call), call not in (PASS, min_bid(auction.high_bid))

        told, codes, weights, starts, first = [], [], [], [], 0
        for each in heard:
            own = each.turns()
            for seat, (shapes, shares) in enumerate(_holders(each, seed)):
                story = tuple(turn(auction, call) for auction, call in own if auction.seat == seat)
                told.append(stories.setdefault(story, len(stories)))
                starts.append(first + np.searchsorted(shapes, FIRST_CODES))
                codes.append(shapes)
                weights.append(shares)
                first += len(shapes)
        held, holders = np.unique(np.concatenate(codes), return_inverse=True)
        return cls(
            np.column_stack(np.unravel_index(held, SHAPE_SIZES)),
            np.array(list(situations)),
            np.array([(row, *each) for story, row in stories.items() for each in story]),
            np.reshape(told, (-1, 4)),
            holders.astype(np.uint8),
            np.concatenate(weights),
            np.reshape(starts, (len(heard), 4, -1)),
        )


def _situation(auction: Auction) -> tuple[int, ...]:
    partner, has_bid = partner_of(auction.seat), bool(auction.bids_of(auction.seat))
    partner_bid = max(auction.bids_of(partner), default=0)
    now = Situation(auction.high_bid, partner_bid, has_bid, partner in auction.passed)
    return *now, auction.lowest_call


def _holders(heard: HeardDeal, seed: int) -> list[tuple[Int16Array, FloatArray]]:
    """By seat: the codes of its shapes. Each has its share of those with as many aces, times the
    ways to place those aces in a hand."""

    def weighed(hands: Int64Array) -> tuple[Int16Array, FloatArray]:
        codes, times = np.unique(values(SHAPE_CODE, hands).astype(np.int16), return_counts=True)
        aces = np.unravel_index(codes, SHAPE_SIZES)[0]
        return codes, times / np.bincount(aces, times)[aces] * PLACES_FOR_ACES[aces]

    known = heard.deal.hands
    hidden = [seat for seat in range(4) if not known[seat]]
    drawn = weighed(layouts_of(heard.deal, seed, LAYOUTS if hidden else 1).hands[:, hidden].ravel())
    return [weighed(np.array([hand])) if hand else drawn for hand in known]


class Likelihood:
    """Of the deals that are `learned`."""

    def __init__(self, evidence: Evidence, learned: BoolArray) -> None:
        self.evidence, self.learned = evidence, learned
        self._times = np.empty((len(evidence.situations), LEVELS, len(evidence.shapes)), np.uint8)
        self._chances = np.empty((evidence.stories.max() + 1, len(evidence.shapes)))
        self._by_aces = np.empty((4, ALL_ACES + 1))

    def log(self, card: Numbers, strays: float) -> float:
        """`strays` is the share of calls that are made regardless of the card."""
        cuts = {0, card.skips, card.gives_up, POOR_MOOD, GOOD_MOOD, CHANCES}
        cuts |= {CHANCES - card.jumps, CHANCES - card.by_ten}
        _count_calls(card, np.array(sorted(cuts)), self.evidence, self._times)
        _fill_chances(self._times, strays, self.evidence.turns, self._chances)
        return _log_of(self._chances, self.evidence, self.learned, self._by_aces)


@kernel
def _count_calls(card: Numbers, cuts: Int64Array, evidence: Evidence, times: UInt8Array) -> None:
    """By situation, call and shape: for how many of the CHANCES the card makes that call. Between
    two of the `cuts`, chance makes no difference."""
    times[:] = 0
    for row, (high, partner, has_bid, passed, lowest) in enumerate(evidence.situations):
        now, shapes = Situation(high, partner, has_bid, passed), evidence.shapes
        for cut in range(len(cuts) - 1):
            chance, width = cuts[cut], cuts[cut + 1] - cuts[cut]
            for n in range(len(shapes)):
                hand = Shape(shapes[n, 0], shapes[n, 1], shapes[n, 2], shapes[n, 3])
                times[row, level_of(max(call_by(card, hand, now, chance), lowest)), n] += width


@kernel
def _fill_chances(times: UInt8Array, strays: float, turns: Int64Array, chances: FloatArray) -> None:
    """By story and shape."""
    chances[:] = 1.0
    for story, situation, level, is_jump in turns:
        stray = strays * (STRAY_JUMP if is_jump else STRAY_PLAIN)
        for shape in range(chances.shape[1]):
            chances[story, shape] *= (1 - strays) / CHANCES * times[situation, level, shape] + stray


@kernel
def _log_of(
    chances: FloatArray, evidence: Evidence, learned: BoolArray, by_aces: FloatArray
) -> float:
    total = 0.0
    for deal in range(len(learned)):
        if not learned[deal]:
            continue
        for seat in range(4):
            by_shape, starts = chances[evidence.stories[deal, seat]], evidence.starts[deal, seat]
            for aces in range(ALL_ACES + 1):
                chance = 0.0
                for n in range(as_index(starts[aces]), as_index(starts[aces + 1])):
                    chance += evidence.weights[n] * by_shape[evidence.holders[n]]
                by_aces[seat, aces] = chance
        total += np.log(_over_all_shares(by_aces))
    return total


@compiled
def _over_all_shares(by_aces: FloatArray) -> float:
    total = 0.0
    for north in range(ALL_ACES + 1):
        for east in range(ALL_ACES + 1 - north):
            for south in range(ALL_ACES + 1 - north - east):
                west = ALL_ACES - north - east - south
                total += by_aces[0, north] * by_aces[1, east] * by_aces[2, south] * by_aces[3, west]
    return total
