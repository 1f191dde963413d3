"""The player that sees all four hands. It lives in the engine because no plug-in may see them."""

from typing import Any

import numba
import numpy as np

from fouine_sim.errors import InputError
from fouine_sim.jit import kernel
from fouine_sim.solver.asking import SOLVER_TYPE, address_of, search_address
from fouine_sim.solver.state import SOLVER, take_up
from fouine_sim.solver.values import best_card
from fouine_sim.strategy.calling import HANDLE, array_at
from fouine_sim.strategy.kinds import Player
from fouine_sim.strategy.room import ROOM
from fouine_sim.strategy.views import View


class OpenCards(Player):
    """A player whose entry reads the room itself, and whose scratch is a solver."""

    def __call__(self, view: View) -> int:
        raise InputError(f"{self.name} needs all four hands, so it cannot play from a view.")

    def fill(self, handle: np.ndarray) -> None:
        self._local.scratch.view(SOLVER)["search_address"] = search_address()
        handle["entry"] = address_of(_entry, (numba.from_dtype(ROOM), numba.from_dtype(HANDLE)))
        handle["open_cards"] = 1


@kernel
def _entry(room: Any, handle: Any) -> int:
    solver = array_at(handle.scratch, 1, SOLVER_TYPE)[0]
    for place in range(room.first, room.last):
        table = room.queue[place]
        dealt, trump, trick = room.dealt, room.trump[table], room.trick[table]
        hands = dealt[0, table], dealt[1, table], dealt[2, table], dealt[3, table]
        changed, left = solver.trump != trump, 0
        for seat in range(4):
            changed |= solver.dealt[seat] != hands[seat]
            left |= hands[seat] & ~room.played[table] & ~trick
        if changed:
            take_up(solver, hands, trump, False)
        position = left, room.seat[table], trick, room.led[table], room.winning_card[table]
        room.card[table] = best_card(solver, position, room.legal[table])
    return 0


open_cards = OpenCards(
    best_card,
    name="open-cards",
    description="Sees all four hands and plays perfectly, as no honest player can.",
    reads_auction=False,
    scratch=SOLVER.itemsize // 8,
)
