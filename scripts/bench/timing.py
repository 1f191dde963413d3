"""Taking turns between the things compared, so that a noisy machine treats them alike."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import fouine_sim
from fouine_sim.studies.stats import t_quantile

COMMAND = [sys.executable, "-m", "fouine_sim"]
HEADINGS = ["What", "Measured", "Must reach", "Goal"]


def in_turns(trials: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(rounds):
        for name, trial in trials.items():
            found[name].append(trial())
    return found


def summary(values: Sequence[float], digits: int = 2) -> str:
    """The mean of the rounds, with its 95% interval."""
    half = t_quantile(len(values) - 1) * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):,.{digits}f} ±{half:,.{digits}f}"


def ratio(above: Sequence[float], below: Sequence[float], digits: int = 2) -> str:
    return summary([a / b for a, b in zip(above, below, strict=True)], digits)


def declare_rate(player: str, deals: int, hand: str = "one-ace", threads: int = 1) -> float:
    """Deals a second, through the library and its runner."""
    options = {"player": player, "deals": deals, "seed": 1, "threads": threads, "progress": False}
    return deals / fouine_sim.evaluate(hand, setting="declare", **options).run["seconds"]


def spawn(words: Sequence[Any], **environment: str) -> tuple[float, float]:
    """A command's seconds on the clock, and its peak memory in MB."""
    meter = [sys.executable, "-I", Path(__file__).with_name("meter.py"), *words]
    done = subprocess.run(list(map(str, meter)), capture_output=True, env=os.environ | environment)
    if done.returncode:
        raise SystemExit(f"This failed: {words}")
    taken, peak = map(float, done.stdout.split())
    return taken, peak


def seconds(*words: Any) -> float:
    return spawn([*COMMAND, *words])[0]
