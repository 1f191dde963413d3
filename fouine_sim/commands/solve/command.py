"""Running solve, and its record."""

from fouine_sim.commands.solve.settings import SolveSettings
from fouine_sim.commands.solve.study import solve
from fouine_sim.commands.solve.text import solutions
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

COMMAND = Command("solve", tables=("solutions", "leads"), text=solutions)


def run(settings: SolveSettings) -> Result:
    return Result(solve(settings), COMMAND)
