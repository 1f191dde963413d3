"""Running coach, and its record."""

from fouine_sim.commands.coach.page import render
from fouine_sim.commands.coach.settings import CoachSettings
from fouine_sim.commands.coach.study import coach
from fouine_sim.commands.coach.text import coaching
from fouine_sim.formats.results.replacing import write_result
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

COMMAND = Command("coach", tables=("accuracy", "openings"), text=coaching)


def run(settings: CoachSettings) -> Result:
    found = coach(settings)
    write_result(settings.out, render(found))
    return Result(found.findings, COMMAND)
