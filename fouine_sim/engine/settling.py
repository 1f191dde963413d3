"""Turning played contracts into scores."""

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.engine.records import Contract, Deals
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import deal_scores
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.pointers import stack_copy


def settle(
    totals: Int64Array, contracts: RecordArray, taken: Int64Array, rules: Rules
) -> Int64Array:
    """What each team scores, indexed by team, sitting and deal. `totals` is by deal and team."""
    scores = np.empty((2, *contracts.shape), np.int64)
    _settle(contracts, taken, totals, house_of(rules), scores)
    return scores


def leads_of(deals: Deals, contracts: RecordArray, taken: Int64Array, rules: Rules) -> Int64Array:
    """North-South's score less East-West's, over all the deals, for each sitting."""
    leads = np.empty(len(contracts), np.int64)
    _add_up(contracts, taken, deals.score, house_of(rules), leads)
    return leads


@compiled
def team_scores(
    house: House, contract: Contract, points: int, totals: Int64Array, row: int
) -> tuple[int, int]:
    """What North-South and East-West score."""
    theirs, contested = totals[row, team_of(contract.declarer + 1)], contract.contested != 0
    declarers, defenders = deal_scores(house, contract.bid, points, theirs, contested)
    swap = (declarers ^ defenders) & -team_of(contract.declarer)
    return declarers ^ swap, defenders ^ swap


@kernel
def _settle(
    contracts: RecordArray, taken: Int64Array, totals: Int64Array, rules: House, scores: Int64Array
) -> None:
    house = stack_copy(rules)
    for sitting in range(contracts.shape[0]):
        for row in range(contracts.shape[1]):
            found = team_scores(house, contracts[sitting, row], taken[sitting, row], totals, row)
            scores[0, sitting, row], scores[1, sitting, row] = found


@kernel
def _add_up(
    contracts: RecordArray, taken: Int64Array, totals: Int64Array, rules: House, leads: Int64Array
) -> None:
    house = stack_copy(rules)
    for sitting in range(contracts.shape[0]):
        lead = 0
        for row in range(contracts.shape[1]):
            found = team_scores(house, contracts[sitting, row], taken[sitting, row], totals, row)
            lead += found[0] - found[1]
        leads[sitting] = lead
