"""The four long commands with their defaults, against the latest release."""

import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import fouine_sim
from fouine_sim.analysis import stats
from fouine_sim.report.blocks import Block, Table
from scripts.bench.release import RELEASE, contest
from scripts.bench.timing import COMMAND, in_turns, ratio, spawn

ROUNDS, SAMPLES_A_SECOND = 3, 100
# The words, then the marks: must reach, and goal.
COMMANDS = {
    "evaluate": ("evaluate", 0.5, 0.2),
    "calibrate": ("calibrate --out {folder}/report", 0.5, 0.2),
    "review, of ten deals by tuned": ("review {folder}/tuned.csv", 0.5, 0.25),
    "audit tuned": ("audit tuned", 0.7, 0.3),
}
SIMULATING = re.compile(r"_work \(|stream \(|_advance \(")


def cpu_seconds(source: Path, words: list[str], peaks: list[float]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _, peak = spawn([sys.executable, "-P", *COMMAND[1:], *words], PYTHONPATH=str(source))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    peaks.append(peak)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first_run(source: Path) -> float:
    with tempfile.TemporaryDirectory() as empty:
        words = [sys.executable, "-P", *COMMAND[1:], "evaluate", "--deals", 1000]
        return spawn(words, PYTHONPATH=str(source), FOUINE_SIM_CACHE=empty)[0]


def lock_row(name: str, words: list[str], folder: Path) -> list[object]:
    """What cannot be shared among cores: all but simulating, and that while the lock is held."""
    spy = [Path(sys.executable).with_name("py-spy"), "record", "--gil", "--nonblocking"]
    spy += ["--rate", str(SAMPLES_A_SECOND), "--format", "raw", "--output", folder / "lock.txt"]
    started = time.perf_counter()
    printed = subprocess.check_output(
        [*spy, "--", *COMMAND, *words, "--format", "json"], stderr=subprocess.DEVNULL, text=True
    )
    whole = time.perf_counter() - started
    simulating = json.JSONDecoder().raw_decode(printed, printed.index("{"))[0]["run"]["seconds"]
    stacks = (folder / "lock.txt").read_text(encoding="utf-8").splitlines()
    held = sum(int(stack.split()[-1]) for stack in stacks if SIMULATING.search(stack))
    share = stats.rate(held, round(simulating * SAMPLES_A_SECOND))
    locked, alone = simulating * share.value, whole - simulating
    waits = (f"{alone + locked + (simulating - locked) / cores:.1f}" for cores in (1, 8, 16))
    return [name, f"{share.value:.1%} ±{100 * (share.high - share.value):.1f}", *waits]


def measure() -> list[Block]:
    rows, locks = [], []
    with contest(scale=1) as both:
        (now, then), folder = both.sources, both.folder
        fouine_sim.simulate(
            folder / "tuned.csv", deals=10, seed=1, bidder="tuned", opponents="tuned"
        )
        for name, (text, *marks) in COMMANDS.items():
            words, peaks = (
                [*text.format(folder=folder).split(), "--seed", "1", "--threads", "1"],
                [],
            )
            trials = {"now": (now, words, peaks), "then": (then, words, [])}
            for source in both.sources:  # Each compiles a little more of its own on first use.
                cpu_seconds(source, [*words, "--deals", "6000" if "audit" in words else "100"], [])
            times = in_turns(
                {key: partial(cpu_seconds, *each) for key, each in trials.items()}, ROUNDS
            )
            seconds = (f"{statistics.fmean(times[key]):.1f}" for key in trials)
            rows.append(
                [name, ratio(times["now"], times["then"]), *marks, *seconds, f"{max(peaks):.0f}"]
            )
            locks.append(lock_row(name, words, folder))
        cold = in_turns({"now": partial(first_run, now), "then": partial(first_run, then)}, ROUNDS)
    seconds = (f"{statistics.fmean(each):.1f}" for each in cold.values())
    rows.append(["The first run, by the clock", ratio(*cold.values()), 1.0, "", *seconds, ""])
    against = ["Command", f"Against {RELEASE}", "Must reach", "Goal"]
    return [
        Table([*against, "Seconds", "The release's", "Peak MB"], rows),
        Table(
            ["Command", "Lock held", "Seconds on 1 core", "On 8, estimated", "On 16, estimated"],
            locks,
        ),
    ]
