"""Asking the four seats' players for a card at every table of a batch."""

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import ask, handle_at
from fouine_sim.batches.play import (
    NO_TABLE,
    PlayBatch,
    first_illegal_card,
    position_of,
    seat_on_play,
)
from fouine_sim.batches.queue import fill_queue, regroup
from fouine_sim.game.bits import lowest_index
from fouine_sim.jit import compiled


@compiled
def ask_players(batch: PlayBatch, players: Int64Array) -> int:
    """`players` has each seat's handle. Gives the first table with an illegal card, or NO_TABLE."""
    mixed = (players[0] != players[1]) | (players[1] != players[2]) | (players[2] != players[3])
    if mixed and position_of(batch) == 0:
        regroup(batch)
    batch.last, faulty, starts = 0, NO_TABLE, _changes_of_leader(batch) if mixed else 0
    while batch.last < batch.busy and faulty == NO_TABLE:
        batch.first = batch.last
        player = players[seat_on_play(batch, batch.first)]
        while starts and players[seat_on_play(batch, lowest_index(starts))] == player:
            starts &= starts - 1
        batch.last, handle = lowest_index(starts) if starts else batch.busy, handle_at(player)
        if handle.wants_queue:
            fill_queue(batch)
        ask(handle, batch)
        faulty = first_illegal_card(batch, handle.wants_queue != 0)
    return faulty


@compiled
def _changes_of_leader(batch: PlayBatch) -> int:
    """A bit for each table whose leader is not that of the one before."""
    changes = 0
    for before in range(batch.busy - 1):
        changes |= int(batch.leader[before] != batch.leader[before + 1]) << before
    return changes << 1
