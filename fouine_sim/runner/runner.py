"""Cutting jobs into chunks, and adding up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from fouine_sim.runner.checkpoint import Checkpoint, Standing
from fouine_sim.runner.jobs import Job, Tally, add
from fouine_sim.runner.progress import Progress
from fouine_sim.runner.threads import Pool

FIRST_LOOK = 2000


@dataclass
class Span:
    """A job's numbers from `first` up to `last`."""

    job: Job
    first: int
    last: int
    sent: int = 0
    done: int = 0

    @property
    def size(self) -> int:
        return self.last - self.first


def next_look(done: int) -> int:
    """The least count above `done` at which a run may stop itself. No timing can move these."""
    look = FIRST_LOOK
    while look <= done:
        look += look // 4000 * 1000 or 1000
    return look


class Runner:
    def __init__(self, pool: Pool, progress: Progress, checkpoint: Checkpoint) -> None:
        self.pool, self.progress, self.checkpoint = pool, progress, checkpoint
        self.seconds = 0.0
        self.rates: dict[str, float] = {}
        self.watch: Callable[[], None] = lambda: None
        self.suspects: list[str] = []

    def tallies(
        self, work: Sequence[tuple[Job, int]], enough: Callable[[Any, Tally], bool] | None = None
    ) -> list[Standing]:
        """Run each job to its count, or to the first look at which it has `enough`."""
        standings = {job.key: self.checkpoint.standing(job.key, count) for job, count in work}
        unique = {job.key: (job, count) for job, count in work}
        while not self.checkpoint.frozen:
            spans = []
            for key, (job, count) in unique.items():
                done = standings[key].done
                at_a_look = next_look(done - 1) == done
                if done < count and not (
                    enough and at_a_look and enough(job, standings[key].tally)
                ):
                    spans.append(Span(job, done, min(count, next_look(done)) if enough else count))
            if not spans:
                break
            for job, count, tally in self.stream(spans):
                # Built apart and swapped in whole, so that Ctrl-C cannot leave half a chunk.
                before = standings[job.key]
                total = {name: value.copy() for name, value in before.tally.items()}
                add(total, tally)
                standings[job.key] = Standing(before.done + count, total)
                self.checkpoint.record(job.key, standings[job.key])
        return [standings[job.key] for job, _ in work]

    def stream(self, spans: list[Span]) -> Iterator[tuple[Job, int, Tally]]:
        """Each job's chunks in order. Jobs take turns, and only a few chunks are ever in flight."""
        started = time.perf_counter()
        unsent, flying = deque(spans), deque[tuple[Span, int, Any]]()
        total, done = sum(span.size for span in spans), 0
        while unsent or flying:
            while unsent and len(flying) < 3 * self.pool.width:
                span = unsent.popleft()
                count = self._chunk(span, len(unsent) + 1)
                flying.append(
                    (span, count, self.pool.submit(span.job, span.first + span.sent, count))
                )
                span.sent += count
                if span.sent < span.size:
                    unsent.append(span)
            span, count, future = flying[0]
            if result := self.pool.result(future, 0.2):
                flying.popleft()
                self.rates[span.job.key] = count / max(result[1], 1e-6)
                span.done, done = span.done + count, done + count
                yield span.job, count, result[0]
            else:
                self.watch()
            self.progress.update(done / total, self._seconds_left(spans))
        self.seconds += time.perf_counter() - started

    def _chunk(self, span: Span, jobs_left: int) -> int:
        rate, left = self.rates.get(span.job.key), span.size - span.sent
        seconds = max(self.pool.chunk_seconds, span.job.least_seconds)
        size = int(rate * seconds) if rate else span.job.first_chunk
        # Smaller toward the end, so that all workers finish together.
        fair = max(left * jobs_left // (2 * self.pool.width), size // 8)
        return max(1, min(size, fair, left, span.job.largest_chunk))

    def _seconds_left(self, spans: list[Span]) -> float | None:
        """None until most jobs have run a chunk of full size, as the first is mostly overhead."""
        timed = [span for span in spans if span.job.key in self.rates]
        steady = [
            span
            for span in timed
            if span.done >= min(span.size, self.rates[span.job.key] * self.pool.chunk_seconds / 2)
        ]
        if 2 * len(steady) < len(spans):
            return None
        left = sum((span.size - span.done) / self.rates[span.job.key] for span in steady)
        return left * len(spans) / len(steady) / self.pool.width
