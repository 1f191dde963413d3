"""A file for each chart, named as its picture is, with its title, labels and marks."""

from collections.abc import Callable

from fouine_sim.commands.calibrate.charts import (
    calibration,
    ceilings,
    contracts,
    features,
    grid,
    make_rate,
    mean_score,
    players,
    points,
)
from fouine_sim.findings import Findings
from fouine_sim.report.charts.drawing import Chart

# By the names of their files. A chart is None when the run has nothing for it.
CHARTS: dict[str, Callable[[Findings], Chart | None]] = {
    "points": points.chart,
    "make_rate": make_rate.chart,
    "mean_score": mean_score.chart,
    "ceilings": ceilings.chart,
    "grid": grid.chart,
    "features": features.chart,
    "contracts": contracts.chart,
    "players": players.chart,
    "calibration": calibration.chart,
}


def describe(found: Findings) -> dict[str, Chart]:
    return {name: chart for name, build in CHARTS.items() if (chart := build(found))}
