"""Chunks on a Dask cluster."""

import concurrent.futures
import contextlib
import sys
import time
import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, cast

from fouine_sim.errors import FouineError, InputError, RunError, quoted
from fouine_sim.language import spoken, tr
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.shipping import edition, pack
from fouine_sim.runner.threads import Pending

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 4
FIRST_WORKER_SECONDS = 5
LAST_WORKER_SECONDS = 60
SMALL_JOB = 200_000  # bytes
JOBS_KEPT = 2000


def _remote_functions() -> tuple[Callable[[], str], Callable[[bytes, str, str, int, int], object]]:
    """Made here so that they travel whole, and can answer from a worker without this package."""

    def installed() -> str:
        try:
            from fouine_sim.runner.shipping import edition
        except ImportError:
            return "none"
        return edition()

    def chunk(packed: bytes, wanted: str, language: str, first: int, count: int) -> object:
        if (found := installed()) != wanted:
            return found
        from fouine_sim.errors import FouineError
        from fouine_sim.language import speaking
        from fouine_sim.runner.shipping import unpack

        try:
            with speaking(language):
                return unpack(packed).run(first, count)
        except FouineError as error:
            return error

    return installed, chunk


class Cluster:
    chunk_seconds = 0.5
    remote = True

    def __init__(self, scheduler: "str | Client") -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                tr('--scheduler needs Dask: pip install "fouine-sim[cluster]"')
            ) from None
        self.owned = not isinstance(scheduler, distributed.Client)
        self.client = _connect(scheduler) if self.owned else cast("Client", scheduler)
        self.address = scheduler if self.owned else self.client.scheduler.address
        self.installed, self.chunk = _remote_functions()
        self.sent: OrderedDict[str, bytes | Pending] = OrderedDict()
        self.same_python: set[str] = set()  # the workers that may be sent code
        self.width = 1
        self.last_counted = self.last_had_workers = time.monotonic()
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            message = tr(
                "The scheduler at {address} has no workers. Start one with: dask worker {address}",
                address=self.address,
            )
            raise RunError(message) from None
        with self._explained():
            self._count_workers()
            answers = self.client.run(
                self.installed, workers=sorted(self.same_python), on_error="ignore"
            )
        for worker, found in answers.items():
            if found != edition():
                raise _mismatch(found, worker)

    def _count_workers(self) -> None:
        threads, self.last_counted = self.client.nthreads(), time.monotonic()
        if threads.keys() - self.same_python:
            self._check_pythons()
        if threads:
            self.width, self.last_had_workers = sum(threads.values()), self.last_counted
        elif self.last_counted - self.last_had_workers > LAST_WORKER_SECONDS:
            message = tr(
                "The scheduler at {address} has had no workers for a minute. Start one, and run "
                "again; with --checkpoint, a run goes on from where it stopped.",
                address=self.address,
            )
            raise RunError(message)

    def _check_pythons(self) -> None:
        """Code packed by one Python can crash another. Asking for versions sends none."""
        versions, ours = self.client.get_versions(), sys.version_info
        # The scheduler unpacks each task too.
        for address, found in (versions["workers"] | {self.address: versions["scheduler"]}).items():
            theirs = found["host"]["python"].split(".")[:3]
            if theirs[:2] != [str(ours.major), str(ours.minor)]:
                message = tr(
                    "Dask at {address} runs on Python {theirs}, and this is Python {ours}. "
                    "Start it with Python {wanted}.",
                    address=address,
                    theirs=".".join(theirs),
                    ours=f"{ours.major}.{ours.minor}.{ours.micro}",
                    wanted=f"{ours.major}.{ours.minor}",
                )
                raise RunError(message)
        self.same_python = set(versions["workers"])

    def submit(self, job: Job, first: int, count: int) -> Pending:
        with self._explained():
            if job.key not in self.sent:
                self.sent[job.key] = self._payload(pack(job))
                if len(self.sent) > JOBS_KEPT:
                    self.sent.popitem(last=False)
            packed = self.sent[job.key]
            return self.client.submit(
                self.chunk, packed, edition(), spoken(), first, count, pure=False
            )

    def _payload(self, packed: bytes) -> bytes | Pending:
        """A small job goes with each chunk: Dask sends tasks to their data, idle workers or not."""
        if len(packed) <= SMALL_JOB:
            return packed
        # A task, not scattered data, so that it outlives any worker.
        return self.client.submit(bytes, packed, pure=False)

    def result(self, future: Pending, seconds: float) -> tuple[Tally, float] | None:
        with self._explained():
            if time.monotonic() - self.last_counted > 1:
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
            raise _mismatch(answer)
        if isinstance(answer, FouineError):
            raise answer
        return answer

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FouineError:
            raise
        except (Exception, concurrent.futures.CancelledError) as error:
            if self.client.status == "running":
                # A worker that has only just joined may be the cause.
                with contextlib.suppress(OSError, concurrent.futures.CancelledError):
                    self._check_pythons()
            message = tr(
                "The cluster at {address} failed: {kind}: {cause}\n"
                "See its logs, and run again; with --checkpoint, no saved work is lost.",
                address=self.address,
                kind=type(error).__name__,
                cause=error,
            )
            raise RunError(message) from error

    def close(self) -> None:
        self.sent.clear()
        if self.owned:
            with contextlib.suppress(Exception):
                self.client.close(timeout=1)


def _connect(address: object) -> "Client":
    from distributed import Client

    if not isinstance(address, str) or not address.strip():
        raise InputError(
            tr("The scheduler is an address such as tcp://HOST:8786, or a Dask Client.")
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise InputError(
            tr("{text} is not an address. Write tcp://HOST:8786.", text=quoted(address))
        ) from None
    except (OSError, RuntimeError):
        message = tr(
            "No Dask scheduler answers at {address}. Start one with: dask scheduler. "
            "Then give the address that it prints.",
            address=address,
        )
        raise RunError(message) from None


def _mismatch(found: str, worker: str | None = None) -> RunError:
    if worker and found == "none":
        has = tr("The worker at {worker} has no fouine-sim.", worker=worker)
    elif worker:
        has = tr(
            "The worker at {worker} has fouine-sim version {found}.", worker=worker, found=found
        )
    elif found == "none":
        has = tr("A worker that joined the run has no fouine-sim.")
    else:
        has = tr("A worker that joined the run has fouine-sim version {found}.", found=found)
    fix = tr("This is version {ours}. Install the same one there.", ours=edition())
    return RunError(f"{has} {fix}")
