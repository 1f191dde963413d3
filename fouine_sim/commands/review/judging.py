"""What one decision lost. The best choice is picked on some layouts, and measured on others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import try_choices
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.analysis.positions.layouts import BATCH, Layouts
from fouine_sim.analysis.positions.position import Position
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.game.auction import PASS
from fouine_sim.game.cards import Suit, best_suit

# Calls swing more than cards do and are quicker to try, so they get this many times the layouts.
FOR_CALLS = 3
TRIES_EACH = 200
# Picking stops to look after these fractions of its layouts, once that is FIRST_LOOK or more. It
# then drops any move that trails the best by DROP_AT times the half-width of their interval.
LOOKS, FIRST_LOOK, DROP_AT = (16, 8, 4, 2), 100, 1.5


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


def judge(layouts: Layouts, move: int, size: int, run_seed: int) -> Judgement:
    position = layouts.position
    picker, tried = _Picker(layouts, position.seed(run_seed)), candidates(position, move)
    own = [each for each in tried if each.move == tried[0].move]
    size = layouts.affordable(size * (FOR_CALLS if position.trump is None else 1), TRIES_EACH)
    best = picker.best_of(tried, size)
    if best in own:
        return Judgement(best._replace(move=move))
    if position.is_placed:
        loss = picker.payoffs([best, own[0]], 0, 1).gain(0, 1).value
        return Judgement(best, stats.Estimate(loss, loss, loss))
    # The next layouts had no part in picking either, so the loss is unbiased.
    payoffs = picker.payoffs([best, picker.best_of(own, size)], size, 2 * size)
    return Judgement(best, payoffs.gain(0, 1))


@dataclass
class _Picker:
    layouts: Layouts
    seed: int

    def payoffs(self, tried: Sequence[Candidate], first: int, last: int) -> Payoffs:
        """Our score less theirs, on the layouts numbered from `first` up to `last`."""
        position, scenario = self.layouts.position, self.layouts.scenario
        found = Payoffs.none(len(tried))
        for start in range(first, last, BATCH):
            deals = scenario.deals(self.seed, np.arange(start, min(last, start + BATCH)))
            if position.state.stage == "card":
                taken = self.layouts.try_cards([each.move for each in tried], deals)
                found = found.add(Payoffs.of(position.leads(taken)))
            else:
                choices = list(map(self._bid_choice, tried))
                found = found.add(try_choices(scenario, choices, deals).payoffs())
        return found

    def _bid_choice(self, candidate: Candidate) -> BidChoice:
        if self.layouts.position.state.stage == "trump":
            return BidChoice(trump=candidate.move)
        return BidChoice(call=candidate.move, trump=candidate.trump)

    def best_of(self, tried: Sequence[Candidate], size: int) -> Candidate:
        """On the layouts numbered up to `size`."""
        payoffs = Payoffs.none(len(tried))
        for look in [*(size // part for part in LOOKS if size // part >= FIRST_LOOK), size]:
            if len(tried) == 1:
                break
            payoffs = payoffs.add(self.payoffs(tried, payoffs.deals, look))
            kept = [place for place in range(len(tried)) if not _is_far_behind(payoffs, place)]
            tried, payoffs = [tried[place] for place in kept], payoffs.pick(kept)
        return tried[payoffs.best]


def _is_far_behind(payoffs: Payoffs, place: int) -> bool:
    value, low, _ = payoffs.gain(payoffs.best, place)
    return value is not None and low is not None and value > DROP_AT * (value - low)
