"""The form of a function that takes stand-ins. Mostly it is the function's own source."""

import functools
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

from fouine_sim.jit.lanes.branches import every_way
from fouine_sim.jit.lanes.values import Lanes
from fouine_sim.jit.ownership import is_ours

F = TypeVar("F", bound=Callable[..., Any])
_WRITTEN: dict[object, Callable[..., Any]] = {}


def lanes_form_of(function: Callable[..., Any]) -> Callable[[F], F]:
    """Marks what to run in place of a function whose own source does not suit lanes."""

    def mark(form: F) -> F:
        _WRITTEN[function] = form
        return form

    return mark


@functools.cache
def in_lanes(function: Callable[..., Any]) -> Callable[..., Any]:
    """It calls the lanes' form of each function of ours that it names."""

    def run(*arguments: Any) -> Any:
        own = _WRITTEN.get(function, function)
        names = _names_in(own.__module__)
        copy = FunctionType(own.__code__, names, None, own.__defaults__, own.__closure__)
        return every_way(copy, arguments)

    return run


@functools.cache
def _names_in(module: str) -> dict[str, Any]:
    return _BUILT_INS | {
        name: in_lanes(each)
        if isinstance(each, FunctionType) and is_ours(each.__module__)
        else each
        for name, each in vars(sys.modules[module]).items()
    }


def _extreme(usual: Callable[..., Any], intrinsic: str) -> Callable[..., Any]:
    def of_two(a: Any, b: Any) -> Any:
        a, b = (a, b) if isinstance(a, Lanes) else (b, a)
        return a.named(intrinsic, b) if isinstance(a, Lanes) else usual(a, b)

    return lambda *values: functools.reduce(of_two, values)


_BUILT_INS = {"max": _extreme(max, "smax"), "min": _extreme(min, "smin"), "int": lambda n: n + 0}
