"""Running coach, and its record."""

from fouine_sim.commands.coach import web_app
from fouine_sim.commands.coach.page import render
from fouine_sim.commands.coach.settings import CoachSettings
from fouine_sim.commands.coach.study import coach
from fouine_sim.commands.coach.text import coaching
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

COMMAND = Command("coach", tables=("accuracy", "openings"), text=coaching)


def run(settings: CoachSettings) -> Result:
    found = coach(settings)
    web_app.write(settings.out, render(found, hosted=not web_app.is_one_file(settings.out)))
    return Result(found.findings, COMMAND)
