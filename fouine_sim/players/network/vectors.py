"""Arithmetic on a layer of 64 units, which compiled code keeps in vector registers.

Each function's numpy body says what its instructions do, and serves uncompiled callers. Weights
are rows of 64 signed bytes, in which ONE stands for 1. Row numbers are not checked.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

F = TypeVar("F", bound=Callable[..., Any])
Units: TypeAlias = np.ndarray

WIDTH = 64
ONE_BITS = 6
ONE = 1 << ONE_BITS
CEILING = 255
# A matrix is stored as [input // GROUP, output, input % GROUP], the order that CPUs multiply in.
GROUP = 4

BYTE, SHORT, INT = ir.IntType(8), ir.IntType(16), ir.IntType(32)
BYTES, SHORTS, INTS = (ir.VectorType(item, WIDTH) for item in (BYTE, SHORT, INT))


class UnitsType(types.Type):
    pass


@register_model(UnitsType)
class UnitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, SHORTS)


UNITS = UnitsType("units")
WORDS = types.Array(types.int64, 1, "C", readonly=True)


def _instructions(emit: Callable[..., Any], result: Any, *arguments: Any) -> Callable[[F], F]:
    """Have calls to a function compile to `emit(context, builder, *values)`."""

    def decorate(function: F) -> F:
        signature = result(*arguments)
        typers = (lambda a: signature, lambda a, b: signature, lambda a, b, c: signature)
        type_callable(function)(lambda _typing: typers[len(arguments) - 1])
        lower_builtin(function, *arguments)(lambda c, builder, _, given: emit(c, builder, *given))
        return function

    return decorate


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _pick(builder: Any, lanes: Any, first: Any, second: Any = None) -> Any:
    """These lanes of one vector, or of two end to end."""
    mask = ir.VectorType(INT, len(lanes))(list(lanes))
    return builder.shuffle_vector(first, first if second is None else second, mask)


def _repeat(builder: Any, value: Any, times: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(ir.Undefined), value, INT(0))
    return _pick(builder, [0] * times, single)


def _add_pairs(builder: Any, vector: Any) -> Any:
    evens, odds = (_pick(builder, range(start, vector.type.count, 2), vector) for start in (0, 1))
    return builder.add(evens, odds)


def _address(context: Any, builder: Any, weights: Any, number: Any) -> Any:
    start = context.make_array(WORDS)(context, builder, weights).data
    return builder.gep(builder.bitcast(start, BYTES.as_pointer()), [number])


def _emit_row(context: Any, builder: Any, weights: Any, number: Any) -> Any:
    return builder.sext(builder.load(_address(context, builder, weights, number), align=8), SHORTS)


def _emit_clipped(_context: Any, builder: Any, units: Any) -> Any:
    positive = _call(builder, f"llvm.smax.v{WIDTH}i16", SHORTS, units, SHORTS([0] * WIDTH))
    return _call(builder, f"llvm.smin.v{WIDTH}i16", SHORTS, positive, SHORTS([CEILING] * WIDTH))


def _emit_dot(_context: Any, builder: Any, a: Any, b: Any) -> Any:
    pairs = _add_pairs(builder, builder.mul(builder.sext(a, INTS), builder.sext(b, INTS)))
    total = _call(builder, f"llvm.vector.reduce.add.v{WIDTH // 2}i32", INT, pairs)
    return builder.sext(total, ir.IntType(64))


def _products_with_vnni(builder: Any, groups: Any, matrix: Any) -> Any:
    """One instruction for each row. Eight running totals hide its latency."""
    quarter = ir.VectorType(INT, WIDTH // GROUP)
    rows = builder.bitcast(matrix, quarter.as_pointer())
    totals = [quarter(None)] * (2 * GROUP)
    for number in range(WIDTH):
        if number % GROUP == 0:
            group = builder.load(builder.gep(groups, [INT(number // GROUP)]), align=4)
            inputs = _repeat(builder, group, quarter.count)
        weights = builder.load(builder.gep(rows, [INT(number)]), align=8)
        operands = (totals[number % len(totals)], inputs, weights)
        total = _call(builder, "llvm.x86.avx512.vpdpbusd.512", quarter, *operands)
        totals[number % len(totals)] = total
    a, b, c, d = (builder.add(totals[part], totals[part + GROUP]) for part in range(GROUP))
    half = range(WIDTH // 2)
    return _pick(builder, range(WIDTH), _pick(builder, half, a, b), _pick(builder, half, c, d))


def _products_anywhere(builder: Any, groups: Any, matrix: Any) -> Any:
    """The same sums, from the pairs of 16-bit products that every vector unit offers."""
    block, wide = (ir.VectorType(item, GROUP * WIDTH) for item in (BYTE, INT))
    blocks = builder.bitcast(matrix, block.as_pointer())
    pairs = cgutils.alloca_once_value(builder, ir.VectorType(INT, 2 * WIDTH)(None))
    with cgutils.for_range(builder, INT(WIDTH // GROUP)) as loop:
        group = builder.load(builder.gep(groups, [loop.index]), align=4)
        inputs = builder.zext(builder.bitcast(_repeat(builder, group, WIDTH), block), wide)
        weights = builder.sext(builder.load(builder.gep(blocks, [loop.index]), align=8), wide)
        products = _add_pairs(builder, builder.mul(inputs, weights))
        builder.store(builder.add(builder.load(pairs), products), pairs)
    return _add_pairs(builder, builder.load(pairs))


def _emit_through(context: Any, builder: Any, units: Any, weights: Any, first: Any) -> Any:
    inputs = cgutils.alloca_once(builder, BYTES)
    # Left in memory, whence a load repeats a group across a register for nothing.
    builder.store(builder.trunc(units, BYTES), inputs)
    hide = ir.FunctionType(INT.as_pointer(), [inputs.type])
    groups = builder.asm(hide, "", "=r,0", [inputs], side_effect=False)
    vnni = "+avx512vnni" in context.codegen().magic_tuple()[2].split(",")
    products = _products_with_vnni if vnni else _products_anywhere
    totals = products(builder, groups, _address(context, builder, weights, first))
    return builder.trunc(builder.ashr(totals, INTS([ONE_BITS] * WIDTH)), SHORTS)


@_instructions(_emit_row, UNITS, WORDS, types.int64)
def row(weights: np.ndarray, number: int) -> Units:
    return weights.view(np.int8)[number * WIDTH :][:WIDTH].astype(np.int16)


@_instructions(lambda _, builder, a, b: builder.add(a, b), UNITS, UNITS, UNITS)
def plus(a: Units, b: Units) -> Units:
    return a + b


@_instructions(_emit_clipped, UNITS, UNITS)
def clipped(units: Units) -> Units:
    return units.clip(0, CEILING)


@_instructions(_emit_through, UNITS, UNITS, WORDS, types.int64)
def through(units: Units, weights: np.ndarray, first: int) -> Units:
    """Clipped units, times the matrix in the WIDTH rows from `first`."""
    rows = weights.view(np.int8)[first * WIDTH :][: WIDTH * WIDTH]
    matrix = rows.reshape(-1, WIDTH, GROUP).transpose(0, 2, 1).reshape(WIDTH, WIDTH)
    return (units.astype(np.int32) @ matrix >> ONE_BITS).astype(np.int16)


@_instructions(_emit_dot, types.int64, UNITS, UNITS)
def dot(a: Units, b: Units) -> int:
    return int(a.astype(np.int32) @ b)
