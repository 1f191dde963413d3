"""Packing a job for a worker that has none of the user's files."""

import functools
import hashlib
import io
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from fouine_sim import catalog
from fouine_sim.plugins.pickling import pickle_plug_in, unpickle_plug_in
from fouine_sim.runner.jobs import Job
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.version import __version__

T = TypeVar("T")
# A function that makes a thing again, and what to give it.
Reduced = tuple[Callable[[T], object], tuple[T]]


@functools.cache
def _package_digest() -> str:
    digest, root = hashlib.sha256(), Path(__file__).parents[1]
    for path in sorted(root.rglob("*"), key=Path.as_posix):
        if path.suffix in (".py", ".toml", ".npy", ".npz"):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


def edition() -> str:
    """The version, and a digest that tells apart two checkouts which claim the same one."""
    return f"{__version__} ({_package_digest()})"


def pack(job: Job) -> bytes:
    file = io.BytesIO()
    _JobPacker(file).dump(job)
    return file.getvalue()


@functools.lru_cache(maxsize=128)
def unpack(packed: bytes) -> Job:
    return pickle.loads(packed)


class _JobPacker(pickle.Pickler):
    """Built-ins go by name. A plug-in goes whole, packed once for all the jobs of its run."""

    def reducer_override(self, thing: object) -> Reduced[str] | Reduced[bytes]:
        if isinstance(thing, Strategy) and thing.is_plug_in:
            return unpickle_plug_in, (pickle_plug_in(thing, _by_name),)
        return _by_name(thing)


def _by_name(thing: object) -> Reduced[str]:
    if isinstance(thing, Strategy) and thing.built_in:
        return catalog.built_in, (str(thing.source),)
    return NotImplemented
