"""A report as plain text, in lines of at most WIDTH.

Tables are not left to rich. It narrows each cell by itself, so that in one column some figures
stand above their intervals and others beside them; and it is thirty times slower.
"""

import re
import textwrap
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from fouine_sim.report.blocks import Block, Table, Verbatim, printable
from fouine_sim.report.numbers import BEFORE_INTERVAL

WIDTH = 100
NEW_LINE, ABOVE_INTERVAL = re.compile("\n"), re.compile(rf"\n|{BEFORE_INTERVAL.pattern}")
# Where a cell of text breaks, and one of figures. Each pair is tried if the last left a table too
# wide: figures stand beside their intervals, then above them, then in as many parts as they have.
BREAKS = (
    (NEW_LINE, NEW_LINE),
    (ABOVE_INTERVAL, ABOVE_INTERVAL),
    (ABOVE_INTERVAL, re.compile(r"\n| +|(?<=\d-)")),
)
# Each gap between columns, with the width to which text may be narrowed before the next is tried.
GAPS = ((3, WIDTH), (2, 24), (1, 13))

Spelling: TypeAlias = Callable[[str], str]
Cell: TypeAlias = list[str]  # its lines


def as_text(blocks: Sequence[Block], spell: Spelling = str) -> str:
    """`spell` gives text as a narrow encoding has it, with >= for ≥, so tables stay in line."""
    parts = []
    for block in filter(None, blocks):
        if isinstance(block, Table):
            parts.append(_table(block, spell))
        elif isinstance(block, list):
            parts.append("\n".join(_paragraph(item, "- ") for item in block))
        elif isinstance(block, Verbatim):
            parts.append(printable(block, "\n"))
        else:
            parts.append(_paragraph(block))
    return "\n\n".join(parts)


def _paragraph(text: str, mark: str = "") -> str:
    # A figure stays on one line with its interval.
    glued = BEFORE_INTERVAL.sub("\0", printable(text, "\n"))
    lines = textwrap.fill(
        glued, WIDTH, initial_indent=mark, subsequent_indent=" " * len(mark), break_on_hyphens=False
    )
    return lines.replace("\0", " ")


def _table(table: Table, spell: Spelling) -> str:
    def cell(text: object, breaks: re.Pattern[str]) -> Cell:
        return [spell(line) for line in breaks.split(printable(text, "\n"))]

    for in_text, in_figures in BREAKS:
        rows = [[cell(heading, NEW_LINE) for heading in table.headings]]
        rows += [
            [
                cell(each, in_text if n < table.text_columns else in_figures)
                for n, each in enumerate(row)
            ]
            for row in table.rows
        ]
        columns = zip(*rows, strict=True)
        widths = [max(len(line) for each in column for line in each) for column in columns]
        gap = _squeeze(widths, table.text_columns)
        if _fits(widths, gap):
            break
    rows = [list(map(_wrapped, row, widths)) for row in rows]
    tallest = max(map(len, rows[0]))
    rows[0] = [[""] * (tallest - len(heading)) + heading for heading in rows[0]]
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


def _fits(widths: list[int], gap: int) -> bool:
    return sum(widths) + gap * (len(widths) - 1) <= WIDTH


def _squeeze(widths: list[int], text_columns: int) -> int:
    """Narrow the gaps and the columns of text until the table fits. Gives the gap to use."""
    for gap, least in GAPS:
        while not _fits(widths, gap):
            widest, column = max((widths[n], n) for n in range(text_columns))
            if widest <= least:
                break
            widths[column] -= 1
        if _fits(widths, gap):
            break
    return gap


def _wrapped(cell: Cell, width: int) -> Cell:
    return [
        part
        for line in cell
        for part in (textwrap.wrap(line, width) if len(line) > width else [line])
    ]
