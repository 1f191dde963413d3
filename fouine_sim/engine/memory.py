"""Deals whose play is remembered, so that trying another bidder costs only its auctions."""

from typing import Any

import numpy as np

from fouine_sim.engine.play import play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.settling import settle
from fouine_sim.game.rules import Rules
from fouine_sim.jit import kernel
from fouine_sim.strategy.kinds import Player

UNPLAYED = -1


class PlayedDeals:
    def __init__(self, deals: Deals, player: Player) -> None:
        self.deals, self.player = deals, player
        self.known = np.full((len(deals), 4, 4), UNPLAYED, np.int8)  # by declarer and trump

    def points(self, contracts: np.ndarray) -> np.ndarray:
        """Just what `play` gives."""
        players = [self.player] * 2
        if self.player.reads_auction:
            return play(self.deals, contracts, players)
        taken = np.empty(contracts.shape, np.int64)
        if _recall(contracts, self.known, taken):
            way, row = np.nonzero(taken == UNPLAYED)
            wanted, new = np.zeros_like(contracts), contracts[way, row]
            wanted[way, row] = new
            taken[way, row] = play(self.deals, wanted, players)[way, row]
            self.known[row, new["declarer"], new["trump"]] = taken[way, row]
        return taken

    def leads(self, contracts: np.ndarray, rules: Rules) -> np.ndarray:
        """North-South's score less East-West's, over all the deals, for each way."""
        totals = []
        # A few ways at a time stay in the CPU's cache.
        for first in range(0, len(contracts), 8):
            some = contracts[first : first + 8]
            scores = settle(self.deals, some, self.points(some), rules).sum(axis=2)
            totals.append(scores[0] - scores[1])
        return np.concatenate(totals)


@kernel
def _recall(contracts: Any, known: Any, taken: Any) -> int:
    missing = 0
    for way in range(contracts.shape[0]):
        for row in range(contracts.shape[1]):
            contract = contracts[way, row]
            points = known[row, contract.declarer & 3, contract.trump & 3] * (contract.bid > 0)
            taken[way, row] = points
            missing += points == UNPLAYED
    return missing
