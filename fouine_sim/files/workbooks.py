"""Reading Excel's .xlsx."""

import contextlib
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

from fouine_sim import limits
from fouine_sim.errors import FouineError, InputError, quoted
from fouine_sim.files import notices
from fouine_sim.files.sheets import Line, Sheet
from fouine_sim.language import tr

RUN = "run"  # the sheet in which a saved result has its run


@contextlib.contextmanager
def opened(file: BinaryIO, *, formulas: bool = False) -> Iterator[Any]:
    """A workbook that is read a row at a time. A formula gives its last value, unless asked for."""
    import openpyxl

    with _explained(), warnings.catch_warnings():
        # openpyxl warns of styles and extensions, which hold no data.
        warnings.filterwarnings("ignore", module="openpyxl")
        book = openpyxl.load_workbook(
            file, read_only=True, data_only=not formulas, keep_links=False
        )
        with contextlib.closing(book):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
            yield book


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except FouineError:
        raise
    except zipfile.BadZipFile:
        raise InputError(
            tr("the workbook is cut short or damaged. Save it as CSV, or copy it again.")
        ) from None
    except Exception as error:
        # openpyxl lets out whatever its parsers raise.
        raise InputError(
            tr(
                "it is not an .xlsx workbook that can be read ({cause}). Save it as CSV or .xlsx.",
                cause=quoted(error),
            )
        ) from None


@contextlib.contextmanager
def opened_within(content: bytes, most: int) -> Iterator[Any]:
    """As `opened`, for a workbook whose cells will all be kept in memory."""
    with _explained(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > most:
        raise too_large(most)
    with opened(io.BytesIO(content)) as book:
        yield book


def too_large(most: int) -> InputError:
    return InputError(
        tr("unpacked, it is over {size} MB, the limit. Split it, or trim it.", size=most // 10**6)
    )


def place(sheet: str, row: int) -> str:
    return tr("sheet {name}, row {row}", name=quoted(sheet), row=row)


def is_result(book: Any) -> bool:
    if RUN not in book.sheetnames:
        return False
    return any(row[:1] == ("schema",) for row in book[RUN].iter_rows(max_row=3, values_only=True))


def sheets(content: bytes) -> list[Sheet]:
    """The sheets that show, as text."""
    found = []
    with (
        opened_within(content, limits.WORKBOOK_BYTES) as book,
        opened(io.BytesIO(content), formulas=True) as formulas,
    ):
        saved = is_result(book)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                notices.notice(tr("the hidden sheet {name} is left out.", name=quoted(sheet.title)))
            elif lines := _lines(sheet, formulas[sheet.title]):
                found.append(Sheet(sheet.title, lines, saved))
    return found


def _lines(sheet: Any, formulas: Any) -> list[Line]:
    with sheet._get_source() as source:
        xml = source.read()
    # Most sheets have no formula, and need not be parsed twice.
    written = formulas.iter_rows() if re.search(rb"<(\w+:)?f[ >/]", xml) else iter(())
    lines, size = {}, 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        # A lone cell far to the right, or far down, is small in the file but not in memory.
        if (size := size + 8 * (len(row) + 1)) > limits.WORKBOOK_BYTES:
            raise too_large(limits.WORKBOOK_BYTES)
        cells, faults = [text(cell.value) for cell in row], {}
        for column, cell in enumerate(row):
            if cell.data_type == "e":
                faults[column] = tr(
                    "the cell {cell} shows the error {error}. Mend it.",
                    cell=cell.coordinate,
                    error=quoted(cell.value),
                )
        for column, (cell, formula) in enumerate(zip(row, next(written, ()), strict=False)):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                cells[column] = text(formula.value)
                faults[column] = tr(
                    "the formula in {cell} has never been worked out. "
                    "Open the workbook in a spreadsheet and save it, or type the value.",
                    cell=formula.coordinate,
                )
        if any(cells):
            lines[number] = Line(place(sheet.title, number), cells, faults=faults)
    _fill_merged(lines, xml)
    width = max((len(line.cells) for line in lines.values()), default=0)
    if 8 * width * len(lines) > limits.WORKBOOK_BYTES:
        raise too_large(limits.WORKBOOK_BYTES)
    for line in lines.values():
        line.cells.extend([""] * (width - len(line.cells)))
    return list(lines.values())


def _fill_merged(lines: dict[int, Line], xml: bytes) -> None:
    """A cell merged downwards counts for each of its rows. Read by rows, openpyxl tells of none."""
    from openpyxl.utils import column_index_from_string

    last = max(lines, default=0)
    pattern = rb"mergeCell\s+ref=.([A-Z]+)([0-9]+):[A-Z]+([0-9]+)"
    for letters, top, bottom in re.findall(pattern, xml):
        column = column_index_from_string(letters.decode()) - 1
        first = lines.get(int(top))
        if first is None or column >= len(first.cells):
            continue
        for number in range(int(top) + 1, min(int(bottom), last) + 1):
            if line := lines.get(number):
                line.cells.extend([""] * (column + 1 - len(line.cells)))
                line.cells[column] = first.cells[column]


def text(value: object) -> str:
    """A cell as a spreadsheet shows it."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()
