"""Arithmetic on rows of 16 short integers, each of which fills one vector register."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from fouine_sim.arrays import Int16Array
from fouine_sim.jit.instructions import INT16, INT32, INT64, call_named, instructions

WIDTH = 16
ROW, WIDE_ROW = ir.VectorType(INT16, WIDTH), ir.VectorType(INT32, WIDTH)
ROWS = types.Array(types.int16, 2, "C", readonly=True)


def _emit_weighted_sum(context: Any, builder: Any, rows: Any, parts: Any, weights: Any) -> Any:
    start = builder.bitcast(context.make_array(ROWS)(context, builder, rows).data, ROW.as_pointer())
    numbers = (*cgutils.unpack_tuple(builder, parts), weights)
    total, *more, last = (builder.load(builder.gep(start, [n]), align=2) for n in numbers)
    for row in more:
        total = builder.add(total, row)
    total = builder.select(builder.icmp_signed(">", total, ROW(None)), total, ROW(None))
    products = builder.mul(builder.sext(total, WIDE_ROW), builder.sext(last, WIDE_ROW))
    added = call_named(builder, f"llvm.vector.reduce.add.v{WIDTH}i32", INT32, products)
    return builder.sext(added, INT64)


@instructions(_emit_weighted_sum, types.int64, ROWS, types.UniTuple(types.int64, 4), types.int64)
def weighted_sum(rows: Int16Array, parts: tuple[int, int, int, int], weights: int) -> int:
    """The sum of four rows, with 0 for what is negative, times another. Rows are not checked."""
    return int(np.maximum(rows[list(parts)].sum(axis=0), 0) @ rows[weights])
