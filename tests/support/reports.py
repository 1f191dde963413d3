"""Reports that several tests look at. Each takes seconds to make, so it is made once."""

import functools
import importlib
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from fouine_sim import Result, calibrate
from fouine_sim.commands.calibrate import charts as calibrate_charts
from fouine_sim.commands.calibrate.charts import CHARTS, describe
from fouine_sim.report.charts import export
from support import awkward_classes

HOME = tempfile.TemporaryDirectory(prefix="fouine-reports-")


class Report(NamedTuple):
    result: Result
    folder: Path
    figures: dict  # the very ones that were saved


def written(name, *hands, **options):
    """Its PNG files are empty: no test here opens them, and they are slow to make."""
    folder, figures = Path(HOME.name) / name, []
    with mock.patch.object(export, "png", lambda figure: figures.append(figure) or b""):
        result = calibrate(*hands, out=folder, **options)
    names = describe(result._findings)
    return Report(result, folder, dict(zip(names, figures, strict=True)))


def draw_only(monkeypatch, *names):
    """These charts stand for all of calibrate's, where the drawing is not the point."""
    # First, as it lists every chart's files.
    importlib.import_module("fouine_sim.commands.calibrate.folder")
    monkeypatch.setattr(calibrate_charts, "CHARTS", {name: CHARTS[name] for name in names})


@functools.cache
def awkward():
    return written("awkward", classes=awkward_classes(Path(HOME.name)), deals=400, seed=1)
