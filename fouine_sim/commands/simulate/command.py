"""Running simulate, and its record."""

from fouine_sim.commands.simulate.settings import SimulateSettings
from fouine_sim.commands.simulate.study import simulate
from fouine_sim.commands.simulate.text import simulation
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

COMMAND = Command("simulate", tables=("deals", "log"), text=simulation)


def run(settings: SimulateSettings) -> Result:
    return Result(simulate(settings), COMMAND)
