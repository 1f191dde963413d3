"""How likely a notebook's calls are, if its table follows a card."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis.foretelling import HeardDeal, layouts_of
from fouine_sim.arrays import BoolArray, FloatArray, Int64Array, UInt8Array
from fouine_sim.commands.fit.card import GOOD_MOOD, POOR_MOOD, Numbers, Shape, Situation, call_by
from fouine_sim.game.auction import PASS, min_bid
from fouine_sim.game.calls import Auction
from fouine_sim.game.tricks import partner_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.hands.expressions.words import CHANCES
from fouine_sim.jit import kernel

LAYOUTS = 384
# A shape as one byte, and back.
SHAPE_CODE, SHAPE_SIZES = parse_expression("20*trumps + 4*aces + voids"), (11, 5, 4)
# A call that the card does not explain is a pass, or the lowest bid, or one of a few jumps.
STRAY_PLAIN, STRAY_JUMP = 0.35, 0.1


class Evidence(NamedTuple):
    """The calls, and the hands that made them or may have."""

    shapes: Int64Array  # a Shape a row
    calls: Int64Array  # a row for each distinct one: its Situation, the call, and the lowest call
    turns: Int64Array  # a row for each call made: its row of `calls`, and its seat
    holders: UInt8Array  # by seat and layout: a row of `shapes`
    ends: Int64Array  # by deal: where its turns end, and its layouts

    @classmethod
    def of(cls, heard: Sequence[HeardDeal], seed: int) -> "Evidence":
        calls: dict[tuple[int, ...], int] = {}
        turns, codes, sizes = [], [], []
        for each in heard:
            own = each.turns()
            for auction, call in own:
                row = (*situation(auction), call, auction.lowest_call)
                turns.append((calls.setdefault(row, len(calls)), auction.seat))
            is_known = all(each.deal.hands[seat] for seat in each.seats)
            hands = layouts_of(each.deal, seed, 1 if is_known else LAYOUTS).hands
            codes.append(values(SHAPE_CODE, hands.ravel()).astype(np.uint8).reshape(-1, 4).T)
            sizes.append((len(own), len(hands)))
        held = np.unique(np.concatenate([np.unique(each) for each in codes]))
        rows = np.searchsorted(held, np.arange(256)).astype(np.uint8)
        shapes = np.column_stack(np.unravel_index(held, SHAPE_SIZES)).astype(np.int64)
        holders = np.ascontiguousarray(rows[np.hstack(codes)])
        as_rows = (np.array(each, np.int64) for each in (list(calls), turns))
        return cls(shapes, *as_rows, holders, np.cumsum(sizes, axis=0, dtype=np.int64))


def situation(auction: Auction) -> Situation:
    partners, own = (auction.bids_of(seat) for seat in (partner_of(auction.seat), auction.seat))
    return Situation(auction.high_bid, max(partners, default=0), int(bool(own)))


class Likelihood:
    """Of the deals that are `learned`. A hidden hand is averaged over its layouts."""

    def __init__(self, evidence: Evidence, learned: BoolArray) -> None:
        self.evidence, self.learned = evidence, learned
        self._chances = np.zeros((len(evidence.calls), len(evidence.shapes)))
        self._weights, self._last = np.empty(LAYOUTS), 0.0

    def log(self, card: Numbers, strays: float) -> float:
        """`strays` is the share of calls that are made regardless of the card."""
        cuts = np.array(sorted({0, card.skips, card.gives_up, POOR_MOOD, GOOD_MOOD, CHANCES}))
        if _fill_chances(card, strays, cuts, self.evidence, self._chances):
            self._last = _log_of(self._chances, self.evidence, self.learned, self._weights)
        return self._last


@kernel
def _fill_chances(
    card: Numbers, strays: float, cuts: Int64Array, evidence: Evidence, chances: FloatArray
) -> bool:
    """Each call's chance with each shape, and whether any has changed. Between two of the `cuts`,
    a turn's chance makes no difference."""
    changed, calls, shapes = False, evidence.calls, evidence.shapes
    for row in range(len(calls)):
        now, call = Situation(calls[row, 0], calls[row, 1], calls[row, 2]), calls[row, 3]
        stray = STRAY_PLAIN if call == PASS or call == min_bid(now.high_bid) else STRAY_JUMP
        for column in range(len(shapes)):
            hand, times = Shape(shapes[column, 0], shapes[column, 1], shapes[column, 2]), 0
            for cut in range(len(cuts) - 1):
                made = max(call_by(card, hand, now, cuts[cut]), calls[row, 4])
                times += (made == call) * (cuts[cut + 1] - cuts[cut])
            chance = (1 - strays) * times / CHANCES + strays * stray
            changed |= chance != chances[row, column]
            chances[row, column] = chance
    return changed


@kernel
def _log_of(
    chances: FloatArray, evidence: Evidence, learned: BoolArray, weights: FloatArray
) -> float:
    total, first_turn, first = 0.0, 0, 0
    for deal in range(len(learned)):
        last_turn, last = evidence.ends[deal, 0], evidence.ends[deal, 1]
        if learned[deal]:
            own = weights[: last - first]
            own[:] = 1.0
            for turn in range(first_turn, last_turn):
                by_shape = chances[evidence.turns[turn, 0]]
                holders = evidence.holders[evidence.turns[turn, 1], first:last]
                for layout in range(len(own)):
                    own[layout] *= by_shape[holders[layout]]
            total += np.log(own.sum() / len(own))
        first_turn, first = last_turn, last
    return total
