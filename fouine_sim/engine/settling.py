"""Turning played contracts into scores."""

from typing import Any

import numpy as np

from fouine_sim.engine.records import Deals
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import contract_score, defenders_score
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import kernel


def settle(deals: Deals, contracts: np.ndarray, taken: np.ndarray, rules: Rules) -> np.ndarray:
    """What each team scores, indexed by team, way and deal."""
    scores = np.empty((2, *contracts.shape), np.int64)
    _settle(contracts, taken, deals.score, rules.defenders_rule, scores)
    return scores


@kernel
def _settle(contracts: Any, taken: Any, totals: Any, rule: int, scores: Any) -> None:
    for way in range(contracts.shape[0]):
        for row in range(contracts.shape[1]):
            contract, points = contracts[way, row], taken[way, row]
            declarers, defenders = team_of(contract.declarer), team_of(contract.declarer + 1)
            have_bid = (contract.last_bid[defenders] | contract.last_bid[defenders + 2]) > 0
            theirs = defenders_score(rule, ALL_POINTS - points, totals[row, defenders], have_bid)
            scores[declarers, way, row] = contract_score(contract.bid, points) * (contract.bid > 0)
            scores[defenders, way, row] = theirs * (contract.bid > 0)
