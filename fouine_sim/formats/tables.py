"""Finding the headings in a file of classes, deals or records, and what each column means."""

import io
import itertools
import re
from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import csv_reader, decoding, notices, sheets, workbook_reader
from fouine_sim.files.sheets import ROWS_ABOVE_HEADINGS, Sheet, SheetRow
from fouine_sim.formats.results import layout
from fouine_sim.language import tr


class Columns(NamedTuple):
    """What one kind of file expects of a table."""

    # The meaning of each heading, or "" if it has none. Empty for a row that is not headings.
    meanings: Callable[[Sequence[str]], list[str]]
    is_remark: Callable[[SheetRow, Sequence[str]], bool] = lambda row, meanings: row.is_remark
    titles_above: bool = True  # whether the rows above the headings can only be titles

    def score(self, cells: Sequence[str]) -> int:
        """How much a row is like headings."""
        return len(set(self.meanings(cells)) - {""})

    def headings_in(self, rows: Sequence[SheetRow]) -> int | None:
        """Which row is most like headings. A title may have one of their words too."""
        scores = [self.score(row.cells) for row in rows[:ROWS_ABOVE_HEADINGS]]
        return scores.index(max(scores)) if any(scores) else None

    def check_not_in_one_column(self, found: Sequence[Sheet]) -> None:
        """For sheets that have no headings. Excel leaves them so, when it expects another CSV."""
        rows = (row for sheet in found for row in sheet.rows[:ROWS_ABOVE_HEADINGS])
        for row in rows:
            if self.score(re.split("[,;]", row.cells[0])) > 1:
                with located(row.place):
                    raise InputError(
                        tr(
                            "all the headings are in one cell, as when Excel opens a CSV with "
                            "another separator. Split that column with Data > Text to Columns, "
                            "or give the CSV itself."
                        )
                    )


class FileTable(NamedTuple):
    above: list[SheetRow]
    headings: SheetRow
    columns: list[str]  # the meaning of each heading, or ""
    rows: list[SheetRow]  # without remarks, or the headings again
    is_result: bool

    def notice_unused(self, explained: Container[int] = ()) -> None:
        """Name each column that has a heading or content, and no meaning."""
        for number, heading in enumerate(self.headings.cells):
            if self.columns[number] or number in explained:
                continue
            if heading:
                message = tr("the column {heading} is not used.", heading=quoted(heading))
            elif any(row.cell(number) for row in self.rows):
                message = tr("column {number} has no heading, and is not used.", number=number + 1)
            else:
                continue
            notices.notice(message, self.headings.place)


def read_table(sheet: Sheet, columns: Columns) -> FileTable | None:
    """None if the sheet has no headings."""
    if (start := columns.headings_in(sheet.rows)) is None:
        return None
    above, (headings, *below) = sheet.rows[:start], sheet.rows[start:]
    if columns.titles_above:
        sheets.notice_titles(above)
    meanings = columns.meanings(headings.cells)
    if twice := next((name for name in meanings if name and meanings.count(name) > 1), None):
        one, other, *_ = (c for c, m in zip(headings.cells, meanings, strict=True) if m == twice)
        with located(headings.place):
            raise InputError(
                tr(
                    'two columns, {one} and {other}, both mean "{column}". Remove or rename one.',
                    one=quoted(one),
                    other=quoted(other),
                    column=twice,
                )
            )
    sheets.notice_warnings([headings, *below])
    rows = [
        row for row in below if row.cells != headings.cells and not columns.is_remark(row, meanings)
    ]
    return FileTable(above, headings, meanings, rows, sheet.is_result)


def binary_sheets(content: bytes) -> list[Sheet] | None:
    """The sheets of a workbook or of Parquet. None for any other file."""
    if content.startswith(decoding.ZIP):
        return workbook_reader.sheets(content)
    if content.startswith(decoding.PARQUET):
        from fouine_sim.files import parquet_reader

        records = parquet_reader.table(content, limits.WORKBOOK_BYTES).to_pylist()
        return layout.unstacked(_rows_of(records))
    return None


def has_more_rows(content: bytes, most: int) -> bool:
    """A quick look, before any is read. A saved result passes: its other tables have rows too."""
    if content.startswith(decoding.ZIP):
        if workbook_reader.least_rows(content) <= most:
            return False
        with workbook_reader.opened(io.BytesIO(content)) as book:
            return not workbook_reader.is_result(book)
    if content.startswith(decoding.PARQUET):
        from fouine_sim.files import parquet_reader

        return parquet_reader.rows(content) > most and b"PANDAS_ATTRS" not in content
    if re.match(rb'\W*(table\W+schema|schema": \d+,\s*"command)', content[:100]):
        return False
    filled = re.finditer(rb"\w[^\r\n]*", content)
    return next(itertools.islice(filled, most, None), None) is not None


def text_sheets(text: str, columns: Columns) -> list[Sheet]:
    """The sheets of JSON or of CSV."""
    if is_json(text):
        return _json_sheets(text)
    return layout.unstacked(csv_reader.rows_of(text, columns.score))


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text))


def _json_sheets(text: str) -> list[Sheet]:
    """The records of a log, or the tables of a saved result."""
    first = text.lstrip().partition("\n")[0].strip()
    if first.endswith("}") and '"tables"' not in first:
        records = []
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                with located(notices.line(number)):
                    records.append(layout.json_object(line))
        return [Sheet("", _rows_of(records))]
    tables = layout.json_tables(layout.json_object(text))
    return [Sheet(name, _rows_of(rows), is_result=True) for name, rows in tables.items() if rows]


def _rows_of(records: Sequence[Mapping[str, object]]) -> list[SheetRow]:
    names = list(dict.fromkeys(name for record in records for name in record))
    rows = [
        SheetRow(
            tr("row {row}", row=number), [workbook_reader.text(record.get(name)) for name in names]
        )
        for number, record in enumerate(records, 1)
    ]
    return [SheetRow("", names), *rows] if names else []
