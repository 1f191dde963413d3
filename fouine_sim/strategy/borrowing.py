"""One strategy calling another from compiled code."""

import functools
from collections.abc import Callable
from typing import Any

from numba import njit
from numba.extending import overload

from fouine_sim.jit import compiled
from fouine_sim.jit.cache import DiskCache
from fouine_sim.jit.pointers import stack_copy
from fouine_sim.jit.sources import is_ours
from fouine_sim.strategy.views import PlayView, SeatView


def compiled_call(function: Callable[..., int], more: tuple[Any, ...], reads_auction: bool) -> Any:
    """A compiled function of the view alone, which shows `function` what the engine would."""
    decide = _ours(function) if is_ours(function.__module__) else njit(forceinline=True)(function)
    prepare = _as_it_is if reads_auction else blank_auction

    def call(view: SeatView) -> int:
        own = stack_copy(view)
        prepare(own)
        answer = decide(own, *more)
        view.chance = own.chance
        return answer

    return njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)(call)


@functools.cache
def _ours(function: Callable[..., int]) -> Any:
    dispatcher = njit(forceinline=True, error_model="numpy")(function)
    dispatcher._cache = DiskCache(function)
    return dispatcher


@compiled
def _as_it_is(view: SeatView) -> None:
    pass


@compiled
def blank_auction(view: PlayView) -> None:
    """What `reads_auction=False` hides."""
    view.dealer = view.contract = view.our_score = view.their_score = 0
    for seat in range(4):
        view.last_bid[seat] = 0
    _blank_calls(view)


def _blank_calls(view: SeatView) -> None:
    view.call_count = 0
    for place in range(len(view.calls)):
        view.calls[place] = view.callers[place] = 0


@overload(_blank_calls, strict=False, jit_options={"forceinline": True})
def _if_it_has_calls(view: Any) -> Callable[[SeatView], None]:
    return _blank_calls if "calls" in view.fields else _as_it_is
