"""Whole commands, as a user waits for them: start-up, compiling, stopping and memory."""

import signal
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import fouine_sim
from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import COMMAND, HEADINGS, in_turns, ratio, seconds, spawn, summary

HAND = "AS KS 10S 9S 5S AH 7H QD 8D 6D"
DECLARE = ["evaluate", "one-ace", "--setting", "declare", "--player", "random"]


def first_run() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as empty:
        return spawn([*COMMAND, "evaluate", "--deals", 1000], FOUINE_SIM_CACHE=empty)


def measure_verdicts(deals: str = "1M", rounds: int = 3) -> list[Block]:
    """The default runs, and how exact their verdicts are."""
    seconds("evaluate", "--deals", 10)  # so that compiling is not timed
    with tempfile.TemporaryDirectory() as folder:
        trials = {
            "evaluate": partial(seconds, "evaluate", "--deals", deals),
            "calibrate": partial(seconds, "calibrate", "--deals", deals, "--out", folder),
        }
        times = in_turns(trials, rounds)
    rows = [[f"Default {name}, in seconds", summary(times[name], 1), ""] for name in times]
    longer = ratio(times["calibrate"], times["evaluate"], 1)
    rows.append(["Default calibrate, against default evaluate", longer, "5"])
    verdicts = fouine_sim.evaluate(deals=deals, seed=1).verdicts
    widest = (verdicts.cost_high - verdicts.cost).max()
    rows.append(["The widest interval of a verdict's cost", f"±{widest:.2f}", "about ±0.5"])
    return [Table([*HEADINGS[:2], "At most"], rows)]


def stopping() -> float:
    words = [*COMMAND, "evaluate", "--player", "search", "--effort", "100000", "--seed", "1"]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as child:
        time.sleep(2)
        started = time.perf_counter()
        child.send_signal(signal.SIGINT)
        child.wait()
    return time.perf_counter() - started


def measure_waiting() -> list[Block]:
    quick = {
        "import": lambda: spawn([sys.executable, "-c", "import numba, pandas"])[0],
        "warm": partial(seconds, "evaluate", "--deals", 1000),
        "advise": partial(seconds, "advise", HAND, "--after", "50,pass"),
        "score": partial(seconds, "advise", HAND, "--score", "150,200"),
    }
    quick["warm"]()
    times = in_turns(quick, 8)
    times |= in_turns({"first": lambda: first_run()[0], "stop": stopping}, 3)
    calls = fouine_sim.advise(HAND, seed=1).calls
    widest = (calls.gain_over_pass_high - calls.gain_over_pass).max()
    rows = [
        ["First run, compiling everything, in seconds", summary(times["first"], 0), "about 30"],
        [
            "A warm run of 1,000 deals, against importing numba and pandas",
            ratio(times["warm"], times["import"]),
            "2",
        ],
        ["A warm advise, against the same", ratio(times["advise"], times["import"]), "3"],
        [
            "A warm advise with --score, against the same",
            ratio(times["score"], times["import"]),
            "4",
        ],
        ["The widest interval of that hand's advice, in points", f"±{widest:.2f}", "about ±1"],
        [
            "From Ctrl-C to exit at the highest effort of search, in seconds",
            summary(times["stop"]),
            "2",
        ],
    ]
    return [Table([*HEADINGS[:2], "At most"], rows)]


def measure_memory() -> list[Block]:
    def peak(*words: object) -> str:
        return f"{spawn([*COMMAND, *words])[1]:.0f}"

    rows = [
        ["The first run's main process, compiling", f"{first_run()[1]:.0f}"],
        ["Default evaluate", peak("evaluate")],
    ]
    rows += [
        [f"One row of {deals} deals", peak(*DECLARE, "--deals", deals)]
        for deals in ("1M", "10M", "100M", "1G")
    ]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.parquet"
        rows += [
            [f"simulate, {deals} deals", peak("simulate", "--out", log, "--deals", deals)]
            for deals in ("1M", "10M")
        ]
    return [Table(["Run", "Peak resident MB"], rows)]
