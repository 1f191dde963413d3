"""The decorators that mark our code for numba."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit
from numba.extending import register_jitable

from fouine_sim.jit.cache import DiskCache
from fouine_sim.jit.inlining import INLINED

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """A helper: plain Python when Python calls it, and inlined in compiled code.

    It may not allocate.
    """
    register_jitable(**INLINED, _nrt=False, error_model="numpy")(function)
    return function


def kernel(function: F) -> F:
    """A loop that Python calls: compiled once, kept on disk, and run without the GIL.

    It may not allocate, which spares it numba's reference counts.
    """
    return cached_njit(function, nogil=True, _nrt=False)


def cached_njit(function: Callable[..., Any], **options: Any) -> Any:
    """`njit` with our cache on disk. Dividing by zero does not raise."""
    dispatcher = njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    dispatcher._cache = DiskCache(function)
    return dispatcher
