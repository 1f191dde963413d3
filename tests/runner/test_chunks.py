"""How work is cut up, and what is said of its length. The clock and the workers are made up."""

import logging
import re
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from fouine_sim import catalog
from fouine_sim.commands.compare.matches import MatchJob
from fouine_sim.files import exits
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Side
from fouine_sim.runner import forecast, progress, runner
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.runner.jobs import Job
from fouine_sim.runner.progress import Progress
from fouine_sim.runner.runner import WINDOW, Runner
from fouine_sim.runner.threads import Threads

SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400}


class LongMatches(Threads):
    """Plays nothing, and says that each chunk waited half a second for its longest match."""

    def __init__(self):
        super().__init__(2)
        self.counts = []

    def submit(self, job, first, count):
        self.counts.append(count)
        return count

    def result(self, future, seconds):
        return {}, 0.5 + future / 10_000


def test_long_matches_do_not_shrink_the_chunks():
    side = Side.of(catalog.bidder("tuned"), catalog.player("club"))
    pool = LongMatches()
    Runner(pool, Progress(False), Checkpoint()).tallies([(MatchJob(side, side, Rules(), 1), 10**6)])
    assert sum(pool.counts) == 10**6 and len(pool.counts) < 200


@dataclass
class Costed(Job):
    key: str = "job"
    each: float = 1e-5
    setting_up: float = 0
    every_chunk: float = 0
    least_seconds: float = 0
    first_chunk: int = 64

    def seconds(self, first, count):
        return self.setting_up * (first == 0) + self.every_chunk + self.each * count


class Uneven(Costed):
    """As in solving, where one deal may take a hundred times as long as the next."""

    costs = np.random.default_rng(1).lognormal(-1.125, 1.5, 10_000)

    def seconds(self, first, count):
        return self.each * self.costs[first : first + count].sum()


class World(Threads):
    """Workers that take the time that each job names, on a clock of their own."""

    def __init__(self):
        super().__init__(2)
        self.now, self.free, self.sent, self.notices = 0.0, [0.0, 0.0], [], []
        self.compiled_at = self.receiving = 0

    def submit(self, job, first, count):
        self.sent.append((job.key, count))
        start = max(self.now, self.free.pop(self.free.index(min(self.free))))
        self.free.append(end := max(start, self.compiled_at) + job.seconds(first, count))
        return end, end - start, count

    def result(self, future, seconds):
        end, spent, count = future
        if end > self.now + seconds:
            self.now += seconds
            return None
        self.now = max(self.now, end) + self.receiving
        return {"deals": np.array([count])}, spent

    def runner(self, checkpoint=None, **options):
        return Runner(self, Progress(False, **options), checkpoint or Checkpoint())

    def errors(self):
        """For each notice, the time that it gave over the time that was really left."""
        said = [(re.search(r"about (\d+) (\w+)", text), when) for when, text in self.notices]
        return [int(found[1]) * SECONDS[found[2]] / (self.now - when) for found, when in said]


@pytest.fixture
def world(monkeypatch, caplog):
    world = World()
    clock = SimpleNamespace(monotonic=lambda: world.now, perf_counter=lambda: world.now)
    for module in (forecast, progress, runner):
        monkeypatch.setattr(module, "time", clock)
    caplog.set_level(logging.INFO, "fouine_sim")
    note = [lambda record: world.notices.append((world.now, record.getMessage()))]
    monkeypatch.setattr(progress.log, "filters", note)
    return world


def many(number, count, name="job", **costs):
    return [(Costed(f"{name} {n}", **costs), count) for n in range(number)]


def matches(count, longest):
    return many(1, count, "matches", each=1e-4, every_chunk=longest, least_seconds=2)


LONG = {
    "one job": many(1, 10**7),
    "seven classes": many(14, 10**6),
    "matches": matches(3 * 10**6, longest=0.5),
    "very long matches": matches(5 * 10**6, longest=1.5),
    "solving": [(Uneven(each=0.02, first_chunk=1), 10_000)],
    "a slow player": many(14, 50, each=0.4, first_chunk=1),
    "many small jobs": many(400, 100, setting_up=0.3),
    "many middling jobs": many(100, 10**5, setting_up=0.05),
    "slow jobs last": many(100, 10**4) + many(7, 500, "slow", each=0.05, first_chunk=1),
}
SHORT = {
    "one job": many(1, 10**6),
    "matches": matches(10**5, longest=0.5),
    "samplers to build": many(14, 10**5, setting_up=1),
    "many small jobs": many(300, 100, setting_up=0.01),
    "slow jobs first": many(3, 20, "slow", each=0.2, first_chunk=1) + many(100, 10**4),
}


@pytest.mark.parametrize("compiling", [0, 20])
@pytest.mark.parametrize("name", LONG)
def test_a_long_run_says_its_length_early_and_within_a_factor_of_two(world, name, compiling):
    world.compiled_at = compiling
    world.runner().tallies(LONG[name])
    (error,) = world.errors()
    assert 0.5 < error < 2 and world.notices[0][0] - compiling < world.now / 3


@pytest.mark.parametrize("compiling", [0, 20])
@pytest.mark.parametrize("name", SHORT)
def test_a_short_run_says_nothing(world, name, compiling):
    world.compiled_at = compiling
    world.runner().tallies(SHORT[name])
    assert not world.notices


def test_time_spent_writing_what_comes_back_is_counted(world):
    world.receiving = 0.2
    world.runner().tallies(many(1, 4 * 10**6))
    assert world.errors() == [pytest.approx(1, abs=0.2)]


def test_a_run_that_may_stop_itself_gives_no_length(world):
    work = many(1, 10**8, each=0.05)
    world.runner().tallies(work, lambda job, tally: tally["deals"][0] >= 8000)
    assert world.now > 200 and not world.notices


def test_a_search_gives_no_length_for_one_of_its_pieces(world):
    searching = world.runner()
    searching.progress.stage("Searching")
    searching.tallies(LONG["one job"])
    assert [text for _, text in world.notices] == ["Searching..."]


def test_the_notice_advises_only_the_option_that_helps(world):
    world.runner(shortened_by=None).tallies(LONG["solving"])
    both = world.runner()
    both.progress.more_follows = True
    both.tallies(LONG["one job"])
    both.progress.shortened_by, both.progress.more_follows = "--matches", False
    both.tallies(LONG["matches"])
    assert [re.sub(r"\d+ \w+", "N", text) for _, text in world.notices] == [
        "This will take about N. Ctrl-C stops it.",
        "This part will take about N, and more follows. Ctrl-C stops it; --deals shortens it.",
        "This will take about N. Ctrl-C stops it; --matches shortens it.",
    ]


def test_few_jobs_are_under_way_at_once(world):
    found = world.runner().tallies(many(1000, 2000))
    assert [tally["deals"][0] for _, tally in found] == [2000] * 1000
    last, begun, most = dict(map(reversed, enumerate(key for key, _ in world.sent))), set(), 0
    for place, (key, _) in enumerate(world.sent):
        begun.add(key)
        most = max(most, len(begun))
        begun -= {key} if last[key] == place else set()
    assert most == WINDOW


def test_a_checkpoint_cut_short_has_something_for_every_job(world, folder):
    checkpoint = Checkpoint("run.ckpt")
    checkpoint.begin({}, {}, {})
    cut_short, saved = world.runner(checkpoint), []

    def leave_at_once(done, seconds_left):
        if world.now > 1:
            exits.tidy()
            saved.append((folder / "run.ckpt").read_text())
            raise KeyboardInterrupt

    cut_short.progress.update = leave_at_once
    with pytest.raises(KeyboardInterrupt):
        cut_short.tallies(many(150, 10**6))
    assert len(re.findall(r'"done": [1-9]', saved[0])) == 150


@pytest.mark.parametrize("remote", [False, True])
def test_a_chunk_that_does_not_come_back_is_watched_and_a_cluster_names_suspects(world, remote):
    world.remote, watched = remote, []
    waiting = world.runner()
    waiting.watch, waiting.suspects = lambda: watched.append(world.now), ["mine.py:spin"]
    waiting.tallies(many(1, 10, setting_up=200))
    assert len(watched) == pytest.approx(1000, abs=2) and len(world.notices) == remote
    for when, text in world.notices:
        assert 60 < when < 61 and "never ends: mine.py:spin." in text


def test_the_wait_for_other_threads_is_not_a_chunks_cost():
    waited = SimpleNamespace(run=lambda first, count: ({}, 160.0))
    pool = Threads(16)
    assert pool.result(pool.submit(waited, 0, 1), 60) == ({}, 10.0)
    pool.close()
