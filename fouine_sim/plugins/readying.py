"""Strategies made ready to be asked: their code, and a handle for each thread."""

import hashlib
import threading
import weakref
from collections.abc import Sequence

import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import Handle
from fouine_sim.bidders.scripted import BEST_SUIT, Scripted
from fouine_sim.jit.digests import array_digest
from fouine_sim.jit.records import Address, address_of, aligned_bytes
from fouine_sim.plugins.compiling import Code, our_code, plug_in_code
from fouine_sim.plugins.uncompiled import python_code
from fouine_sim.strategy.kinds import Bidder, Strategy


class Ready:
    def __init__(self, strategy: Strategy) -> None:
        self.code: Code
        if not strategy.compiles:
            self.code, data = python_code(strategy), None
        else:
            self.code = (plug_in_code if strategy.is_plug_in else our_code)(strategy)
            data = strategy.data
        # A copy, so that the data cannot change under a run.
        self.data = np.zeros(0) if data is None else _aligned_copy(data)
        self.strategy = weakref.proxy(strategy)
        self.then = ready(strategy.then) if isinstance(strategy, Scripted) else None
        self.trump = ready(strategy.trump or BEST_SUIT) if isinstance(strategy, Bidder) else None
        self.handles: dict[int, Handle] = {}  # by thread
        self._local = threading.local()

    @property
    def handle(self) -> Address:
        """This thread's own."""
        if not hasattr(self._local, "address"):
            self._local.scratch = scratch = self.strategy.new_scratch()
            self._local.handle = self.handles[threading.get_ident()] = handle = Handle.new(
                entry=self.code.address,
                data=self.data.ctypes.data,
                data_length=len(self.data),
                scratch=scratch.ctypes.data,
                then=self.then.handle if self.then else 0,
                trump=self.trump.handle if self.trump else 0,
                wants_queue=self.code.queued,
            )
            self._local.address = address_of(handle)
        return self._local.address

    @property
    def digest(self) -> str:
        parts = [self.code.digest, array_digest(self.data)]
        parts += [each.digest for each in (self.then, self.trump) if each]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:24]


_READY: weakref.WeakKeyDictionary[Strategy, Ready] = weakref.WeakKeyDictionary()


def ready(strategy: Strategy) -> Ready:
    """The first call compiles, or loads from the cache."""
    if (found := _READY.get(strategy)) is None:
        with global_compiler_lock:
            if (found := _READY.get(strategy)) is None:
                found = _READY[strategy] = Ready(strategy)
    return found


def handles(strategies: Sequence[Strategy]) -> Int64Array:
    found = {each: ready(each).handle for each in dict.fromkeys(strategies)}
    return np.array([found[each] for each in strategies], np.int64)


def fingerprint(strategy: Strategy) -> str:
    """A digest of what was compiled, and of the data that it is given."""
    return ready(strategy).digest


def _aligned_copy(data: np.ndarray) -> np.ndarray:
    copy = aligned_bytes(data.nbytes).view(data.dtype).reshape(data.shape)
    copy[:] = data
    return copy
