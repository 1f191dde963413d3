"""A numba compiler for a user's functions: errors name their line, and endless recursion stops.

These are subclasses, so nothing else that numba compiles is touched.
"""

import ctypes
import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.callconv import CPUCallConv
from numba.core.compiler_machinery import register_pass
from numba.core.cpu import CPUContext
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from fouine_sim.jit.instructions import INT8, INT32, INT64, call_named
from fouine_sim.language import tr

MEGABYTE = 2**20
UFUNC_BODY = "fouine_ufunc_body"


@functools.cache
def with_checks(pipeline: type) -> type:
    """A `pipeline_class` for `njit`: the function's own, with the checks added."""
    return type("CheckingCompiler", (_CheckingCompiler, pipeline), {})


def ufunc_body(compiled: Any) -> Callable[..., Any]:
    """A plain function that calls a compiled one, as @vectorize takes no `pipeline_class`."""
    # Written out, since a ufunc counts its function's parameters.
    names = ", ".join(f"x{n}" for n in range(len(inspect.signature(compiled.py_func).parameters)))
    body = eval(f"lambda {names}: compiled({names})", {"compiled": compiled, "__name__": __name__})
    body.__name__ = body.__qualname__ = UFUNC_BODY
    return body


class _CheckingCompiler:
    state: Any

    def define_pipelines(self) -> list[Any]:
        context = self.state.targetctx  # this function's own copy, as is its error model
        context.__class__ = _CheckingContext
        context.error_model.call_conv = context.call_conv
        pipelines = super().define_pipelines()  # type: ignore[misc]
        for pipeline in pipelines:
            pipeline.passes = [
                (_CheckingPass if each is NativeLowering else each, description)
                for each, description in pipeline.passes
            ]
            pipeline.finalize()
        return pipelines


@register_pass(mutates_CFG=True, analysis_only=False)
class _CheckingPass(NativeLowering):
    _name = "fouine_checking_lowering"

    @property
    def lowering_class(self) -> type:
        return _CheckingLower


class _CheckingLower(Lower):
    def lower_inst(self, statement: Any) -> None:
        self.builder.users_line = statement.loc
        super().lower_inst(statement)

    def lower_call(self, result_type: Any, call: Any) -> Any:
        if isinstance(self.typeof(call.func.name), types.RecursiveCall):
            with cgutils.if_unlikely(self.builder, _is_too_deep(self.builder)):
                self.return_exception(RecursionError, (tr("it calls itself without end"),))
        return super().lower_call(result_type, call)


class _CheckingContext(CPUContext):
    @property
    def call_conv(self) -> CPUCallConv:
        return _CheckingCalls(self)


class _CheckingCalls(CPUCallConv):
    def return_user_exc(
        self, builder: Any, exc: type, exc_args: Any = None, loc: Any = None, func_name: Any = None
    ) -> None:
        """numba gives a line only to a `raise`, and not to an index or a division that fails."""
        line = loc or getattr(builder, "users_line", None)
        super().return_user_exc(builder, exc, exc_args, line, func_name)

    def call_function(self, builder: Any, callee: Any, *more: Any, **options: Any) -> Any:
        """numba drops an error that a @vectorize function raises."""
        status, result = super().call_function(builder, callee, *more, **options)
        if UFUNC_BODY in callee.name:
            with cgutils.if_unlikely(builder, status.is_error):
                self.return_status_propagate(builder, status)
        return status, result


def _is_too_deep(builder: ir.IRBuilder) -> ir.Value:
    """Depth is measured from the shallowest place at which this thread has recursed."""
    slot = builder.module.globals.get(_thread_local_slot())
    slot = slot or ir.GlobalVariable(builder.module, INT8, _thread_local_slot())
    here = builder.ptrtoint(cgutils.alloca_once(builder, INT64), INT64)
    top = builder.ptrtoint(call_named(builder, "PyThread_tss_get", cgutils.voidptr_t, slot), INT64)
    top = builder.select(builder.icmp_unsigned(">", here, top), here, top)
    call_named(builder, "PyThread_tss_set", INT32, slot, builder.inttoptr(top, cgutils.voidptr_t))
    return builder.icmp_unsigned(">", builder.sub(top, here), INT64(_bytes_for_recursion()))


def _bytes_for_recursion() -> int:
    """Well within any thread's stack. We cannot choose its size, as the thread may be Dask's."""
    if sys.platform == "win32":
        return MEGABYTE
    import resource

    stack, _ = resource.getrlimit(resource.RLIMIT_STACK)
    if stack == resource.RLIM_INFINITY:
        stack = 2 * MEGABYTE  # what Linux then gives a thread
    return min(4 * MEGABYTE, stack * 3 // 4)


@functools.cache
def _thread_local_slot() -> str:
    """The symbol of a place where each thread keeps a value of its own."""
    python, name = ctypes.PyDLL("", handle=ctypes.pythonapi._handle), "fouine_stack_top"
    python.PyThread_tss_alloc.restype = ctypes.c_void_p
    slot = python.PyThread_tss_alloc()
    python.PyThread_tss_create(ctypes.c_void_p(slot))
    binding.add_symbol(name, slot)
    for function in (python.PyThread_tss_get, python.PyThread_tss_set):
        binding.add_symbol(function.__name__, ctypes.cast(function, ctypes.c_void_p).value)
    return name
