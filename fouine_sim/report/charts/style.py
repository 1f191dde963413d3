"""Colours and type. Every length in this package is in printer's points."""

import contextlib
import functools
import threading
import warnings
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypedDict

import matplotlib.style
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from fouine_sim.report.blocks import printable
from fouine_sim.report.numbers import BEFORE_INTERVAL

# Blue against orange, and dark against light, survive colour blindness and a grey printer.
BLUE, PALE_BLUE = "#17578f", "#a9c8e4"
ORANGE, PALE_ORANGE = "#b85a00", "#f6c58e"
PURPLE, GREEN = "#7a3e9d", "#00796b"
INK, GREY, FAINT, RULE = "#1c1c1c", "#5c5c5c", "#c4c4c4", "#e6e6e6"

# The one font that comes with matplotlib, so a chart is laid out alike on every machine.
FONT = "DejaVu Sans"
SETTINGS = {
    "font.family": FONT,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "svg.fonttype": "none",
    "svg.hashsalt": "fouine",
}
# matplotlib's settings and Python's filters for warnings are global, so threads take turns.
_GLOBAL_SETTINGS = threading.RLock()


class LineStyle(TypedDict, total=False):
    """How a line and its markers are drawn, in matplotlib's words."""

    color: str
    linewidth: float
    dashes: tuple[float, float]
    solid_capstyle: Literal["butt"]
    marker: str
    markersize: float
    markerfacecolor: str
    markevery: list[int]


class TextStyle(NamedTuple):
    size: float
    colour: str = INK
    weight: str = "normal"

    @property
    def line_height(self) -> float:
        return self.size * 1.35


TITLE, SUBTITLE = TextStyle(16, weight="bold"), TextStyle(10.5, GREY)
HEADING, BODY, STRONG = TextStyle(11, weight="bold"), TextStyle(9), TextStyle(9, weight="bold")
NOTE, SMALL = TextStyle(9, GREY), TextStyle(8, GREY)


@contextlib.contextmanager
def lacking_glyphs_quietly() -> Iterator[None]:
    with _GLOBAL_SETTINGS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing|Matplotlib currently does not")
        yield


@contextlib.contextmanager
def house_style() -> Iterator[None]:
    """Our settings in place of the user's, for as long as a chart is built or saved."""
    with lacking_glyphs_quietly(), matplotlib.style.context(["default", SETTINGS]):
        yield


@functools.cache
def _advance(letter: str, weight: str) -> float:
    """A letter's share of the type size, with a little to spare for hinting."""
    font = FontProperties(family=FONT, weight=weight, size=1)
    with lacking_glyphs_quietly():
        between, empty = (
            text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
            for text in (f"|{letter}|", "||")
        )
    return 1.03 * (between - empty)


def width(text: str, kind: TextStyle) -> float:
    return kind.size * sum(_advance(letter, kind.weight) for letter in text)


def wrap(text: str, kind: TextStyle, room: float) -> list[str]:
    """Lines that fit. A figure stays with its interval, and only a word too long is broken."""
    lines: list[str] = []
    for glued in filter(None, BEFORE_INTERVAL.sub("\0", printable(text)).split(" ")):
        word = glued.replace("\0", " ")
        if lines and width(f"{lines[-1]} {word}", kind) <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if width(lines[-1] + letter, kind) > room:
                lines.append("")
            lines[-1] += letter
    return lines
