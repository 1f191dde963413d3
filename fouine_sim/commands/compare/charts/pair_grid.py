"""Every pair of a round robin in one grid, as in a league table."""

import math
import string
from functools import partial

from fouine_sim.commands.compare.standings import side_of
from fouine_sim.findings import Row
from fouine_sim.language import numerals, tr
from fouine_sim.report.blocks import printable
from fouine_sim.report.charts import style
from fouine_sim.report.charts.area import Area
from fouine_sim.report.charts.drawing import Panel
from fouine_sim.report.names import MOST_LETTERS
from fouine_sim.report.numbers import whole_percent, with_minus_sign
from fouine_sim.report.sentences import labelled, sentences

LETTERS = string.ascii_uppercase + string.ascii_lowercase
FILLS = {1: style.BLUE, -1: style.PALE_ORANGE, 0: style.RULE}
NAMES_SHARE, LETTER_WIDTH = 0.3, 9
# With more strategies than this, a cell has no room for its figures.
MOST_FIGURED, CELL_HEIGHT, THIN_HEIGHT = 8, 28, 13


def panel(names: list[str], pairs: dict[tuple[str, str], Row]) -> Panel:
    """`pairs` has each pair both ways round."""
    key = tr(
        "Read along a row: dark blue is a win over that column, orange a loss, and grey too close "
        "to call."
    )
    units = tr("Figures are points a deal.")
    if any("matches" in row for row in pairs.values()):
        units = tr("A percentage is the share of matches won; the other figure is points a deal.")
    summary = sentences(key, units if len(names) <= MOST_FIGURED else "")
    alt_text = (labelled(f"{a} / {b}", ", ".join(_figures(row))) for (a, b), row in pairs.items())
    draw = partial(_draw, names, pairs)
    return Panel(tr("Every pair"), summary, draw, "; ".join(alt_text))


def _figures(pair: Row) -> list[str]:
    """The one that decides comes first."""
    margin = with_minus_sign(numerals(f"{round(pair['margin'], 1) + 0.0:+.1f}"))
    if pair.get("win_rate") is None:
        return [margin]
    wins = whole_percent(pair["win_rate"])
    return [wins, margin] if pair["decided_by"] == "matches" else [margin, wins]


def _label(letter: str, name: str, room: float) -> str:
    """A long name loses its middle, since its end is often what tells it from the next."""
    name = printable(name)
    label, half = f"{letter}  {name}", min(len(name), MOST_LETTERS) // 2
    while half and style.width(label, style.BODY) > room:
        label, half = f"{letter}  {name[:half]}…{name[-half:]}", half - 1
    return label


def _draw(names: list[str], pairs: dict[tuple[str, str], Row], area: Area) -> None:
    size, top, left = len(names), area.y, NAMES_SHARE * area.width
    width = (area.width - left) / size
    height = CELL_HEIGHT if size <= MOST_FIGURED else THIN_HEIGHT
    area.plot(left, 0, height * size)
    ticks = range(0, size, math.ceil(LETTER_WIDTH / width))
    area.x_axis((-0.5, size - 0.5), {n: LETTERS[n] for n in ticks}, tr("Against"))
    area.axes.set_ylim(size - 0.5, -0.5)
    squares, fills = [], []
    for y, name in enumerate(names):
        middle = top + height * (y + 0.5)
        area.text(0, middle, _label(LETTERS[y], name, left - 4), style.BODY)
        for x, other in enumerate(names):
            if x == y:
                continue
            pair = pairs[name, other]
            squares.append((x, y))
            fills.append(FILLS[side_of(pair)])
            ink = "#ffffff" if side_of(pair) > 0 else style.INK
            lines = _figures(pair) if size <= MOST_FIGURED else []
            for line, text in enumerate(lines):
                kind = style.TextStyle(7.5, ink) if line else style.TextStyle(8.5, ink, "bold")
                down = middle + 11 * (line - (len(lines) - 1) / 2)
                area.text(area.x_of(x), down, text, kind, "center")
    area.tiles(squares, fills, 1)
