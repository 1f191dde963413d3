"""Functions that compile to LLVM instructions of our choosing.

Each one's Python body says what those instructions do, and serves uncompiled callers.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

F = TypeVar("F", bound=Callable[..., Any])
INT8, INT16, INT32, INT64 = map(ir.IntType, (8, 16, 32, 64))


def instructions(emit: Callable[..., Any], result: Any, *arguments: Any) -> Callable[[F], F]:
    """Calls compile to `emit(context, builder, *values)`, with values of these numba types."""

    def decorate(function: F) -> F:
        typer = functools.wraps(function)(lambda *_given, **_named: result(*arguments))
        type_callable(function)(lambda _typing: typer)
        lower_builtin(function, *arguments)(lambda c, builder, _, given: emit(c, builder, *given))
        return function

    return decorate


def primitive(emit: Callable[..., Any]) -> Callable[[F], F]:
    """As `instructions`, where the arguments and the result are all int64."""
    return lambda f: instructions(emit, types.int64, *[types.int64] * f.__code__.co_argcount)(f)


def call_named(builder: Any, name: str, result: ir.Type, *values: ir.Value) -> ir.Value:
    """Call an LLVM intrinsic, or a C function."""
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def opaque(builder: Any, value: Any, register: str) -> Any:
    """The same value, with its origin hidden from the compiler."""
    kind = ir.FunctionType(value.type, [value.type])
    return builder.asm(kind, "", f"={register},0", [value], side_effect=False)


@primitive(lambda _, builder, number: opaque(builder, number, "r"))
def one_at_a_time(number: int) -> int:
    """The number itself. It keeps its loop from being vectorised, which slows wide products."""
    return number
