"""Strategies in the user's own Python."""

import contextlib
import hashlib
import importlib
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from fouine_sim import limits
from fouine_sim.catalog.importing import importing_from
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import reading
from fouine_sim.strategy.kinds import Strategy


def load_plugin(place: str, name: str) -> Strategy:
    """The strategy `name` of a file or module; with no name, its only one."""
    module = _run_file(Path(place)) if place.lower().endswith(".py") else _import(place)
    found = {key: value for key, value in vars(module).items() if isinstance(value, Strategy)}
    if not name and len(found) == 1:
        return found.popitem()[1]
    if name in found:
        return found[name]
    if name in vars(module) or not found:
        raise InputError(
            f"{place} has no strategy{f' {quoted(name)}' if name else ''}. Put @bidder or @player, "
            "from fouine_sim.strategy, above the function."
        )
    cause = f"has no strategy {quoted(name)}" if name else f"needs a function, as in {place}:NAME"
    raise InputError(f"{place} {cause}. {suggestion(name, found)}")


def _run_file(path: Path) -> ModuleType:
    source = reading.read_bytes(path, 20 * limits.FILE_BYTES)
    path = path.expanduser().resolve()
    # numba finds cached code by its module's name, so each text of a file has a name of its own.
    name = "fouine_plugin_" + hashlib.sha256(bytes(path) + source).hexdigest()[:16]
    module = ModuleType(name)
    module.__file__ = str(path)
    sys.modules[name] = module
    with _explained(str(path), path.parent):
        exec(compile(source, path, "exec"), vars(module))
    return module


def _import(name: str) -> ModuleType:
    with _explained(name, Path.cwd()):
        return importlib.import_module(name)


@contextlib.contextmanager
def _explained(place: str, folder: Path) -> Iterator[None]:
    """Let a plug-in import its neighbours, and report its failure with a line."""
    try:
        with importing_from(folder):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.name == "<module>"]
        where = f"{own[-1].filename}, line {own[-1].lineno}" if own else place
        raise InputError(
            f"Cannot load {where}: {type(error).__name__}: {error}. Mend that, and run again."
        ) from error
