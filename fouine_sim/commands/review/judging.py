"""What one decision lost. The best choice is picked on some layouts, and measured on others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import bid_out, edge, play_out, products_of
from fouine_sim.analysis.positions.layouts import Layouts, card_player
from fouine_sim.analysis.positions.position import Position
from fouine_sim.arrays import Int64Array
from fouine_sim.bidders.scripted import calling, naming
from fouine_sim.game.auction import PASS
from fouine_sim.game.cards import Suit, best_suit

# Calls swing more than cards do and are quicker to try, so they get this many times the layouts.
FOR_CALLS = 3
BATCH, TRIES_EACH = 2048, 200
# Picking looks at these fractions of its layouts, from this many on, to drop hopeless choices:
# those that trail by this many times their interval.
LOOKS, FIRST_LOOK, HOPELESS = (16, 8, 4, 2), 100, 1.5


class Choice(NamedTuple):
    move: int
    trump: Suit | None = None  # what a bid goes on to name


class Judgement(NamedTuple):
    best: Choice
    loss: stats.Estimate = stats.Estimate(0.0, 0.0, 0.0)


def choices(position: Position, first: int) -> list[Choice]:
    """All that differ, starting with this move: between equals, the first is the best."""
    state, usual = position.state, best_suit(position.hand)
    moves = [first, *state.legal_moves]
    if state.stage == "card":
        moves = [position.lowest_equal(card) for card in moves]
    suits = sorted(range(4), key=lambda suit: suit != usual)
    return [
        Choice(move, trump)
        for move in dict.fromkeys(moves)
        for trump in (suits if state.stage == "call" and move != PASS else [None])
    ]


@dataclass
class Trial:
    """Choices played out on numbered layouts."""

    layouts: Layouts
    seed: int

    def leads(self, tried: Sequence[Choice], numbers: Int64Array) -> Int64Array:
        """Our score less theirs, by choice and layout."""
        position, scenario = self.layouts.position, self.layouts.scenario
        deals, stage = scenario.deals(self.seed, numbers), position.state.stage
        if stage == "card":
            cards, player = [each.move for each in tried], card_player(position.is_placed)
            return position.leads(position.hidden.points(deals.hands, cards, player))
        usual = scenario.north_bidder
        norths = [
            naming(move, usual) if stage == "trump" else naming(trump, calling(move, usual))
            for move, trump in tried
        ]
        return play_out(deals, bid_out(deals, norths, scenario), scenario).lead

    def best_of(self, tried: Sequence[Choice], size: int) -> Choice:
        """On the layouts numbered up to `size`."""
        sums, products = np.zeros(len(tried), np.int64), np.zeros((len(tried),) * 2, np.int64)
        done = 0
        for look in [*(size // part for part in LOOKS if size // part >= FIRST_LOOK), size]:
            if len(tried) == 1:
                break
            for numbers in _batches(done, look):
                leads = self.leads(tried, numbers)
                sums, products = sums + leads.sum(axis=1), products + products_of(leads)
            done, best = look, int(sums.argmax())
            kept = [n for n in range(len(tried)) if not _trails(sums, products, best, n, done)]
            tried, sums, products = [tried[n] for n in kept], sums[kept], products[kept][:, kept]
        return tried[int(sums.argmax())]

    def gain(self, better: Choice, other: Choice, size: int) -> stats.Estimate:
        """On the next `size` layouts, which had no part in picking either."""
        gains = (np.subtract(*self.leads([better, other], n)) for n in _batches(size, 2 * size))
        return stats.gain(np.sum([stats.moments(each) for each in gains], axis=0), size)


def judge(layouts: Layouts, move: int, size: int, run_seed: int) -> Judgement:
    position = layouts.position
    trial, tried = Trial(layouts, position.seed(run_seed)), choices(position, move)
    own = [each for each in tried if each.move == tried[0].move]
    size = layouts.affordable(size * (FOR_CALLS if position.trump is None else 1), TRIES_EACH)
    best = trial.best_of(tried, size)
    if best in own:
        return Judgement(best._replace(move=move))
    if position.is_placed:
        loss = float(np.subtract(*trial.leads([best, own[0]], np.arange(1)))[0])
        return Judgement(best, stats.Estimate(loss, loss, loss))
    return Judgement(best, trial.gain(best, trial.best_of(own, size), size))


def _trails(sums: Int64Array, products: Int64Array, best: int, other: int, size: int) -> bool:
    value, low, _ = edge(sums, products, best, other, size)
    return value is not None and low is not None and value > HOPELESS * (value - low)


def _batches(first: int, last: int) -> Iterator[Int64Array]:
    for start in range(first, last, BATCH):
        yield np.arange(start, min(last, start + BATCH), dtype=np.int64)
