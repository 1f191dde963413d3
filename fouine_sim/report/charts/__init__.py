"""Findings as charts. Each file describes one chart, and `sheet` draws them all alike."""

from collections.abc import Callable

from matplotlib.figure import Figure

from fouine_sim.commands.audit import charts as leaks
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
from fouine_sim.commands.compare.charts import margins
from fouine_sim.commands.evaluate import charts as evaluation
from fouine_sim.errors import InputError
from fouine_sim.findings import Findings
from fouine_sim.language import tr
from fouine_sim.report.charts import drawing as sheet
from fouine_sim.report.charts import export
from fouine_sim.report.charts.drawing import Chart, Drawing
from fouine_sim.report.footer import assumptions
from fouine_sim.report.sentences import deal_count

# A chart is None when the run has nothing for it.
CHARTS: dict[str, dict[str, Callable[[Findings], Chart | None]]] = {
    "audit": {"leaks": leaks.chart},
    "calibrate": {
        "points": points.chart,
        "make_rate": make_rate.make_rate,
        "mean_score": mean_score.mean_score,
        "ceilings": ceilings.chart,
        "grid": grid.chart,
        "features": features.chart,
        "contracts": contracts.chart,
        "players": players.chart,
        "calibration": calibration.chart,
    },
    "compare": {"margins": margins.chart},
    "evaluate": {"bids": evaluation.chart},
}


def describe(found: Findings) -> dict[str, Chart]:
    if found.command not in CHARTS:
        message = tr(
            "{command} has no chart. Read its tables, or use {others}.",
            command=found.command,
            others=", ".join(CHARTS),
        )
        raise InputError(message)
    charts = {name: build(found) for name, build in CHARTS[found.command].items()}
    return {name: chart for name, chart in charts.items() if chart}


def draw(chart: Chart, found: Findings) -> Drawing:
    """With its assumptions at the foot, as a picture travels without its report."""
    run = {name: value for name, value in found.run.items() if name not in chart.ignores}
    assumed = assumptions(Findings(found.command, run, {}))
    return sheet.draw(chart, " ".join([_source(chart, found.run["seed"]), *assumed]))


def _source(chart: Chart, seed: int) -> str:
    counts = sorted({row["deals"] for row in chart.rows if row.get("deals")})
    if not counts:
        return tr("Simulated by fouine-sim, seed {seed}.", seed=seed)
    deals = deal_count(counts[0], counts[-1])
    return tr("Simulated by fouine-sim, {deals}, seed {seed}.", deals=deals, seed=seed)


def figures(found: Findings) -> dict[str, Figure]:
    return {name: draw(chart, found).figure for name, chart in describe(found).items()}


def picture(found: Findings, kind: str) -> bytes:
    """The one chart of compare or evaluate, as "png" or "svg"."""
    (figure,) = figures(found).values()
    return {"png": export.png, "svg": export.svg}[kind](figure)
