"""Running evaluate, and its record."""

from typing import TYPE_CHECKING

from fouine_sim.commands.evaluate.settings import EvaluateSettings
from fouine_sim.commands.evaluate.study import evaluate
from fouine_sim.commands.evaluate.text import evaluation
from fouine_sim.findings import Findings
from fouine_sim.report.command import PICTURES, Command
from fouine_sim.report.result import Result

if TYPE_CHECKING:
    from fouine_sim.report.charts.drawing import Chart


def _charts(found: Findings) -> dict[str, "Chart"]:
    from fouine_sim.commands.evaluate.charts import chart

    return {"bids": chart(found)}


COMMAND = Command(
    "evaluate",
    tables=(
        "verdicts",
        "lengths",
        "defenders",
        "declare",
        "auction",
        "against_card",
        "pocket_gains",
    ),
    text=evaluation,
    charts=_charts,
    saves_as=PICTURES,
)


def run(settings: EvaluateSettings) -> Result:
    return Result(evaluate(settings), COMMAND)
