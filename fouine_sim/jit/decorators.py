"""The decorators that mark our code for numba."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable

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
    dispatcher = njit(error_model="numpy", **options)(function)
    dispatcher._cache = DiskCache(function)
    return dispatcher


def primitive(emit: Callable[..., Any]) -> Callable[[F], F]:
    """A function of one or two int64 that compiles to `emit(context, builder, *values)`.

    Its Python body says what those instructions do, and serves uncompiled callers.
    """

    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return emit(context, builder, *values)

    @intrinsic
    def unary(_typing: Any, a: Any) -> Any:
        return types.int64(types.int64), codegen

    @intrinsic
    def binary(_typing: Any, a: Any, b: Any) -> Any:
        return types.int64(types.int64, types.int64), codegen

    def decorate(function: F) -> F:
        def one(a: int) -> int:
            return unary(a)

        def two(a: int, b: int) -> int:
            return binary(a, b)

        body = one if function.__code__.co_argcount == 1 else two
        body.__qualname__ = function.__qualname__
        register = overload(function, strict=False, jit_options=INLINED)
        register(lambda *_types: body)
        return function

    return decorate
