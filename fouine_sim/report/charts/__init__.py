"""Drawing the charts that commands describe, all alike."""

from fouine_sim.findings import Findings
from fouine_sim.language import tr
from fouine_sim.report.charts import drawing, export
from fouine_sim.report.charts.drawing import Chart, Drawing
from fouine_sim.report.footer import assumptions
from fouine_sim.report.sentences import deal_count


def draw(chart: Chart, found: Findings) -> Drawing:
    """With its assumptions at the foot, as a picture travels without its report."""
    run = {name: value for name, value in found.run.items() if name not in chart.ignores}
    assumed = assumptions(Findings(found.command, run, {}))
    return drawing.draw(chart, " ".join([_source(chart, found.run["seed"]), *assumed]))


def _source(chart: Chart, seed: int) -> str:
    counts = sorted({row["deals"] for row in chart.rows if row.get("deals")})
    if not counts:
        return tr("Simulated by fouine-sim, seed {seed}.", seed=seed)
    deals = deal_count(counts[0], counts[-1])
    return tr("Simulated by fouine-sim, {deals}, seed {seed}.", deals=deals, seed=seed)


def picture(chart: Chart, found: Findings, ending: str) -> bytes:
    figure = draw(chart, found).figure
    return export.png(figure) if ending == ".png" else export.svg(figure)
