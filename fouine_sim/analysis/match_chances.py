"""The chance of winning the match from each score, if the sides are evenly matched."""

import functools
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis.duplicate import sit
from fouine_sim.analysis.endings import ENDINGS, THEY_FAIL, THEY_MAKE, Played
from fouine_sim.analysis.pocket.tables import table_of
from fouine_sim.arrays import FloatArray, Int64Array
from fouine_sim.engine.dealing import deal
from fouine_sim.game.auction import BID_STEP
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import LONGEST_MATCH, NOBODY, deal_scores, match_winner
from fouine_sim.jit import compiled, kernel
from fouine_sim.options.lineup import cost_of
from fouine_sim.strategy.kinds import Bidder

CERTAIN = 1000  # chances are in thousandths
DEALS, FEWEST_DEALS = 40_000, 2000
# Totals are followed at least this far below the lower one, and over no more than the span.
ROOM_BELOW, WIDEST_SPAN = 300, 2000
SETTLED = 1e-5
THEIRS = np.isin(ENDINGS, (THEY_MAKE, THEY_FAIL)).astype(np.int64)


class MatchChances(NamedTuple):
    """For the deal that starts at this score."""

    score: tuple[int, int]
    floor: int
    table: Int64Array  # by the team that declared last, our total and theirs

    @classmethod
    def at(
        cls, score: tuple[int, int], bidder: Bidder, rules: Rules, seed: int
    ) -> "MatchChances | None":
        """Later deals go as when all four follow `bidder`. None if the match is too long."""
        floor = (min(0, *score) // ROOM_BELOW - 1) * ROOM_BELOW
        floor = min(floor, -rules.target // ROOM_BELOW * ROOM_BELOW)
        if rules.target - floor > WIDEST_SPAN:
            return None
        return cls(score, floor, _table(bidder, rules, seed, floor))

    def after(self, played: Played) -> Int64Array:
        last = self.table.shape[1] - 1
        ours, theirs = (
            ((total + scored - self.floor) // BID_STEP).clip(0, last)
            for total, scored in zip(self.score, (played.ours, played.theirs), strict=True)
        )
        return self.table[THEIRS.take(played.ending), ours, theirs]


@functools.lru_cache(maxsize=16)
def _table(bidder: Bidder, rules: Rules, seed: int, floor: int) -> Int64Array:
    house, size = house_of(rules), max(DEALS // cost_of(bidder), FEWEST_DEALS)
    contracts, taken, _ = sit(deal(seed, np.arange(size)), [table_of([bidder] * 4)], rules)
    played = np.stack([contracts["bid"][0], taken[0], contracts["contested"][0]], axis=1)
    # Contracts that score alike at any total count as one, which makes the sweeps short.
    alike: dict[object, list[int]] = {}
    for result, count in zip(
        *np.unique(played[played[:, 0] > 0], axis=0, return_counts=True), strict=True
    ):
        bid, points, contested = result.tolist()
        key = tuple(deal_scores(house, bid, points, n, bool(contested)) for n in (0, rules.target))
        alike.setdefault(key, [bid, points, contested, 0])[-1] += int(count)
    totals = np.arange(floor, rules.target + ALL_POINTS + BID_STEP, BID_STEP)
    chances = np.full((2, len(totals), len(totals)), 0.5)
    _sweep(house, totals, np.array(list(alike.values()), np.int64).reshape(-1, 4), chances)
    return np.rint(CERTAIN * chances).astype(np.int64)


@kernel
def _sweep(house: House, totals: Int64Array, results: Int64Array, chances: FloatArray) -> None:
    """Each chance is the mean of those that one more deal can lead to. Repeat until none moves."""
    for _ in range(LONGEST_MATCH):
        moved = 0.0
        for row in range(len(totals) - 1, -1, -1):
            for column in range(len(totals) - 1, -1, -1):
                chance = chances[0, row, column]
                for team in range(2):
                    winner = match_winner(house, totals[row], totals[column], team)
                    if winner != NOBODY:
                        chance = 1.0 - winner
                    elif team == 0 and len(results):
                        chance = _next_deal(house, totals, results, chances, row, column)
                    moved = max(moved, abs(chance - chances[team, row, column]))
                    chances[team, row, column] = chance
        if moved < SETTLED:
            break


@compiled
def _next_deal(
    house: House,
    totals: Int64Array,
    results: Int64Array,
    chances: FloatArray,
    row: int,
    column: int,
) -> float:
    total, deals = 0.0, 0
    for place in range(len(results)):
        bid, points, count = results[place, 0], results[place, 1], results[place, 3]
        contested = results[place, 2] != 0
        ours, theirs = deal_scores(house, bid, points, totals[column], contested)
        total += count * chances[0, max(row + ours // BID_STEP, 0), column + theirs // BID_STEP]
        theirs, ours = deal_scores(house, bid, points, totals[row], contested)
        total += count * chances[1, row + ours // BID_STEP, max(column + theirs // BID_STEP, 0)]
        deals += 2 * count
    return total / deals
