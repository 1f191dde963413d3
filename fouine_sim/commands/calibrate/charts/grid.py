"""How high can this hand go? Aces by trumps, with the best ceiling in each cell."""

from functools import partial
from statistics import fmean

from matplotlib.colors import LinearSegmentedColormap, to_hex

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.calibrate.bid_text import ceiling_text, partners_bidding, rival_bids
from fouine_sim.commands.calibrate.charts import ceilings
from fouine_sim.commands.calibrate.charts.shared import SITUATION
from fouine_sim.commands.evaluate.full_text import UNTESTED, is_untested
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import tr
from fouine_sim.report.charts import style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Chart, Panel
from fouine_sim.report.charts.style import TextStyle
from fouine_sim.report.names import table_name
from fouine_sim.report.numbers import held
from fouine_sim.report.sentences import sentences

# The step in the middle skips the shades on which neither black nor white type reads well.
SHADES = LinearSegmentedColormap.from_list(
    "ceilings", [(0, "#f1f6fb"), (0.5, "#7fb0da"), (0.6, "#2f70aa"), (1, "#0b2c4d")]
)
DARK_FROM, CELL_HEIGHT = 80, 38
# A pass counts as one step under the lowest bid.
WIDE_RANGE, PASS_LEVEL, FEW_STEPS = 20, 45, 10
BLANK = "#f3f3f3"


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("grid")):
        return None
    tables = grouped(rows, "opponents")
    # Opponents who mostly stop before the hand does would fill a grid with one figure.
    fighters = {them: own for them, own in tables.items() if _is_mostly_tested(own)}
    shown = fighters or dict([next(iter(tables.items()))])
    panels = [
        Panel(tr("Against {them}", them=table_name(them)), "", partial(_draw, own), _alt_text(own))
        for them, own in shown.items()
    ]
    cells = [cell for own in shown.values() for cell in own]
    return Chart(
        question=tr("How high can this hand go?"),
        title=_title([cell for cell in cells if cell["frequency"]]),
        subtitle=tr("How high to fight, by your aces and the length of your best suit"),
        panels=panels,
        rows=rows,
        caption=sentences(
            tr(
                "Find your aces and trumps: the large figure is the most to bid, and darker is "
                "higher. Under it is how often you are dealt that hand (k is a thousand, M a "
                "million). A range such as 70–75 holds the ceilings that cannot be told from the "
                "best, and a question mark warns that the range is wide."
            ),
            tr(UNTESTED) if any(map(is_untested, cells)) else "",
            *(
                tr(
                    "There is no grid for {them}, which stops too soon to test a hand.",
                    them=table_name(them),
                )
                for them in tables
                if them not in shown and any(map(is_untested, tables[them]))
            ),
            partners_bidding(found),
        ),
        ignores=("bidder", "opponents", *SITUATION),
    )


def _is_mostly_tested(cells: list[Row]) -> bool:
    played = [cell for cell in cells if cell["deals"]]
    return 2 * sum(map(is_untested, played)) < len(played)


def _alt_text(cells: list[Row]) -> str:
    columns = (
        tr(
            "With {aces} of the aces, from {trumps} trumps up: {ceilings}.",
            aces=aces,
            trumps=own[0]["trumps"],
            ceilings=", ".join(sentences(*_cell_text(cell)[:2]) for cell in own),
        )
        for aces, own in grouped(cells, "aces").items()
    )
    return sentences(tr("A grid of best ceilings."), *columns)


def _title(cells: list[Row]) -> str:
    """What a step along the grid is worth against the last table, which is the strongest."""
    them = cells[-1]["opponents"]
    best = {
        (cell["aces"], cell["trumps"]): cell
        for cell in cells
        if cell["opponents"] == them
        and cell["best_ceiling"]
        and _is_sure(cell)
        and not is_untested(cell)
    }
    ace, trump = (
        [
            best[aces + more_aces, trumps + more_trumps]["best_ceiling"] - cell["best_ceiling"]
            for (aces, trumps), cell in best.items()
            if (aces + more_aces, trumps + more_trumps) in best
        ]
        for more_aces, more_trumps in ((1, 0), (0, 1))
    )
    if min(len(ace), len(trump)) < FEW_STEPS or fmean(trump) < 1 or fmean(ace) < -0.5:
        return ceilings.title(cells)
    return tr(
        "Against {them}, each trump raises the ceiling by about {trump:.0f}, "
        "and each ace by {ace:.0f}",
        them=table_name(them),
        trump=fmean(trump),
        ace=abs(fmean(ace)),
    )


def _is_sure(cell: Row) -> bool:
    low, high = (cell[f"best_ceiling_{end}"] or PASS_LEVEL for end in ("low", "high"))
    return cell["deals"] >= FEW_DEALS and high - low < WIDE_RANGE


def _cell_text(cell: Row) -> tuple[str, str, str]:
    """A cell's three lines: its ceiling, any doubt, and how often it is held."""
    if not cell["frequency"]:
        above, _, below = tr("cannot\nbe dealt").partition("\n")
        return "", above, below
    often = held(cell["frequency"])
    if cell["deals"] < FEW_DEALS:
        return "", tr("too few deals"), often
    if is_untested(cell):
        return ceiling_text(cell), "", often
    doubt = rival_bids(cell, "best_ceiling")
    ceiling = str(cell["best_ceiling"] or tr("pass"))
    return ceiling if _is_sure(cell) else f"{ceiling}?", doubt, often


def _draw(cells: list[Row], area: Area) -> None:
    aces, trumps = (sorted({cell[name] for cell in cells}) for name in ("aces", "trumps"))
    top = area.y
    area.plot(30, 0, CELL_HEIGHT * len(trumps))
    area.x_axis(
        (-0.5, aces[-1] + 0.5), {count: str(count) for count in aces}, tr("Aces in your hand")
    )
    lengths = {count: f"{count}+" if count == trumps[-1] else str(count) for count in trumps}
    area.y_axis((trumps[0] - 0.5, trumps[-1] + 0.5), lengths, tr("Trumps in your hand"))
    area.axes.tick_params(labelsize=style.BODY.size, labelcolor=style.INK, pad=2)
    fills = []
    for cell in cells:
        ceiling, doubt, often = _cell_text(cell)
        x, y, bid = cell["aces"], cell["trumps"], (cell["best_ceiling"] or 0) if ceiling else 0
        fills.append(to_hex(SHADES((bid - 50) / 50)) if bid else BLANK)
        ink = "#ffffff" if bid >= DARK_FROM else style.INK if ceiling else style.GREY
        small = TextStyle(7.5, ink)
        lines = [(ceiling, TextStyle(12, ink, "bold"))] if ceiling else []
        lines += [(line, small) for line in (*style.wrap(doubt, small, 43), often)]
        down = (
            top + CELL_HEIGHT * (trumps[-1] - y + 0.5) - sum(kind.size + 2 for _, kind in lines) / 2
        )
        for line, kind in lines:
            area.text(area.x_of(x), down + kind.size / 2 + 1, line, kind, "center")
            down += kind.size + 2
    area.tiles([(cell["aces"], cell["trumps"]) for cell in cells], fills, 1.5)
