"""What `reads_auction=False` hides from a player that another strategy calls."""

from collections.abc import Callable
from typing import Any

from numba.extending import overload

from fouine_sim.jit import compiled
from fouine_sim.strategy.views import PlayView, SeatView


@compiled
def hide_auction(view: PlayView) -> None:
    view.dealer = view.contract = view.our_score = view.their_score = 0
    for seat in range(4):
        view.last_bid[seat] = 0
    _hide_calls(view)


def _hide_calls(view: SeatView) -> None:
    view.call_count = 0
    for place in range(len(view.calls)):
        view.calls[place] = view.callers[place] = 0


@overload(_hide_calls, strict=False, jit_options={"forceinline": True})
def _if_it_has_calls(view: Any) -> Callable[[SeatView], None]:
    """A compiled view leaves the calls out unless its strategy reads them."""
    return _hide_calls if "calls" in view.fields else lambda view: None
