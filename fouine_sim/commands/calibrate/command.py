"""Running calibrate, and its record."""

import os
from typing import TYPE_CHECKING

from fouine_sim.commands.calibrate.settings import CalibrateSettings
from fouine_sim.commands.calibrate.study import calibrate
from fouine_sim.commands.evaluate import command as evaluate
from fouine_sim.errors import InputError
from fouine_sim.files import run_files
from fouine_sim.files.reading import PathLike
from fouine_sim.findings import Findings
from fouine_sim.formats.results.loading import read_result
from fouine_sim.language import tr
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result

if TYPE_CHECKING:
    from fouine_sim.report.charts.drawing import Chart


def _charts(found: Findings) -> dict[str, "Chart"]:
    from fouine_sim.commands.calibrate.charts import describe

    return describe(found)


COMMAND = Command(
    "calibrate",
    tables=(
        *("bids", "ceilings", "grid", "features", "contracts", "calibration", "counts", "players"),
        *("pocket", *evaluate.COMMAND.tables),
    ),
    text=evaluate.COMMAND.text,
    charts=_charts,
)


def run(settings: CalibrateSettings, out: str | None) -> Result:
    if out is None:
        return Result(calibrate(settings), COMMAND)
    from fouine_sim.commands.calibrate import folder

    for name in folder.NAMES:
        run_files.will_write(os.path.join(out, name))
    folder.check(out)
    found = calibrate(settings)
    folder.write(found, out)
    return Result(found, COMMAND)


def redraw(saved: PathLike, out: PathLike) -> Result:
    from fouine_sim.commands.calibrate import folder

    found = read_result(saved, lambda tables: COMMAND.name)
    if not found.run:
        raise InputError(
            tr("{path} holds tables alone. Name the run.json of a calibrate run.", path=saved)
        )
    if found.command != "calibrate":
        raise InputError(
            tr(
                "{path} is from {command}. Name the run.json of a calibrate run.",
                path=saved,
                command=found.command,
            )
        )
    folder.check(out)
    try:
        folder.write(found, out)
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(
            tr(
                "{path} is not as calibrate wrote it ({cause}). Restore it.",
                path=saved,
                cause=repr(error),
            )
        ) from error
    return Result(found, COMMAND)
