"""Deals whose play is remembered, so that trying another bidder costs only its auctions."""

import numpy as np
from numpy.typing import NDArray

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.engine.play import Players, play, reads_auction
from fouine_sim.engine.records import Contract, Deals
from fouine_sim.engine.settling import leads_of
from fouine_sim.game.bits import as_index
from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled, kernel

UNPLAYED = -1


class StoredPlay:
    def __init__(self, deals: Deals, players: Players, rules: Rules) -> None:
        self.deals, self.players, self.rules = deals, players, rules
        self.every_row = np.arange(len(deals))
        self.known = np.full((len(deals), 4 * 4), UNPLAYED, np.int8)  # by declarer and trump

    def points(self, contracts: RecordArray, rows: Int64Array | None = None) -> Int64Array:
        """What `play` gives for `deals[rows]`, in which a deal may come more than once."""
        deals, players, rules, known = self.deals, self.players, self.rules, self.known
        if reads_auction(players):
            return play(deals if rows is None else deals[rows], contracts, players, rules)
        rows, taken = self.every_row if rows is None else rows, np.empty(contracts.shape, np.int64)
        if _look_up(contracts, rows, known, taken):
            wanted = np.zeros(known.T.shape, Contract.DTYPE)
            _list_unplayed(contracts, rows, taken, wanted)
            is_new = wanted.view(np.int64) != 0
            known.T[is_new] = play(deals, wanted, players, rules)[is_new]
            _look_up(contracts, rows, known, taken)
        return taken

    def leads(self, contracts: RecordArray) -> Int64Array:
        """North-South's score less East-West's, over all the deals, for each sitting."""
        return leads_of(self.deals, contracts, self.points(contracts), self.rules)


@compiled
def _place_of(contract: Contract) -> int:
    return (contract.declarer & 3) * 4 + (contract.trump & 3)


@kernel
def _look_up(
    contracts: RecordArray, rows: Int64Array, known: NDArray[np.int8], taken: Int64Array
) -> int:
    """Gives how many are UNPLAYED."""
    missing = 0
    for sitting in range(len(contracts)):
        for column in range(len(rows)):
            contract = contracts[sitting, column]
            points = known[as_index(rows[column]), _place_of(contract)] * (contract.bid > 0)
            taken[sitting, column] = points
            missing += points == UNPLAYED
    return missing


@kernel
def _list_unplayed(
    contracts: RecordArray, rows: Int64Array, taken: Int64Array, wanted: RecordArray
) -> None:
    for sitting in range(len(contracts)):
        for column in range(len(rows)):
            if taken[sitting, column] == UNPLAYED:
                contract = contracts[sitting, column]
                wanted[_place_of(contract), rows[column]] = contract
