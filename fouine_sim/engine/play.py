"""Playing contracts out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fouine_sim.engine.faults import bad_card
from fouine_sim.engine.queue import line_up
from fouine_sim.engine.records import Deals
from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import HAND_SIZE, points
from fouine_sim.game.chance import PLAYING, draw
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.strategy.calling import HANDLE, call
from fouine_sim.strategy.kinds import Player, aligned_zeros
from fouine_sim.strategy.room import ROOM, TABLES, begin_play, lay_cards, won_by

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
    rooms = aligned_zeros(ROOM.itemsize // 8).view(ROOM)
    columns = (deals.hands, deals.key, deals.dealer, deals.score)
    table = _play(columns, contracts, jobs[:needed], handles, rooms, taken, log)
    if table != FINE:
        room = rooms[0]
        number = int(deals.number[room["job"][table] & ROW])
        raise bad_card(players[team_of(room["seat"][table])], room, table, deals.seed, number)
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
    deals: Any, contracts: Any, jobs: Any, handles: Any, rooms: Any, taken: Any, log: Any
) -> int:
    """Play each job. Gives FINE, or the table at which a player broke the rules."""
    room = rooms[0]
    # What the solver has stored serves best while it keeps to one deal.
    most = 1 if handles[0].open_cards | handles[1].open_cards else TABLES
    for start in range(0, len(jobs), most):
        room.busy = min(most, len(jobs) - start)
        for table in range(room.busy):
            _sit_down(room, table, jobs[start + table], deals, contracts)
        begin_play(room)
        for place in range(4 * HAND_SIZE):
            _ask(room, handles)
            faulty = _first_illegal(room)
            if faulty != FINE:
                return faulty
            for table in range(room.busy if len(log) else 0):
                if room.job[table] <= ROW:
                    log[room.job[table], place] = lowest_index(room.card[table])
            lay_cards(room)
        for table in range(room.busy):
            job = room.job[table]
            taken[job >> 32, job & ROW] = points(won_by(room, table, team_of(room.declarer[table])))
    return FINE


@compiled
def _sit_down(room: Any, table: int, job: int, deals: Any, contracts: Any) -> None:
    hands, keys, dealers, scores = deals
    row = job & ROW
    contract = contracts[job >> 32 & ROW, row]
    room.job[table] = job
    for seat in range(4):
        room.dealt[seat, table] = hands[row, seat]
        room.last_bid[seat, table] = contract.last_bid[seat]
    room.dealer[table], room.contract[table] = dealers[row], contract.bid
    room.declarer[table], room.trump[table] = contract.declarer, contract.trump
    room.score[0, table], room.score[1, table] = scores[row, 0], scores[row, 1]
    room.chance[table] = draw(keys[row], PLAYING)


@compiled
def _ask(room: Any, handles: Any) -> None:
    alike = handles[0].entry == handles[1].entry and handles[0].data == handles[1].data
    room.first, room.last = 0, line_up(room, not alike)
    call(handles[0].entry, room, handles[0])
    if room.last < room.busy:
        room.first, room.last = room.last, room.busy
        call(handles[1].entry, room, handles[1])


@compiled
def _is_illegal(room: Any, table: int) -> bool:
    card = room.card[table]
    return (card & room.legal[table] == 0) | (card & card - 1 != 0)


@compiled
def _first_illegal(room: Any) -> int:
    found = False
    for table in range(room.busy):
        found |= _is_illegal(room, table)
    if found:
        for place in range(room.busy):
            if _is_illegal(room, room.queue[place]):
                return room.queue[place]
    return FINE
