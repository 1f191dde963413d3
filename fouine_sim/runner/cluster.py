"""Chunks on a Dask cluster."""

import concurrent.futures
import contextlib
import logging
import time
import warnings
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from fouine_sim.errors import FouineError, InputError, RunError, quoted
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.shipping import edition, pack

log = logging.getLogger("fouine_sim")
CONNECT_SECONDS = 4
FIRST_WORKER_SECONDS = 5
LAST_WORKER_SECONDS = 60
SMALL_JOB = 200_000  # bytes
JOBS_KEPT = 2000


def _remote_functions() -> tuple[Callable[[], str], Callable[..., Any]]:
    """Made here so that they travel whole, and can answer from a worker without this package."""

    def installed() -> str:
        try:
            from fouine_sim.runner.shipping import edition
        except ImportError:
            return "none"
        return edition()

    def chunk(packed: bytes, wanted: str, first: int, count: int) -> Any:
        if (found := installed()) != wanted:
            return found
        from fouine_sim.errors import FouineError
        from fouine_sim.runner.shipping import unpack

        try:
            return unpack(packed).run(first, count)
        except FouineError as error:
            return error

    return installed, chunk


class Cluster:
    chunk_seconds = 0.5

    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError('--scheduler needs Dask: pip install "fouine-sim[cluster]"') from None
        self.owned = not isinstance(scheduler, distributed.Client)
        self.client = _connect(distributed, scheduler) if self.owned else scheduler
        self.address = scheduler if self.owned else self.client.scheduler.address
        self.installed, self.chunk = _remote_functions()
        self.sent: OrderedDict[str, Any] = OrderedDict()
        self.width = 1
        self.counted = self.staffed = time.monotonic()
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise RunError(
                f"The scheduler at {self.address} has no workers. "
                f"Start one with: dask worker {self.address}"
            ) from None
        for worker, found in self.client.run(self.installed, on_error="ignore").items():
            if found != edition():
                raise _mismatch(f"The worker at {worker}", found)
        self._count_workers()

    def _count_workers(self) -> None:
        threads, self.counted = sum(self.client.nthreads().values()), time.monotonic()
        if threads:
            self.width, self.staffed = threads, self.counted
        elif self.counted - self.staffed > LAST_WORKER_SECONDS:
            raise RunError(
                f"The scheduler at {self.address} has had no workers for a minute. Start one, "
                "and run again; with --checkpoint, a run goes on from where it stopped."
            )

    def submit(self, job: Job, first: int, count: int) -> Any:
        with self._explained():
            if job.key not in self.sent:
                self.sent[job.key] = self._parcel(pack(job))
                if len(self.sent) > JOBS_KEPT:
                    self.sent.popitem(last=False)
            packed = self.sent[job.key]
            return self.client.submit(self.chunk, packed, edition(), first, count, pure=False)

    def _parcel(self, packed: bytes) -> Any:
        """A small job goes with each chunk: Dask sends tasks to their data, idle workers or not."""
        if len(packed) <= SMALL_JOB:
            return packed
        # A task, not scattered data, so that it outlives any worker.
        return self.client.submit(bytes, packed, pure=False)

    def result(self, future: Any, seconds: float) -> tuple[Tally, float] | None:
        with self._explained():
            if time.monotonic() - self.counted > 1:
                self._count_workers()
            # Dask can fail if a timeout cuts a fetch short, so the short wait comes before it.
            deadline = time.monotonic() + seconds
            while not future.done():
                if time.monotonic() > deadline:
                    return None
                time.sleep(0.005)
            try:
                answer = future.result(timeout=LAST_WORKER_SECONDS)
            except TimeoutError:
                return None
        if isinstance(answer, str):
            raise _mismatch("A worker that joined the run", answer)
        if isinstance(answer, FouineError):
            raise answer
        return answer

    @contextlib.contextmanager
    def _explained(self) -> Any:
        try:
            yield
        except FouineError:
            raise
        except (Exception, concurrent.futures.CancelledError) as error:
            raise RunError(
                f"The cluster at {self.address} failed: {type(error).__name__}: {error}\n"
                "See its logs, and run again; with --checkpoint, no saved work is lost."
            ) from error

    def close(self) -> None:
        self.sent.clear()
        if self.owned:
            with contextlib.suppress(Exception):
                self.client.close(timeout=1)


def _connect(distributed: Any, address: Any) -> Any:
    if not isinstance(address, str) or not address.strip():
        raise InputError("The scheduler is an address such as tcp://HOST:8786, or a Dask Client.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise InputError(f"{quoted(address)} is not an address. Write tcp://HOST:8786.") from None
    except (OSError, RuntimeError):
        raise RunError(
            f"No Dask scheduler answers at {address}. Start one with: dask scheduler. "
            "Then give the address that it prints."
        ) from None


def _mismatch(who: str, found: str) -> RunError:
    has = "no fouine-sim" if found == "none" else f"fouine-sim version {found}"
    return RunError(f"{who} has {has}, and this is {edition()}. Install the same one there.")
