"""Every pair of a round robin in one grid, as in a league table."""

import math
import string
from functools import partial

from matplotlib.collections import PolyCollection

from fouine_sim.commands.compare.standings import side_of
from fouine_sim.findings import Row
from fouine_sim.language import numerals, tr
from fouine_sim.report import words
from fouine_sim.report.charts import style
from fouine_sim.report.charts.drawing import Panel
from fouine_sim.report.charts.pane import Pane
from fouine_sim.report.layout import printable

LETTERS = string.ascii_uppercase + string.ascii_lowercase
FILLS = {1: style.BLUE, -1: style.PALE_ORANGE, 0: style.RULE}
NAMES_SHARE, LETTER_WIDTH = 0.3, 9
# With more strategies than this, a cell has no room for its figures.
MOST_FIGURED, CELL_HEIGHT, THIN_HEIGHT = 8, 28, 13
CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))


def panel(names: list[str], pairs: dict[tuple[str, str], Row]) -> Panel:
    """`pairs` has each pair both ways round."""
    key = tr(
        "Read along a row: dark blue is a win over that column, orange a loss, and grey too close "
        "to call."
    )
    units = tr("Figures are points a deal.")
    if any("matches" in row for row in pairs.values()):
        units = tr("A percentage is the share of matches won; the other figure is points a deal.")
    summary = words.sentences(key, units if len(names) <= MOST_FIGURED else "")
    spoken = (
        words.labelled(f"{a} / {b}", ", ".join(figures(row))) for (a, b), row in pairs.items()
    )
    draw = partial(_draw, names, pairs)
    return Panel(tr("Every pair"), summary, draw, "; ".join(spoken))


def figures(pair: Row) -> list[str]:
    """The one that decides comes first."""
    margin = numerals(f"{round(pair['margin'], 1) + 0.0:+.1f}").replace("-", "−")
    if pair.get("win_rate") is None:
        return [margin]
    wins = words.whole_percent(pair["win_rate"])
    return [wins, margin] if pair["decided_by"] == "matches" else [margin, wins]


def _label(letter: str, name: str, room: float) -> str:
    """A long name loses its middle, since its end is often what tells it from the next."""
    name = printable(name)
    label, half = f"{letter}  {name}", min(len(name), words.MOST_LETTERS) // 2
    while half and style.width(label, style.BODY) > room:
        label, half = f"{letter}  {name[:half]}…{name[-half:]}", half - 1
    return label


def _draw(names: list[str], pairs: dict[tuple[str, str], Row], pane: Pane) -> None:
    size, top, left = len(names), pane.y, NAMES_SHARE * pane.width
    width = (pane.width - left) / size
    height = CELL_HEIGHT if size <= MOST_FIGURED else THIN_HEIGHT
    pane.plot(left, 0, height * size)
    ticks = range(0, size, math.ceil(LETTER_WIDTH / width))
    pane.x_axis((-0.5, size - 0.5), {n: LETTERS[n] for n in ticks}, tr("Against"))
    pane.axes.set_ylim(size - 0.5, -0.5)
    squares, fills = [], []
    for y, name in enumerate(names):
        middle = top + height * (y + 0.5)
        pane.text(0, middle, _label(LETTERS[y], name, left - 4), style.BODY)
        for x, other in enumerate(names):
            if x == y:
                continue
            pair = pairs[name, other]
            squares.append([(x + dx, y + dy) for dx, dy in CORNERS])
            fills.append(FILLS[side_of(pair)])
            ink = "#ffffff" if side_of(pair) > 0 else style.INK
            lines = figures(pair) if size <= MOST_FIGURED else []
            for line, text in enumerate(lines):
                kind = style.Type(7.5, ink) if line else style.Type(8.5, ink, "bold")
                down = middle + 11 * (line - (len(lines) - 1) / 2)
                pane.text(pane.across(x), down, text, kind, "center")
    tiles = PolyCollection(squares, facecolors=fills, edgecolors="white", linewidths=1)
    pane.collect(tiles, "cells")
