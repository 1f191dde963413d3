"""Running audit, and its record."""

from typing import TYPE_CHECKING

from fouine_sim.commands.audit import text
from fouine_sim.commands.audit.settings import AuditSettings
from fouine_sim.commands.audit.study import audit
from fouine_sim.findings import Findings
from fouine_sim.report.command import CARD, PICTURES, Command
from fouine_sim.report.result import Result, check_out

if TYPE_CHECKING:
    from fouine_sim.report.charts.drawing import Chart


LEAK_COLUMNS = (
    *("when", "call", "share", "share_low", "share_high", "gain", "gain_low", "gain_high"),
    *("habit", "habit_rate", "hand", "calls", "deals", "also_replaces", "any_hand"),
    *("outbids_partner", "trick"),
)


def _charts(found: Findings) -> dict[str, "Chart"]:
    from fouine_sim.commands.audit.charts import chart

    return {"leaks": chart(found)}


COMMAND = Command(
    "audit",
    tables=("mended", "reply", "leaks", "elsewhere"),
    text=text.audit,
    charts=_charts,
    saves_as=(*PICTURES, CARD),
    may_be_empty={"leaks": LEAK_COLUMNS},
)


def run(settings: AuditSettings) -> Result:
    if settings.out is not None:
        check_out(settings.out, COMMAND)
    result = Result(audit(settings), COMMAND)
    if settings.out is not None:
        result.save(settings.out)
    return result
