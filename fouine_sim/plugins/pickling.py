"""Shipping a plug-in to a cluster's worker, with the modules and compiled helpers that it uses.

numba's own pickling would hand a worker the helper that it met in an earlier run, and would leave
an @overload behind.
"""

import contextlib
import functools
import io
import pickle
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic, intrinsic, overload
from numba.core.typing.templates import _OverloadFunctionTemplate

from fouine_sim.jit.ownership import is_ours, is_users
from fouine_sim.plugins.recompiling import declare_signatures, is_foreign
from fouine_sim.strategy.kinds import Strategy

# A function and its arguments, to be called on arrival once every function has its globals.
DeferredCall = tuple[Callable[..., None], tuple[Any, ...]]


@functools.lru_cache(maxsize=64)
def pickle_plug_in(plug_in: Strategy, by_name: Callable[[object], object]) -> bytes:
    """`by_name` reduces what the worker has already, and gives NotImplemented for the rest."""
    home = sys.modules.get(getattr(plug_in.function, "__module__", ""))
    file = io.BytesIO()
    pickler = _PlugInPickler(file, by_name)
    try:
        pickler.send_whole(home, even_if_installed=True)
        pickler.dump(plug_in)
        while calls := pickler.overloads or pickler.signatures:
            pickler.dump(calls.pop())
    finally:
        for module in pickler.registered:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


@functools.lru_cache(maxsize=64)
def unpickle_plug_in(pickled: bytes) -> object:
    reader = pickle.Unpickler(io.BytesIO(pickled))
    plug_in = reader.load()
    with contextlib.suppress(EOFError):
        while True:
            function, arguments = reader.load()
            function(*arguments)
    return plug_in


class _PlugInPickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, by_name: Callable[[object], object]) -> None:
        super().__init__(file)
        self.by_name = by_name
        self.registered: list[ModuleType] = []
        self.overloads: list[DeferredCall] = []
        self.signatures: list[DeferredCall] = []

    def reducer_override(self, thing: Any) -> Any:
        if (known := self.by_name(thing)) is not NotImplemented:
            return known
        if isinstance(thing, Dispatcher) and is_foreign(thing.py_func):
            if not thing._can_compile:
                self.signatures.append((declare_signatures, (thing, thing.nopython_signatures)))
            return type(thing), (thing.py_func, thing.locals, thing.targetoptions)
        if isinstance(thing, _Intrinsic) and is_foreign(thing._defn):
            return intrinsic, (thing._defn,)
        if isinstance(thing, FunctionType | type):
            self.send_whole(sys.modules.get(thing.__module__))
        elif isinstance(thing, ModuleType):
            self.send_whole(thing)
        reduced = super().reducer_override(thing)
        if isinstance(thing, FunctionType) and reduced is not NotImplemented:
            self.overloads += [
                (_overload, (thing, each._overload_func, each._jit_options, each._inline.value))
                for each in _OverloadFunctionTemplate.__subclasses__()
                if each.key is thing
            ]
        return reduced

    def send_whole(self, module: ModuleType | None, even_if_installed: bool = False) -> None:
        if module is None or is_ours(module.__name__) or module.__name__ not in sys.modules:
            return
        known = module.__name__ in cloudpickle.list_registry_pickle_by_value()
        if not known and (even_if_installed or is_users(module)):
            cloudpickle.register_pickle_by_value(module)
            self.registered.append(module)


def _overload(function: FunctionType, chooser: Any, options: dict[str, Any], inline: Any) -> None:
    overload(function, options, strict=False, inline=inline)(chooser)
