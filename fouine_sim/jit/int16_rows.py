"""Arithmetic on rows of 16 short integers, each of which fills one vector register."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from fouine_sim.arrays import Int16Array
from fouine_sim.jit.inlining import INLINED

WIDTH = 16
SHORTS, INTS = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32))


def weighted_sum(rows: Int16Array, parts: tuple[int, ...], weights: int) -> int:
    """The sum of some rows, with 0 for what is negative, times another. Rows are not checked."""
    return int(np.maximum(rows[list(parts)].sum(axis=0), 0) @ rows[weights])


@intrinsic
def _weighted_sum(_typing: Any, rows: Any, parts: Any, weights: Any) -> Any:
    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        start = context.make_array(rows)(context, builder, values[0]).data
        start = builder.bitcast(start, SHORTS.as_pointer())
        numbers = (*cgutils.unpack_tuple(builder, values[1]), values[2])
        total, *more, last = (builder.load(builder.gep(start, [n]), align=2) for n in numbers)
        for row in more:
            total = builder.add(total, row)
        total = builder.select(builder.icmp_signed(">", total, SHORTS(None)), total, SHORTS(None))
        products = builder.mul(builder.sext(total, INTS), builder.sext(last, INTS))
        kind, name = ir.FunctionType(INTS.element, [INTS]), f"llvm.vector.reduce.add.v{WIDTH}i32"
        add_up = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.sext(builder.call(add_up, [products]), ir.IntType(64))

    if rows.layout != "C" or rows.dtype != types.int16:
        return None
    return types.int64(rows, types.UniTuple(types.int64, len(parts)), types.int64), codegen


@overload(weighted_sum, strict=False, jit_options=INLINED)
def _compiled(rows: Any, parts: Any, weights: Any) -> Any:
    return lambda rows, parts, weights: _weighted_sum(rows, parts, weights)
