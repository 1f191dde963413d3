"""Arithmetic on a layer of 64 units, which compiled code keeps in vector registers.

Weights are rows of 64 signed bytes, in which ONE stands for 1. Row numbers are not checked.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from fouine_sim.jit.cpu import has
from fouine_sim.jit.instructions import INT8, INT16, INT32, INT64, call_named, instructions, opaque
from fouine_sim.jit.lanes.values import repeated, shuffled, within

Units: TypeAlias = np.ndarray

WIDTH = 64
KEPT = 5  # layers in the array that `keep` and `kept` take
PUT_IN = 6  # and in that which `put_in` and `through` take
ONE_BITS = 6
ONE = 1 << ONE_BITS
CEILING = 255
# A matrix is stored as [input // GROUP, output, input % GROUP], the order that CPUs multiply in.
GROUP = 4
# AVX2 adds up two inputs from each of this many groups in 16 bits, before it widens the sum.
RUN = 8
LARGEST_RUN = 2**15 // CEILING
INT8_PAIRS, INT16_PAIRS = "llvm.x86.avx2.pmadd.ub.sw", "llvm.x86.avx2.pmadd.wd"

INT8_ROW, INT16_ROW, INT32_ROW = (ir.VectorType(item, WIDTH) for item in (INT8, INT16, INT32))


class UnitsType(types.Type):
    pass


@register_model(UnitsType)
class UnitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, INT16_ROW)


UNITS = UnitsType("units")
WEIGHTS = types.Array(types.int64, 1, "C", readonly=True)
INPUTS = types.NestedArray(types.uint8, (PUT_IN, WIDTH))
LAYERS = types.NestedArray(types.int16, (KEPT, WIDTH))


def _add_pairs(builder: Any, vector: Any) -> Any:
    evens, odds = (
        shuffled(builder, range(start, vector.type.count, 2), vector) for start in (0, 1)
    )
    return builder.add(evens, odds)


def _add_to(builder: Any, place: Any, value: Any) -> None:
    builder.store(builder.add(builder.load(place), value), place)


def _joined(builder: Any, vectors: list[Any]) -> Any:
    if len(vectors) == 1:
        return vectors[0]
    half = len(vectors) // 2
    first, second = _joined(builder, vectors[:half]), _joined(builder, vectors[half:])
    return shuffled(builder, range(2 * first.type.count), first, second)


def _address(context: Any, builder: Any, weights: Any, number: Any) -> Any:
    start = context.make_array(WEIGHTS)(context, builder, weights).data
    return builder.gep(builder.bitcast(start, INT8_ROW.as_pointer()), [number])


def _emit_row(context: Any, builder: Any, weights: Any, number: Any) -> Any:
    narrow = builder.load(_address(context, builder, weights, number), align=8)
    return builder.sext(narrow, INT16_ROW)


def _place(context: Any, builder: Any, layers: Any, number: Any) -> Any:
    start = context.make_array(LAYERS)(context, builder, layers).data
    return builder.gep(builder.bitcast(start, INT16_ROW.as_pointer()), [number])


def _emit_keep(context: Any, builder: Any, layers: Any, number: Any, units: Any) -> Any:
    builder.store(units, _place(context, builder, layers, number), align=8)
    return context.get_dummy_value()


def _emit_kept(context: Any, builder: Any, layers: Any, number: Any) -> Any:
    return builder.load(_place(context, builder, layers, number), align=8)


def _emit_clipped(_context: Any, builder: Any, units: Any) -> Any:
    return within(builder, units, 0, CEILING)


def _input(context: Any, builder: Any, inputs: Any, number: Any) -> Any:
    start = context.make_array(INPUTS)(context, builder, inputs).data
    return builder.gep(builder.bitcast(start, INT8_ROW.as_pointer()), [number])


def _emit_put_in(context: Any, builder: Any, inputs: Any, number: Any, units: Any) -> Any:
    narrow = builder.trunc(_emit_clipped(context, builder, units), INT8_ROW)
    builder.store(narrow, _input(context, builder, inputs, number), align=8)
    return context.get_dummy_value()


def _emit_taken_out(context: Any, builder: Any, inputs: Any, number: Any) -> Any:
    return builder.zext(builder.load(_input(context, builder, inputs, number), align=8), INT16_ROW)


def _emit_dot(_context: Any, builder: Any, a: Any, b: Any) -> Any:
    pairs = _add_pairs(builder, builder.mul(builder.sext(a, INT32_ROW), builder.sext(b, INT32_ROW)))
    total = call_named(builder, f"llvm.vector.reduce.add.v{WIDTH // 2}i32", INT32, pairs)
    return builder.sext(total, INT64)


def _products_with_vnni(builder: Any, groups: Any, matrix: Any) -> Any:
    """One instruction for each row. Eight running totals hide its latency."""
    quarter = ir.VectorType(INT32, WIDTH // GROUP)
    rows = builder.bitcast(matrix, quarter.as_pointer())
    totals = [quarter(None)] * (2 * GROUP)
    for number in range(WIDTH):
        if number % GROUP == 0:
            group = builder.load(builder.gep(groups, [INT32(number // GROUP)]), align=4)
            inputs = repeated(builder, group, quarter.count)
        weights = builder.load(builder.gep(rows, [INT32(number)]), align=8)
        operands = (totals[number % len(totals)], inputs, weights)
        total = call_named(builder, "llvm.x86.avx512.vpdpbusd.512", quarter, *operands)
        totals[number % len(totals)] = total
    return _joined(builder, [builder.add(totals[n], totals[n + GROUP]) for n in range(GROUP)])


def _products_with_avx2(builder: Any, groups: Any, matrix: Any) -> Any:
    """Sums stay in 16 bits for a whole run, which `overshoot` shows to be safe."""
    pairs, outputs = ir.VectorType(INT16, 16), ir.VectorType(INT32, 8)
    part, parts = ir.VectorType(INT8, 32), range(WIDTH // outputs.count)
    rows = builder.bitcast(matrix, part.as_pointer())
    totals = [cgutils.alloca_once_value(builder, outputs(None)) for _ in parts]
    for first in range(0, WIDTH // GROUP, RUN):
        sums = [pairs(None) for _ in parts]
        for number in range(first, first + RUN):
            group = builder.load(builder.gep(groups, [INT32(number)]), align=4)
            inputs = builder.bitcast(repeated(builder, group, outputs.count), part)
            start = builder.gep(rows, [INT32(number * len(parts))])
            for n in parts:
                weights = builder.load(builder.gep(start, [INT32(n)]), align=8)
                products = call_named(builder, INT8_PAIRS, pairs, inputs, weights)
                # Left to itself, the compiler regroups these sums and runs out of registers.
                sums[n] = opaque(builder, builder.add(sums[n], products), "x")
        for total, run in zip(totals, sums, strict=True):
            wide = call_named(builder, INT16_PAIRS, outputs, run, pairs([1] * 16))
            _add_to(builder, total, wide)
    return _joined(builder, [builder.load(total) for total in totals])


def _products_anywhere(builder: Any, groups: Any, matrix: Any) -> Any:
    """The same sums, from the pairs of 16-bit products that every vector unit offers."""
    block, wide = (ir.VectorType(item, GROUP * WIDTH) for item in (INT8, INT32))
    blocks = builder.bitcast(matrix, block.as_pointer())
    pairs = cgutils.alloca_once_value(builder, ir.VectorType(INT32, 2 * WIDTH)(None))
    with cgutils.for_range(builder, INT32(WIDTH // GROUP)) as loop:
        group = builder.load(builder.gep(groups, [loop.index]), align=4)
        inputs = builder.zext(builder.bitcast(repeated(builder, group, WIDTH), block), wide)
        weights = builder.sext(builder.load(builder.gep(blocks, [loop.index]), align=8), wide)
        _add_to(builder, pairs, _add_pairs(builder, builder.mul(inputs, weights)))
    return _add_pairs(builder, builder.load(pairs))


def _emit_through(
    context: Any, builder: Any, inputs: Any, number: Any, weights: Any, first: Any
) -> Any:
    groups = builder.bitcast(_input(context, builder, inputs, number), INT32.as_pointer())
    products = _products_with_avx2 if has(context, "avx2") else _products_anywhere
    products = _products_with_vnni if has(context, "avx512vnni") else products
    totals = products(builder, groups, _address(context, builder, weights, first))
    scaled = builder.ashr(totals, INT32_ROW([ONE_BITS] * WIDTH))
    # They fit anyway, but a CPU narrows and clips in one step.
    return builder.trunc(within(builder, scaled, -(2**15), 2**15 - 1), INT16_ROW)


def overshoot(matrices: np.ndarray) -> np.ndarray:
    """For [input, output] weights: how far each one's run could go, where 1 is the limit."""
    runs = matrices.reshape(-1, RUN, GROUP // 2, 2, WIDTH).astype(np.float32)
    sides = [np.maximum(side, 0).sum(axis=(1, 3), keepdims=True) for side in (runs, -runs)]
    return np.broadcast_to(np.maximum(*sides) / LARGEST_RUN, runs.shape).reshape(matrices.shape)


@instructions(_emit_row, UNITS, WEIGHTS, types.int64)
def row(weights: np.ndarray, number: int) -> Units:
    return weights.view(np.int8)[number * WIDTH :][:WIDTH].astype(np.int16)


@instructions(_emit_keep, types.none, LAYERS, types.int64, UNITS)
def keep(layers: np.ndarray, number: int, units: Units) -> None:
    layers[number] = units


@instructions(_emit_kept, UNITS, LAYERS, types.int64)
def kept(layers: np.ndarray, number: int) -> Units:
    return layers[number].copy()


@instructions(lambda _, builder, a, b: builder.add(a, b), UNITS, UNITS, UNITS)
def plus(a: Units, b: Units) -> Units:
    return a + b


@instructions(_emit_clipped, UNITS, UNITS)
def clipped(units: Units) -> Units:
    return units.clip(0, CEILING)


@instructions(_emit_put_in, types.none, INPUTS, types.int64, UNITS)
def put_in(inputs: np.ndarray, number: int, units: Units) -> None:
    """Keep them clipped, as bytes. A product takes them from there a group at a time."""
    inputs[number] = clipped(units)


@instructions(_emit_taken_out, UNITS, INPUTS, types.int64)
def taken_out(inputs: np.ndarray, number: int) -> Units:
    return inputs[number].astype(np.int16)


@instructions(_emit_through, UNITS, INPUTS, types.int64, WEIGHTS, types.int64)
def through(inputs: np.ndarray, number: int, weights: np.ndarray, first: int) -> Units:
    """Those inputs, times the matrix in the WIDTH rows from `first`. It must not overshoot."""
    rows = weights.view(np.int8)[first * WIDTH :][: WIDTH * WIDTH]
    matrix = rows.reshape(-1, WIDTH, GROUP).transpose(0, 2, 1).reshape(WIDTH, WIDTH)
    return (inputs[number].astype(np.int32) @ matrix >> ONE_BITS).astype(np.int16)


@instructions(_emit_dot, types.int64, UNITS, UNITS)
def dot(a: Units, b: Units) -> int:
    return int(a.astype(np.int32) @ b)
