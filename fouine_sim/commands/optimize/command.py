"""Running optimize, and its record."""

from fouine_sim.commands.optimize.settings import OptimizeSettings
from fouine_sim.commands.optimize.study import optimize
from fouine_sim.commands.optimize.text import optimization
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

COMMAND = Command("optimize", tables=("margins", "card", "reply"), text=optimization)


def run(settings: OptimizeSettings) -> Result:
    return Result(optimize(settings), COMMAND)
