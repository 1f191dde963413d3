"""What one decision lost. The best choice is picked on some layouts, and measured on others."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import try_choices
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.analysis.positions.layouts import Layouts
from fouine_sim.analysis.positions.position import Position
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.engine.drawing import FittingDeals
from fouine_sim.game.auction import PASS
from fouine_sim.game.cards import Suit, best_suit

# Calls swing more than cards do and are quicker to try, so they get this many times the layouts.
FOR_CALLS = 3
TRIES_EACH = 200
AT_ONCE = 16384
# Picking stops to look after these fractions of its layouts, once that is FIRST_LOOK or more. It
# then drops any move that cannot be NEGLIGIBLE points better than the best, even with their
# interval DROP_AT times as wide.
LOOKS, FIRST_LOOK, DROP_AT, NEGLIGIBLE = (16, 8, 4, 2), 100, 1.5, 0.25
# A smaller loss is no mistake, however sure.
LEAST_MISTAKE = 1.0
# A clear mistake is measured only to within about this share of its distance from that.
CLEAR = 0.1


class Candidate(NamedTuple):
    move: int  # a call, a suit or a card
    trump: Suit | None = None  # what a bid goes on to name


class Judgement(NamedTuple):
    best: Candidate
    loss: stats.Estimate = stats.Estimate(0.0, 0.0, 0.0)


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

    def __init__(self, size: int, run_seed: int) -> None:
        self.size, self.run_seed = size, run_seed
        self._last: _Picker | None = None

    def judge(self, layouts: Layouts, move: int) -> Judgement:
        position = layouts.position
        tried, picker = candidates(position, move), self._picker(layouts)
        own = [each for each in tried if each.move == tried[0].move]
        times = FOR_CALLS if position.trump is None else 1
        size = layouts.affordable(self.size * times, TRIES_EACH)
        best = picker.best_of(tried, size)
        if best in own:
            return Judgement(best._replace(move=move))
        if position.is_placed:
            loss = picker.payoffs([best, own[0]], 0, 1).gain(0, 1).value
            return Judgement(best, stats.Estimate(loss, loss, loss))
        pair = [best, picker.best_of(own, size)]
        # The next layouts had no part in picking either, nor in how many of them are taken. So
        # the loss is unbiased, and its interval holds.
        first, needed = picker.used, _needed(picker.seen_for(pair), size)
        return Judgement(best, picker.payoffs(pair, first, first + needed).gain(0, 1))

    def _picker(self, layouts: Layouts) -> "_Picker":
        position = layouts.position
        draw = functools.partial(layouts.scenario.first_tries, position.seed(self.run_seed))
        drawn = FittingDeals(draw, layouts.share)
        if self._last and layouts.narrows(self._last.layouts):
            allows, earlier = position.hidden.allows, self._last.drawn.found
            drawn.found = [each[np.flatnonzero(allows(each.hands))] for each in earlier]
        self._last = _Picker(layouts, drawn)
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
    layouts: Layouts
    drawn: FittingDeals
    used: int = 0  # how many layouts picking has looked at
    looks: list[tuple[list[Candidate], Payoffs]] = field(default_factory=list)

    def payoffs(self, tried: Sequence[Candidate], first: int, last: int) -> Payoffs:
        """Our score less theirs, on the layouts from `first` up to `last`."""
        position, found = self.layouts.position, Payoffs.none(len(tried))
        for start in range(first, last, AT_ONCE):
            deals = self.drawn.up_to(min(last, start + AT_ONCE))[start:]
            if position.state.stage == "card":
                taken = self.layouts.try_cards([each.move for each in tried], deals)
                found = found.add(Payoffs.of(position.leads.take(taken)))
            else:
                choices = list(map(self._bid_choice, tried))
                found = found.add(try_choices(self.layouts.scenario, choices, deals).payoffs())
        return found

    def _bid_choice(self, candidate: Candidate) -> BidChoice:
        if self.layouts.position.state.stage == "trump":
            return BidChoice(trump=candidate.move)
        return BidChoice(call=candidate.move, trump=candidate.trump)

    def best_of(self, tried: list[Candidate], size: int) -> Candidate:
        """On no more than the first `size` layouts."""
        payoffs = Payoffs.none(len(tried))
        for look in _looks(size):
            if len(tried) == 1:
                break
            payoffs = payoffs.add(self.payoffs(tried, payoffs.deals, look))
            self.used, best = max(self.used, look), payoffs.best
            self.looks.append((tried, payoffs))
            kept = [
                n for n in range(len(tried)) if n == best or _may_be_better(payoffs.gain(best, n))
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
