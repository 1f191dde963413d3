"""Playing contracts out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fouine_sim.engine.faults import bad_card
from fouine_sim.engine.records import Deals
from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import HAND_SIZE, points
from fouine_sim.game.chance import PLAYING, draw
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.strategy.calling import HANDLE, call, array_at
from fouine_sim.strategy.kinds import Player
from fouine_sim.strategy.views import PLAY_VIEW, begin_play, lay

# One deal is a chain of steps that each wait for the last. Taking turns among several keeps the
# CPU busy, and lets it settle a player's branches early.
TABLES = 16
TABLE = np.dtype(
    [("state", PLAY_VIEW), ("hands", np.int64, (4,)), ("job", np.int64), ("card", np.int64)],
    align=True,
)
NO_LOG = np.zeros((0, 4 * HAND_SIZE), np.int8)
FINE = -1


def play(
    deals: Deals, contracts: np.ndarray, players: Sequence[Player], log: np.ndarray = NO_LOG
) -> np.ndarray:
    """The declaring team's points under each contract.

    `contracts` has a row for each way of bidding the deals, and so has the result; 0 stands for a
    deal that was passed out. `players` are North-South's and East-West's. A deal is played once
    for all contracts that its players cannot tell apart. `log` takes the cards of the first row.
    """
    handles = np.array([player.handle() for player in players], HANDLE)
    taken = np.zeros(contracts.shape, np.int64)
    sources, jobs = np.empty(contracts.shape, np.int64), np.empty(contracts.size, np.int64)
    needed = _plan(contracts, bool(handles["reads_auction"].any()), sources, jobs)
    # A player with a table in its scratch does better to keep to one deal at a time.
    tables = np.zeros(1 if handles["open_cards"].any() else TABLES, TABLE)
    columns = (deals.hands, deals.key, deals.dealer, deals.score)
    faulty = _play(columns, contracts, jobs[:needed], handles, tables, taken, log)
    if faulty != FINE:
        table = tables[faulty]
        number = deals.number[table["job"] & ROW]
        player = players[team_of(table["state"]["seat"])]
        raise bad_card(player, table["state"], int(table["card"]), deals.seed, int(number))
    return taken if len(contracts) == 1 else taken.ravel()[sources]


# A job is a way of bidding and a row of the deals, packed in one word.
ROW = 2**32 - 1


@kernel
def _plan(contracts: Any, reads_auction: bool, sources: Any, jobs: Any) -> int:
    """List the plays that are needed, and say which one gives each contract its points."""
    ways, rows = contracts.shape
    needed = 0
    for row in range(rows):
        for way in range(ways):
            source = way
            likeness = _likeness(contracts[way, row], reads_auction)
            # From the nearest back, since neighbouring ways tend to end alike.
            for earlier in range(way - 1, -1, -1):
                if _likeness(contracts[earlier, row], reads_auction) == likeness:
                    source = earlier
                    break
            sources[way, row] = way * rows + row if source == way else sources[source, row]
            jobs[needed] = way << 32 | row
            needed += (source == way) & (contracts[way, row].bid > 0)
    return needed


@compiled
def _likeness(contract: Any, reads_auction: bool) -> int:
    likeness = (contract.bid > 0) * (16 + 4 * contract.declarer + contract.trump)
    if reads_auction:
        likeness = likeness << 8 | contract.bid
        for seat in range(4):
            likeness = likeness << 8 | contract.last_bid[seat]
    return likeness


@kernel
def _play(
    deals: Any, contracts: Any, jobs: Any, handles: Any, tables: Any, taken: Any, log: Any
) -> int:
    """Play each job. Gives FINE, or the table at which a player broke the rules."""
    for start in range(0, len(jobs), len(tables)):
        busy = min(len(tables), len(jobs) - start)
        for index in range(busy):
            _sit_down(tables[index], jobs[start + index], deals, contracts)
        for trick in range(HAND_SIZE):
            # Spelt out, so that each position compiles to code of its own.
            faulty = _one_card_each(tables, busy, handles, 0, trick, log)
            if faulty == FINE:
                faulty = _one_card_each(tables, busy, handles, 1, trick, log)
            if faulty == FINE:
                faulty = _one_card_each(tables, busy, handles, 2, trick, log)
            if faulty == FINE:
                faulty = _one_card_each(tables, busy, handles, 3, trick, log)
            if faulty != FINE:
                return faulty
        for index in range(busy):
            job, view = tables[index].job, tables[index].state
            taken[job >> 32, job & ROW] = points(view.won_by[team_of(view.declarer)])
    return FINE


@compiled
def _sit_down(table: Any, job: int, deals: Any, contracts: Any) -> None:
    hands, keys, dealers, scores = deals
    row, view = job & ROW, table.state
    contract = contracts[job >> 32, row]
    table.job = job
    for seat in range(4):
        table.hands[seat] = hands[row, seat]
        view.last_bid[seat] = contract.last_bid[seat]
    view.dealer, view.contract = dealers[row], contract.bid
    view.our_score, view.their_score = scores[row, 0], scores[row, 1]
    view.chance = draw(keys[row], PLAYING)
    begin_play(view, table.hands, contract.declarer, contract.trump)


@compiled
def _one_card_each(
    tables: Any, busy: int, handles: Any, position: int, trick: int, log: Any
) -> int:
    if handles[0].open_cards | handles[1].open_cards:
        _show_hands(tables[0], handles[team_of(tables[0].state.seat)])
    for index in range(busy):
        table = tables[index]
        handle = handles[team_of(table.state.seat)]
        table.card = call(handle.entry, table.state, handle)
    for index in range(busy):
        table = tables[index]
        card = table.card
        if (card & table.state.legal == 0) | (card & card - 1 != 0):
            return index
        lay(table.state, table.hands, card, position)
    if len(log):
        for index in range(busy):
            if tables[index].job <= ROW:
                log[tables[index].job, 4 * trick + position] = lowest_index(tables[index].card)
    return FINE


@compiled
def _show_hands(table: Any, handle: Any) -> None:
    """The one place where hidden cards reach a player: the first four words of its scratch."""
    if handle.open_cards:
        scratch = array_at(handle.scratch, handle.scratch_size, np.int64)
        for seat in range(4):
            scratch[seat] = table.hands[seat] & ~table.state.played_by[seat]
