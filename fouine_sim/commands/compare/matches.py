"""Whole matches between two sides, in pairs with the seats swapped."""

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import PairJob
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.matches import MATCH_CHUNK_SECONDS, first_dealers, play_matches
from fouine_sim.findings import Row
from fouine_sim.game.scoring import NOBODY
from fouine_sim.runner.jobs import Tally

A_WINS, B_WINS, UNFINISHED = range(3)


class MatchJob(PairJob):
    """Each number is a pair of matches on one run of deals."""

    least_seconds = MATCH_CHUNK_SECONDS
    topic = "matches"

    def batch(self, numbers: Int64Array) -> Tally:
        dealers = first_dealers(self.seed, numbers)
        totals, going = np.zeros((1, len(numbers), 2), np.int64), np.ones((1, len(numbers)), bool)
        ends, lengths = np.zeros((2, 2, len(numbers)), np.int64)
        for team, seating in enumerate(self.sittings):
            table = (seating, self.rules, lengths[team, None])
            (winner,) = play_matches(self.seed, numbers, dealers, totals, going, *table)
            ends[team] = np.where(winner == NOBODY, UNFINISHED, winner ^ team)
        ended = ends != UNFINISHED
        each_pair = np.stack([(lengths * ended).sum(axis=0), ended.sum(axis=0)])
        return {
            "ends": np.bincount(3 * ends[0] + ends[1], minlength=9).reshape(3, 3),
            "lengths": each_pair.sum(axis=1),
            "length_products": each_pair @ each_pair.T,
        }

    def columns(self, tally: Tally) -> Row:
        ends, end = tally["ends"], np.arange(3)
        unfinished = int(ends[UNFINISHED].sum() + ends[:, UNFINISHED].sum())
        wins = stats.paired_rate(ends, end == A_WINS, end != UNFINISHED)
        counts = {"matches": 2 * int(ends.sum()), "unfinished": unfinished}
        return counts | wins.columns("win_rate") | _length(tally).columns("deals_a_match")


def _length(tally: Tally) -> stats.Estimate:
    """Of the matches that ended, with the pair as the unit. The first release kept no lengths."""
    deals, matches = map(int, tally.get("lengths", (0, 0)))
    if not matches:
        return stats.Estimate()
    mean, pairs = deals / matches, int(tally["ends"].sum() - tally["ends"][UNFINISHED, UNFINISHED])
    if pairs < 2:
        return stats.Estimate(mean)
    (squares, both), (_, counts) = tally["length_products"].tolist()
    spread = (squares * matches**2 - 2 * both * deals * matches + counts * deals**2) / matches**2
    half = stats.t_quantile(pairs - 1) * (spread * pairs / (pairs - 1)) ** 0.5 / matches
    return stats.Estimate(mean, mean - half, mean + half)
