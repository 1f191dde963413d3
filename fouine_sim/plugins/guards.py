"""What a user's compiled code gains: a line for each error, and an end to endless recursion."""

import contextlib
import ctypes
import functools
import sys
from collections.abc import Iterator
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils
from numba.core.callconv import CPUCallConv
from numba.core.lowering import Lower

from fouine_sim.language import tr

# Well within a thread's stack: 2 MB or more on Windows, and 8 MB or more elsewhere.
STACK_BYTES = 2**20 if sys.platform == "win32" else 2**22
POINTER, WORD = cgutils.voidptr_t, ir.IntType(64)


@contextlib.contextmanager
def replaced(owner: type, name: str, value: object) -> Iterator[None]:
    original = vars(owner)[name]
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextlib.contextmanager
def guarded(module: str) -> Iterator[None]:
    """Guard the functions of this module that compile meanwhile."""
    from numba.np.npyimpl import _Kernel  # slow to import, and a warm run has no need of it

    lower, recur = Lower.lower_inst, Lower._lower_call_RecursiveCall
    raise_, call_function = CPUCallConv.return_user_exc, CPUCallConv.call_function
    generate = _Kernel.generate

    def statement(lowering: Lower, step: Any) -> None:
        if lowering.func_ir.func_id.func.__module__ == module:
            lowering.builder.users_line = step.loc
        lower(lowering, step)

    def raising(
        convention: CPUCallConv,
        builder: ir.IRBuilder,
        exc: type,
        exc_args: object = None,
        loc: object = None,
        func_name: object = None,
    ) -> None:
        line = loc or getattr(builder, "users_line", None)
        raise_(convention, builder, exc, exc_args, line, func_name)

    def recursion(lowering: Lower, *call: Any) -> Any:
        with cgutils.if_unlikely(lowering.builder, _is_too_deep(lowering.builder)):
            lowering.return_exception(RecursionError, (tr("it calls itself without end"),))
        return recur(lowering, *call)

    def passing_errors_on(convention: CPUCallConv, builder: ir.IRBuilder, *call: Any) -> Any:
        status, result = call_function(convention, builder, *call)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return status, result

    def element(kernel: _Kernel, *values: Any) -> Any:
        """numba drops an error that a @vectorize function raises."""
        with replaced(CPUCallConv, "call_function", passing_errors_on):
            return generate(kernel, *values)

    with (
        replaced(_Kernel, "generate", element),
        replaced(Lower, "lower_inst", statement),
        replaced(Lower, "_lower_call_RecursiveCall", recursion),
        replaced(CPUCallConv, "return_user_exc", raising),
    ):
        yield


def _is_too_deep(builder: ir.IRBuilder) -> ir.Value:
    """Each thread notes the shallowest place on its stack from which it has recursed."""

    def python(name: str, result: ir.Type, *values: ir.Value) -> ir.Value:
        kind = ir.FunctionType(result, [POINTER] * len(values))
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    slot = builder.module.globals.get(_slot())
    slot = slot or ir.GlobalVariable(builder.module, ir.IntType(8), _slot())
    here = builder.ptrtoint(cgutils.alloca_once(builder, WORD), WORD)
    top = builder.ptrtoint(python("PyThread_tss_get", POINTER, slot), WORD)
    top = builder.select(builder.icmp_unsigned(">", here, top), here, top)
    python("PyThread_tss_set", ir.IntType(32), slot, builder.inttoptr(top, POINTER))
    return builder.icmp_unsigned(">", builder.sub(top, here), WORD(STACK_BYTES))


@functools.cache
def _slot() -> str:
    """The symbol of a place where each thread keeps a value of its own."""
    python, name = ctypes.PyDLL("", handle=ctypes.pythonapi._handle), "fouine_stack_top"
    python.PyThread_tss_alloc.restype = ctypes.c_void_p
    slot = python.PyThread_tss_alloc()
    python.PyThread_tss_create(ctypes.c_void_p(slot))
    binding.add_symbol(name, slot)
    for function in (python.PyThread_tss_get, python.PyThread_tss_set):
        binding.add_symbol(function.__name__, ctypes.cast(function, ctypes.c_void_p).value)
    return name
