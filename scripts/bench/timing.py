"""Taking turns between the things compared, so that a noisy machine treats them alike."""

import functools
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import fouine_sim
from fouine_sim import catalog
from fouine_sim.analysis.stats import t_quantile

COMMAND = [sys.executable, "-m", "fouine_sim"]
HEADINGS = ["What", "Measured", "Must reach", "Goal"]
# Kept, so that a plug-in is compiled once.
kept_player = functools.cache(catalog.player)


def in_turns(
    trials: Mapping[str, Callable[[], float]], rounds: int, warm_up: bool = False
) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {name: [] for name in trials}
    for number in range(warm_up + rounds):
        # Back and forth, so that a drift in the machine's speed favours neither side.
        for name in list(trials)[:: -1 if number % 2 else 1]:
            found[name].append(trials[name]())
    return {name: values[warm_up:] for name, values in found.items()}


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The mean of the rounds, and half the width of its 95% interval."""
    half = t_quantile(len(values) - 1) * statistics.stdev(values) / len(values) ** 0.5
    return statistics.fmean(values), half


def summary(values: Sequence[float], digits: int = 2) -> str:
    mean, half = mean_and_error(values)
    return f"{mean:,.{digits}f} ±{half:,.{digits}f}"


def ratio(above: Sequence[float], below: Sequence[float], digits: int = 2) -> str:
    return summary([a / b for a, b in zip(above, below, strict=True)], digits)


def declare_rate(player: str, deals: int, hand: str = "one-ace", **more: object) -> float:
    """Deals a second, through the library and its runner."""
    options = {"player": kept_player(player), "deals": deals, "seed": 1, "threads": 1} | more
    return (
        deals
        / fouine_sim.evaluate(hand, setting="declare", progress=False, **options).run["seconds"]
    )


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
