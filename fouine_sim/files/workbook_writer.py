"""Writing Excel's .xlsx, so that each value reads back as it was."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices
from fouine_sim.files.sheets import harmless
from fouine_sim.language import tr

if TYPE_CHECKING:
    from openpyxl.worksheet._write_only import WriteOnlyWorksheet

AddRow: TypeAlias = Callable[[Iterable[object]], None]
LONGEST_TEXT = 32767
# Excel keeps fifteen digits of a number, so a longer one is saved as text.
LARGEST_NUMBER = 10**15 - 1


def check_rows(rows: int) -> None:
    if rows > limits.SHEET_ROWS:
        raise InputError(
            tr(
                "{rows:,} rows do not fit in a workbook, which holds {most:,}. "
                "End the name in .parquet or .csv, or ask for fewer.",
                rows=rows,
                most=limits.SHEET_ROWS,
            )
        )


@contextlib.contextmanager
def writing_to(file: BinaryIO) -> Iterator[Callable[[str, Sequence[str]], AddRow]]:
    """A function that starts a sheet, from its name and headings, and gives one that adds a row."""
    import openpyxl

    book = openpyxl.Workbook(write_only=True)

    def start(name: str, headings: Sequence[str]) -> AddRow:
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number, heading in enumerate(headings, 1):
            letter = openpyxl.utils.get_column_letter(number)
            sheet.column_dimensions[letter].width = max(12, len(heading) + 2)

        def add(values: Iterable[object]) -> None:
            sheet.append([_cell(sheet, value) for value in values])

        add(headings)
        return add

    try:
        yield start
        book.save(file)
    finally:
        for sheet in book.worksheets:
            _discard(sheet)


def _discard(sheet: "WriteOnlyWorksheet") -> None:
    """Until it is saved, openpyxl keeps a sheet in a temporary file."""
    with contextlib.suppress(OSError, ValueError):
        if not sheet.closed:
            sheet.close()
            vars(sheet)["_writer"].cleanup()


def _cell(sheet: "WriteOnlyWorksheet", value: object) -> object:
    from openpyxl.cell import WriteOnlyCell

    if value is None or (isinstance(value, int) and abs(value) <= LARGEST_NUMBER):
        return value
    if isinstance(value, float) and math.isfinite(value):
        # Left to itself, openpyxl drops the last digit.
        cell = WriteOnlyCell(sheet, repr(float(value)))
        cell.data_type = "n"
        return cell
    text = harmless(str(value))
    if len(text) > LONGEST_TEXT:
        notices.notice(tr("{text} is too long for a cell, and is cut short.", text=quoted(text)))
    if not text.lstrip().startswith(("=", "+", "-", "@", "#")):
        return text
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell
