"""Arithmetic on rows of 16 short integers, each of which fills one vector register."""

import functools
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from fouine_sim.arrays import Int16Array
from fouine_sim.jit.instructions import INT16, INT32, INT64, call_named, instructions
from fouine_sim.jit.lanes.values import repeated, shuffled

WIDTH, MOST_ROWS, NOISE_BITS = 16, 12, 5
FOUR = ir.VectorType(INT32, 4)
ROW, WIDE_ROW = ir.VectorType(INT16, WIDTH), ir.VectorType(INT32, WIDTH)
ROWS = types.Array(types.int16, 2, "C", readonly=True)


def _row(context: Any, builder: Any, rows: Any, number: Any) -> Any:
    start = builder.bitcast(context.make_array(ROWS)(context, builder, rows).data, ROW.as_pointer())
    return builder.load(builder.gep(start, [number]), align=2)


def _inputs(context: Any, builder: Any, rows: Any, parts: Any) -> Any:
    four = (_row(context, builder, rows, each) for each in cgutils.unpack_tuple(builder, parts))
    total = functools.reduce(builder.add, four)
    return builder.sext(
        call_named(builder, f"llvm.smax.v{WIDTH}i16", ROW, total, ROW(None)), WIDE_ROW
    )


def _emit_weighted_sum(context: Any, builder: Any, rows: Any, parts: Any, weights: Any) -> Any:
    factors = builder.sext(_row(context, builder, rows, weights), WIDE_ROW)
    products = builder.mul(_inputs(context, builder, rows, parts), factors)
    added = call_named(builder, f"llvm.vector.reduce.add.v{WIDTH}i32", INT32, products)
    return builder.sext(added, INT64)


def _emit_best_row(context: Any, builder: Any, *given: Any) -> Any:
    """It works on MOST_ROWS in any case, since a CPU would guess the end of a loop wrong."""
    rows, parts, first, size, chance, noise = given
    inputs, last = _inputs(context, builder, rows, parts), builder.sub(size, INT64(1))
    sums = []
    for number in map(INT64, range(MOST_ROWS)):
        place = builder.add(first, call_named(builder, "llvm.smin.i64", INT64, number, last))
        products = builder.mul(inputs, builder.sext(_row(context, builder, rows, place), WIDE_ROW))
        sums.append(builder.add(*(shuffled(builder, range(n, WIDTH, 2), products) for n in (0, 1))))
    best = None
    for start in range(0, MOST_ROWS, 4):
        a, b, c, d = sums[start : start + 4]
        halves = _neighbours_added(
            builder, _neighbours_added(builder, a, b), _neighbours_added(builder, c, d)
        )
        values = builder.add(*(shuffled(builder, range(n, n + 4), halves) for n in (0, 4)))
        bits = builder.trunc(builder.lshr(chance, INT64(NOISE_BITS * start)), INT32)
        luck = builder.lshr(repeated(builder, bits, 4), FOUR([NOISE_BITS * n for n in range(4)]))
        luck = builder.and_(luck, FOUR([2**NOISE_BITS - 1] * 4))
        values = builder.add(
            values, builder.mul(luck, repeated(builder, builder.trunc(noise, INT32), 4))
        )
        numbers = FOUR(list(range(start, start + 4)))
        ranks = builder.sub(builder.shl(values, FOUR([4] * 4)), numbers)
        counts = builder.icmp_signed("<", numbers, repeated(builder, builder.trunc(size, INT32), 4))
        ranks = builder.select(counts, ranks, FOUR([-(2**31)] * 4))
        best = ranks if best is None else call_named(builder, "llvm.smax.v4i32", FOUR, best, ranks)
    top = call_named(builder, "llvm.vector.reduce.smax.v4i32", INT32, best)
    return builder.zext(builder.and_(builder.neg(top), INT32(15)), INT64)


def _neighbours_added(builder: Any, a: Any, b: Any) -> Any:
    """In the order in which one instruction gives them."""
    firsts = (0, 2, 8, 10, 4, 6, 12, 14)
    return builder.add(*(shuffled(builder, (each + n for each in firsts), a, b) for n in (0, 1)))


@instructions(_emit_weighted_sum, types.int64, ROWS, types.UniTuple(types.int64, 4), types.int64)
def weighted_sum(rows: Int16Array, parts: tuple[int, int, int, int], weights: int) -> int:
    """The sum of four rows, with 0 for what is negative, times another. Rows are not checked."""
    return int(np.maximum(rows[list(parts)].sum(axis=0), 0) @ rows[weights])


@instructions(_emit_best_row, types.int64, ROWS, types.UniTuple(types.int64, 4), *[types.int64] * 4)
def best_row(
    rows: Int16Array,
    parts: tuple[int, int, int, int],
    first: int,
    size: int,
    chance: int,
    noise: int,
) -> int:
    """Which of `size` rows from `first` has the greatest weighted sum; the earliest of equals.

    Each sum gets `noise` times its own few bits of `chance` more, and must fit in 28 bits.
    """
    luck = (chance >> NOISE_BITS * number & 2**NOISE_BITS - 1 for number in range(size))
    sums = [weighted_sum(rows, parts, first + n) + noise * bits for n, bits in enumerate(luck)]
    return sums.index(max(sums))
