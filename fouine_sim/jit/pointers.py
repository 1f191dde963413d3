"""Compiled code's way to functions, records and arrays at an address, and to its own stack."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable
from numba.np.arrayobj import np_cfarray

from fouine_sim.jit.instructions import INT64
from fouine_sim.jit.records import Address, Record

R = TypeVar("R", bound=Record)

# How numba calls a function of two records: a place for the result, one for an error, the records.
NATIVE_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 4)


def code_address(function: Any, arguments: tuple[Any, ...]) -> Address:
    """Where a function's machine code is. The first call compiles, or loads from the cache."""
    function.compile(arguments)
    result = function.overloads[arguments]
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


@intrinsic
def call_at(_typing: Any, address: Any, arguments: Any) -> Any:
    """Call a compiled function of records and int64, for an int64. An exception just ends it."""
    kinds = [types.int64 if isinstance(each, types.Integer) else each for each in arguments]

    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        function_type = context.call_conv.get_function_type(types.int64, kinds)
        function = builder.inttoptr(values[0], function_type.as_pointer())
        given = cgutils.unpack_tuple(builder, values[1])
        return context.call_conv.call_function(builder, function, types.int64, kinds, given)[1]

    return types.int64(types.int64, types.Tuple(kinds)), codegen


def _on_the_stack(context: Any, builder: Any, record: Any) -> Any:
    kind = ir.ArrayType(INT64, -(-record.size // 8))
    if record.size <= 4096:
        words = cgutils.alloca_once(builder, kind)
    else:
        with builder.goto_entry_block():  # numba's way would fill it with zeros, at every call
            words = builder.alloca(kind)
        words.align = 64
    return builder.bitcast(words, context.get_value_type(record))


def stack_maker(record: type[R], kind: Any = None) -> Callable[[], R]:
    """A function that gives a record of compiled type `kind` on its caller's stack, not zeroed.

    Once all is inlined, a field that nobody reads costs nothing.
    """
    kind = kind or record.compiled_type()

    def make() -> R:
        return record.new()

    type_callable(make)(lambda _typing: lambda: kind)
    lower_builtin(make)(lambda context, builder, *_: _on_the_stack(context, builder, kind))
    return make


@intrinsic
def stack_copy(_typing: Any, record: Any) -> Any:
    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        copy = _on_the_stack(context, builder, record)
        cgutils.raw_memcpy(builder, copy, values[0], INT64(record.size), 1)
        return copy

    return record(record), codegen


@intrinsic
def record_at(_typing: Any, address: Any, kind: Any) -> Any:
    def codegen(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

    return kind.instance_type(types.int64, kind), codegen


@intrinsic
def array_at(_typing: Any, address: Any, shape: Any, item: Any) -> Any:
    """`numba.carray` would need reference counts."""
    kind = types.Array(item.instance_type, getattr(shape, "count", 1), "C")

    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        pointer = builder.inttoptr(values[0], cgutils.voidptr_t)
        return np_cfarray(context, builder, kind(types.voidptr, shape), [pointer, values[1]])

    return kind(types.int64, shape, item), codegen


@intrinsic
def read_only(_typing: Any, array: Any) -> Any:
    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return values[0]

    return array.copy(readonly=True)(array), codegen


def python_record_at(address: Address, dtype: np.dtype[Any]) -> Any:
    memory = (ctypes.c_char * dtype.itemsize).from_address(address)
    return np.frombuffer(memoryview(memory), dtype)[0]
