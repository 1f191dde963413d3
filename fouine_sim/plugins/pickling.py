"""A user's functions as bytes, with the modules and compiled helpers that they use.

numba's own pickling would hand a worker the helper that it met in an earlier run, and would leave
an @overload behind.
"""

import contextlib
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

from fouine_sim.jit.sources import is_ours, is_users
from fouine_sim.plugins.fresh import is_foreign

# What is done on arrival, once every function has its globals: a function, and its arguments.
Chore = tuple[Callable[..., None], tuple[Any, ...]]


def wrap(thing: object, home: ModuleType | None, by_name: Callable[[object], object]) -> bytes:
    """`home` goes whole even if it is an installed package.

    `by_name` reduces what the other side has already, and gives NotImplemented for the rest.
    """
    file = io.BytesIO()
    wrapper = _Wrapper(file, by_name)
    try:
        wrapper.send_whole(home, even_if_installed=True)
        wrapper.dump(thing)
        while chores := wrapper.overloads or wrapper.signatures:
            wrapper.dump(chores.pop())
    finally:
        for module in wrapper.registered:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def unwrap(parcel: bytes) -> object:
    reader = pickle.Unpickler(io.BytesIO(parcel))
    thing = reader.load()
    with contextlib.suppress(EOFError):
        while True:
            chore, arguments = reader.load()
            chore(*arguments)
    return thing


class _Wrapper(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, by_name: Callable[[object], object]) -> None:
        super().__init__(file)
        self.by_name = by_name
        self.registered: list[ModuleType] = []
        self.overloads: list[Chore] = []
        self.signatures: list[Chore] = []

    def reducer_override(self, thing: Any) -> Any:
        if (known := self.by_name(thing)) is not NotImplemented:
            return known
        if isinstance(thing, Dispatcher) and is_foreign(thing.py_func):
            if not thing._can_compile:
                self.signatures.append((_declare, (thing, thing.nopython_signatures)))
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


def _declare(helper: Dispatcher, signatures: list[Any]) -> None:
    if helper._can_compile:
        for signature in signatures:
            helper.compile(signature)
        helper.disable_compile()


def _overload(function: FunctionType, chooser: Any, options: dict[str, Any], inline: Any) -> None:
    overload(function, options, strict=False, inline=inline)(chooser)
