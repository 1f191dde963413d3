"""How long the rest of the work will take. Where it cannot know, it says nothing."""

import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from fouine_sim.runner.jobs import Span
from fouine_sim.runner.threads import Pool

# So many jobs of a kind must be timed before they speak for the others.
SAMPLES = 3
# A figure is given once it has held, within this factor, for so many seconds and chunks.
STEADY, STEADY_SECONDS, STEADY_CHUNKS = 1.3, 1.0, 12
SECONDS_APART = 0.25

JobKind: TypeAlias = tuple[str, int, int]


def _kind(span: Span) -> JobKind:
    """Jobs of one kind probably cost alike: studies give slow players fewer deals."""
    return type(span.job).__name__, span.job.first_chunk, span.last


def samples_first(spans: list[Span]) -> list[Span]:
    """A few of each kind, then the rest in their order, so that every kind is timed early."""
    seen: Counter[JobKind] = Counter()

    def can_wait(span: Span) -> bool:
        seen[_kind(span)] += 1
        return seen[_kind(span)] > SAMPLES

    return sorted(spans, key=can_wait)


@dataclass
class _Timing:
    """One job's. Its first chunks are mostly overhead, so its pace counts only the later ones."""

    seconds: float = 0.0
    may_have_compiled: bool = False
    full_size: bool = False
    paced_count: int = 0
    paced_seconds: float = 0.0


class _Snapshot(NamedTuple):
    clock: float
    chunks: int
    worked: float  # the workers' seconds so far, added up
    to_work: float


class Forecast:
    def __init__(self, spans: list[Span], pool: Pool) -> None:
        self.pool = pool
        self.timings = {span: _Timing() for span in spans}
        self.chunks, self.worked, self.due = 0, 0.0, 0.0
        self.baseline: _Snapshot | None = None
        self.seconds_left: float | None = None

    def note(self, span: Span, count: int, seconds: float, blind: bool) -> None:
        """A chunk has come back. If `blind`, it was sent before its job's speed was known."""
        timing = self.timings[span]
        timing.seconds += seconds
        timing.may_have_compiled |= self.chunks < self.pool.width
        if timing.full_size:
            timing.paced_count += count
            timing.paced_seconds += seconds
        elif not blind:
            following = span.chunk_for(count / seconds, self.pool.chunk_seconds)
            timing.full_size = following <= STEADY * count
        self.chunks, self.worked = self.chunks + 1, self.worked + seconds
        if (clock := time.perf_counter()) >= self.due:
            self.due = clock + SECONDS_APART
            self.seconds_left = self._on_the_clock(clock)

    def _on_the_clock(self, clock: float) -> float | None:
        """Workers also wait, for the network or the disk, so their seconds are not the clock's."""
        to_work = self._to_work()
        if to_work is None:
            self.baseline = None
            return None
        now, then = _Snapshot(clock, self.chunks, self.worked, to_work), self.baseline
        whole = now.worked + now.to_work
        if then is None or not 1 / STEADY < whole / (then.worked + then.to_work) < STEADY:
            self.baseline = now
            return None
        elapsed, chunks = now.clock - then.clock, now.chunks - then.chunks
        if elapsed < STEADY_SECONDS or chunks < max(STEADY_CHUNKS, 3 * self.pool.width):
            return None
        return to_work / min((now.worked - then.worked) / elapsed, self.pool.width)

    def _to_work(self) -> float | None:
        """The workers' seconds still needed. Jobs not yet timed go by others of their kind."""
        known, guessed, doubtful = 0.0, 0.0, 0.0
        costs: defaultdict[JobKind, list[float]] = defaultdict(list)
        untimed: Counter[JobKind] = Counter()
        for span, timing in self.timings.items():
            if timing.paced_count:
                cost = timing.paced_seconds / timing.paced_count
                known += cost * (span.size - span.done)
                costs[_kind(span)].append(cost)
            elif span.done < span.size:
                untimed[_kind(span)] += span.size - span.done
            elif span.size and not timing.may_have_compiled:
                costs[_kind(span)].append(timing.seconds / span.size)
        for kind, count in untimed.items():
            if len(costs[kind]) < SAMPLES:
                return None
            usual = statistics.fmean(costs[kind])
            guessed += usual * count
            if statistics.pstdev(costs[kind], usual) > usual:
                doubtful += usual * count
        return known + guessed if 3 * doubtful <= known + guessed else None
