"""Noticing a plug-in that never answers. Compiled code cannot be stopped, but it can be named."""

import logging
import time
from collections.abc import Iterable

from fouine_sim.language import tr
from fouine_sim.plugins.readying import ready
from fouine_sim.strategy.kinds import Strategy

log = logging.getLogger("fouine_sim")
PATIENCE = 10  # seconds


class Watch:
    """Call it now and then during a run."""

    def __init__(self, strategies: Iterable[Strategy]) -> None:
        self.watched = [each for each in strategies if each.is_plug_in]
        self.since: dict[tuple[int, int, int], float] = {}

    def __call__(self) -> None:
        now, since = time.monotonic(), dict[tuple[int, int, int], float]()
        for strategy in list(self.watched):
            parts = filter(None, (ready(strategy), ready(strategy).trump))
            pulses = [
                (id(part), thread, handle.pulse)
                for part in parts
                for thread, handle in list(part.handles.items())
            ]
            inside = {pulse: self.since.get(pulse, now) for pulse in pulses if pulse[2] % 2}
            if any(now - began >= PATIENCE for began in inside.values()):
                self.watched.remove(strategy)
                log.warning(
                    tr(
                        "{name} has not answered for {seconds} seconds. It may be in a loop that "
                        "never ends. Ctrl-C stops the run.",
                        name=strategy.name,
                        seconds=PATIENCE,
                    )
                )
            since |= inside
        self.since = since
