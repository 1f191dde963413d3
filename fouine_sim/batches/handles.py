"""How a compiled loop asks a strategy: by address, so that one loop serves them all."""

from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import call_at, record_at
from fouine_sim.jit.records import Address, Record


class StrategyHandle(Record):
    """What compiled code needs in order to call a strategy. Each thread has its own."""

    batch_loop: Address  # a function of a batch and this handle, which answers for the batch
    data: Address
    data_length: int
    scratch: Address
    then: Address  # the handle of a strategy that this one asks in turn
    trump: Address  # the handle that names a bidder's trump, or 0 for its best suit
    wants_queue: int  # whether a player is faster when like positions come together
    heartbeat: int  # goes up as the loop starts and as it ends, so it is odd meanwhile


HANDLE = StrategyHandle.compiled_type()


@compiled
def handle_at(address: Address) -> StrategyHandle:
    return record_at(address, HANDLE)


@compiled
def ask(handle: StrategyHandle, batch: Record) -> None:
    """An exception leaves the rest of the batch unanswered, which is never legal."""
    handle.heartbeat += 1
    call_at(handle.batch_loop, (batch, handle))
    handle.heartbeat += 1
