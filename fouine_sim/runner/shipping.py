"""Packing a job for a worker that has none of the user's files."""

import functools
import hashlib
import io
import pickle
import sys
import sysconfig
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle
from numba import njit
from numba.core.dispatcher import Dispatcher

import fouine_sim
from fouine_sim import catalog
from fouine_sim.runner.jobs import Job
from fouine_sim.strategy.kinds import Strategy


@functools.cache
def _contents() -> str:
    digest, root = hashlib.sha256(), Path(fouine_sim.__file__).parent
    for path in sorted(root.rglob("*"), key=Path.as_posix):
        if path.suffix in (".py", ".toml", ".npy", ".npz"):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


def edition() -> str:
    """The version, and a digest that tells apart two checkouts which claim the same one."""
    return f"{fouine_sim.__version__} ({_contents()})"


def _is_users(module: ModuleType | None) -> bool:
    file = getattr(module, "__file__", None)
    if not file or module is None or module.__name__.partition(".")[0] == "fouine_sim":
        return False
    installed = {"site-packages", "dist-packages"} & set(Path(file).parts)
    return not installed and not file.startswith(sysconfig.get_path("stdlib"))


def _jit(function: FunctionType, options: dict[str, Any]) -> Any:
    return njit(**options)(function)


class _Packer(cloudpickle.Pickler):
    """Built-ins go by name. The user's functions go whole, with the modules that they use."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.registered: list[ModuleType] = []

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Strategy):
            if thing.built_in:
                return catalog.built_in, (thing.source,)
            self.send_whole(sys.modules.get(thing.function.__module__), even_if_installed=True)
        elif isinstance(thing, Dispatcher):
            options = {
                key: value for key, value in thing.targetoptions.items() if key != "nopython"
            }
            return _jit, (thing.py_func, options)
        elif isinstance(thing, FunctionType | type):
            self.send_whole(sys.modules.get(thing.__module__))
        elif isinstance(thing, ModuleType):
            self.send_whole(thing)
        return super().reducer_override(thing)

    def send_whole(self, module: ModuleType | None, even_if_installed: bool = False) -> None:
        if module is None or module.__name__.partition(".")[0] == "fouine_sim":
            return
        known = module.__name__ in cloudpickle.list_registry_pickle_by_value()
        if not known and (even_if_installed or _is_users(module)):
            cloudpickle.register_pickle_by_value(module)
            self.registered.append(module)


def pack(job: Job) -> bytes:
    file = io.BytesIO()
    packer = _Packer(file)
    try:
        packer.dump(job)
    finally:
        for module in packer.registered:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


@functools.lru_cache(maxsize=128)
def unpack(packed: bytes) -> Job:
    return pickle.loads(packed)
