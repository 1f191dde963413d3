"""If I play this hand at this bid, how does it go?"""

from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import dealt_by_west
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.bidding import BidChoice, auctions, north_declares
from fouine_sim.engine.play import play, reads_auction
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS, LOWEST_BID, PASS
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.history import NO_CALLS, with_call
from fouine_sim.game.scoring import contract_score, is_made
from fouine_sim.game.tricks import NORTH
from fouine_sim.runner.jobs import Tally

POINTS = tuple(range(0, ALL_POINTS + 1, 5))
CUSTOMARY_BIDS = (50, 55, 60)


def declared_points(deals: Deals, scenario: Scenario, bid: int = LOWEST_BID) -> Int64Array:
    """North's team's points when North declares, with this bid as the only call."""
    rules, bidders = scenario.rules, scenario.seating.bidders
    if may_read_the_bid(scenario):
        deals = dealt_by_west(deals)
        calls, naming = (bid, PASS, PASS, PASS), BidChoice(trump=scenario.trump)
        contracts = auctions(deals, [bidders], rules, calls, naming)
        contracts["history"] = with_call(NO_CALLS, bid)
    else:
        contracts = north_declares(deals, bidders[NORTH], rules, scenario.trump)
    return play(deals, contracts, scenario.seating.players, rules)[0]


def may_read_the_bid(scenario: Scenario) -> bool:
    names_its_own = scenario.trump is None and scenario.seating.bidders[NORTH].trump is not None
    return names_its_own or reads_auction(scenario.seating.players)


@dataclass
class DeclareJob(ClassJob):
    """One histogram of points serves every bid, unless a strategy may read the bid."""

    also: tuple[int, ...] = ()  # other bids whose rows will be asked for
    setting = "declare"

    def batch(self, numbers: Int64Array) -> Tally:
        deals = self.scenario.deals(self.seed, numbers)
        shown = {"points": self.bids[0]}
        if may_read_the_bid(self.scenario):
            shown |= {f"points at {bid}": bid for bid in (*self.bids, *self.also)}
        histograms = {
            bid: histogram_of(declared_points(deals, self.scenario, bid))
            for bid in dict.fromkeys(shown.values())
        }
        return {name: histograms[bid].copy() for name, bid in shown.items()}

    def is_known(self, tally: Tally, precision: float) -> bool:
        score = mean_score(tally["points"], self.bids[0])
        return stats.is_within(score, int(tally["points"].sum()), precision)

    def rows(self, tally: Tally) -> list[Row]:
        return [self._row(tally, bid) for bid in self.bids]

    def _row(self, tally: Tally, bid: int) -> Row:
        histogram = tally.get(f"points at {bid}", tally["points"])
        # A bid that was not played for itself is judged on this row's play.
        at = {other: tally.get(f"points at {other}", histogram) for other in BIDS}
        scores = {other: mean_score(at[other], other) for other in BIDS}
        break_even = stats.Estimate(*(_highest_paying(scores, end) for end in range(3)))
        row = (
            self.heading(bid)
            | {"frequency": self.scenario.north.sampler.frequency, "deals": int(histogram.sum())}
            | stats.mean_of_counts(POINTS, histogram).columns("mean_points")
            | make_rate(histogram, bid).columns("make_rate")
            | scores[bid].columns("mean_score")
            | break_even.columns("break_even_bid")
        )
        for other in CUSTOMARY_BIDS:
            row |= make_rate(at[other], other).columns(f"make_rate_{other}")
        return row | {"points_histogram": histogram.tolist()}


def histogram_of(taken: Int64Array) -> Int64Array:
    return np.bincount(taken, minlength=ALL_POINTS + 1)[::5].copy()


def make_rate(histogram: Int64Array, bid: int) -> stats.Estimate:
    return stats.rate(histogram @ [is_made(bid, points) for points in POINTS], histogram.sum())


def mean_score(histogram: Int64Array, bid: int) -> stats.Estimate:
    return stats.mean_of_counts([contract_score(bid, points) for points in POINTS], histogram)


def _highest_paying(scores: dict[int, stats.Estimate], end: int) -> int | None:
    ends = {bid: score[end] for bid, score in scores.items()}
    return max(
        (bid for bid, score in ends.items() if score is not None and score >= 0), default=None
    )
