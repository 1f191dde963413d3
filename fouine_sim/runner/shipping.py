"""Packing a job for a worker that has none of the user's files."""

import functools
import hashlib
import io
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from fouine_sim import catalog
from fouine_sim.plugins import pickling
from fouine_sim.runner.jobs import Job
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.version import __version__

T = TypeVar("T")
# A function that makes a thing again, and what to give it.
Recipe = tuple[Callable[[T], object], tuple[T]]


@functools.cache
def _contents() -> str:
    digest, root = hashlib.sha256(), Path(__file__).parents[1]
    for path in sorted(root.rglob("*"), key=Path.as_posix):
        if path.suffix in (".py", ".toml", ".npy", ".npz"):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


def edition() -> str:
    """The version, and a digest that tells apart two checkouts which claim the same one."""
    return f"{__version__} ({_contents()})"


def pack(job: Job) -> bytes:
    file = io.BytesIO()
    _JobPacker(file).dump(job)
    return file.getvalue()


@functools.lru_cache(maxsize=128)
def unpack(packed: bytes) -> Job:
    return pickle.loads(packed)


class _JobPacker(pickle.Pickler):
    """Built-ins go by name. A plug-in goes whole, packed once for all the jobs of its run."""

    def reducer_override(self, thing: object) -> Recipe[str] | Recipe[bytes]:
        if isinstance(thing, Strategy) and thing.is_plug_in:
            return _arrived, (_parcel(thing),)
        return _by_name(thing)


def _by_name(thing: object) -> Recipe[str]:
    if isinstance(thing, Strategy) and thing.built_in:
        return catalog.built_in, (str(thing.source),)
    return NotImplemented


@functools.lru_cache(maxsize=64)
def _parcel(plug_in: Strategy) -> bytes:
    home = sys.modules.get(getattr(plug_in.function, "__module__", ""))
    return pickling.wrap(plug_in, home, _by_name)


@functools.lru_cache(maxsize=64)
def _arrived(parcel: bytes) -> object:
    return pickling.unwrap(parcel)
