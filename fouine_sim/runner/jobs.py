"""A job is numbered work whose results add up, so chunks can run anywhere, in any size."""

import functools
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from fouine_sim.strategy.kinds import Player

# Integer arrays, which add. Lists, which join, go in by `listing` and come out by `listed`.
Tally: TypeAlias = dict[str, NDArray[np.int64]]
T = TypeVar("T")


def listing(name: str, items: Iterable[object]) -> Tally:
    return cast(Tally, {name: list(items)})


def listed(tally: Tally, name: str, kind: type[T]) -> list[T]:
    items: list[object] = list(tally.get(name, ()))
    assert all(isinstance(item, kind) for item in items)
    return cast(list[T], items)


class Job:
    """Subclasses give a `key` and a `batch`."""

    # Small enough to stay in the CPU's cache, large enough to make Python's share negligible.
    batch_size = 16384
    largest_chunk = 2**26
    first_chunk = 64
    # For a job whose every chunk has a fixed cost: aiming under that would shrink them to nothing.
    least_seconds = 0.0

    @property
    def key(self) -> str:
        """Names this job within its study, in a checkpoint too."""
        raise NotImplementedError

    def batch(self, numbers: NDArray[np.int64]) -> Tally:
        raise NotImplementedError

    def is_known(self, tally: Tally, precision: float) -> bool:
        """Whether it may stop. Only a job that can run to a precision needs this."""
        raise NotImplementedError

    def run(self, first: int, count: int) -> tuple[Tally, float]:
        """The tally of a chunk, and the seconds that it took."""
        _keep_freed_memory()
        started, total = time.perf_counter(), Tally()
        for numbers in self._batches(first, count):
            add(total, self.batch(numbers))
        return total, time.perf_counter() - started

    def _batches(self, first: int, count: int) -> Iterator[NDArray[np.int64]]:
        for start in range(first, first + count, self.batch_size):
            yield np.arange(start, min(first + count, start + self.batch_size), dtype=np.int64)


@dataclass(eq=False)
class Span:
    """A job's numbers from `first` up to `last`."""

    job: Job
    first: int
    last: int
    sent: int = 0
    done: int = 0
    quickest: float = 0.0  # the seconds of the quickest of its first, small chunks

    @property
    def size(self) -> int:
        return self.last - self.first

    def chunk_for(self, rate: float, seconds: float) -> int:
        """The count that would take these seconds, at this count a second."""
        if self.job.least_seconds:
            # The fixed cost may be more than the job expects, and should stay a small part.
            seconds = max(seconds, self.job.least_seconds, 3 * self.quickest)
        return max(1, min(int(rate * seconds), self.job.largest_chunk))


@functools.cache
def _keep_freed_memory() -> None:
    """Stop glibc from returning each batch's arrays to the system, in a Dask worker too.

    Faulting those pages in again costs a sixth of the hot loop's time. glibc keeps blocks up to the
    size of the largest that it has freed. Unlike `mallopt`, this leaves it free to adapt later.
    """
    np.empty(16 << 20, np.uint8)


def add(total: Tally, more: Tally) -> None:
    for name, value in more.items():
        if name in total:
            total[name] += value
        else:
            total[name] = value


def first_chunk(*players: Player) -> int:
    """How many deals to risk before a job's speed is known."""
    return 1 if max(each.cost for each in players) > 100 else 64
