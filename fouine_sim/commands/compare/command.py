"""Running compare, and its record."""

from typing import TYPE_CHECKING

from fouine_sim.commands.compare.settings import CompareSettings
from fouine_sim.commands.compare.study import compare
from fouine_sim.commands.compare.text import comparison
from fouine_sim.findings import Findings
from fouine_sim.report.command import PICTURES, Command
from fouine_sim.report.result import Result

if TYPE_CHECKING:
    from fouine_sim.report.charts.drawing import Chart


def _charts(found: Findings) -> dict[str, "Chart"]:
    from fouine_sim.commands.compare.charts.margins import chart

    return {"margins": chart(found)}


COMMAND = Command(
    "compare",
    tables=("pairs", "sides", "levels", "parts", "kinds", "examples", "ranking"),
    text=comparison,
    charts=_charts,
    saves_as=PICTURES,
)


def run(settings: CompareSettings) -> Result:
    return Result(compare(settings), COMMAND)
