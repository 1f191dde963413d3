"""Rows of cells, whichever kind of file they came from."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices
from fouine_sim.language import tr

ROWS_ABOVE_HEADINGS = 1000  # at most
# Control codes, marks that turn text round, and what XML cannot hold.
UNSAFE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class SheetRow(NamedTuple):
    place: str
    cells: list[str]
    warning: str = ""  # what to tell the reader of how it was read
    errors: Mapping[int, str] = {}  # why a cell cannot be used, by column
    # By column, what a spreadsheet made of text that it took for a date or a sum.
    altered: Mapping[int, str] = {}
    merged: frozenset[int] = frozenset()  # the columns whose cell began in a row above

    @property
    def is_remark(self) -> bool:
        return self.cells[0].startswith("#") and not any(self.cells[1:])

    def cell(self, column: int) -> str:
        """Empty past the end of a short row."""
        return self.cells[column] if column < len(self.cells) else ""

    def record(self, columns: Sequence[str]) -> dict[str, str]:
        """Its cells by the meaning of their columns. A column with none is left out."""
        for column, error in self.errors.items():
            if column < len(columns) and columns[column]:
                raise InputError(error)
        cells = zip(columns, self.cells, strict=False)
        return {column: unguarded(cell) for column, cell in cells if column}


class Sheet(NamedTuple):
    name: str  # none for a CSV
    rows: list[SheetRow]
    is_result: bool = False  # a table of a result that fouine-sim saved


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return re.sub(r"^'(?=\s*[=+\-@])", "", cell) if cell.startswith("'") else cell


def harmless(text: str) -> str:
    """Text that is safe in a terminal and in a workbook."""
    return UNSAFE.sub(" ", text)


def altered(made: str) -> str:
    return tr(
        "the spreadsheet seems to have turned what was typed into a date, a number or a sum: "
        "{made}. Format the column as text, and type it again.",
        made=quoted(made),
    )


def cut_short() -> InputError:
    return InputError(tr("the row is cut short. Copy the file again, or remove this line."))


def too_many_cells() -> InputError:
    return InputError(tr("it has more cells than headings. Put quotes round text with commas."))


def notice_titles(above: Sequence[SheetRow]) -> None:
    texts = [(row.place, " ".join(filter(None, row.cells))) for row in above]
    notices.notice_each(
        [(place, notices.title(text)) for place, text in texts if not re.match("#|sep=", text)]
    )


def notice_warnings(rows: Sequence[SheetRow]) -> None:
    notices.notice_each([(row.place, row.warning) for row in rows if row.warning])


def notice_no_deal(sheet: str) -> None:
    notices.notice(tr("the sheet {name} has no deal, and is left out.", name=quoted(sheet)))
