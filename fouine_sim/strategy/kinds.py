"""Bidders and players: a function, compiled behind an entry that the engine can call."""

import copy
import hashlib
import inspect
import logging
import threading
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, Self

import numba
import numpy as np
from numba import njit
from numba.core.compiler_lock import global_compiler_lock

from fouine_sim.errors import InputError
from fouine_sim.game.bits import lowest_index
from fouine_sim.jit.cache import DiskCache
from fouine_sim.jit.fresh import afresh
from fouine_sim.jit.identity import array_digest, identity_of, unique
from fouine_sim.jit.sources import is_ours, source_digest
from fouine_sim.language import tr
from fouine_sim.strategy import complaints
from fouine_sim.strategy.calling import HANDLE, array_at, private_copy
from fouine_sim.strategy.lanes import BLOCK, LANES, UNANSWERED, fill_bid_view, lanes_asked
from fouine_sim.strategy.room import ROOM, TABLES, fill_play_view
from fouine_sim.strategy.views import BID_VIEW, PLAY_VIEW, View

Function = Callable[..., Any]
NO_DATA = np.zeros(0, np.int64)
log = logging.getLogger("fouine_sim")


class Entry(NamedTuple):
    address: int
    digest: str
    kept: object  # what must outlive every handle that points at it


class Strategy:
    """What bidders and players share.

    Built-ins that need tables pass `data` (int64 words, since numba freezes globals) or ask for
    `scratch` (int64 words of each thread's own, zero at first), and take (view, data, scratch).
    """

    kind: ClassVar[str]
    view: ClassVar[np.dtype[Any]]
    question: ClassVar[np.dtype[Any]]

    def __init__(
        self,
        function: Function,
        *,
        name: str | None = None,
        description: str | None = None,
        data: np.ndarray = NO_DATA,
        scratch: int = 0,
    ) -> None:
        self.function = getattr(function, "py_func", function)
        if not inspect.isfunction(self.function):
            raise InputError(f"@{self.kind} goes above a function of one argument, the view.")
        self.name = name or self.function.__name__
        self.description = description or (inspect.getdoc(self.function) or "").partition("\n")[0]
        self.data = np.ascontiguousarray(data, np.int64)
        self.scratch_size = scratch
        self.source: str | None = None  # the name or file that the catalog found it under
        self.built_in = False
        self.run = ""  # names the run that this copy was made for
        self._local, self._entries = threading.local(), dict[object, Entry]()

    def for_one_run(self) -> Self:
        """A plug-in is copied, so that it compiles afresh. Our own code cannot have changed."""
        if self.run or is_ours(self.function.__module__):
            return self
        fresh = copy.copy(self)
        fresh.run = unique()
        return fresh

    def __call__(self, view: View) -> int:
        """Run the function as plain Python, as in a test or a debugger."""
        return self.function(*self.arguments(view))

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _local=threading.local(), _entries={})

    @property
    def takes_data(self) -> bool:
        return bool(self.data.size or self.scratch_size)

    @property
    def fingerprint(self) -> str:
        """A digest of what was compiled, and of the data that it is given."""
        self.handle()
        parts = ([entry.digest for entry in self._entries.values()], self.traits())
        return hashlib.sha256(f"{parts} {array_digest(self.data)}".encode()).hexdigest()[:24]

    def traits(self) -> Any:
        """Whatever else shapes its decisions."""

    def arguments(self, view: View) -> tuple[Any, ...]:
        if not self.takes_data:
            return (view,)
        return view, self.data, np.zeros(self.scratch_size, np.int64)

    def handle(self) -> np.ndarray:
        """This thread's HANDLE record. The first call compiles, or loads from the cache."""
        if not hasattr(self._local, "handle"):
            handle = np.zeros((), HANDLE)
            self._local.scratch = scratch = aligned_zeros(self.scratch_size)
            self._local.data = data = aligned_zeros(self.data.size)
            data[:] = self.data
            handle["data"], handle["data_size"] = data.ctypes.data, data.size
            handle["scratch"], handle["scratch_size"] = scratch.ctypes.data, scratch.size
            self.fill(handle)
            self._local.handle = handle
        return self._local.handle

    def fill(self, handle: np.ndarray) -> None:
        raise NotImplementedError

    def compile(self, function: Function, wrap: Function, *settings: Any) -> int:
        """The address of the entry that `wrap` puts round `function`."""
        with global_compiler_lock:
            if function not in self._entries:
                build = self._ours if is_ours(function.__module__) else self._theirs
                self._entries[function] = build(function, wrap, settings)
        return self._entries[function].address

    def _wrapped(self, inner: Any, wrap: Function, settings: Any) -> Any:
        entry = wrap(_with_data(inner) if self.takes_data else _view_only(inner), *settings)
        return njit(nogil=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)(entry)

    def _ours(self, function: Function, wrap: Function, settings: Any) -> Entry:
        parts = (source_digest(function.__module__), function.__qualname__, wrap.__name__, settings)
        key = hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
        if key not in _OUR_ENTRIES:
            dispatcher = njit(nogil=True)(self._wrapped(checked(function), wrap, settings).py_func)
            # Machine code is found by name, so two strategies must never share one.
            dispatcher.py_func.__qualname__ = f"entry_{key}"
            dispatcher._cache = DiskCache(dispatcher.py_func)
            dispatcher.compile((numba.from_dtype(self.question), numba.from_dtype(HANDLE)))
            _OUR_ENTRIES[key] = _entry(dispatcher, key)
        return _OUR_ENTRIES[key]

    def _theirs(self, function: Function, wrap: Function, settings: Any) -> Entry:
        who = f"The {self.kind} {self.name}"
        with afresh() as compilation:
            inner = compilation.stand_in(checked(function))
            dispatcher = self._wrapped(inner, wrap, settings)
            signature = (numba.from_dtype(self.question), numba.from_dtype(HANDLE))
            try:
                dispatcher.compile(signature)
            except Exception as error:  # numba raises many kinds, and all mean the same here
                raise complaints.not_compiled(
                    who, inner, self.view, self.takes_data, error
                ) from error
        complaints.check_returns(who, inner, self.view)
        identity = identity_of(dispatcher.overloads[signature], compilation)
        if identity.uses_other_chance:
            log.warning(
                tr(
                    "{name} draws from random or np.random, so a seed will not repeat its figures. "
                    "Take chance from random_below(view, n) or random_card(view, cards).",
                    name=self.name,
                )
            )
        return _entry(dispatcher, identity.digest, compilation)


class Player(Strategy):
    kind, view, question = "player", PLAY_VIEW, ROOM

    def __init__(self, function: Function, *, reads_auction: bool = True, **options: Any) -> None:
        super().__init__(function, **options)
        self.reads_auction = bool(reads_auction)

    def traits(self) -> Any:
        return self.reads_auction

    def fill(self, handle: np.ndarray) -> None:
        handle["entry"] = self.compile(self.function, _player_entry, self.reads_auction)
        handle["reads_auction"] = self.reads_auction


class Bidder(Strategy):
    kind, view, question = "bidder", BID_VIEW, BLOCK

    def __init__(
        self, function: Function, *, trump: Function | None = None, **options: Any
    ) -> None:
        super().__init__(function, **options)
        self.trump = getattr(trump, "py_func", trump)
        if self.trump is not None and not inspect.isfunction(self.trump):
            raise InputError("trump= takes a function of the view that returns a suit, 0 to 3.")

    def traits(self) -> Any:
        return self.trump is not None

    def fill(self, handle: np.ndarray) -> None:
        handle["entry"] = self.compile(self.function, _bidder_entry)
        if self.trump is not None:
            handle["trump_entry"] = self.compile(self.trump, _bidder_entry)


_OUR_ENTRIES: dict[str, Entry] = {}


def _entry(dispatcher: Any, digest: str, kept: object = None) -> Entry:
    (result,) = dispatcher.overloads.values()
    address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    return Entry(address, digest, (dispatcher, kept))


def aligned_zeros(words: int) -> np.ndarray:
    """Zeros that start on a cache line, as vector loads prefer."""
    spare = np.zeros(words + 8, np.int64)
    start = -spare.ctypes.data % 64 // 8
    return spare[start : start + words]


def checked(function: Function) -> Any:
    """Compiled so that an index out of range raises, rather than reading stray memory."""
    return njit(forceinline=True, boundscheck=True, nogil=True)(function)


def _view_only(function: Function) -> Function:
    @njit(forceinline=True)
    def decide(view: View, handle: Any) -> Any:
        # The | raises on a path that returns nothing, where a cast would not compile.
        return np.int64(function(view) | 0)

    return decide


def _with_data(function: Function) -> Function:
    @njit(forceinline=True)
    def decide(view: View, handle: Any) -> Any:
        data = array_at(handle.data, handle.data_size, np.int64)
        scratch = array_at(handle.scratch, handle.scratch_size, np.int64)
        return np.int64(function(view, data, scratch))

    return decide


def _player_entry(decide: Function, reads_auction: bool) -> Function:
    def entry(room: Any, handle: Any) -> int:
        view = private_copy(room.blank)
        following = room.queue[room.first & TABLES - 1]
        for place in range(room.first, room.last):
            # Read a turn ahead, so that the store below never waits for its address.
            table, following = following & TABLES - 1, room.queue[place + 1 & TABLES - 1]
            fill_play_view(room, table, view, reads_auction)
            room.card[table] = decide(view, handle)
        return 0

    return entry


def _bidder_entry(decide: Function) -> Function:
    def entry(block: Any, handle: Any) -> int:
        view = private_copy(block.blank)
        for lane in range(LANES):
            block.answer[lane] = UNANSWERED
        for first in range(0, block.size, 64):
            waiting = lanes_asked(block, first)
            while waiting:
                lane = first + lowest_index(waiting) & LANES - 1
                waiting &= waiting - 1
                fill_bid_view(block, lane, view)
                # Clipped, so that a wild answer cannot wrap round into a legal one.
                block.answer[lane] = min(max(decide(view, handle), -2), 1000)
        return 0

    return entry
