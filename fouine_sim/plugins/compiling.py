"""From a strategy to machine code: ours from the cache, and a plug-in's afresh."""

import hashlib
import logging
from typing import Any, NamedTuple

from numba import njit
from numba.core.registry import cpu_target

from fouine_sim.batches.auction import AuctionBatch
from fouine_sim.batches.handles import HANDLE
from fouine_sim.batches.play import PlayBatch
from fouine_sim.batches.views import EVERYTHING, HISTORIES, NO_HISTORY
from fouine_sim.errors import FouineError
from fouine_sim.jit.cache import DiskCache
from fouine_sim.jit.lanes import width
from fouine_sim.jit.pointers import code_address
from fouine_sim.jit.records import Address
from fouine_sim.jit.sources import source_digest
from fouine_sim.language import tr
from fouine_sim.plugins import compile_errors
from fouine_sim.plugins.entries import (
    Entry,
    bidder_entry,
    deciding,
    in_order,
    inlined,
    one_by_one,
    side_by_side,
    simplified,
    suits_lanes,
    table_asker,
)
from fouine_sim.plugins.fresh import afresh
from fouine_sim.plugins.identity import identity_of
from fouine_sim.strategy.kinds import Decision, Player, Strategy

log = logging.getLogger("fouine_sim")


class Code(NamedTuple):
    address: Address
    digest: str  # of all that the code does
    history: int = NO_HISTORY  # how much of it the strategy reads
    queued: bool = False  # whether it takes its tables from the batch's queue
    kept: object = None  # what must outlive every handle that points at it


def checked(function: Decision) -> Any:
    """To be compiled so that an index out of range raises, rather than reading stray memory."""
    return njit(forceinline=True, boundscheck=True, nogil=True)(function)


def our_code(strategy: Strategy) -> Code:
    function = strategy.batch_form or strategy.function
    data = None if strategy.data is None else (strategy.data.dtype.str, strategy.data.shape[1:])
    made_from = (function, strategy.reads_auction, strategy.has_branches, data)
    if made_from not in _OURS:
        name = f"{source_digest(function.__module__)} {function.__qualname__} {made_from[1:]}"
        digest = hashlib.sha256(name.encode()).hexdigest()[:24]
        entry, queued = strategy.batch_form, False
        if entry is None:
            entry, queued = _entry(strategy, inlined(function), NO_HISTORY)
            # Machine code is found by name, so two strategies must never share one.
            entry.__qualname__ = f"entry_{digest}"
        dispatcher = njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(entry)
        dispatcher._cache = DiskCache(entry)
        address = code_address(dispatcher, _takes(strategy))
        _OURS[made_from] = Code(address, digest, NO_HISTORY, queued, dispatcher)
    return _OURS[made_from]


_OURS: dict[object, Code] = {}


def plug_in_code(strategy: Strategy) -> Code:
    with afresh() as compilation:
        function = compilation.stand_in(checked(strategy.function))
        for history in HISTORIES[strategy.view]:
            try:
                entry, queued = _entry(strategy, function, history)
                dispatcher = njit(nogil=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)(entry)
                dispatcher.compile(_takes(strategy))
                break
            except FouineError:
                raise
            except Exception as error:  # numba raises many kinds, and all mean the same here
                if history == EVERYTHING:
                    raise compile_errors.not_compiled(strategy, function, error) from error
        compile_errors.check_returns(strategy, function)
    identity = identity_of(dispatcher.overloads[_takes(strategy)], compilation)
    if identity.uses_other_chance:
        log.warning(
            tr(
                "{name} draws from random or np.random, so a seed will not repeat its figures. "
                "Take chance from random_below(view, n) or random_card(view, cards).",
                name=strategy.name,
            )
        )
    address = code_address(dispatcher, _takes(strategy))
    return Code(address, identity.digest, history, queued, (dispatcher, compilation))


def _entry(strategy: Strategy, function: Decision, history: int) -> tuple[Entry, bool]:
    """The fastest loop that suits it, and whether that takes its tables from the queue."""
    decide = deciding(strategy, function)
    if not isinstance(strategy, Player):
        return bidder_entry(decide, history), False
    card_at = table_asker(decide, history, strategy.reads_auction)
    if not strategy.is_plug_in and not strategy.has_branches:
        return in_order(inlined(card_at)), False
    card_at = simplified(card_at)
    fits = suits_lanes(card_at) if strategy.is_plug_in else width(cpu_target.target_context) > 1
    return (side_by_side(card_at), False) if fits else (one_by_one(card_at), True)


def _takes(strategy: Strategy) -> tuple[Any, Any]:
    return (PlayBatch if isinstance(strategy, Player) else AuctionBatch).compiled_type(), HANDLE
