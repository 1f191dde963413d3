"""What one decision lost. The best choice is picked on some layouts, and measured on others."""

import functools
import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.match_chances import CERTAIN, MatchChances
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.analysis.positions.layouts import Layouts
from fouine_sim.analysis.positions.position import Position
from fouine_sim.commands.review.trying import Candidate, Measured, Trier
from fouine_sim.engine.drawing import FittingDeals
from fouine_sim.game.auction import PASS
from fouine_sim.game.cards import best_suit

# Calls swing more than cards do and are quicker to try, so they get this many times the layouts.
FOR_CALLS = 3
TRIES_EACH = 200
# Picking stops to look after these fractions of its layouts, once that is FIRST_LOOK or more. It
# then drops any move that cannot be NEGLIGIBLE points better than the best, even with their
# interval DROP_AT times as wide.
LOOKS, FIRST_LOOK, DROP_AT, NEGLIGIBLE = (16, 8, 4, 2), 100, 1.5, 0.25
# A smaller loss is no mistake, however sure. In a match it is in thousandths, each near a point.
LEAST_MISTAKE = 1.0
# A clear mistake is measured only to within about this share of its distance from that.
CLEAR = 0.1


class Judgement(NamedTuple):
    best: Candidate
    loss: stats.Estimate = stats.Estimate(0.0, 0.0, 0.0)
    measured: Measured | None = None  # the best choice first, and the one made last

    @property
    def is_mistake(self) -> bool:
        return self.loss.sign > 0 and (self.loss.value or 0) >= LEAST_MISTAKE


def candidates(position: Position, first: int) -> list[Candidate]:
    """All that differ, starting with this move: between equals, the first is the best."""
    state, usual = position.state, best_suit(position.hand)
    moves = [first, *state.legal_moves]
    if state.stage == "card":
        moves = [position.lowest_equal(card) for card in moves]
    suits = sorted(range(4), key=lambda suit: suit != usual)
    return [
        Candidate(move, trump)
        for move in dict.fromkeys(moves)
        for trump in (suits if state.stage == "call" and move != PASS else [None])
    ]


class Judge:
    """For one seat's decisions in one deal, in order.

    The layouts of one card that still fit at the next are used again.
    """

    def __init__(self, size: int, run_seed: int, chances: MatchChances | None = None) -> None:
        self.size, self.run_seed, self.chances = size, run_seed, chances
        self._last: Trier | None = None

    def judge(self, layouts: Layouts, move: int) -> tuple[Judgement, Judgement | None]:
        """In points; and by the match, if its chances are known."""
        trier = self._trier(layouts)
        in_points = self._judge(_Picker(trier, None), move)
        return in_points, self.chances and self._judge(_Picker(trier, self.chances), move)

    def _judge(self, picker: "_Picker", move: int) -> Judgement:
        layouts, measure = picker.trier.layouts, picker.trier.measured
        position, chances = layouts.position, picker.chances
        tried = candidates(position, move)
        own = [each for each in tried if each.move == tried[0].move]
        times = FOR_CALLS if position.trump is None else 1
        size = layouts.affordable(self.size * times, TRIES_EACH)
        best = picker.best_of(tried, size)
        if best in own:
            measured = measure([best], 0, _looks(size)[0], chances)
            return Judgement(best._replace(move=move), measured=measured)
        if position.is_placed:
            measured = measure([best, own[0]], 0, 1, chances)
            return Judgement(
                best, stats.Estimate(*[measured.payoffs.gain(0, 1).value] * 3), measured
            )
        pair = [best, picker.best_of(own, size)]
        # The next layouts had no part in picking either, nor in how many of them are taken. So
        # the loss is unbiased, and its interval holds.
        first, needed = picker.used, _needed(picker.seen_for(pair), size)
        measured = measure(pair, first, first + needed, chances)
        return Judgement(best, measured.payoffs.gain(0, 1, picker.widest), measured)

    def _trier(self, layouts: Layouts) -> Trier:
        position = layouts.position
        draw = functools.partial(layouts.scenario.first_tries, position.seed(self.run_seed))
        drawn = FittingDeals(draw, layouts.share)
        if self._last and layouts.narrows(self._last.layouts):
            allows, earlier = position.hidden.allows, self._last.drawn.found
            drawn.found = [each[np.flatnonzero(allows(each.hands))] for each in earlier]
        self._last = Trier(layouts, drawn)
        return self._last


def _looks(size: int) -> list[int]:
    return [*(size // part for part in LOOKS if size // part >= FIRST_LOOK), size]


def _needed(seen: Payoffs, size: int) -> int:
    """How many layouts to measure on, by what the first choice has so far gained on the second."""
    value, low, _ = seen.gain(0, 1)
    if value is None or low is None or low <= LEAST_MISTAKE:
        return size
    enough = seen.deals * ((value - low) / (CLEAR * (low - LEAST_MISTAKE))) ** 2
    return min(max(math.ceil(enough), _looks(size)[0]), size)


@dataclass
class _Picker:
    trier: Trier
    chances: MatchChances | None
    used: int = 0  # how many layouts picking has looked at
    looks: list[tuple[list[Candidate], Payoffs]] = field(default_factory=list)

    @property
    def widest(self) -> int:
        """The most that one layout can swing."""
        return CERTAIN if self.chances else stats.WIDEST_SWING

    def best_of(self, tried: list[Candidate], size: int) -> Candidate:
        """On no more than the first `size` layouts."""
        payoffs = Payoffs.none(len(tried))
        for look in _looks(size):
            if len(tried) == 1:
                break
            payoffs = payoffs.add(self.trier.payoffs(tried, payoffs.deals, look, self.chances))
            self.used, best = max(self.used, look), payoffs.best
            self.looks.append((tried, payoffs))
            kept = [
                n
                for n in range(len(tried))
                if n == best or _may_be_better(payoffs.gain(best, n, self.widest))
            ]
            tried, payoffs = [tried[place] for place in kept], payoffs.pick(kept)
        return tried[payoffs.best]

    def seen_for(self, pair: list[Candidate]) -> Payoffs:
        """Their payoffs at the last look that had both."""
        tried, payoffs = next(each for each in reversed(self.looks) if set(pair) <= set(each[0]))
        return payoffs.pick([tried.index(each) for each in pair])


def _may_be_better(behind: stats.Estimate) -> bool:
    value, low, _ = behind
    return value is None or low is None or value + NEGLIGIBLE <= DROP_AT * (value - low)
