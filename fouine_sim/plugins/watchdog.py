"""Noticing a plug-in that never answers. Compiled code cannot be stopped, but it can be named."""

import logging
import time
from collections.abc import Iterable

from fouine_sim.language import tr
from fouine_sim.plugins.compiling import compile_once
from fouine_sim.strategy.kinds import Strategy

log = logging.getLogger("fouine_sim")
PATIENCE = 10  # seconds


class Watchdog:
    """Call it now and then during a run."""

    def __init__(self, strategies: Iterable[Strategy]) -> None:
        self.watched = [each for each in strategies if each.is_plug_in]
        # When each call still under way was first seen, by strategy, thread and heartbeat.
        self.since: dict[tuple[int, int, int], float] = {}

    def __call__(self) -> None:
        now, since = time.monotonic(), dict[tuple[int, int, int], float]()
        for strategy in list(self.watched):
            compiled = compile_once(strategy)
            heartbeats = [
                (id(part), thread, handle.heartbeat)
                for part in filter(None, (compiled, compiled.trump))
                for thread, handle in list(part.handles.items())
            ]
            unanswered = {each: self.since.get(each, now) for each in heartbeats if each[2] % 2}
            if any(now - began >= PATIENCE for began in unanswered.values()):
                self.watched.remove(strategy)
                log.warning(
                    tr(
                        "{name} has not answered for {seconds} seconds. It may be in a loop that "
                        "never ends. Ctrl-C stops the run.",
                        name=strategy.name,
                        seconds=PATIENCE,
                    )
                )
            since |= unanswered
        self.since = since
