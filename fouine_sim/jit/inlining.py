"""Compiling a function that is only ever inlined.

numba would optimise it and make machine code of it, and again for each caller up the chain. None
of that code is ever run, and making it is a third of the first run's wait.
"""

from types import SimpleNamespace
from typing import Any

from numba import njit
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _WithoutMachineCode(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """numba would set up its passes afresh for each mere declaration too."""
        module.data_layout = self.codegen._data_layout
        defined = [each for each in module.functions if not each.is_declaration]
        super()._optimize_functions(SimpleNamespace(functions=defined))

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _InliningCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.flags = state.flags.copy()
        state.flags.no_compile = True
        state.library = _WithoutMachineCode(state.targetctx.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        # numba finds a function by its entry point, which may be any built-in of its own.
        result = result._replace(entry_point=object().__sizeof__)
        result.target_context.insert_user_function(
            result.entry_point, result.fndesc, [result.library]
        )
        return result


INLINED = {
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": _InliningCompiler,
}
inlined = njit(**INLINED)
# Optimising a function on its own first turns its branches into choices between values.
optimised_then_inlined = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
