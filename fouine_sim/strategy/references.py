"""What a user's function refers to by name, found without running or compiling it."""

import contextlib
import inspect
from types import CodeType

from fouine_sim.jit.ownership import is_installed, is_ours


def named_by(value: object) -> list[object]:
    """A function's globals and enclosed values, or a collection's members."""
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, tuple | list):
        return list(value)
    function = getattr(value, "py_func", value)
    if not inspect.isfunction(function) or is_ours(function.__module__):
        return []
    # A library's function may wrap the user's, but its globals are all its own.
    names = set() if is_installed(function.__code__.co_filename) else _names(function.__code__)
    found = [function.__globals__.get(name) for name in names]
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # a cell that is not filled yet
            found.append(cell.cell_contents)
    modules = [vars(each) for each in found if inspect.ismodule(each)]
    return found + [module.get(name) for module in modules for name in names]


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
