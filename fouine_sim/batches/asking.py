"""Asking the four seats' players for a card at every table of a batch."""

from fouine_sim.batches.handles import ask, handle_at
from fouine_sim.batches.play import (
    NO_TABLE,
    PlayBatch,
    first_illegal_card,
    position_of,
    seat_on_play,
)
from fouine_sim.batches.queue import line_up, regroup
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Words


@compiled
def ask_players(batch: PlayBatch, players: Words) -> int:
    """`players` has each seat's handle. Gives the first table with an illegal card, or NO_TABLE."""
    mixed = (players[0] != players[1]) | (players[1] != players[2]) | (players[2] != players[3])
    if mixed and position_of(batch) == 0:
        regroup(batch)
    batch.last, faulty = 0, NO_TABLE
    while batch.last < batch.busy and faulty == NO_TABLE:
        batch.first = last = batch.last
        player = players[seat_on_play(batch, last)]
        while mixed and last < batch.busy and players[seat_on_play(batch, last)] == player:
            last += 1
        batch.last, handle = last if mixed else batch.busy, handle_at(player)
        if handle.wants_queue:
            line_up(batch)
        ask(handle, batch)
        faulty = first_illegal_card(batch, handle.wants_queue != 0)
    return faulty
