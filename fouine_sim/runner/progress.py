"""A bar on a terminal or in a notebook, and anywhere else one notice of a long wait."""

import logging
import sys
import time
from typing import Any

from tqdm import tqdm

log = logging.getLogger("fouine_sim")
PATIENCE = 30


def duration(seconds: float) -> str:
    for size, unit in ((86400, "days"), (3600, "hours"), (60, "minutes")):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} seconds"


class Progress:
    def __init__(self, wanted: bool | None) -> None:
        in_notebook = "ipykernel" in sys.modules
        self.shown = in_notebook or sys.stderr.isatty() if wanted is None else wanted
        self.bar: Any = None
        self.started = time.monotonic()
        self.warned = False
        self.label = "Playing"
        self.shortened_by: str | None = "--deals"

    def update(self, done: float, seconds_left: float | None) -> None:
        """`done` is the share of the present stage."""
        waited, left = time.monotonic() - self.started, seconds_left or 0
        if not self.warned and waited > 1 and left > PATIENCE:
            self.warned = True
            self.close()
            log.info(
                "This will take about %s. Ctrl-C stops it; --deals shortens it.", duration(left)
            )
        if self.shown and waited > 0.3:
            if self.bar is None:
                shape = "{desc} {percentage:3.0f}% |{bar}| {elapsed}{postfix}"
                self.bar = tqdm(desc=self.label, total=1, bar_format=shape, leave=False, miniters=0)
            self.bar.desc = self.label
            self.bar.postfix = f"{duration(left)} left" if left > 2 else None
            self.bar.update(done - self.bar.n)

    def stage(self, label: str) -> None:
        """Name a stage of a long search. Without a bar, it gets a line."""
        self.label = label
        if not self.shown:
            log.info("%s...", label)

    def count(self, deals: int) -> None:
        """For work whose size is not known."""
        if self.shown:
            if self.bar is None:
                self.bar = tqdm(desc=self.label, unit=" deals", unit_scale=True, leave=False)
            self.bar.update(deals - self.bar.n)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
            self.bar = None
