"""Compiling a user's code as it stands now.

numba freezes a helper's globals when it first compiles it, and never looks again. So while a
plug-in compiles, each helper that numba meets is swapped for a new copy, with bounds checks.
Nothing here searches for helpers: they are caught at the three places where numba takes them up.
"""

import contextlib
import functools
import logging
import warnings
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import numpy as np
from numba import types
from numba.core.base import BaseContext
from numba.core.ccallback import CFunc
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.core.errors import NumbaWarning
from numba.core.typing import context as typing
from numba.core.typing import templates
from numba.np.ufunc.dufunc import DUFunc
from numba.np.ufunc.gufunc import GUFunc

from fouine_sim.jit.sources import is_ours
from fouine_sim.language import tr
from fouine_sim.plugins.guards import guarded, replaced

log = logging.getLogger("fouine_sim")
Function = Callable[..., Any]
# The module that copies claim to be from. With their own, numba would import it again.
COPIES = "<dynamic>"


class Compilation:
    """What one plug-in's compiled code points at, and so must outlive it."""

    def __init__(self) -> None:
        self.copies: dict[int, tuple[object, Any]] = {}
        self.arrays: list[np.ndarray] = []
        self.calls_python = False

    def stand_in(self, value: Any) -> Any:
        """A new copy of a user's compiled function. Anything else stands for itself."""
        if isinstance(value, tuple):
            members = [self.stand_in(each) for each in value]
            if any(new is not old for new, old in zip(members, value, strict=True)):
                return getattr(value, "_make", tuple)(members)
        elif isinstance(value, Dispatcher | DUFunc | GUFunc | CFunc):
            if id(value) not in self.copies and is_foreign(_source(value)):
                self._copy(value)
            return self.copies.get(id(value), (value, value))[1]
        elif hasattr(type(value), "as_compiled_function"):
            if id(value) not in self.copies:
                self.copies[id(value)] = value, value.as_compiled_function()
            return self.copies[id(value)][1]
        return value

    def _copy(self, helper: Any) -> None:
        function, checks = _detached(_source(helper)), {"boundscheck": True}

        def keep(copy: Any) -> Any:
            # Before it compiles, as it may call itself.
            self.copies[id(helper)] = helper, copy
            self.copies[id(copy)] = copy, copy
            return copy

        if isinstance(helper, Dispatcher):
            options, pipeline = helper.targetoptions | checks, helper._compiler.pipeline_class
            copy = keep(type(helper)(function, helper.locals, options, pipeline))
            if not helper._can_compile:
                for signature in helper.nopython_signatures:
                    copy.compile(signature)
                copy.disable_compile()
        elif isinstance(helper, DUFunc):
            copy = keep(DUFunc(function, helper.identity, False, helper.targetoptions | checks))
            if helper._frozen:
                for signature in helper._dispatcher.overloads:
                    copy.add(signature)
                copy.disable_compile()
        elif isinstance(helper, GUFunc):
            states = helper._reduce_states() | {"py_func": function, "cache": False}
            states["targetoptions"] = states["targetoptions"] | checks
            keep(GUFunc._rebuild(**states))
        else:
            signature, compiler = (helper._sig.args, helper._sig.return_type), helper._compiler
            keep(CFunc(function, signature, compiler.locals, compiler.targetoptions | checks))
            self.copies[id(helper)][1].compile()


def is_foreign(function: object) -> bool:
    module = getattr(function, "__module__", None) or ""
    return not is_ours(module) and module.partition(".")[0] != "numba"


def _source(helper: Any) -> Function:
    """A ufunc that has come from another process has no `__wrapped__`."""
    if isinstance(helper, DUFunc):
        return helper._dispatcher.py_func
    return helper.gufunc_builder.py_func if isinstance(helper, GUFunc) else helper.__wrapped__


def _detached(function: Any) -> Function:
    function = getattr(function, "py_func", function)
    parts = (function.__globals__, function.__name__, function.__defaults__, function.__closure__)
    copy = FunctionType(function.__code__, *parts)
    copy.__kwdefaults__, copy.__qualname__ = function.__kwdefaults__, function.__qualname__
    copy.__module__ = COPIES
    return copy


@contextlib.contextmanager
def afresh() -> Iterator[Compilation]:
    """Within this, whatever compiles uses none of the user's earlier compiled code."""
    compilation = Compilation()
    dispatcher_of = types.Dispatcher.dispatcher.fget
    type_of, constant = typing.BaseContext.resolve_value_type, BaseContext.get_constant_generic

    def called(kind: types.Dispatcher) -> Dispatcher:
        compilation.calls_python |= isinstance(kind, types.ObjModeDispatcher)
        return compilation.stand_in(dispatcher_of(kind))

    def typed(context: typing.BaseContext, value: object) -> types.Type:
        return type_of(context, compilation.stand_in(value))

    def frozen(context: BaseContext, builder: Any, kind: types.Type, value: object) -> Any:
        if isinstance(value, np.ndarray):
            compilation.arrays.append(value)
        return constant(context, builder, kind, compilation.stand_in(value))

    with (
        global_compiler_lock,
        warnings.catch_warnings(),
        replaced(types.Dispatcher, "dispatcher", property(called)),
        replaced(typing.BaseContext, "resolve_value_type", typed),
        replaced(BaseContext, "get_constant_generic", frozen),
        replaced(templates._OverloadAttributeTemplate, "_get_function_type", classmethod(_latest)),
        guarded(COPIES),
    ):
        warnings.simplefilter("ignore", NumbaWarning)
        _forget_choices()
        yield compilation


def _latest(template: Any, context: typing.BaseContext, _owner: types.Type) -> types.Type:
    """numba keeps to the first @overload_method of a name, so an edit would never run."""
    choosers = [template._overload_func]
    if is_foreign(template._overload_func):
        name = template.key, template._attr
        alike = [each for each in template.__base__.__subclasses__() if hasattr(each, "_attr")]
        choosers = [each._overload_func for each in alike if (each.key, each._attr) == name]
        files = {each.__code__.co_filename for each in choosers}
        if len(files) > 1:
            _note_rivals(template._attr, choosers[-1].__code__.co_filename, len(files))
    return context.resolve_value_type(choosers[-1])


@functools.cache
def _note_rivals(name: str, file: str, places: int) -> None:
    log.warning(
        tr(
            "{places} places define {name} for numba, and every strategy gets the last, from "
            "{file}. If they should differ, give each its own name.",
            places=places,
            name=name,
            file=file,
        )
    )


def _forget_choices() -> None:
    """An @overload or an @intrinsic is Python that picks code, and numba remembers its pick."""
    for family, chooser in (
        (templates._OverloadFunctionTemplate, "_overload_func"),
        (templates._IntrinsicTemplate, "_definition_func"),
    ):
        for template in family.__subclasses__():
            if is_foreign(getattr(template, chooser)):
                template._impl_cache.clear()
