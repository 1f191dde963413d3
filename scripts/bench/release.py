"""Check that nothing is slower than in the latest release. It prints a table, and writes no page.

In each round, both versions do the same work at once on the same CPU. The system gives them turns
of a few milliseconds, so a busy machine slows both alike, and their CPU times can be compared
closely. Each CPU takes a row of its own. Only the command line and the public library are used.
"""

import argparse
import compileall
import contextlib
import os
import queue
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import fouine_sim
from scripts.bench.builds import Build, Cpu
from scripts.bench.timing import mean_and_error
from scripts.publish import PLAIN, ROOT, machine

RELEASE = "710fd23"
SLOWEST = 1.05
HAND = "AKT95.A7.Q86."
# A size gives about half a second of work for a rate, and a second or two for a command.
PLAYERS = {
    "random": 800_000,
    "plain": 500_000,
    "club": 400_000,
    "expert": 16_000,
    "search": 3,
    "open-cards": 40,
}
BIDDERS = {"customary": 150_000, "tuned": 150_000, "solved": 100_000}
COMMANDS = {
    "help": ("--help", 0),
    "english": ("evaluate --deals {n} --lang en", 1_000),
    "french": ("evaluate --deals {n} --lang fr", 1_000),
    "evaluate": ("evaluate --deals {n}", 60_000),
    "compare": ("compare tuned customary --deals {n}", 600_000),
    "calibrate": ("calibrate --out report --deals {n}", 10_000),
    "advise": (f"advise {HAND} --after 50,pass --deals {{n}}", 100_000),
    "played": (
        f"advise {HAND} --after 70,pass,pass,pass --trump S --played none --deals {{n}}",
        10_000,
    ),
    "review": ("review {folder}/review.csv --deals {n}", 500),
    "audit": ("audit tuned --deals {n}", 30_000),
    "optimize": ("optimize --against customary --max-rules 1 --out best.toml --deals {n}", 2_000),
    "coach": ("coach --out coach.html --deals {n}", 20_000),
    "solve": ("solve --file {folder}/solve.csv", 0),
    "simulate": ("simulate --out deals.parquet --deals {n}", 200_000),
}
LOGS = {"review.csv": 3, "solve.csv": 200}
FIRST_RUN = "first-run"


class Times(NamedTuple):
    """The CPU seconds of one round."""

    now: float
    then: float


class Contest(NamedTuple):
    """What every row shares."""

    sources: tuple[Path, Path]  # now, then
    folder: Path
    scale: float

    def scaled(self, size: int) -> int:
        return max(2, round(size * self.scale))

    def rate(self, name: str, rounds: int) -> list[Times]:
        if name in PLAYERS:
            call = {"setting": "declare", "player": PLAIN if name == "plain" else name}
            words, deals = ("evaluate", "one-ace"), self.scaled(PLAYERS[name])
        else:
            call = {"player": "club", "matches": 0}
            words, deals = ("compare", name, "fighter"), self.scaled(BIDDERS[name])
        found = []
        with contextlib.ExitStack() as stack:
            own = Cpu("", "native", {})
            builds = [stack.enter_context(Build(own, source)) for source in self.sources]
            for number in range(1 + rounds):
                for build in alternately(builds, number):
                    build.ask(*words, deals=deals, **call)
                found.append(Times(*(build.answer().cpu for build in builds)))
        return found[1:]  # The first loads or compiles.

    def command(self, name: str, rounds: int) -> list[Times]:
        text, size = COMMANDS[name]
        # Some commands compile a little more of their own on first use.
        self.run(self.words(text, min(size, 100)))
        return [self.run(self.words(text, self.scaled(size)), number) for number in range(rounds)]

    def first_run(self, rounds: int) -> list[Times]:
        words = self.words(*COMMANDS["english"])
        return [self.run(words, number, cold=True) for number in range(rounds)]

    def words(self, text: str, deals: int) -> list[str]:
        words = [word.format(n=deals, folder=self.folder) for word in shlex.split(text)]
        seed = ["--seed", "1"] if "--deals" in words else []
        return words if words == ["--help"] else [*words, *seed, "--threads", "1"]

    def run(self, words: list[str], number: int = 0, cold: bool = False) -> Times:
        """One whole command in each version, each in an empty folder."""
        with contextlib.ExitStack() as stack:
            running = {}
            for source in alternately(list(self.sources), number):
                place = stack.enter_context(tempfile.TemporaryDirectory(dir=self.folder))
                errors = stack.enter_context(tempfile.TemporaryFile("w+"))
                cache = {"FOUINE_SIM_CACHE": f"{place}/cache"} if cold else {}
                child = subprocess.Popen(
                    [sys.executable, "-P", "-m", "fouine_sim", *words],
                    cwd=place,
                    env=os.environ | cache | {"PYTHONPATH": str(source)},
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                )
                running[source] = stack.enter_context(child), errors
            seconds = []
            for source in self.sources:
                child, errors = running[source]
                # This also counts the processes that it started and waited for.
                _, status, usage = os.wait4(child.pid, 0)
                if status:
                    errors.seek(0)
                    raise SystemExit(f"In {source}, {shlex.join(words)} failed:\n{errors.read()}")
                seconds.append(usage.ru_utime + usage.ru_stime)
        return Times(*seconds)

    def rows(self) -> dict[str, tuple[Callable[[int], list[Times]], int]]:
        """How to time each row, and its usual rounds. The longest is first, so it starts first."""
        long = {"calibrate": 3, "optimize": 3, "coach": 4, "help": 30}
        return (
            {FIRST_RUN: (self.first_run, 3)}
            | {name: (partial(self.command, name), long.get(name, 5)) for name in COMMANDS}
            | {name: (partial(self.rate, name), 12) for name in PLAYERS | BIDDERS}
        )


def alternately(pair: list, number: int) -> list:
    return pair[::-1] if number % 2 else pair


@contextlib.contextmanager
def contest(scale: float) -> Iterator[Contest]:
    """Both versions, ready to run warm."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", RELEASE, "fouine_sim"])
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        found = Contest((ROOT, folder), folder, scale)
        for source in found.sources:
            # As an install does, even where Python is told to keep no bytecode.
            compileall.compile_dir(source / "fouine_sim", quiet=2)
        found.run(found.words("evaluate --deals {n}", 10))
        for log, deals in LOGS.items():
            sides = {"bidder": "tuned", "opponents": "customary"}
            fouine_sim.simulate(folder / log, deals=found.scaled(deals), seed=1, **sides)
        yield found


def one_cpu_each() -> ThreadPoolExecutor:
    """Each thread keeps to a CPU of its own, as do the processes that it starts."""
    cpus = queue.SimpleQueue()
    for cpu in os.sched_getaffinity(0):
        cpus.put(cpu)
    return ThreadPoolExecutor(
        cpus.qsize(), initializer=lambda: os.sched_setaffinity(0, {cpus.get()})
    )


def verdict(mean: float, error: float) -> str:
    if mean + error <= SLOWEST:
        return "holds"
    return "SLOWER" if mean - error > SLOWEST else "needs more rounds"


def line(name: str, times: list[Times]) -> str:
    mean, error = mean_and_error([now / then for now, then in times])
    now, then = (sum(side) / len(side) for side in zip(*times, strict=True))
    figures = f"{len(times)} | {then:.2f} | {now:.2f} | {mean:.3f} ±{error:.3f}"
    return f"| {name} | {figures} | {verdict(mean, error)} |"


def main(words: list[str]) -> int:
    groups = {"rates": [*PLAYERS, *BIDDERS], "commands": [*COMMANDS]}
    every = [FIRST_RUN, *groups["commands"], *groups["rates"]]
    parser = argparse.ArgumentParser("python -m scripts.bench release", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join([*groups, *every]))
    parser.add_argument("--rounds", type=int, help="at least 2; by default each row has its own")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the deals of each row")
    asked = parser.parse_intermixed_args(words)
    names = [name for row in asked.rows for name in groups.get(row, [row])] or every
    if unknown := [name for name in names if name not in every]:
        parser.error(f"no such row: {', '.join(unknown)}. Choose from {', '.join(every)}.")
    if asked.rounds is not None and asked.rounds < 2:
        parser.error("an interval needs at least 2 rounds")

    with contest(asked.scale) as both, one_cpu_each() as pool:

        def timed(name: str) -> str:
            measure, rounds = both.rows()[name]
            text = line(name, measure(asked.rounds or rounds))
            print(text, flush=True)
            return text

        print(f"CPU time against {RELEASE}, with its 95% interval. It may be {SLOWEST} at most.\n")
        print("| Row | Rounds | Then, seconds | Now, seconds | Now, against then | Verdict |")
        print("| :-- | --: | --: | --: | --: | :-- |", flush=True)
        lines = list(pool.map(timed, names))
    print(f"\n{machine()}")
    return int(any("SLOWER" in text for text in lines))
