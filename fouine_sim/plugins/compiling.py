"""From a strategy to machine code, and a handle by which each thread calls it."""

import hashlib
import logging
import threading
import weakref
from collections.abc import Sequence

import numpy as np
from numba import njit
from numba.core.compiler_lock import global_compiler_lock

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.batches.views import EVERYTHING, HISTORIES, NO_HISTORY
from fouine_sim.batches.whole_deals import deal_loop
from fouine_sim.errors import FouineError
from fouine_sim.jit import cached_njit
from fouine_sim.jit.digests import array_digest, source_digest
from fouine_sim.jit.inlining import inlined
from fouine_sim.jit.pointers import code_address
from fouine_sim.jit.records import Address, address_of, aligned_bytes
from fouine_sim.language import tr
from fouine_sim.plugins import compile_errors
from fouine_sim.plugins.batch_loops import MachineCode, batch_loop, loop_arguments
from fouine_sim.plugins.code_digest import code_digest, uses_unseeded_chance
from fouine_sim.plugins.plain_python import python_code
from fouine_sim.plugins.recompiling import afresh
from fouine_sim.strategy.kinds import Bidder, Player, Strategy

log = logging.getLogger("fouine_sim")


class CompiledStrategy:
    def __init__(self, strategy: Strategy) -> None:
        self.code: MachineCode
        if not strategy.compiles:
            self.code, data = python_code(strategy), None
        elif strategy.is_plug_in:
            self.code, data = _plug_in_code(strategy), strategy.data
        else:
            self.code, data = _built_in_code(strategy), strategy.data
        has_deal_loop = isinstance(strategy, Player) and (strategy.deal_loop or strategy.in_lanes)
        self.deal_code = _built_in_code(strategy, whole_deals=True) if has_deal_loop else None
        # A copy, so that the data cannot change under a run.
        self.data = np.zeros(0) if data is None else _aligned_copy(data)
        self.strategy = weakref.proxy(strategy)
        self.then = compile_once(strategy.then) if strategy.then else None
        self.trump: CompiledStrategy | None = None
        if isinstance(strategy, Bidder) and strategy.trump:
            self.trump = compile_once(strategy.trump)
        self.handles: dict[int, StrategyHandle] = {}  # by thread
        self._local = threading.local()

    @property
    def handle(self) -> Address:
        """This thread's own."""
        if not hasattr(self._local, "address"):
            self._local.scratch = scratch = self.strategy.new_scratch()
            self._local.handle = self.handles[threading.get_ident()] = handle = StrategyHandle.new(
                batch_loop=self.code.address,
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


_COMPILED: weakref.WeakKeyDictionary[Strategy, CompiledStrategy] = weakref.WeakKeyDictionary()
_BUILT_IN_CODE: dict[object, MachineCode] = {}


def compile_once(strategy: Strategy) -> CompiledStrategy:
    if (found := _COMPILED.get(strategy)) is None:
        with global_compiler_lock:
            if (found := _COMPILED.get(strategy)) is None:
                found = _COMPILED[strategy] = CompiledStrategy(strategy)
    return found


def handles(strategies: Sequence[Strategy]) -> Int64Array:
    found = {each: compile_once(each).handle for each in dict.fromkeys(strategies)}
    return np.array([found[each] for each in strategies], np.int64)


def fingerprint(strategy: Strategy) -> str:
    """A digest of what was compiled, and of the data that it is given."""
    return compile_once(strategy).digest


def _built_in_code(strategy: Strategy, whole_deals: bool = False) -> MachineCode:
    """From the cache on disk. Strategies that differ only in their data's values share it."""
    loop = strategy.deal_loop if whole_deals else strategy.batch_loop
    function, queued = loop or strategy.function, False
    data = None if strategy.data is None else (strategy.data.dtype.str, strategy.data.shape[1:])
    manner = strategy.reads_auction, strategy.has_branches, strategy.in_lanes, whole_deals, data
    if (function, manner) not in _BUILT_IN_CODE:
        name = f"{source_digest(function.__module__)} {function.__qualname__} {manner}"
        digest = hashlib.sha256(name.encode()).hexdigest()[:24]
        if loop is None:
            if whole_deals:
                loop = deal_loop(function)
            else:
                loop, queued = batch_loop(strategy, inlined(function), NO_HISTORY)
            # Machine code is found by name, so two strategies must never share one.
            loop.__qualname__ = f"loop_{digest}"
        dispatcher = cached_njit(loop, nogil=True)
        address = code_address(dispatcher, loop_arguments(strategy))
        _BUILT_IN_CODE[function, manner] = MachineCode(
            address, digest, NO_HISTORY, queued, dispatcher
        )
    return _BUILT_IN_CODE[function, manner]


def _plug_in_code(strategy: Strategy) -> MachineCode:
    """Compiled afresh, with the smallest view that will do."""
    arguments = loop_arguments(strategy)
    with afresh() as compilation:
        function = compilation.dispatcher(strategy.function)
        for history in HISTORIES[strategy.view]:
            try:
                loop, queued = batch_loop(strategy, function, history)
                dispatcher = njit(nogil=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)(loop)
                address = code_address(dispatcher, arguments)
                break
            except FouineError:
                raise
            except Exception as error:  # numba raises many kinds, and all mean the same here
                if history == EVERYTHING:
                    raise compile_errors.not_compiled(strategy, function, error) from error
        compile_errors.check_returns(strategy, function)
    llvm = dispatcher.inspect_llvm(arguments)
    if uses_unseeded_chance(llvm):
        log.warning(
            tr(
                "{name} draws from random or np.random, so a seed will not repeat its figures. "
                "Take chance from random_below(view, n) or random_card(view, cards).",
                name=strategy.name,
            )
        )
    digest = code_digest(llvm, compilation)
    return MachineCode(address, digest, history, queued, (dispatcher, compilation))


def _aligned_copy(data: np.ndarray) -> np.ndarray:
    copy = aligned_bytes(data.nbytes).view(data.dtype).reshape(data.shape)
    copy[:] = data
    return copy
