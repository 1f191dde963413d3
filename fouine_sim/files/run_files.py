"""The files that one run reads and writes, so that it never writes over one that it uses."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field

from fouine_sim.errors import InputError
from fouine_sim.language import tr


@dataclass
class _Files:
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # outputs that must not be inputs too


_current: ContextVar[_Files | None] = ContextVar("files", default=None)


@contextlib.contextmanager
def one_run(*, apart: bool = False) -> Iterator[None]:
    """Within another run it is part of that one, unless it is kept `apart`."""
    token = _current.set(_Files() if apart else _current.get() or _Files())
    try:
        yield
    finally:
        _current.reset(token)


def will_read(path: str) -> None:
    if files := _current.get():
        _refuse_if_among(files.unreadable, path)
        files.inputs.append(path)


def will_write(path: str, *, may_be_read: bool = False) -> None:
    """Call it once for each output, before any work."""
    if files := _current.get():
        _refuse_if_among(files.outputs, path)
        files.outputs.append(path)
        if not may_be_read:
            _refuse_if_among(files.inputs, path)
            files.unreadable.append(path)


def _refuse_if_among(others: Iterable[str], path: str) -> None:
    if any(_is_same(path, other) for other in others):
        raise InputError(
            tr("--out would overwrite {path}, which this command uses. Name another.", path=path)
        )


def _is_same(one: str, other: str) -> bool:
    paths = [os.path.expanduser(each) for each in (one, other)]
    try:
        return os.path.samefile(*paths)
    except ValueError:  # not a name that a file can have
        return False
    except OSError:  # one of them is still to be made
        return len({os.path.normcase(os.path.realpath(each)) for each in paths}) == 1
