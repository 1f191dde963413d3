"""Turning played contracts into scores."""

import numpy as np

from fouine_sim.engine.records import Deals
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import deal_scores
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import kernel
from fouine_sim.jit.pointers import stack_copy
from fouine_sim.jit.records import Records, Words


def settle(deals: Deals, contracts: Records, taken: Words, rules: Rules) -> Words:
    """What each team scores, indexed by team, sitting and deal."""
    scores = np.empty((2, *contracts.shape), np.int64)
    _settle(contracts, taken, deals.score, house_of(rules), scores)
    return scores


@kernel
def _settle(contracts: Records, taken: Words, totals: Words, rules: House, scores: Words) -> None:
    house = stack_copy(rules)
    for sitting in range(contracts.shape[0]):
        for row in range(contracts.shape[1]):
            contract, points = contracts[sitting, row], taken[sitting, row]
            declarers, defenders = team_of(contract.declarer), team_of(contract.declarer + 1)
            scores[declarers, sitting, row], scores[defenders, sitting, row] = deal_scores(
                house, contract.bid, points, totals[row, defenders], contract.contested != 0
            )
