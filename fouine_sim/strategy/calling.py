"""How the engine calls a strategy: by address, so that one compiled loop serves them all."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import np_cfarray

# What a compiled loop knows of a strategy. Its entries take (what to decide, this record).
HANDLE = np.dtype(
    [
        (name, np.int64)
        for name in "entry trump_entry data data_size scratch scratch_size reads_auction "
        "open_cards".split()
    ],
    align=True,
)


@intrinsic
def call(_typing: Any, address: Any, question: Any, handle: Any) -> Any:
    """Call a strategy's entry. An exception leaves the rest unanswered, which is never legal."""

    def codegen(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds = signature.args[1:]
        function_type = context.call_conv.get_function_type(types.int64, kinds)
        function = builder.inttoptr(values[0], function_type.as_pointer())
        context.call_conv.call_function(builder, function, types.int64, kinds, values[1:])
        return context.get_dummy_value()

    return types.none(types.int64, question, handle), codegen


@intrinsic
def private_copy(_typing: Any, record: Any) -> Any:
    """A copy on the caller's stack. Once inlined, only the fields that are read cost anything."""

    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        words = ir.ArrayType(ir.IntType(64), record.size // 8)
        copy = builder.bitcast(cgutils.alloca_once(builder, words), values[0].type)
        cgutils.raw_memcpy(builder, copy, values[0], ir.IntType(64)(record.size), 1)
        return copy

    return record(record), codegen


@intrinsic
def array_at(_typing: Any, address: Any, shape: Any, item: Any) -> Any:
    """The array at an address that a handle holds. `numba.carray` needs reference counts."""
    kind = types.Array(item.instance_type, getattr(shape, "count", 1), "C")

    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        pointer = builder.inttoptr(values[0], cgutils.voidptr_t)
        return np_cfarray(context, builder, kind(types.voidptr, shape), [pointer, values[1]])

    return kind(types.int64, shape, item), codegen
