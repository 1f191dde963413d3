"""The views that compiled strategies are given. Only one that reads a history pays for it."""

from typing import Any

from fouine_sim.jit.small_arrays import type_for_registers
from fouine_sim.strategy.views import BidView, CallHistory, CardHistory, PlayView, SeatView

# How much history a view has. A plug-in gets the least with which it compiles.
NO_HISTORY, CALLS, EVERYTHING = range(3)
HISTORIES = {BidView: (NO_HISTORY, EVERYTHING), PlayView: (NO_HISTORY, CALLS, EVERYTHING)}


def view_type(view: type[SeatView], history: int) -> Any:
    if history == EVERYTHING:
        return view.compiled_type()
    left_out = (CardHistory,) if history == CALLS else (CardHistory, CallHistory)
    return type_for_registers(view, [name for part in left_out for name in part.DTYPE.names or ()])
