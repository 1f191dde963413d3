"""Cutting jobs into chunks, and adding up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from fouine_sim.files import exits
from fouine_sim.runner.checkpoint import Checkpoint, Standing
from fouine_sim.runner.forecast import Forecast, samples_first
from fouine_sim.runner.gaps import NotSaved
from fouine_sim.runner.jobs import Job, Span, Tally, add
from fouine_sim.runner.progress import Progress
from fouine_sim.runner.threads import Pending, Pool

FIRST_LOOK = 2000
# So many jobs take turns, and the rest wait: a job under way holds memory, such as its sampler.
WINDOW = 16
# A cluster seems stuck after this many seconds, and this many times its slowest chunk so far.
STUCK_SECONDS, STUCK_TIMES = 60, 20

SomeJob = TypeVar("SomeJob", bound=Job)


class Chunk(NamedTuple):
    span: Span
    size: int
    blind: bool  # sent before its job's speed was known
    future: Pending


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
        # Called each time that a wait for a chunk runs out.
        self.watch: Callable[[], None] = lambda: None
        # The plug-ins to name if a cluster seems stuck, where `watch` cannot see them.
        self.suspects: list[str] = []
        self.slowest = 0.0

    def tallies(
        self,
        work: Sequence[tuple[SomeJob, int]],
        enough: Callable[[SomeJob, Tally], bool] | None = None,
    ) -> list[Standing]:
        """Run each job to its count, or to the first look at which it has `enough`."""
        standings = {job.key: self.checkpoint.standing(job.key, count) for job, count in work}
        unique = {job.key: (job, count) for job, count in work}
        if self.checkpoint.path and not self.checkpoint.frozen and len(unique) > WINDOW:
            # A little of each, so that a checkpoint that is cut short has something for every row.
            fresh = [unique[key] for key in unique if not standings[key].done]
            spans = [Span(job, 0, min(count, job.first_chunk)) for job, count in fresh if count]
            self._advance(standings, spans, final=False)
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
            final = all(span.last == unique[span.job.key][1] for span in spans)
            self._advance(standings, spans, final)
        return [standings[job.key] for job, _ in work]

    def whole_tally(self, job: Job, count: int) -> Tally:
        """For a step of a search, which cannot go on from a part of it."""
        ((done, tally),) = self.tallies([(job, count)])
        if done < count:
            raise NotSaved
        return tally

    def _advance(self, standings: dict[str, Standing], spans: list[Span], final: bool) -> None:
        with exits.if_cut_short(self.checkpoint.save):
            for job, count, tally in self.stream(spans, final):
                # Built apart and swapped in whole, so that Ctrl-C cannot leave half a chunk.
                before = standings[job.key]
                total = {name: value.copy() for name, value in before.tally.items()}
                add(total, tally)
                standings[job.key] = Standing(before.done + count, total)
                self.checkpoint.record(job.key, standings[job.key])

    def stream(self, spans: list[Span], final: bool = True) -> Iterator[tuple[Job, int, Tally]]:
        """Each job's chunks in order. Jobs take turns, and only a few chunks are ever in flight.

        If these spans are not `final`, more may follow, and nobody can say how long it will take.
        """
        started = last_result = time.perf_counter()
        waiting, active, in_flight = deque(samples_first(spans)), deque[Span](), deque[Chunk]()
        forecast = Forecast(spans, self.pool)
        total, done = sum(span.size for span in spans), 0
        while waiting or active or in_flight:
            while (waiting or active) and len(in_flight) < 3 * self.pool.width:
                while waiting and len(active) < WINDOW:
                    active.append(waiting.popleft())
                span = active.popleft()
                in_flight.append(self._send(span, len(waiting) + len(active) + 1))
                if span.sent < span.size:
                    active.append(span)
            span, count, blind, future = in_flight[0]
            if result := self.pool.result(future, 0.2):
                in_flight.popleft()
                tally, seconds = result[0], max(result[1], 1e-6)
                self.rates[span.job.key] = count / seconds
                span.done, done = span.done + count, done + count
                if blind:
                    span.quickest = min(span.quickest or seconds, seconds)
                forecast.note(span, count, seconds, blind)
                yield span.job, count, tally
                last_result, self.slowest = time.perf_counter(), max(self.slowest, seconds)
            else:
                self.watch()
                silent = time.perf_counter() - last_result
                if self.pool.remote and silent > max(STUCK_SECONDS, STUCK_TIMES * self.slowest):
                    self.progress.stuck(silent, self.suspects)
            self.progress.update(done / total, forecast.seconds_left if final else None)
        self.seconds += time.perf_counter() - started

    def _send(self, span: Span, jobs_left: int) -> Chunk:
        job, left = span.job, span.size - span.sent
        rate = self.rates.get(job.key)
        size = span.chunk_for(rate, self.pool.chunk_seconds) if rate else job.first_chunk
        # Smaller toward the end, so that all workers finish together.
        fair = max(left * jobs_left // (2 * self.pool.width), size // 8)
        count = max(1, min(size, fair, left, job.largest_chunk))
        future = self.pool.submit(job, span.first + span.sent, count)
        span.sent += count
        return Chunk(span, count, not rate, future)
