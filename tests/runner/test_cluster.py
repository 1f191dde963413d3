"""A real scheduler and worker processes, all on the loopback address."""

import asyncio
import contextlib
import json
import socket
import subprocess
import sys
import time
from concurrent.futures import Future

import pytest
from distributed import Client
from support import HAND, TESTS, card, plugin, run, tables
from support.searches import shorten

import fouine_sim
from fouine_sim import RunError, catalog, evaluate
from fouine_sim.hands.notation.cards import hand_text
from fouine_sim.runner import cluster
from fouine_sim.runner.progress import Progress
from fouine_sim.strategy import bidder

pytestmark = pytest.mark.slow
DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextlib.contextmanager
def process(*words, cwd):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [*DASK, *map(str, words), *LOCAL], cwd=cwd, stdout=quiet, stderr=quiet
    ) as child:
        try:
            yield child
        finally:
            child.kill()


class Cluster:
    def __init__(self, stack, home):
        self.stack, self.home = stack, home
        stack.enter_context(
            process("scheduler", "--port", 0, "--scheduler-file", home / "at.json", cwd=home)
        )
        self.client = stack.enter_context(
            Client(scheduler_file=str(home / "at.json"), timeout=60, set_as_default=False)
        )
        self.address = self.client.scheduler.address

    def add_worker(self, *words):
        known = set(self.client.nthreads())
        options = ["--nthreads", 1, "--no-nanny", *words]
        worker = self.stack.enter_context(process("worker", self.address, *options, cwd=self.home))
        until(lambda: set(self.client.nthreads()) - known)
        return worker

    def busy_workers(self):
        return sum(map(bool, self.client.processing().values()))


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def empty(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Cluster(stack, tmp_path_factory.mktemp("cluster"))


@pytest.fixture(scope="module")
def staffed(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        two = Cluster(stack, tmp_path_factory.mktemp("cluster"))
        two.add_worker()
        two.add_worker()
        yield two


@pytest.mark.parametrize(
    "command, arguments, options",
    [
        ("evaluate", ["one-ace"], {"partner": "trumps >= 2", "after": "pass", "precision": 1}),
        ("compare", ["fighter", "bold"], {"matches": 500, "deals": 20_000}),
        ("compare", ["tuned@expert+bold", {"rule": [{"bid": 55}]}], {"deals": 500}),
        ("compare", ["expert", "club"], {"card_play": True, "deals": 2000}),
        ("advise", [HAND], {"score": "200,200", "deals": 500}),
        ("advise", [HAND], {"after": "80", "trump": "H", "played": "KH", "deals": 500}),
        ("review", [TESTS / "samples" / "notebook.csv"], {"deals": 20}),
        ("compare", ["pocket"], {"table": "stubborn", "deals": 20_000, "matches": 100}),
        ("fit", [TESTS / "samples" / "notebook.csv"], {}),
        ("calibrate", ["one-ace"], {"deals": 500}),
        ("optimize", [], {"against": "customary", "max_rules": 1, "deals": 64}),
        ("audit", ["customary"], {"opponents": "tuned", "deals": 1000}),
    ],
)
def test_tables_are_those_of_a_local_run(staffed, command, arguments, options, monkeypatch):
    # Each step of a search is a trip to the cluster, so keep the search short.
    shorten(monkeypatch)
    ask = getattr(fouine_sim, command)
    remote = ask(*arguments, seed=1, scheduler=staffed.client, **options)
    assert tables(remote) == tables(ask(*arguments, seed=1, **options))


def test_solving_and_logging(staffed, folder):
    solved = TESTS / "reference" / "solved.txt"
    assert tables(fouine_sim.solve(file=solved, scheduler=staffed.address)) == tables(
        fouine_sim.solve(file=solved)
    )
    fouine_sim.simulate("far.csv", deals=20_000, seed=1, scheduler=staffed.address)
    fouine_sim.simulate("near.csv", deals=20_000, seed=1)
    assert (folder / "far.csv").read_bytes() == (folder / "near.csv").read_bytes()


def test_plugins_their_helpers_and_cards_travel_with_the_job(staffed, folder):
    plugin(folder / "sidekick.py", "@njit\ndef pick(cards):\n    return highest(cards)\n")
    plugin(
        folder / "mine.py",
        "import sidekick\n@player\ndef mine(view):\n    return sidekick.pick(view.legal)\n",
    )
    card(folder / "mine.toml", "up_to = 60")
    words = [
        "compare",
        "mine.toml",
        "bold",
        "--player",
        "mine.py:mine",
        "--deals",
        5000,
        "--seed",
        1,
        "--format",
        "json",
    ]
    remote = run(*words, "--scheduler", staffed.address)
    assert remote.returncode == 0, remote.stderr
    assert json.loads(remote.stdout)["tables"] == json.loads(run(*words).stdout)["tables"]


def test_a_large_job_gives_the_same_tables(staffed, monkeypatch):
    monkeypatch.setattr("fouine_sim.runner.cluster.SMALL_JOB", 0)
    asked = {"deals": 5000, "seed": 1}
    remote = evaluate("one-ace", scheduler=staffed.client, **asked)
    assert tables(remote) == tables(evaluate("one-ace", **asked))


def test_a_slow_fetch_is_never_cut_short(staffed, monkeypatch):
    fetched, gather = [], Client._gather

    async def slow(client, futures, **options):
        fetched.append(futures[0].key)
        await asyncio.sleep(0.3 if len(fetched) < 3 else 0)
        return await gather(client, futures, **options)

    monkeypatch.setattr(Client, "_gather", slow)
    evaluate("one-ace", deals=100, seed=1, scheduler=staffed.client)
    assert fetched and len(fetched) == len(set(fetched))


def test_a_fault_on_a_worker_reads_as_it_does_here(staffed, folder):
    path = plugin(folder / "bad.py", "@bidder\ndef bad(view):\n    return 52\n")
    with pytest.raises(RunError, match="The bidder bad called 52") as caught:
        evaluate("one-ace", bidder=path, deals=100, scheduler=staffed.client)
    view = caught.value.view
    assert hand_text(view.hand) in str(caught.value) and catalog.bidder(path)(view) == 52


HELPERS = """
from numba import vectorize
from numba.extending import overload, register_jitable
from fouine_sim import find_strategy
STEP, bold, card = {step}, find_strategy("bold"), find_strategy({{"rule": [{{"bid": 50}}]}})
@njit("int8(int64)")
def narrowed(x):
    return x + STEP
def picked(): ...
@overload(picked)
def _picked():
    return lambda: STEP
@register_jitable
def jitable():
    return STEP
@vectorize(["int64(int64)"])
def spread(x):
    return x + STEP
@bidder
def mine(view):
    top = 55 + 5 * (narrowed(256) + picked() + jitable() + spread(0))
    return max({others}, view.min_bid * (view.min_bid <= top))
"""


def test_helpers_of_every_kind_arrive_as_they_now_stand(staffed, folder):
    bold = catalog.bidder("bold")
    # Calls to cards are slow to compile, so only one step has them.
    for step, others, other in ((0, "bold(view), card(view)", bold), (1, "0", lambda view: 0)):
        mine = plugin(folder / "mine.py", HELPERS.format(step=step, others=others))
        top = 55 + 20 * step
        due = bidder(
            lambda view, top=top, other=other: max(
                other(view), view.min_bid * (view.min_bid <= top)
            ),
            compile=False,
        )
        asked = {"deals": 200, "seed": 1, "scheduler": staffed.client}
        found = fouine_sim.compare(mine, due, **asked).pairs
        assert found.margin[0] == 0 and found.margin_high[0] == -found.margin_low[0]


def on_python_2(monkeypatch, worker):
    versions = Client.get_versions

    def altered(client):
        found = versions(client)
        found["workers"][worker]["host"]["python"] = "2.7.18.final.0"
        return found

    monkeypatch.setattr(Client, "get_versions", altered)
    ours = ".".join(map(str, sys.version_info[:3]))
    return f"{worker} runs on Python 2.7.18, and this is Python {ours}"


def test_a_worker_on_another_python_is_refused_before_any_code_is_sent(staffed, monkeypatch):
    message, sent = on_python_2(monkeypatch, min(staffed.client.nthreads())), []
    for sending in ("run", "submit"):
        monkeypatch.setattr(Client, sending, lambda *code, **options: sent.append(code))
    with pytest.raises(RunError, match=message):
        evaluate(scheduler=staffed.client)
    assert not sent


def test_a_worker_on_another_python_is_refused_when_it_joins_later(staffed, monkeypatch):
    pool, late = cluster.Cluster(staffed.client), min(staffed.client.nthreads())
    pool.same_python.remove(late)
    pool.last_counted -= 2
    with pytest.raises(RunError, match=on_python_2(monkeypatch, late)):
        pool.result(Future(), 0)


def test_a_worker_may_join_late_and_another_be_killed_midway(empty, monkeypatch):
    asked = {"deals": "200k", "seed": 1, "setting": "auction"}
    local = evaluate("one-ace", "two-aces", **asked)
    workers, killed_at = [empty.add_worker()], []

    def meddle(progress, done, seconds_left):
        if done and len(workers) == 1:
            workers.append(empty.add_worker())
        elif not killed_at and empty.busy_workers() == 2:
            workers[0].kill()
            killed_at.append(done)

    monkeypatch.setattr(Progress, "update", meddle)
    monkeypatch.setattr(cluster.Cluster, "chunk_seconds", 0.02)
    remote = evaluate("one-ace", "two-aces", scheduler=empty.address, **asked)
    assert 0 < killed_at[0] < 1
    assert tables(remote) == tables(local)


def test_no_workers_and_then_a_worker_of_another_version_are_refused(empty, monkeypatch):
    monkeypatch.setattr("fouine_sim.runner.cluster.FIRST_WORKER_SECONDS", 0.3)
    finished = run("evaluate", "--scheduler", empty.address)
    assert finished.returncode == 1 and "has no workers" in finished.stderr
    empty.add_worker("--preload", "import fouine_sim.version as v; v.__version__ = '0.0.1'")
    with pytest.raises(RunError, match="has fouine-sim version 0.0.1"):
        evaluate(scheduler=empty.client)


def test_an_unreachable_scheduler_gets_a_clear_message(monkeypatch):
    monkeypatch.setattr("fouine_sim.runner.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        # Bound and not listening, so the port is ours and refuses.
        held.bind(("127.0.0.1", 0))
        finished = run("evaluate", "--scheduler", f"tcp://127.0.0.1:{held.getsockname()[1]}")
    assert finished.returncode == 1
    assert (
        finished.stderr.startswith("Error: No Dask scheduler answers")
        and "Traceback" not in finished.stderr
    )
