"""The four long commands with their defaults, against the latest release."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import fouine_sim
from fouine_sim.analysis import stats
from fouine_sim.report.blocks import Block, Table
from scripts.bench.release import RELEASE, contest, one_cpu_each
from scripts.bench.timing import COMMAND, in_turns, ratio, spawn

ROUNDS, SAMPLES_A_SECOND = 4, 500
# The words, then the marks: must reach, and goal.
COMMANDS = {
    "evaluate": ("evaluate", 0.5, 0.2),
    "calibrate": ("calibrate --out report", 0.5, 0.2),
    "review, of ten deals by tuned": ("review {folder}/tuned.csv", 0.5, 0.25),
    "audit tuned": ("audit tuned", 0.7, 0.3),
}
# It takes the package from PYTHONPATH, and not from the folder that it runs in.
OWN_COMMAND = [sys.executable, "-P", *COMMAND[1:]]
SIMULATING = re.compile(r"_work \(|stream \(|_advance \(")


def first_run(source: Path) -> float:
    with tempfile.TemporaryDirectory() as empty:
        words = [*OWN_COMMAND, "evaluate", "--deals", 1000]
        return spawn(words, PYTHONPATH=str(source), FOUINE_SIM_CACHE=empty)[0]


def lock_row(name: str, words: list[str], source: Path) -> list[object]:
    """What cannot be shared among cores: all but simulating, and that while the lock is held."""
    spy = [Path(sys.executable).with_name("py-spy"), "record", "--gil", "--nonblocking"]
    spy += ["--rate", str(SAMPLES_A_SECOND), "--format", "raw", "--output", "lock.txt"]
    started = time.perf_counter()
    printed = subprocess.check_output(
        [*spy, "--", *OWN_COMMAND, *words, "--format", "json"],
        env=os.environ | {"PYTHONPATH": str(source)},
        stderr=subprocess.DEVNULL,
        text=True,
    )
    whole = time.perf_counter() - started
    simulating = json.JSONDecoder().raw_decode(printed, printed.index("{"))[0]["run"]["seconds"]
    stacks = Path("lock.txt").read_text(encoding="utf-8").splitlines()
    held = sum(int(stack.split()[-1]) for stack in stacks if SIMULATING.search(stack))
    share = stats.rate(held, round(simulating * SAMPLES_A_SECOND))
    locked, alone = simulating * share.value, whole - simulating
    waits = (f"{alone + locked + (simulating - locked) / cores:.1f}" for cores in (1, 8, 16))
    return [name, f"{share.value:.1%} ±{100 * (share.high - share.value):.1f}", *waits]


def measure() -> list[Block]:
    rows, locks = [], []
    with contest(scale=1) as both, one_cpu_each() as pool, contextlib.chdir(both.folder):
        now, then = both.sources
        fouine_sim.simulate("tuned.csv", deals=10, seed=1, bidder="tuned", opponents="tuned")
        for name, (text, *marks) in COMMANDS.items():
            words = [*text.format(folder=both.folder).split(), "--seed", "1", "--threads", "1"]
            # Each compiles a little more of its own on first use.
            both.run([*words, "--deals", "6000" if "audit" in words else "100"])
            times = pool.map(partial(both.run, words), range(ROUNDS))
            against = ratio(*zip(*times, strict=True))
            _, peak = spawn([*OWN_COMMAND, *words], PYTHONPATH=str(now))
            rows.append([name, against, *marks, f"{peak:.0f}"])
            locks.append(lock_row(name, words, now))
        cold = in_turns({"now": partial(first_run, now), "then": partial(first_run, then)}, ROUNDS)
    rows.append(["The first run, by the clock", ratio(*cold.values()), 1.0, "", ""])
    return [
        Table(["Command", f"Against {RELEASE}", "Must reach", "Goal", "Peak MB"], rows),
        Table(
            ["Command", "Lock held", "Seconds on 1 core", "On 8, estimated", "On 16, estimated"],
            locks,
        ),
    ]
