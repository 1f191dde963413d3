"""Simulate La Fouine, to find out how to bid. See docs/library.md."""

from typing import TYPE_CHECKING

from fouine_sim.errors import FouineError, InputError, RunError
from fouine_sim.version import __version__ as __version__

if TYPE_CHECKING:
    from fouine_sim.api import (
        Deal,
        Result,
        Team,
        advise,
        audit,
        calibrate,
        coach,
        compare,
        evaluate,
        find_strategy,
        load,
        measure,
        optimize,
        redraw,
        replay,
        review,
        simulate,
        solve,
        strategies,
    )

__all__ = [
    "Deal", "FouineError", "InputError", "Result", "RunError", "Team", "advise", "calibrate",
    "audit", "coach", "compare", "evaluate", "find_strategy", "load", "measure", "optimize",
    "redraw", "replay", "review", "simulate", "solve", "strategies",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """The library loads on first use, so that `fouine-sim --help` need not wait for numba."""
    if name not in __all__:
        raise AttributeError(f"module 'fouine_sim' has no attribute '{name}'")
    from fouine_sim import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
