"""Simulate La Fouine, to find out how to bid. See docs/library.md."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from fouine_sim.errors import FouineError as FouineError
from fouine_sim.errors import InputError as InputError
from fouine_sim.errors import RunError as RunError
from fouine_sim.version import __version__ as __version__

if TYPE_CHECKING:
    from fouine_sim.api import *  # noqa: F403


def __getattr__(name: str) -> object:
    """The library loads on first use, so that `fouine-sim --help` need not wait for numba."""
    # `from fouine_sim import limits` asks here first, and tools ask for private names.
    is_ours = name.isidentifier() and not name.startswith("_")
    if name == "__all__" or (is_ours and not find_spec(f"{__name__}.{name}")):
        from fouine_sim import api

        if name in (*api.__all__, "__all__"):
            return getattr(api, name)
    raise AttributeError(f"module 'fouine_sim' has no attribute '{name}'")


def __dir__() -> list[str]:
    from fouine_sim import api

    return [*api.__all__, "__version__"]
