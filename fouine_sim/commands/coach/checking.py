"""How good a guide is, as judged by simulating each position with its very cards."""

import functools
from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import Trial, try_together
from fouine_sim.arrays import Int64Array
from fouine_sim.bidders.auction_states import CALLS, LEVELS, level_of
from fouine_sim.commands.coach.guide import CallTurn, RatedCall
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.engine.choice_loop import LEAD, MADE, STOOD
from fouine_sim.engine.drawing import FittingDeals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Row
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import exactly
from fouine_sim.jit.digests import unique
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.runner import Runner

# Each position has its own range of deal numbers, beyond those that positions are drawn from.
NUMBERS = 2**32
# A chance is checked where the bid stood this often.
LEAST_STOOD = 200
HUNDREDTHS = 100


@dataclass
class AccuracyJob(Job):
    """Each number is a position. Every legal call is tried on the same deals, in two halves."""

    positions: list[CallTurn]
    seating: Seating  # with the reader at North
    rules: Rules
    seed: int
    deals: int
    tries: int  # the most for each deal wanted, so a rare auction gets fewer deals
    first_chunk, batch_size = 1, 1

    @functools.cached_property
    def key(self) -> str:
        """Each table's is its own, since a cluster keeps a job under its key."""
        return f"check | {unique()}"

    def batch(self, numbers: Int64Array) -> Tally:
        number, count = int(numbers[0]), len(self.positions)
        position = self.positions[number]
        scenario = Scenario(exactly(position.hand), self.seating, self.rules, calls=position.calls)
        draw = functools.partial(scenario.first_tries, self.seed)
        deals = FittingDeals(draw, first=(number + 1) * NUMBERS).up_to(
            self.deals, self.tries * self.deals
        )
        tally: Tally = {name: np.zeros((count, LEVELS), np.int64) for name in ("stood", "made")}
        tally["lead"] = np.zeros((count, 2, LEVELS), np.int64)
        tally["half"] = np.zeros(count, np.int64)
        if not (half := len(deals) // 2):
            return tally
        levels = [0, *range(level_of(max(position.calls, default=0)) + 1, LEVELS)]
        trial = Trial(scenario, tuple(BidChoice(call=CALLS[level]) for level in levels))
        # An odd deal out makes a third group.
        (played,) = try_together([trial], deals, np.arange(len(deals)) // half, 3)
        tally["stood"][number, levels] = played.sums[..., STOOD].sum(axis=0)
        tally["made"][number, levels] = played.sums[..., MADE].sum(axis=0)
        tally["lead"][number, :, levels] = played.sums[:2, :, LEAD].T
        tally["half"][number] = half
        return tally


def check(runner: Runner, job: AccuracyJob, advice: list[list[RatedCall]]) -> Row:
    """`advice` has the options for each of the job's positions, best first.

    `loss` takes the best call from one half of the deals and measures it on the other, so it errs
    low. `loss_at_most` takes it from all of them, so it errs high.
    """
    tally = runner.tallies([(job, len(advice))])[0].tally
    losses, upper, squares, weights, misses = [], [], [], [], []
    for number, options in enumerate(advice):
        if not (half := tally["half"][number]):
            continue
        levels = [level_of(option.call) for option in options]
        leads = tally["lead"][number][:, levels] / half
        ahead = leads - leads[:, :1]
        losses.append((ahead[0, ahead[1].argmax()] + ahead[1, ahead[0].argmax()]) / 2)
        upper.append(ahead.mean(axis=0).max())
        # The two halves' noise is independent, so it drops out of this product.
        base = int(np.argmin(levels))
        off = leads - leads[:, [base]] - [option.gain for option in options]
        squares.append((off[0] * off[1]).sum() / max(len(options) - 1, 1))
        weights.append(half)
        for option, level in zip(options, levels, strict=True):
            if (
                option.chance is not None
                and (stood := tally["stood"][number, level]) >= LEAST_STOOD
            ):
                misses.append(option.chance - tally["made"][number, level] / stood)
    square = np.average(squares, weights=weights) if squares else 0
    return (
        {"positions": len(losses)}
        | _mean(losses, "loss")
        | _mean(upper, "loss_at_most")
        | {"gain_error": float(np.sqrt(square)) if square > 0 else None}
        | {"make_rate_error": float(np.sqrt(np.mean(np.square(misses)))) if misses else None}
    )


def _mean(points: list[float], name: str) -> Row:
    sums = stats.moments(np.rint(HUNDREDTHS * np.array(points)).astype(np.int64))
    return stats.mean(sums, len(points), HUNDREDTHS).columns(name)
