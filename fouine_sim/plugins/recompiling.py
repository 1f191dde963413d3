"""Compiling a user's code as it stands now.

numba freezes a helper's globals when it first compiles it, and never looks again. So while a
plug-in compiles, each helper that numba meets is swapped for a new copy, with our checks.

A search of the user's objects would miss some helpers, and run their old code in silence. So they
are caught at the three places where numba takes them up. Those are our only patches of numba.
"""

import collections
import contextlib
import functools
import logging
import warnings
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import numpy as np
from numba import jit, njit, types
from numba.core.base import BaseContext
from numba.core.ccallback import CFunc
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.core.errors import NumbaWarning
from numba.core.typing import context as typing
from numba.core.typing import templates
from numba.np.ufunc.dufunc import DUFunc
from numba.np.ufunc.gufunc import GUFunc

from fouine_sim.jit.ownership import is_installed, is_ours
from fouine_sim.language import tr
from fouine_sim.plugins.calling_others import as_compiled_function
from fouine_sim.plugins.runtime_checks import ufunc_body, with_checks
from fouine_sim.strategy.kinds import Decision, Strategy

log = logging.getLogger("fouine_sim")
# So that an index out of range raises, rather than reading stray memory.
BOUNDS_CHECKS = {"boundscheck": True}
# numba's own, taken now, since later another thread may have them patched.
_DISPATCHER_OF = types.Dispatcher.dispatcher.fget
_TYPE_OF, _CONSTANT = typing.BaseContext.resolve_value_type, BaseContext.get_constant_generic


class Compilation:
    """What one plug-in's compiled code points at, and so must outlive it."""

    def __init__(self) -> None:
        self.copies: dict[int, tuple[object, Any]] = {}  # by id: the original, and its copy
        self.arrays: list[np.ndarray] = []
        self.calls_python = False

    def dispatcher(self, function: Decision) -> Dispatcher:
        """A strategy's own function, ready to compile."""
        return self.copy_of(njit(forceinline=True, nogil=True)(function))

    def copy_of(self, value: Any) -> Any:
        """A new copy of a user's compiled function, or of a strategy. Anything else is itself."""
        if isinstance(value, tuple):
            members = [self.copy_of(each) for each in value]
            if any(new is not old for new, old in zip(members, value, strict=True)):
                return getattr(value, "_make", tuple)(members)
        elif id(value) in self.copies:
            return self.copies[id(value)][1]
        elif isinstance(value, Strategy):
            self.copies[id(value)] = value, as_compiled_function(value)
            return self.copies[id(value)][1]
        elif isinstance(value, Dispatcher | DUFunc | GUFunc | CFunc):
            if is_foreign(_python_function(value)):
                return self._copy(value)
        return value

    def _copy(self, helper: Any) -> Any:
        function = _detached(_python_function(helper))

        def keep(copy: Any) -> Any:
            # Before it compiles, as it may call itself.
            self.copies[id(helper)] = helper, copy
            self.copies[id(copy)] = copy, copy
            return copy

        def checked_body(options: dict[str, Any]) -> Callable[..., Any]:
            compiled = jit(**options, error_model="numpy", forceinline=True)(function)
            return ufunc_body(self.copy_of(compiled))

        if isinstance(helper, Dispatcher):
            options = helper.targetoptions | BOUNDS_CHECKS
            pipeline = with_checks(helper._compiler.pipeline_class)
            copy = keep(type(helper)(function, helper.locals, options, pipeline))
            if not helper._can_compile:
                declare_signatures(copy, helper.nopython_signatures)
        elif isinstance(helper, DUFunc):
            options = helper.targetoptions
            copy = keep(DUFunc(checked_body(options), helper.identity, False, options))
            if helper._frozen:
                for signature in helper._dispatcher.overloads:
                    copy.add(signature)
                copy.disable_compile()
        elif isinstance(helper, GUFunc):
            states = helper._reduce_states()
            states |= {"py_func": checked_body(states["targetoptions"]), "cache": False}
            copy = keep(GUFunc._rebuild(**states))
        else:
            signature, compiler = (helper._sig.args, helper._sig.return_type), helper._compiler
            options = compiler.targetoptions | BOUNDS_CHECKS
            pipeline = with_checks(compiler.pipeline_class)
            copy = keep(CFunc(function, signature, compiler.locals, options, pipeline))
            copy.compile()
        return copy


def is_foreign(function: object) -> bool:
    """Neither ours nor numba's."""
    module = getattr(function, "__module__", None) or ""
    return not is_ours(module) and module.partition(".")[0] != "numba"


def declare_signatures(helper: Dispatcher, signatures: list[Any]) -> None:
    """As `@njit(signatures)` does."""
    if helper._can_compile:
        for signature in signatures:
            helper.compile(signature)
        helper.disable_compile()


def _python_function(helper: Any) -> Callable[..., Any]:
    # A ufunc that has come from another process has no `__wrapped__`.
    if isinstance(helper, DUFunc):
        return helper._dispatcher.py_func
    return helper.gufunc_builder.py_func if isinstance(helper, GUFunc) else helper.__wrapped__


def _detached(function: Any) -> Callable[..., Any]:
    """A copy that names no module, or numba would import the user's again."""
    function = getattr(function, "py_func", function)
    parts = (function.__globals__, function.__name__, function.__defaults__, function.__closure__)
    copy = FunctionType(function.__code__, *parts)
    copy.__kwdefaults__, copy.__qualname__ = function.__kwdefaults__, function.__qualname__
    copy.__module__ = "<dynamic>"
    return copy


@contextlib.contextmanager
def afresh() -> Iterator[Compilation]:
    """Within this, whatever compiles uses none of the user's earlier compiled code."""
    compilation = Compilation()

    def called(kind: types.Dispatcher) -> Dispatcher:
        """Any @njit function, and what an @overload or a @jitclass compiles."""
        compilation.calls_python |= isinstance(kind, types.ObjModeDispatcher)
        return compilation.copy_of(_DISPATCHER_OF(kind))

    def typed(context: typing.BaseContext, value: object) -> types.Type:
        """A global that is a ufunc, or another strategy."""
        return _TYPE_OF(context, compilation.copy_of(value))

    def frozen(context: BaseContext, builder: Any, kind: types.Type, value: object) -> Any:
        """A global whose address is compiled in: a large array, or a function used as a value."""
        if isinstance(value, np.ndarray):
            compilation.arrays.append(value)
        return _CONSTANT(context, builder, kind, compilation.copy_of(value))

    with global_compiler_lock, warnings.catch_warnings(), contextlib.ExitStack() as patches:
        for owner, name, value in (
            (types.Dispatcher, "dispatcher", property(called)),
            (typing.BaseContext, "resolve_value_type", typed),
            (BaseContext, "get_constant_generic", frozen),
            *_latest_overload_methods(),
        ):
            patches.callback(setattr, owner, name, vars(owner)[name])
            setattr(owner, name, value)
        warnings.simplefilter("ignore", NumbaWarning)
        _forget_overloads()
        yield compilation


def _users_templates(family: Any, function: str = "_overload_func") -> list[Any]:
    """numba makes a class for each use of @overload or its like. These are oldest first."""
    made: list[Any] = [each for each in family.__subclasses__() if hasattr(each, function)]
    return [each for each in made if is_foreign(getattr(each, function))]


def _forget_overloads() -> None:
    """An @overload or an @intrinsic is Python that picks code, and numba remembers its pick."""
    overloads = _users_templates(templates._OverloadFunctionTemplate)
    for template in overloads + _users_templates(templates._IntrinsicTemplate, "_definition_func"):
        template._impl_cache.clear()


def _latest_overload_methods() -> Iterator[tuple[type, str, object]]:
    """numba keeps to the first @overload_method of a name, so an edit would never run."""
    by_name = collections.defaultdict(list)
    for family in (templates._OverloadMethodTemplate, templates._OverloadAttributeTemplate):
        for template in _users_templates(family):
            by_name[family, template.key, template._attr].append(template)
    for (_, _, name), versions in by_name.items():
        latest = versions[-1]._overload_func
        files = {each._overload_func.__code__.co_filename for each in versions}
        if len(files) > 1 and not all(map(is_installed, files)):
            _warn_of_rivals(name, latest.__code__.co_filename, len(files))
        yield from ((older, "_overload_func", staticmethod(latest)) for older in versions[:-1])


@functools.cache
def _warn_of_rivals(name: str, file: str, places: int) -> None:
    log.warning(
        tr(
            "{places} places define {name} for numba, and every strategy gets the last, from "
            "{file}. If they should differ, give each its own name.",
            places=places,
            name=name,
            file=file,
        )
    )
