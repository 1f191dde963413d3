"""A digest of what a function does: its code, and every function and value that it reads.

numba's own cache misses an edit to a callee in another file, and a global that it has frozen.
"""

import hashlib
import inspect
import pickle
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

LIBRARIES = {"numba", "numpy", "llvmlite", "builtins", "math", "random", "operator"}


def fingerprint(*things: Any) -> str:
    digest = hashlib.sha256()
    seen: set[int] = set()
    for piece in _pieces(things, (), seen):
        digest.update(piece if isinstance(piece, bytes) else piece.encode())
        digest.update(b"\0")
    return digest.hexdigest()[:24]


def _pieces(thing: Any, names: tuple[str, ...], seen: set[int]) -> Iterator[bytes | str]:
    if thing is None or isinstance(thing, int | float | str | bytes | np.generic | np.dtype):
        yield repr(thing)
    elif isinstance(thing, np.ndarray):
        yield from (str(thing.dtype), str(thing.shape), thing.tobytes())
    elif isinstance(thing, tuple | list):
        yield f"{len(thing)} items"
        for item in thing:
            yield from _pieces(item, names, seen)
    elif isinstance(thing, set | frozenset):
        yield from sorted(map(repr, thing))
    elif isinstance(thing, dict):
        yield from _pieces(list(thing.items()), names, seen)
    elif isinstance(thing, ModuleType):
        yield from _module_pieces(thing, names, seen)
    elif isinstance(thing, CodeType):
        yield thing.co_code
        yield from _pieces((thing.co_names, thing.co_consts), names, seen)
    elif isinstance(thing, FunctionType):
        yield from _function_pieces(thing, seen)
    elif inner := getattr(thing, "py_func", None) or getattr(thing, "_defn", None):
        yield from _pieces((inner, getattr(thing, "targetoptions", None)), names, seen)
    else:
        yield from _object_pieces(thing, names, seen)


def _from_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in LIBRARIES


def _module_pieces(
    module: ModuleType, names: tuple[str, ...], seen: set[int]
) -> Iterator[bytes | str]:
    if _from_library(module.__name__):
        yield module.__name__
        return
    for name in names:
        if name in vars(module):
            others = tuple(other for other in names if other != name)
            yield from _pieces(vars(module)[name], others, seen)


def _function_pieces(function: FunctionType, seen: set[int]) -> Iterator[bytes | str]:
    if id(function) in seen or _from_library(function.__module__):
        yield function.__name__
        return
    seen.add(id(function))
    names = tuple(dict.fromkeys(_names(function.__code__)))
    read = [function.__globals__[name] for name in names if name in function.__globals__]
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    parts = (function.__code__, function.__defaults__, read, closure, vars(function))
    yield from _pieces(parts, names, seen)


def _object_pieces(thing: Any, names: tuple[str, ...], seen: set[int]) -> Iterator[bytes | str]:
    kind = thing if inspect.isclass(thing) else type(thing)
    yield kind.__qualname__
    if _from_library(kind.__module__):
        yield getattr(thing, "__name__", None) or str(getattr(thing, "name", thing))
    elif id(thing) not in seen:
        seen.add(id(thing))
        if hasattr(thing, "__dict__"):
            members = dict(vars(thing))
            yield from _pieces([members[name] for name in names if name in members], names, seen)
        else:
            try:
                yield pickle.dumps(thing)
            except (pickle.PicklingError, TypeError):
                yield repr(thing)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
