"""Writing Excel's .xlsx, so that each value reads back as it was."""

import contextlib
import functools
import itertools
import math
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices
from fouine_sim.files.sheets import harmless
from fouine_sim.language import tr

if TYPE_CHECKING:
    import xlsxwriter

AddRow: TypeAlias = Callable[[Iterable[object]], None]
LONGEST_TEXT = 32767
# Excel keeps fifteen digits of a number, so a longer one is saved as text.
LARGEST_NUMBER = 10**15 - 1
LIKE_A_FORMULA = ("=", "+", "-", "@", "#")
# XlsxWriter takes such text for its own XML, unless it is given a letter at a time.
LIKE_MARKUP = re.compile(r"^<r>|_x[0-9A-Fa-f]{4}_")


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
    import xlsxwriter

    with tempfile.TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(file, options)
        try:
            yield functools.partial(_start_sheet, book)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            # The system's own error. Its traceback would keep the half-written archive open.
            raise error.args[0].with_traceback(None) from None
        finally:
            # Windows cannot remove a file that is open.
            for sheet in book.worksheets():
                sheet.row_data_fh.close()


def _start_sheet(book: "xlsxwriter.Workbook", name: str, headings: Sequence[str]) -> AddRow:
    sheet, rows = book.add_worksheet(name), itertools.count()
    as_text = book.add_format({"quote_prefix": True})
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(headings):
        sheet.set_column(column, column, max(12, len(heading) + 2))

    def add(values: Iterable[object]) -> None:
        row = next(rows)
        for column, value in enumerate(values):
            if isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif isinstance(value, int) and abs(value) <= LARGEST_NUMBER:
                sheet.write_number(row, column, value)
            elif isinstance(value, float) and math.isfinite(value):
                sheet.write_number(row, column, _EveryDigit(value))
            elif value is not None and (text := _cell_text(value)):
                style = [as_text] if text.lstrip().startswith(LIKE_A_FORMULA) else []
                if LIKE_MARKUP.search(text):
                    sheet.write_rich_string(row, column, *text, *style)
                else:
                    sheet.write_string(row, column, text, *style)

    add(headings)
    return add


class _EveryDigit(float):
    """XlsxWriter would write 16 digits, and a float may need 17 to read back as it was."""

    def __format__(self, spec: str) -> str:
        return repr(self)


def _cell_text(value: object) -> str:
    text = harmless(str(value))
    if len(text) > LONGEST_TEXT:
        notices.notice(tr("{text} is too long for a cell, and is cut short.", text=quoted(text)))
    return text[:LONGEST_TEXT]
