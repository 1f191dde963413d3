"""Rows of cells, whichever kind of file they came from."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices
from fouine_sim.language import tr

# Control codes, marks that turn text round, and what XML cannot hold.
UNSAFE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Line(NamedTuple):
    place: str
    cells: list[str]
    doubt: str = ""  # what to tell the reader of how it was read
    faults: Mapping[int, str] = {}  # why a cell cannot be used, by column

    @property
    def is_remark(self) -> bool:
        return self.cells[0].startswith("#") and not any(self.cells[1:])

    def record(self, columns: Sequence[str]) -> dict[str, str]:
        """Its cells by the meaning of their columns. A column with none is left out."""
        for column, fault in self.faults.items():
            if column < len(columns) and columns[column]:
                raise InputError(fault)
        cells = zip(columns, self.cells, strict=False)
        return {column: unguarded(cell) for column, cell in cells if column}


class Sheet(NamedTuple):
    name: str  # none for a CSV
    lines: list[Line]
    is_result: bool = False  # a table of a result that fouine-sim saved


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return re.sub(r"^'(?=\s*[=+\-@])", "", cell) if cell.startswith("'") else cell


def harmless(text: str) -> str:
    """Text that is safe in a terminal and in a workbook."""
    return UNSAFE.sub(" ", text)


def headings_at(lines: Sequence[Line], score: Callable[[list[str]], int]) -> int | None:
    """Which line is most like headings. A title may have one of their words too."""
    scores = [score(line.cells) for line in lines[:1000]]
    return scores.index(max(scores)) if any(scores) else None


def notice_titles(above: Sequence[Line]) -> None:
    texts = [(line.place, " ".join(filter(None, line.cells))) for line in above]
    notices.notice_each(
        [(place, notices.title(text)) for place, text in texts if not re.match("#|sep=", text)]
    )


def notice_unused(headings: Line, columns: Sequence[str], body: Sequence[Line]) -> None:
    """Name each column that has a heading or content, and no meaning."""
    for number, (heading, column) in enumerate(zip(headings.cells, columns, strict=True)):
        if not column and heading:
            message = tr("the column {heading} is not used.", heading=quoted(heading))
        elif not column and any(any(line.cells[number : number + 1]) for line in body):
            message = tr("column {number} has no heading, and is not used.", number=number + 1)
        else:
            continue
        notices.notice(message, headings.place)
