"""What do I bid with this hand? Aces by trumps, with the best ceiling in each cell."""

from functools import partial

from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_hex

from fouine_sim.report.charts import ceilings, style, words
from fouine_sim.report.charts.pane import Pane
from fouine_sim.report.charts.sheet import Chart, Panel
from fouine_sim.report.charts.style import Type
from fouine_sim.studies.result import Findings, Row

# The step in the middle skips the shades on which neither black nor white type reads well.
SHADES = LinearSegmentedColormap.from_list(
    "ceilings", [(0, "#f1f6fb"), (0.5, "#7fb0da"), (0.6, "#2f70aa"), (1, "#0b2c4d")]
)
DARK_FROM, WIDE_RANGE, CELL_HEIGHT = 80, 20, 36
BLANK = "#f3f3f3"


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("grid")):
        return None
    panels = [
        Panel(
            f"Against {them}",
            "",
            partial(_draw, cells),
            "A grid of best ceilings. "
            + " ".join(
                f"With {aces} of the aces, from {own[0]['trumps']} trumps up: "
                + ", ".join(" ".join(filter(None, wording(cell)[:2])) for cell in own)
                + "."
                for aces, own in words.grouped(cells, "aces").items()
            ),
        )
        for them, cells in words.grouped(rows, "opponents").items()
    ]
    return Chart(
        "What do I bid with this hand?",
        ceilings.finding([row for row in rows if row["frequency"]]),
        "How high to fight, by your aces and the length of your best suit, and how often you hold them",
        panels,
        rows,
        "Find your aces and trumps: the large figure is the most to bid, and darker is higher. "
        "Under it is how often you are dealt that hand (k is a thousand, M a million). A range in "
        "brackets holds the ceilings that cannot be told from the best, and a question mark warns "
        "that the range is wide.",
    )


def wording(cell: Row) -> tuple[str, str, str]:
    """A cell's three lines: its ceiling, any doubt, and how often it is held."""
    if not cell["frequency"]:
        return "", "cannot", "be dealt"
    held = _held(cell["frequency"])
    if cell["deals"] < words.FEW_DEALS:
        return "", "too few deals", held
    low, high = (cell[f"best_ceiling_{end}"] or 45 for end in ("low", "high"))
    doubt = words.doubt(cell, "best_ceiling")
    ceiling = f"{cell['best_ceiling'] or 'pass'}{'?' * (high - low >= WIDE_RANGE)}"
    return ceiling, doubt and f"({doubt})", held


def _held(frequency: float) -> str:
    if frequency >= 0.001:
        return f"{frequency:.{int(frequency < 0.095)}%}"
    odds = float(f"{1 / frequency:.2g}")
    return f"1 in {odds / 1e6:g}M" if odds >= 1e6 else f"1 in {odds / 1e3:g}k"


def _draw(cells: list[Row], pane: Pane) -> None:
    aces, trumps = (sorted({cell[name] for cell in cells}) for name in ("aces", "trumps"))
    top = pane.y
    pane.plot(28, 0, CELL_HEIGHT * len(trumps))
    pane.x_axis((-0.5, aces[-1] + 0.5), {count: str(count) for count in aces}, "Aces in your hand")
    lengths = {count: f"{count}{'+' * (count == trumps[-1])}" for count in trumps}
    pane.y_axis((trumps[0] - 0.5, trumps[-1] + 0.5), lengths, "Trumps in your hand")
    pane.axes.tick_params(labelsize=style.BODY.size, labelcolor=style.INK, pad=2)
    squares, fills = [], []
    for cell in cells:
        ceiling, doubt, held = wording(cell)
        x, y, bid = cell["aces"], cell["trumps"], (cell["best_ceiling"] or 0) * bool(ceiling)
        squares.append(
            [(x + dx, y + dy) for dx, dy in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))]
        )
        fills.append(to_hex(SHADES((bid - 50) / 50)) if bid else BLANK)
        ink = "#ffffff" if bid >= DARK_FROM else style.INK if ceiling else style.GREY
        small = Type(7, ink)
        lines = [(ceiling, Type(11, ink, "bold"))] if ceiling else []
        lines += [(line, small) for line in (*style.wrap(doubt, small, 42), held)]
        down = (
            top + CELL_HEIGHT * (trumps[-1] - y + 0.5) - sum(kind.size + 2 for _, kind in lines) / 2
        )
        for line, kind in lines:
            pane.text(pane.across(x), down + kind.size / 2 + 1, line, kind, "center")
            down += kind.size + 2
    tiles = PolyCollection(squares, facecolors=fills, edgecolors="white", linewidths=1.5)
    pane.axes.add_collection(tiles, autolim=False)
