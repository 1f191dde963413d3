"""A compiled plug-in calling another strategy."""

import functools
from typing import Any

from numba import njit

from fouine_sim.errors import InputError
from fouine_sim.jit import cached_njit
from fouine_sim.jit.inlining import optimised_then_inlined
from fouine_sim.jit.pointers import stack_copy
from fouine_sim.language import tr
from fouine_sim.strategy.hiding_auction import hide_auction
from fouine_sim.strategy.kinds import Decision, Player, Strategy
from fouine_sim.strategy.views import SeatView


def as_compiled_function(strategy: Strategy) -> Any:
    """A function of the view alone, which shows the strategy what the engine would."""
    if isinstance(strategy, Player) and strategy.sees_all_hands:
        raise InputError(tr("open-cards needs all four hands, so it cannot play from a view."))
    if not strategy.compiles:
        raise InputError(
            tr(
                "{name} is not compiled, so compiled code cannot call it. "
                "Give the caller compile=False too.",
                name=strategy.name,
            )
        )
    function, more = strategy.function, strategy.arguments()
    decide = njit(forceinline=True)(function) if strategy.is_plug_in else _built_in(function)
    hides_auction = not strategy.reads_auction

    def call(view: SeatView) -> int:
        own = stack_copy(view)
        if hides_auction:
            hide_auction(own)
        answer = decide(own, *more)
        view.chance = own.chance
        return answer

    return optimised_then_inlined(call)


@functools.cache
def _built_in(function: Decision) -> Any:
    return cached_njit(function, forceinline=True)
