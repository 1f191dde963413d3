"""Chunks on this machine's cores."""

import contextvars
import queue
import threading
import time
from concurrent.futures import Future
from typing import Protocol

from fouine_sim.runner.jobs import Job, Tally


class Pending(Protocol):
    """A chunk that was sent."""

    def done(self) -> bool: ...
    def result(self, timeout: float) -> tuple[Tally, float]: ...


class Pool(Protocol):
    chunk_seconds: float
    remote: bool

    @property
    def width(self) -> int: ...
    def submit(self, job: Job, first: int, count: int) -> Pending: ...
    def result(self, future: Pending, seconds: float) -> tuple[Tally, float] | None:
        """A chunk's result, or None if it is not ready within `seconds`."""

    def close(self) -> None: ...


class Threads:
    """Its threads are daemons, unlike an executor's: Ctrl-C never waits for compiled code."""

    chunk_seconds = 0.2
    remote = False

    def __init__(self, width: int) -> None:
        self.width = width
        self.started = 0
        self.closed = False
        self.waiting: queue.SimpleQueue[tuple[Future[tuple[Tally, float]], Job, int, int] | None]
        self.waiting = queue.SimpleQueue()

    def submit(self, job: Job, first: int, count: int) -> Pending:
        if self.started < self.width:
            self.started += 1
            # In the caller's context, so that its errors are in the caller's language.
            within = contextvars.copy_context().run
            threading.Thread(
                target=within, args=[self._work], name="fouine-sim", daemon=True
            ).start()
        future: Future[tuple[Tally, float]] = Future()
        self.waiting.put((future, job, first, count))
        return future

    def _work(self) -> None:
        while (task := self.waiting.get()) and not self.closed:
            future, job, first, count = task
            try:
                future.set_result(self._timed(job, first, count))
            except BaseException as error:
                future.set_exception(error)

    def _timed(self, job: Job, first: int, count: int) -> tuple[Tally, float]:
        """Without the wait for other threads. Counting it shrinks chunks, which adds to it."""
        started = time.thread_time()
        tally, seconds = job.run(first, count)
        return tally, max(time.thread_time() - started, seconds / self.width)

    def result(self, future: Pending, seconds: float) -> tuple[Tally, float] | None:
        try:
            return future.result(seconds)
        except TimeoutError:
            return None

    def close(self) -> None:
        self.closed = True
        for _ in range(self.started):
            self.waiting.put(None)
