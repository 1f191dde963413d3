"""Running replay, and its record."""

from fouine_sim.commands.replay import text
from fouine_sim.commands.replay.study import replay
from fouine_sim.files.reading import PathLike
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

COMMAND = Command("replay", tables=("deals", "calls", "tricks"), text=text.replay)


def run(log: PathLike, deal: object, progress: bool | None) -> Result:
    return Result(replay(log, deal, progress), COMMAND)
