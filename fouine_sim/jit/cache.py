"""Compiled code on disk, filed by its source. With nowhere to write, runs just compile again."""

import contextlib
import functools
import hashlib
import logging
import os
import pickle
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import compiler, config, serialize
from numba.core.caching import NullCache
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from fouine_sim.jit.digests import source_digest
from fouine_sim.language import tr

log = logging.getLogger("fouine_sim")
CHECKSUM_BYTES, KEY_DIGITS, DAYS_KEPT = 32, 24, 30


@functools.cache
def folder() -> Path | None:
    """The first place for compiled code that this user can write to, and others cannot."""
    chosen = os.environ.get("FOUINE_SIM_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    usual = Path(chosen) if chosen else platformdirs.user_cache_path("fouine-sim")
    with contextlib.suppress(OSError):
        usual.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_shared(usual):
            said = tr("Other users can write in {path}, so no code is kept there.", path=usual)
            log.warning(said)
        elif os.access(usual, os.W_OK):
            return usual
    if hasattr(os, "getuid"):
        with contextlib.suppress(OSError):
            spare = Path(tempfile.gettempdir()) / f"fouine-sim-{os.getuid()}"
            spare.mkdir(mode=0o700, exist_ok=True)
            status = spare.lstat()
            if status.st_uid == os.getuid() and not status.st_mode & 0o077:
                return spare
    return None


def _is_shared(place: Path) -> bool:
    """What is stored there is run. Many systems give each user a group of their own."""
    if not hasattr(os, "getuid"):
        return False
    status = place.stat()
    others = 0o002 if status.st_gid == os.getgid() else 0o022
    return status.st_uid not in (0, os.getuid()) or bool(status.st_mode & others)


def prune(place: Path) -> None:
    """Remove the code that no run has used for a long time, such as an earlier version's."""
    oldest = time.time() - DAYS_KEPT * 24 * 3600
    for path in place.glob("*-" + "[0-9a-f]" * KEY_DIGITS + ".*"):
        with contextlib.suppress(OSError):
            status = path.stat()
            if path.suffix in (".bin", ".tmp") and max(status.st_atime, status.st_mtime) < oldest:
                path.unlink()


@functools.cache
def _before_compiling() -> None:
    if place := folder():
        prune(place)
        log.info(tr("Compiling, which can take half a minute. Later runs reuse the result."))
    else:
        log.info(tr("Compiling. To keep the result, set FOUINE_SIM_CACHE to a writable folder."))


def marker(*modules: str) -> Path | None:
    """A file to say that all of these modules' code, as it now is, has been compiled."""
    return _path("complete", cpu_target.target_context, *map(source_digest, modules))


def _path(stem: str, context: Any, *made_from: str) -> Path | None:
    tools = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    machine = (context.codegen().magic_tuple(), config.BOUNDSCHECK, int(config.OPT))
    key = hashlib.sha256(repr((made_from, machine, tools)).encode()).hexdigest()[:KEY_DIGITS]
    return (place := folder()) and place / f"{stem}-{key}.bin"


class DiskCache(NullCache):
    """A dispatcher's cache: one file, with a checksum, for each function, CPU and signature.

    numba's own misses an edit to a helper in another file. This one is for our code alone, which
    depends only on its source. A function made at run time needs a `__qualname__` of its own.
    """

    def __init__(self, function: Any) -> None:
        self.function = function
        # Now, while the files are still those that Python has read.
        self.source = source_digest(function.__module__)

    def path(self, signature: Any, context: Any) -> Path | None:
        name = f"{self.function.__module__}.{self.function.__qualname__}"
        return _path(self.function.__name__, context, name, self.source, str(tuple(signature)))

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self.path(signature, context)
        # Whatever is wrong with a stored file, compiling again mends it.
        with contextlib.suppress(Exception):
            stored = path.read_bytes() if path else b""
            if hashlib.sha256(stored[CHECKSUM_BYTES:]).digest() == stored[:CHECKSUM_BYTES]:
                # Loading needs the runtime only. numba's full refresh costs half a second.
                rtsys.initialize(context)
                return compiler.CompileResult._rebuild(
                    context, *pickle.loads(stored[CHECKSUM_BYTES:])
                )
        _before_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        path = self.path(signature, result.target_context)
        if path is None or result.lifted or result.library.has_dynamic_globals:
            return
        draft = path.with_suffix(f".{os.getpid()}.tmp")
        try:
            payload = serialize.dumps(result._reduce())
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(path)
        except (OSError, pickle.PicklingError, TypeError):
            with contextlib.suppress(OSError):
                draft.unlink()
