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
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import reading
from fouine_sim.language import tr
from fouine_sim.plugins.importing import importing_from
from fouine_sim.strategy.kinds import Strategy


def load_plugin(place: str, name: str) -> Strategy:
    """The strategy `name` of a file or module; with no name, its only one."""
    module = _run_file(Path(place)) if place.lower().endswith(".py") else _import(place)
    found = {key: value for key, value in vars(module).items() if isinstance(value, Strategy)}
    # One that it looked up in order to call it is not its own.
    own = [each for each in found.values() if each.is_plug_in and each.source is None]
    own = own or list(found.values())
    if not name and len(own) == 1:
        return own[0]
    if name in found:
        return found[name]
    if not name:
        cause = tr("{place} needs a function, as in {place}:NAME.", place=place)
        cause = cause if found else tr("{place} has no strategy.", place=place)
    else:
        cause = tr("{place} has no strategy {name}.", place=place, name=quoted(name))
    advice = tr("Put @bidder or @player, from fouine_sim.strategy, above the function.")
    undecorated = name in vars(module) or not found
    raise InputError(f"{cause} {advice if undecorated else suggestion(name, found)}")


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
        if own:
            place = tr("{file}, line {line}", file=own[-1].filename, line=own[-1].lineno)
        cause = f"{type(error).__name__}: {error}"
        raise InputError(
            tr("Cannot load {place}: {cause}. Mend that, and run again.", place=place, cause=cause)
        ) from error
