"""Reading Excel's .xlsx."""

import contextlib
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO, TypeAlias
from xml.etree import ElementTree

from fouine_sim import limits
from fouine_sim.errors import FouineError, InputError, quoted
from fouine_sim.files import notices
from fouine_sim.files.reading import too_large_unpacked
from fouine_sim.files.sheets import Sheet, SheetRow
from fouine_sim.language import tr

RUN = "run"  # the sheet in which a saved result has its run
Formulas: TypeAlias = dict[tuple[int, int], str]  # by row and column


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
            if not book.sheetnames:
                raise InputError(
                    tr(
                        "no sheet can be read, as happens with Excel's Strict Open XML. "
                        'Save it as a plain "Excel Workbook (.xlsx)", or as CSV.'
                    )
                )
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


def check_unpacked_size(content: bytes, most: int) -> None:
    """For a workbook whose cells will all be kept in memory."""
    with _explained(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > most:
            raise too_large_unpacked(most)


def least_rows(content: bytes) -> int:
    """How many rows end in a value. It is far quicker than reading them."""
    check_unpacked_size(content, limits.WORKBOOK_BYTES)
    with _explained(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        return sum(xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") for xml in parts)


def place(sheet: str, row: int) -> str:
    return tr("sheet {name}, row {row}", name=quoted(sheet), row=row)


def is_result(book: Any) -> bool:
    if RUN not in book.sheetnames:
        return False
    return any(row[:1] == ("schema",) for row in book[RUN].iter_rows(max_row=3, values_only=True))


def sheets(content: bytes) -> list[Sheet]:
    """The sheets that show, as text."""
    check_unpacked_size(content, limits.WORKBOOK_BYTES)
    found = []
    with opened(io.BytesIO(content), formulas=True) as book:
        saved, merged = is_result(book), _merged_ranges(content)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                notices.notice(tr("the hidden sheet {name} is left out.", name=quoted(sheet.title)))
                continue
            rows, formulas = _rows(sheet, {})
            # openpyxl shows either formulas or their values. Most sheets need only one reading.
            if formulas:
                with opened(io.BytesIO(content)) as values:
                    rows, _ = _rows(values[sheet.title], formulas)
            if rows:
                found.append(Sheet(sheet.title, _filled(rows, merged.get(sheet.title, [])), saved))
    return found


def _rows(sheet: Any, formulas: Formulas) -> tuple[dict[int, SheetRow], Formulas]:
    """The rows that are not blank, by number, and the formulas among them."""
    rows, found, size = {}, {}, 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        # A lone cell far to the right, or far down, is small in the file but not in memory.
        if (size := size + 8 * (len(row) + 1)) > limits.WORKBOOK_BYTES:
            raise too_large_unpacked(limits.WORKBOOK_BYTES)
        cells, errors, altered = [_shown(cell.value) for cell in row], {}, {}
        for column, cell in enumerate(row):
            if cell.data_type == "d":
                altered[column] = cells[column]
            elif formulas and re.fullmatch(r"=[^A-Z]*", formulas.get((number, column), "")):
                altered[column] = formulas[number, column]
            if cell.data_type == "f":
                found[number, column] = cells[column]
            elif cell.data_type == "e":
                errors[column] = tr(
                    "the cell {cell} shows the error {error}. Mend it.",
                    cell=cell.coordinate,
                    error=quoted(cell.value),
                )
            elif cell.value is None and cell.data_type == "n" and (number, column) in formulas:
                cells[column] = formulas[number, column]
                errors[column] = tr(
                    "the formula in {cell} has never been worked out. "
                    "Open the workbook in a spreadsheet and save it, or type the value.",
                    cell=cell.coordinate,
                )
        if any(cells):
            rows[number] = SheetRow(
                place(sheet.title, number), cells, errors=errors, altered=altered
            )
    return rows, found


def _merged_ranges(content: bytes) -> dict[str, list[str]]:
    """By sheet. Read by rows, a sheet has none; loaded whole, one merged column takes 10 s."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    ranges = {}
    for sheet, part in reader.parser.find_sheets():
        xml = reader.archive.read(part.target) if part.target in reader.valid_files else b""
        if b"mergeCell" in xml:
            merged = ElementTree.fromstring(xml).iterfind("{*}mergeCells/*")
            ranges[sheet.name] = [each.attrib["ref"] for each in merged]
    return ranges


def _filled(rows: dict[int, SheetRow], merged: list[str]) -> list[SheetRow]:
    """Rows of one width, in which a cell merged downwards counts for each of its rows."""
    from openpyxl.worksheet.cell_range import CellRange

    width, last = max(len(row.cells) for row in rows.values()), max(rows)
    if 8 * width * len(rows) > limits.WORKBOOK_BYTES:
        raise too_large_unpacked(limits.WORKBOOK_BYTES)
    for row in rows.values():
        row.cells.extend([""] * (width - len(row.cells)))
    for cells in map(CellRange, merged):
        if (top := rows.get(cells.min_row)) and (column := cells.min_col - 1) < width:
            for number in range(cells.min_row + 1, min(cells.max_row, last) + 1):
                if below := rows.get(number):
                    below.cells[column] = top.cells[column]
                    rows[number] = below._replace(merged=below.merged | {column})
    return list(rows.values())


def _shown(value: object) -> str:
    """Excel spells the carriage return of a pasted line break, and openpyxl leaves it so."""
    return text(value.replace("_x000D_", "") if isinstance(value, str) else value)


def text(value: object) -> str:
    """A cell as a spreadsheet shows it."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()
