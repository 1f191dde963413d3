"""A bar on a terminal or in a notebook, and anywhere else one notice of a long wait."""

import contextlib
import logging
import sys
import time
from collections.abc import Iterator, Sequence
from typing import NoReturn

from tqdm import tqdm

from fouine_sim.language import numerals, tr, tr_n

log = logging.getLogger("fouine_sim")
PATIENCE = 30
MINUTE, HOUR, DAY = 60, 3600, 86400


def duration(seconds: float) -> str:
    """Always two or more of its unit."""
    if seconds >= 2 * DAY:
        return tr("{days:,.0f} days", days=seconds / DAY)
    if seconds >= 2 * HOUR:
        return tr("{hours:.0f} hours", hours=seconds / HOUR)
    if seconds >= 2 * MINUTE:
        return tr("{minutes:.0f} minutes", minutes=seconds / MINUTE)
    return tr("{seconds:.0f} seconds", seconds=seconds)


class Progress:
    """`shortened_by` is the option that sizes the present work, if there is one.

    A study sets `more_follows` while other work, which is not counted yet, is still to come.
    """

    def __init__(self, wanted: bool | None, shortened_by: str | None = "--deals") -> None:
        # Standard error may be closed, or absent as under pythonw.
        usable = sys.stderr is not None and not getattr(sys.stderr, "closed", False)
        if wanted is None:
            wanted = usable and ("ipykernel" in sys.modules or sys.stderr.isatty())
        self.shown = usable and wanted
        self.shortened_by, self.more_follows = shortened_by, False
        self.bar: tqdm[NoReturn] | None = None
        self.started = time.monotonic()
        self.announced: set[str | None] = set()
        self.searching = self.seemed_stuck = False
        self.label = tr("Playing")

    def update(self, done: float, seconds_left: float | None) -> None:
        """`done` is the share of the present stage."""
        # A search runs many pieces of work, and the time left of one says nothing of the whole.
        left = 0 if self.searching else seconds_left or 0
        if left > PATIENCE and self.shortened_by not in self.announced:
            self._announce(duration(left))
        if self.shown and time.monotonic() - self.started > 0.3:
            with self._drawing():
                if self.bar is None:
                    shape = (
                        "{desc} {percentage:3.0f}" + numerals("%") + " |{bar}| {elapsed}{postfix}"
                    )
                    self.bar = tqdm(
                        desc=self.label, total=1, bar_format=shape, leave=False, miniters=0
                    )
                self.bar.desc = self.label
                self.bar.postfix = tr("{time} left", time=duration(left)) if left > 2 else None
                self.bar.update(done - self.bar.n)

    def _announce(self, wait: str) -> None:
        if self.more_follows:
            length = tr("This part will take about {time}, and more follows.", time=wait)
        else:
            length = tr("This will take about {time}.", time=wait)
        if self.shortened_by:
            remedy = tr("Ctrl-C stops it; {option} shortens it.", option=self.shortened_by)
        else:
            remedy = tr("Ctrl-C stops it.")
        self.announced.add(self.shortened_by)
        self.close()
        log.info("%s %s", length, remedy)

    def stuck(self, seconds: float, suspects: Sequence[str]) -> None:
        """Say, once, that a cluster has long been silent."""
        if self.seemed_stuck:
            return
        self.seemed_stuck = True
        silence = tr("No work has come back from the cluster for {time}.", time=duration(seconds))
        if suspects:
            cause = tr(
                "A plug-in may be in a loop that never ends: {names}. Ctrl-C stops the run; "
                "restart the workers after it.",
                names=", ".join(suspects),
            )
        else:
            cause = tr("Its workers may be compiling, or busy with other work. Ctrl-C stops it.")
        self.close()
        log.warning("%s %s", silence, cause)

    def stage(self, label: str) -> None:
        """Name a stage of a long search. Without a bar, it gets a line."""
        self.label, self.searching = label, True
        if not self.shown:
            log.info("%s...", label)

    def count(self, deals: int) -> None:
        """For work whose size is not known."""
        if self.shown:
            with self._drawing():
                if self.bar is None:
                    shape = "{desc} {elapsed}{postfix}"
                    self.bar = tqdm(desc=self.label, bar_format=shape, leave=False)
                self.bar.postfix = tr_n("{n:,} deal", "{n:,} deals", deals)
                self.bar.update(deals - self.bar.n)

    def close(self) -> None:
        bar, self.bar = self.bar, None
        if bar is not None:
            with self._drawing():
                bar.close()

    @contextlib.contextmanager
    def _drawing(self) -> Iterator[None]:
        """A bar that cannot be drawn must not cost the result."""
        try:
            yield
        except (OSError, ValueError):
            self.shown = False
