"""Files of many classes: time must grow in proportion, and memory must stay bounded."""

import itertools
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from fouine_sim.engine.dealing import deal
from fouine_sim.hands.notation.cards import RANK_LETTERS, pbn_hand
from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import COMMAND, HEADINGS, in_turns, ratio, spawn, summary

FEW, MANY = 100, 1000


def ten_cards() -> list[str]:
    return [pbn_hand(hand) for hand in deal(1, np.arange(MANY)).hands[:, 0]]


def trumps_and_points() -> list[str]:
    """Any hundred in a row have every rank, so the short file is as hard as the long one."""
    choices = itertools.product(range(10), range(10, 60, 5), RANK_LETTERS)
    return [
        f"trump_has({rank}) and {points} <= points <= {points + 5 * width}"
        for width, points, rank in choices
    ]


def measure() -> list[Block]:
    rows = []
    kinds = {
        "ten-card classes": ten_cards(),
        "classes of trump_has and points": trumps_and_points(),
    }
    for kind, hands in kinds.items():
        times, peaks = _measure(hands)
        many, few = times[str(MANY)], times[str(FEW)]
        rows += [
            [f"{MANY:,} {kind}, in seconds", summary(many, 1), ""],
            [f"The same, against {FEW}", ratio(many, few, 1), "12"],
            ["Their peak resident MB", f"{max(peaks):.0f}", "500"],
        ]
    return [Table([*HEADINGS[:2], "At most"], rows)]


def _measure(hands: list[str]) -> tuple[dict[str, list[float]], list[float]]:
    """The seconds for each size of file, and the peak memory of every run."""
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "classes.csv"

        def run(size: int) -> float:
            path.write_text("\n".join(["hand", *hands[:size]]), encoding="utf-8")
            taken, peak = spawn([*COMMAND, "evaluate", "--classes", path, "--deals", 100])
            peaks.append(peak)
            return taken

        run(10)
        peaks.clear()  # that run may have been compiling
        return in_turns({str(size): partial(run, size) for size in (FEW, MANY)}, 3), peaks
