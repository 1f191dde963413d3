"""Importing a plug-in from a file or a module, with its neighbours as their files stand now.

Python keeps the first module of each name that it meets, and trusts a .pyc whose source has kept
its size and its second. Either would run code that is not the one written.
"""

import contextlib
import hashlib
import importlib
import os
import sys
import threading
import traceback
import weakref
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import reading
from fouine_sim.jit.ownership import is_installed, is_ours, is_users
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Strategy

_one_at_a_time = threading.RLock()
# The text of each module that the calling program imported, when we first saw it.
_first_seen: weakref.WeakKeyDictionary[ModuleType, bytes] = weakref.WeakKeyDictionary()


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
    with _importing(str(path), path.parent):
        exec(compile(source, path, "exec"), vars(module))
    return module


def _import(name: str) -> ModuleType:
    with _importing(name, Path.cwd()):
        return importlib.import_module(name)


@contextlib.contextmanager
def _importing(place: str, folder: Path) -> Iterator[None]:
    """Let a plug-in import its neighbours, and report its failure with a line."""
    try:
        with _fresh_modules(folder):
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


class _FromSource(SourceFileLoader):
    """Finds a user's module, and loads it without any .pyc."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = None if is_ours(name) else PathFinder.find_spec(name, path)
        if not spec or type(spec.loader) is not SourceFileLoader or is_installed(spec.loader.path):
            return None
        spec.loader = _FromSource(name, spec.loader.path)
        return spec


@contextlib.contextmanager
def _fresh_modules(folder: Path) -> Iterator[None]:
    """The user's modules that are imported within this are new, and are forgotten after it.

    One that the calling program imported is shared, with any value that it has set there, unless
    its file has changed or `folder` has another of that name.
    """
    with _one_at_a_time:
        sys.path.insert(0, str(folder))
        importlib.invalidate_caches()
        hidden = {name: sys.modules.pop(name) for name in _outdated_modules(folder)}
        before, place = set(sys.modules), sys.meta_path.index(PathFinder)
        sys.meta_path.insert(place, _FromSource)
        try:
            yield
        finally:
            sys.meta_path.remove(_FromSource)
            sys.path.remove(str(folder))
            new = {name: sys.modules[name] for name in set(sys.modules) - before}
            for name in [name for name, module in new.items() if _is_editable(module)]:
                del sys.modules[name]
            sys.modules.update(hidden)


def _is_editable(module: ModuleType) -> bool:
    """A user's own source file, or a plain folder of them."""
    spec = getattr(module, "__dict__", {}).get("__spec__")
    if spec is None or is_ours(spec.name) or module.__name__ == "__main__":
        return False
    if spec.origin is None:
        folders = getattr(spec.submodule_search_locations, "_path", ())
        return bool(folders) and not any(map(is_installed, folders))
    return isinstance(spec.loader, SourceFileLoader) and is_users(module)


def _outdated_modules(folder: Path) -> list[str]:
    """All the user's modules if any is out of date, since the others may hold its values."""
    own = {name: module for name, module in list(sys.modules.items()) if _is_editable(module)}
    outdated = [name for name, module in own.items() if _is_outdated(module, folder)]
    return list(own) if outdated else []


def _is_outdated(module: ModuleType, folder: Path) -> bool:
    if not module.__file__:
        return False
    rival = PathFinder.find_spec(module.__name__, [str(folder)])
    try:
        if "." not in module.__name__ and rival and rival.origin:
            if not os.path.samefile(rival.origin, module.__file__):
                return True
        source, compiled = Path(module.__file__), Path(module.__spec__.cached or "")  # type: ignore[union-attr]
        text = source.read_bytes()
        if module not in _first_seen:
            edited = compiled.is_file() and source.stat().st_mtime_ns > compiled.stat().st_mtime_ns
            _first_seen[module] = b"" if edited else text
    except OSError:
        return False
    return _first_seen[module] != text
