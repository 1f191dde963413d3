"""If I play this hand at this bid, how does it go?"""

from dataclasses import dataclass

import numpy as np

from fouine_sim.engine.bidding import north_declares
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.situation import Situation
from fouine_sim.game.auction import BIDS
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.scoring import contract_score, is_made
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Player
from fouine_sim.studies import stats
from fouine_sim.studies.arrays import Ints
from fouine_sim.studies.result import Row
from fouine_sim.studies.study import first_chunk

POINTS = tuple(range(0, ALL_POINTS + 1, 5))
CUSTOMARY_BIDS = (50, 55, 60)
WEST = 3


@dataclass
class ClassJob(Job):
    """A job about one class of North's hands."""

    situation: Situation
    player: Player
    seed: int
    bids: tuple[int, ...]

    def __post_init__(self) -> None:
        self.topic = "hands"  # tells apart like jobs that feed different tables
        self.first_chunk = first_chunk(self.player)

    @property
    def key(self) -> str:
        north, theirs = self.situation.north, self.situation.bidders[1]
        who = f"{self.player.source} against {theirs.source}"
        return f"{self.topic} | {self.setting} | {north.name} | {north.hand} | {self.bids} | {who}"

    @property
    def setting(self) -> str:
        raise NotImplementedError

    def heading(self, bid: int) -> Row:
        north = self.situation.north
        return {"name": north.name, "hand": north.hand, "bid": bid, "usual_bid": north.bid}

    def rows(self, tally: Tally) -> list[Row]:
        raise NotImplementedError

    def is_known(self, tally: Tally, precision: float) -> bool:
        raise NotImplementedError


def declared_points(deals: Deals, situation: Situation, player: Player) -> Ints:
    """North's team's points when North declares with no auction."""
    seated = Deals(deals.seed, deals.number, deals.key, deals.hands, np.full(len(deals), WEST))
    contracts = north_declares(seated, situation.bidders[0], situation.trump)
    return play(seated, contracts, [player, player])[0]


class DeclareJob(ClassJob):
    """One histogram of points serves every bid."""

    setting = "declare"

    def batch(self, numbers: Ints) -> Tally:
        deals = self.situation.deals(self.seed, numbers)
        taken = declared_points(deals, self.situation, self.player)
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
            | {"frequency": self.situation.north.sampler.frequency, "deals": int(histogram.sum())}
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
