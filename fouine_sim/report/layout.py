"""Paragraphs and tables, set for a terminal or as Markdown, and how figures are written."""

import math
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

from fouine_sim.findings import Row
from fouine_sim.language import marked, numerals, tr

WIDTH = 100
UNBREAKABLE = "\xa0\u202f"
NOTHING = marked("n/a")
# The space between a figure and its interval, as in "3.1 ±0.2" or "100.0% (99.9-100)".
BEFORE_INTERVAL = re.compile(r" (?=±)|(?<=%) (?=\(\d)")
NEW_LINE, ABOVE_INTERVAL = re.compile("\n"), re.compile(rf"\n|{BEFORE_INTERVAL.pattern}")
# Where a cell of text breaks, and one of figures. Each pair is tried if the last left a table too
# wide: figures stand beside their intervals, then above them, then in as many parts as they have.
BREAKS = (
    (NEW_LINE, NEW_LINE),
    (ABOVE_INTERVAL, ABOVE_INTERVAL),
    (ABOVE_INTERVAL, re.compile(r"\n| +|(?<=\d-)")),
)
UNDER_HEADINGS = re.compile(r"-+( +-+)+")


@dataclass
class Table:
    """A heading may have a line break. The first `text_columns` are set to the left."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: int = 1


class Heading(str):
    pass


class Verbatim(str):
    """Text that must not be wrapped, such as a command."""


Block: TypeAlias = str | Table | list[str]


def printable(text: object, kept: str = "") -> str:
    """A user's text cannot send control codes. French figures keep their unbreakable spaces."""
    kept += UNBREAKABLE
    return "".join(each if each.isprintable() or each in kept else " " for each in str(text))


def _printable(text: object) -> str:
    return printable(text, "\n")


def as_text(blocks: Sequence[Block]) -> str:
    parts = []
    for block in filter(None, blocks):
        if isinstance(block, Table):
            parts.append(_text_table(block))
        elif isinstance(block, list):
            parts.append("\n".join(_wrapped(item, "- ") for item in block))
        else:
            parts.append(_printable(block) if isinstance(block, Verbatim) else _wrapped(block))
    return "\n\n".join(parts)


def _wrapped(text: str, mark: str = "") -> str:
    # A figure stays on one line with its interval.
    glued = BEFORE_INTERVAL.sub("\0", _printable(text))
    lines = textwrap.fill(
        glued, WIDTH, initial_indent=mark, subsequent_indent=" " * len(mark), break_on_hyphens=False
    )
    return lines.replace("\0", " ")


def _text_table(table: Table) -> str:
    for breaks in BREAKS:
        rows = [[_printable(heading).split("\n") for heading in table.headings]]
        rows += [
            [breaks[n >= table.text_columns].split(_printable(cell)) for n, cell in enumerate(row)]
            for row in table.rows
        ]
        columns = zip(*rows, strict=True)
        widths = [max(len(line) for cell in column for line in cell) for column in columns]
        gap = _squeeze(widths, table.text_columns)
        if sum(widths) + gap * (len(widths) - 1) <= WIDTH:
            break
    rows = [[_fitted(cell, width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    tallest = max(map(len, rows[0]))
    rows[0] = [[""] * (tallest - len(cell)) + cell for cell in rows[0]]
    rows.insert(1, [["-" * width] for width in widths])
    lines = []
    for row in rows:
        for line in zip_longest(*row, fillvalue=""):
            aligned = (
                text.ljust(width) if column < table.text_columns else text.rjust(width)
                for column, (text, width) in enumerate(zip(line, widths, strict=True))
            )
            lines.append((" " * gap).join(aligned).rstrip())
    return "\n".join(lines)


def _squeeze(widths: list[int], text_columns: int) -> int:
    """Narrow the gaps and the columns of text until the table fits. Gives the gap to use."""
    for gap, least in ((3, WIDTH), (2, 24), (1, 13)):
        while sum(widths) + gap * (len(widths) - 1) > WIDTH:
            widest, column = max((widths[n], n) for n in range(text_columns))
            if widest <= least:
                break
            widths[column] -= 1
        else:
            break
    return gap


def _fitted(cell: list[str], width: int) -> list[str]:
    return [
        part
        for line in cell
        for part in (textwrap.wrap(line, width) if len(line) > width else [line])
    ]


def respelled(text: str, spell: Callable[[str], str]) -> str:
    """Text for a narrow encoding, where ≥ may become >=, with its tables still in line."""
    if spell(text) == text:
        return text
    return "\n\n".join(_respelled_block(block, spell) for block in text.split("\n\n"))


def _respelled_block(block: str, spell: Callable[[str], str]) -> str:
    lines = block.split("\n")
    rule = next(filter(UNDER_HEADINGS.fullmatch, lines), None)
    if rule is None or max(map(len, lines)) > len(rule):
        return spell(block)
    columns = []
    for column in re.finditer("(-+)( *)", rule):
        start, end = column.span(1)
        cells = [spell(line.ljust(end)[start:end]) for line in lines]
        to_the_right = any(cell.startswith(" ") and cell.strip() for cell in cells)
        width = max(len(cell.strip()) for cell in cells)
        cells[lines.index(rule)] = "-" * width
        align = str.rjust if to_the_right else str.ljust
        columns.append([align(cell.strip(), width) + column[2] for cell in cells])
    return "\n".join("".join(row).rstrip() for row in zip(*columns, strict=True))


def _escaped(text: object) -> str:
    return re.sub(r"([\\`*_<>|$&\[\]#~])", r"\\\1", _printable(text).replace("\n", " ").strip())


def as_markdown(blocks: Sequence[Block]) -> str:
    parts = []
    for block in filter(None, blocks):
        if isinstance(block, Table):
            rule = [":--" if n < block.text_columns else "--:" for n in range(len(block.headings))]
            rows = [[_escaped(cell) for cell in row] for row in (block.headings, *block.rows)]
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:])))
        elif isinstance(block, list):
            parts.append("\n".join(f"- {_escaped(item)}" for item in block))
        elif isinstance(block, Verbatim):
            parts.append(textwrap.indent(_printable(block), "    "))
        else:
            parts.append(("### " if isinstance(block, Heading) else "") + _escaped(block))
    return "\n\n".join(parts)


def _interval(row: Row, name: str, scale: int, digits: int) -> str:
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if low is None or high is None:
        return " ±?"
    half = scale * max(high - value, value - low)
    return f" ±{max(half, 10**-digits) if half else 0:.{digits}f}"


def percent(row: Row, name: str) -> str:
    """A rate and its interval. Only a rate of exactly none or all is written as such.

    Where ± would reach past 0 or 100%, the interval is written by its two ends.
    """
    if row.get(name) is None:
        return tr(NOTHING)
    value = 100 * row[name]
    shown = f"{value:.1f}"
    if shown in ("0.0", "100.0") and value not in (0, 100):
        shown = "<0.1" if value < 50 else ">99.9"
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    if low is not None and high is not None and low < high:
        half = round(max(100 * high - value, value - 100 * low, 0.1), 1)
        if half > round(min(value, 100 - value), 1):
            ends = math.floor(round(1000 * low, 6)) / 10, math.ceil(round(1000 * high, 6)) / 10
            return numerals(f"{shown}% ({ends[0]:g}-{ends[1]:g})")
    return numerals(f"{shown}%{_interval(row, name, 100, 1)}")


def amount(row: Row, name: str, *, signed: bool = True, digits: int = 1, flip: int = 1) -> str:
    if row.get(name) is None:
        return tr(NOTHING)
    value = round(flip * row[name], digits) + 0.0
    sign = "+" if signed and value else ""
    return numerals(f"{value:{sign}.{digits}f}{_interval(row, name, 1, digits)}")


def level(row: Row, name: str) -> str:
    """A bid that was chosen from the figures, with the range of those that might be right."""
    value, low, high = (row[name + end] or tr("none") for end in ("", "_low", "_high"))
    return str(value) if low == high else f"{value} ({low}-{high})"


def held(frequency: float) -> str:
    if frequency >= 0.001:
        return numerals(f"{frequency:.1%}")
    if not frequency:
        return tr("never")
    odds = float(f"{1 / frequency:.2g}")
    if odds >= 1e6:
        return tr("1 in {millions:g}M", millions=odds / 1e6)
    return tr("1 in {thousands:g}k", thousands=odds / 1e3)
