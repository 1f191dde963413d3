"""If I play this hand at this bid, how does it go?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fouine_sim.engine.bidding import north_declares
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.auction import BIDS
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.scoring import contract_score, is_made
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import stats
from fouine_sim.studies.arrays import Ints
from fouine_sim.studies.lineup import alike_once
from fouine_sim.studies.result import Row
from fouine_sim.studies.study import first_chunk

POINTS = tuple(range(0, ALL_POINTS + 1, 5))
CUSTOMARY_BIDS = (50, 55, 60)
WEST = 3


@dataclass
class ClassJob(Job):
    """A job about one class of North's hands."""

    scenario: Scenario
    seed: int
    bids: tuple[int, ...]

    def __post_init__(self) -> None:
        self.topic = "hands"  # tells apart like jobs that feed different tables
        self.first_chunk = first_chunk(*self.scenario.seating.players)

    @property
    def key(self) -> str:
        return self._key_against(self.scenario.seating.bidders[1::2])

    @property
    def key_by_name(self) -> str:
        """As the first release wrote it in a checkpoint: East stood for both opponents."""
        return self._key_against(self.scenario.seating.bidders[1:2])

    def _key_against(self, opponents: Sequence[Strategy]) -> str:
        north, seating = self.scenario.north, self.scenario.seating
        who = f"{_sources(seating.players)} against {_sources(opponents)}"
        return f"{self.topic} | {self.setting} | {north.name} | {north.hand} | {self.bids} | {who}"

    @property
    def setting(self) -> str:
        raise NotImplementedError

    def heading(self, bid: int) -> Row:
        north = self.scenario.north
        return {"name": north.name, "hand": north.hand, "bid": bid, "usual_bid": north.bid}

    def rows(self, tally: Tally) -> list[Row]:
        raise NotImplementedError

    def is_known(self, tally: Tally, precision: float) -> bool:
        raise NotImplementedError


def _sources(strategies: Sequence[Strategy]) -> str:
    return "+".join(str(each.source) for each in alike_once(strategies))


def declared_points(deals: Deals, scenario: Scenario) -> Ints:
    """North's team's points when North declares with no auction."""
    seated = Deals(deals.seed, deals.number, deals.key, deals.hands, np.full(len(deals), WEST))
    contracts = north_declares(seated, scenario.north_bidder, scenario.rules)
    return play(seated, contracts, scenario.seating.players, scenario.rules)[0]


class DeclareJob(ClassJob):
    """One histogram of points serves every bid."""

    setting = "declare"

    def batch(self, numbers: Ints) -> Tally:
        deals = self.scenario.deals(self.seed, numbers)
        taken = declared_points(deals, self.scenario)
        return {"points": np.bincount(taken, minlength=ALL_POINTS + 1)[::5].copy()}

    def is_known(self, tally: Tally, precision: float) -> bool:
        score = mean_score(tally["points"], self.bids[0])
        return stats.is_within(score, int(tally["points"].sum()), precision)

    def rows(self, tally: Tally) -> list[Row]:
        histogram = tally["points"]
        scores = {bid: mean_score(histogram, bid) for bid in BIDS}
        break_even = stats.Estimate(*(_highest_paying(scores, end) for end in range(3)))
        shared = break_even.columns("break_even_bid")
        for bid in CUSTOMARY_BIDS:
            shared |= make_rate(histogram, bid).columns(f"make_rate_{bid}")
        return [
            self.heading(bid)
            | {"frequency": self.scenario.north.sampler.frequency, "deals": int(histogram.sum())}
            | stats.mean_of_counts(POINTS, histogram).columns("mean_points")
            | make_rate(histogram, bid).columns("make_rate")
            | scores[bid].columns("mean_score")
            | shared
            | {"points_histogram": histogram.tolist()}
            for bid in self.bids
        ]


def make_rate(histogram: Ints, bid: int) -> stats.Estimate:
    return stats.rate(histogram @ [is_made(bid, points) for points in POINTS], histogram.sum())


def mean_score(histogram: Ints, bid: int) -> stats.Estimate:
    return stats.mean_of_counts([contract_score(bid, points) for points in POINTS], histogram)


def _highest_paying(scores: dict[int, stats.Estimate], end: int) -> int | None:
    ends = {bid: score[end] for bid, score in scores.items()}
    return max(
        (bid for bid, score in ends.items() if score is not None and score >= 0), default=None
    )
