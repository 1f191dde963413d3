"""Whose a module is, and a digest of its source, under which its compiled code is cached."""

import functools
import hashlib
import os
import re
import sys
import sysconfig
from pathlib import Path
from types import ModuleType

IMPORT = re.compile(r"(?m)^(?:from ([\w.]+) )?import (\([^)]*|.*)")
PACKAGE, ROOT = __name__.partition(".")[0], Path(__file__).parents[2]


def is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == PACKAGE


def is_installed(file: str) -> bool:
    """Whether a file came with Python or from a package, so that nobody is editing it."""
    packaged = {"site-packages", "dist-packages"} & set(Path(file).parts)
    return bool(packaged) or Path(file).is_relative_to(sysconfig.get_path("stdlib"))


def is_users(module: ModuleType | None) -> bool:
    if module is None or not (file := getattr(module, "__file__", None)):
        return False
    return not is_ours(module.__name__) and not is_installed(file)


@functools.cache
def source_digest(module: str) -> str:
    """Covers the module and all that it imports, directly or not, apart from installed packages."""
    found, waiting = {}, [module]
    while waiting:
        if (file := _file_of(waiting.pop())) and file not in found:
            found[file], imported = _read(file)
            waiting += imported
    return hashlib.sha256(b"".join(sorted(found.values()))).hexdigest()


@functools.cache
def _file_of(module: str) -> str | None:
    if is_ours(module):
        stem = os.path.join(ROOT, *module.split("."))
        return next(filter(os.path.isfile, (f"{stem}.py", os.path.join(stem, "__init__.py"))), None)
    return sys.modules[module].__file__ if is_users(sys.modules.get(module)) else None


@functools.cache
def _read(file: str) -> tuple[bytes, list[str]]:
    source, names = Path(file).read_bytes(), []
    for package, members in IMPORT.findall(source.decode(errors="replace")):
        names += [f"{package}.{word}".strip(".") for word in ["", *re.findall(r"[\w.]+", members)]]
    return hashlib.sha256(source).digest(), names
