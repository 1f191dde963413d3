"""Deals whose play is remembered, so that trying another bidder costs only its auctions."""

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.engine.play import Players, play, reads_auction
from fouine_sim.engine.records import Deals
from fouine_sim.engine.settling import leads_of
from fouine_sim.game.rules import Rules
from fouine_sim.jit import kernel

UNPLAYED = -1


class PlayedDeals:
    def __init__(self, deals: Deals, players: Players, rules: Rules) -> None:
        self.deals, self.players, self.rules = deals, players, rules
        self.known = np.full((len(deals), 4, 4), UNPLAYED, np.int8)  # by declarer and trump

    def points(self, contracts: RecordArray) -> Int64Array:
        """Just what `play` gives."""
        players, rules = self.players, self.rules
        if reads_auction(players):
            return play(self.deals, contracts, players, rules)
        taken = np.empty(contracts.shape, np.int64)
        if _recall(contracts, self.known, taken):
            wanted = (contracts.view(np.int64) * (taken == UNPLAYED)).view(contracts.dtype)
            _remember(wanted, play(self.deals, wanted, players, rules), self.known)
            _recall(contracts, self.known, taken)
        return taken

    def leads(self, contracts: RecordArray) -> Int64Array:
        """North-South's score less East-West's, over all the deals, for each sitting."""
        return leads_of(self.deals, contracts, self.points(contracts), self.rules)


@kernel
def _recall(contracts: RecordArray, known: np.ndarray, taken: Int64Array) -> int:
    missing = 0
    for sitting in range(contracts.shape[0]):
        for row in range(contracts.shape[1]):
            contract = contracts[sitting, row]
            points = known[row, contract.declarer & 3, contract.trump & 3] * (contract.bid > 0)
            taken[sitting, row] = points
            missing += points == UNPLAYED
    return missing


@kernel
def _remember(contracts: RecordArray, taken: Int64Array, known: np.ndarray) -> None:
    for sitting in range(contracts.shape[0]):
        for row in range(contracts.shape[1]):
            contract = contracts[sitting, row]
            if contract.bid > 0:
                known[row, contract.declarer, contract.trump] = taken[sitting, row]
