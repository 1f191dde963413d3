"""The verdict that is printed: what the pocket card gains over the reader's own bidding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import Trial, try_together
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.analysis.pocket import tables as pocket
from fouine_sim.analysis.pocket.grid import LENGTHS, Grid, lines_for
from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.commands.evaluate import verdicts
from fouine_sim.commands.evaluate.auction import at_first_turn, may_raise
from fouine_sim.commands.evaluate.declare import POINTS, declared_points, make_rate
from fouine_sim.commands.evaluate.hand_question import HandSettings
from fouine_sim.commands.evaluate.verdict_job import GIVE_UP_AFTER, NEGLIGIBLE, RIGHT
from fouine_sim.engine.bidding import AS_USUAL
from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Row
from fouine_sim.game.auction import BID_STEP
from fouine_sim.game.history import MOST_CALLS, spell_out
from fouine_sim.game.tricks import NORTH
from fouine_sim.jit import kernel
from fouine_sim.runner.gaps import NotSaved
from fouine_sim.runner.gathering import RowSource
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import Study

TOO_SOON, TOO_FAR = "stops too soon", "goes too far"


def grid_of(settings: HandSettings, study: Study) -> Grid | None:
    """None if a checkpoint that cannot be extended lacks its search."""
    try:
        return pocket.grid_for(settings.lineup, settings.rules, study, settings.sample.deals)
    except NotSaved:
        return None


def sources(
    grid: Grid | None, scenarios: Sequence[Scenario], settings: HandSettings, study: Study
) -> Iterator[RowSource]:
    # A checkpoint of an earlier release is whole without these.
    if grid is None or study.checkpoint.predates(verdicts.POCKET):
        return
    question, deals = settings.question, verdicts.deals_for(settings)
    tables = pocket.with_the_standard(settings.lineup)
    yield from pocket.gain_sources(grid.card(), tables, settings.rules, study.seed, deals)
    for scenario in scenarios if question.at_a_table else ():
        usual, bids = scenario.north.bid, question.bids_for(scenario)
        bid = usual if usual and usual in bids else bids[0]
        yield AgainstCardJob(scenario, study.seed, (bid,), grid).source(deals)


@dataclass
class AgainstCardJob(ClassJob):
    """Each deal is bid with North as usual, and by the card. North also plays it as declarer."""

    grid: Grid
    table_names = ("against_card",)

    @property
    def setting(self) -> str:
        return f"against {self.grid}"

    def batch(self, numbers: Int64Array) -> Tally:
        usual, size = self.scenario, len(LENGTHS)
        deals, tally = usual.deals(self.seed, numbers), {"numbers": np.array([len(numbers)])}
        if usual.north.raising:
            deals = deals[
                np.flatnonzero(may_raise(at_first_turn(deals, usual), usual.north.raising))
            ]
        lines = lines_for(deals.hands[:, NORTH])
        tally["deals"] = np.bincount(lines, minlength=size)
        if not len(deals):
            return tally
        by_card = replace(usual, seating=usual.seating.with_bidder(NORTH, self.grid.bidder))
        trials = [Trial(each, (AS_USUAL,)) for each in (usual, by_card)]
        before, after = try_together(trials, deals, by_deal=True)
        gains = (after.ours - after.theirs - before.ours + before.theirs)[0]
        usually, by_the_card = (
            _highest(each.contracts[0], deals.dealer) for each in (before, after)
        )
        # The gain on deals where the card bids higher, less that on those where it bids lower.
        tilt = gains * np.sign(by_the_card - usually)
        sums = [np.bincount(lines, each, size) for each in (gains, gains**2, tilt)]
        cells = lines * len(POINTS) + declared_points(deals, usual, self.bids[0]) // BID_STEP
        points = np.bincount(cells, minlength=size * len(POINTS)).reshape(size, -1)
        return tally | {"gain": np.array(sums, np.int64).T.copy(), "points": points}

    def is_known(self, tally: Tally, precision: float) -> bool:
        if not (deals := int(tally["deals"].sum())):
            return bool(tally["numbers"][0] >= GIVE_UP_AFTER)
        return stats.is_within(stats.mean(tally["gain"].sum(axis=0), deals), deals, precision)

    def rows(self, tally: Tally) -> list[Row]:
        rows, (bid,) = [], self.bids
        for line in np.flatnonzero(tally["deals"]):
            deals, (*moments, tilt) = int(tally["deals"][line]), tally["gain"][line]
            gain, histogram = stats.gain(moments, deals), tally["points"][line]
            rows.append(
                self.heading(bid)
                | {"trumps": LENGTHS[line], "deals": deals}
                | stats.rate(deals, tally["deals"].sum()).columns("share")
                | gain.columns("gain")
                | {"verdict": verdict_by(gain, is_higher=tilt >= 0)}
                | stats.mean_of_counts(POINTS, histogram).columns("mean_points")
                | make_rate(histogram, bid).columns("make_rate")
                | {"points_histogram": histogram.tolist()}
            )
        return rows


def verdict_by(gain: stats.Estimate, *, is_higher: bool) -> str:
    """`is_higher` says that the card gains more by its higher calls than by its lower ones."""
    if (gain.value or 0) < NEGLIGIBLE or gain.sign == 0:
        return RIGHT
    return TOO_SOON if is_higher else TOO_FAR


def _highest(contracts: RecordArray, dealers: Int64Array) -> Int64Array:
    """North's highest bid in each auction."""
    calls, callers = np.empty((2, MOST_CALLS), np.int64)
    _norths_highest(contracts, dealers, calls, callers, found := np.empty_like(dealers))
    return found


@kernel
def _norths_highest(
    contracts: RecordArray,
    dealers: Int64Array,
    calls: Int64Array,
    callers: Int64Array,
    found: Int64Array,
) -> None:
    for row in range(len(found)):
        found[row] = 0
        for place in range(spell_out(contracts[row].history, dealers[row], calls, callers)):
            if callers[place] == NORTH:
                found[row] = max(found[row], calls[place])
