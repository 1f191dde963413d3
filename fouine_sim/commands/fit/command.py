"""Running fit, and its record."""

from fouine_sim.commands.fit import text
from fouine_sim.commands.fit.settings import FitSettings
from fouine_sim.commands.fit.study import fit
from fouine_sim.report.command import CARD, Command
from fouine_sim.report.result import Result

COMMAND = Command(
    "fit",
    tables=("numbers", "tables", "habits", "refused"),
    text=text.fit,
    saves_as=(CARD,),
    may_be_empty={
        "numbers": ("name", "value", "value_low", "value_high"),
        "refused": ("deal", "cell", "problem"),
    },
)


def run(settings: FitSettings) -> Result:
    return Result(fit(settings), COMMAND)
