"""Digests of arrays and of source files, by which compiled code and checkpoints are known."""

import functools
import hashlib
import os
import re
import secrets
import sys
from pathlib import Path

import numpy as np

from fouine_sim.jit.ownership import is_ours, is_users

TYPES_ONLY = re.compile(r"(?m)^if TYPE_CHECKING:\r?\n(?:(?: .*)?\r?\n)*")
IMPORT = re.compile(r"(?m)^ *(?:from ([\w.]+) )?import (\([^)]*|.*)")
ROOT = Path(__file__).parents[2]


def array_digest(array: np.ndarray) -> str:
    digest = hashlib.sha256(f"{array.dtype} {array.shape}".encode())
    digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return digest.hexdigest()


def unique() -> str:
    """For what must never match anything."""
    return secrets.token_hex(16)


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
    source, names = Path(file).read_bytes(), list[str]()
    # It imports the whole library, on demand, and no compiled code uses that.
    if Path(file) == ROOT / "fouine_sim" / "__init__.py":
        return hashlib.sha256(source).digest(), names
    for package, members in IMPORT.findall(TYPES_ONLY.sub("", source.decode(errors="replace"))):
        names += [f"{package}.{word}".strip(".") for word in ["", *re.findall(r"[\w.]+", members)]]
    return hashlib.sha256(source).digest(), names
