"""Reading a deal log back, in bounded memory."""

import contextlib
import itertools
import json
import re
from collections.abc import Generator, Iterator, Sequence
from typing import BinaryIO, NamedTuple

import pyarrow.parquet

from fouine_sim.errors import InputError, located
from fouine_sim.files import (
    csv_reader,
    decoding,
    notices,
    parquet_reader,
    reading,
    sheets,
    workbook_reader,
)
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Sheet, SheetRow
from fouine_sim.formats.logs.log_columns import KNOWN, is_for_modelling
from fouine_sim.formats.logs.log_writing import kind_of
from fouine_sim.formats.tables import Columns, read_table
from fouine_sim.game.rules import KINDS, OneOf
from fouine_sim.language import tr

LONGEST_LINE = 1_000_000  # room for the names of every measure
LINES_ABOVE = 20


def _names(headings: Sequence[str]) -> list[str]:
    return [re.sub(r"[ -]+", "_", heading.strip().lower()) for heading in headings]


def _meanings(cells: Sequence[str]) -> list[str]:
    columns = [name if name in KNOWN else "" for name in _names(cells)]
    return columns if "hands" in columns and len(columns) > 1 else []


COLUMNS = Columns(_meanings)


class LogRecord(NamedTuple):
    place: str
    values: dict[str, object]  # as the file has them


def records(path: PathLike) -> Generator[LogRecord, None, None]:
    kind = kind_of(path)
    with reading.opened(path) as file, contextlib.ExitStack() as stack:
        if kind in ("csv", "jsonl"):
            lines = _lines(file)
            found = _of_csv(lines) if kind == "csv" else _of_jsonl(lines)
        else:
            found = _of_parquet(file) if kind == "parquet" else _of_workbook(file)
        stack.callback(found.close)
        while True:
            # Not round the yield, or the place would stand before the caller's notices too.
            with notices.at(path):
                record = next(found, None)
            if record is None:
                return
            yield record


def not_a_log() -> InputError:
    return InputError(tr("this is not a record of a deal. Name a log that simulate wrote."))


def _cut_short() -> InputError:
    return InputError(
        tr(
            "the log stops in the middle of this row, so it was cut short. "
            "Copy it again, or remove this line to keep the deals above."
        )
    )


def _no_headings() -> InputError:
    return InputError(
        tr("it has no row of headings with the column hands. Name a log that simulate wrote.")
    )


def _of_parquet(file: BinaryIO) -> Generator[LogRecord, None, None]:
    if file.read(len(decoding.PARQUET)) != decoding.PARQUET:
        raise InputError(tr("it is not Parquet. Name a log that simulate wrote."))
    with parquet_reader.explained():
        batches = pyarrow.parquet.ParquetFile(file).iter_batches(4096)
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield LogRecord(tr("record {number}", number=number), row)


def _of_workbook(file: BinaryIO) -> Generator[LogRecord, None, None]:
    if file.read(len(decoding.ZIP)) != decoding.ZIP:
        raise InputError(tr("it is not an .xlsx workbook. Name a log that simulate wrote."))
    with workbook_reader.opened(file) as book:
        others = []
        for sheet in book.worksheets:
            rows = (
                SheetRow(workbook_reader.place(sheet.title, number), cells)
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
                if any(cells := [workbook_reader.text(value) for value in values])
            )
            start = _up_to_headings(rows)
            if table := read_table(Sheet(sheet.title, start), COLUMNS):
                names = _names(table.headings.cells)
                for row in rows:
                    if row.cells != table.headings.cells:
                        yield LogRecord(row.place, _values(names, row.cells))
            else:
                others.append(Sheet(sheet.title, start))
        if len(others) == len(book.worksheets):
            raise _no_headings()
        for other in others:
            if other.rows:
                sheets.notice_no_deal(other.name)


def _up_to_headings(rows: Iterator[SheetRow]) -> list[SheetRow]:
    """The rows below are left to be read one at a time."""
    start = []
    for row in itertools.islice(rows, LINES_ABOVE):
        start.append(row)
        if COLUMNS.score(row.cells):
            break
    return start


def _values(names: Sequence[str], cells: Sequence[str]) -> dict[str, object]:
    filled = itertools.chain(map(sheets.unguarded, cells), itertools.repeat(""))
    return dict(zip(names, filled, strict=False))


def _lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each line that is not blank or a remark, with its number."""
    for number, line in enumerate(decoding.plain_lines(file, LONGEST_LINE), 1):
        if len(line) == LONGEST_LINE:
            with located(notices.line(number)):
                raise not_a_log()
        if line.startswith("# ") and '"' not in line:
            continue
        # A full disk or a crash can leave zeros where the rest should be.
        if (line := line.rstrip("\0\x1a")).strip(' ,;|"\t\r\n') or line.strip() == '"':
            yield number, line


def _of_jsonl(lines: Iterator[tuple[int, str]]) -> Generator[LogRecord, None, None]:
    for number, line in lines:
        with located(place := notices.line(number)):
            try:
                values = json.loads(line)
            except (ValueError, RecursionError):
                raise _not_json(line.strip()) from None
            if not isinstance(values, dict):
                raise not_a_log()
        yield LogRecord(place, values)


def _not_json(line: str) -> InputError:
    if not line.startswith("{"):
        return not_a_log()
    if not line.rstrip(",").endswith("}"):
        return _cut_short()
    return InputError(tr("this record is not valid JSON. Restore the log, or remove this line."))


def _of_csv(lines: Iterator[tuple[int, str]]) -> Generator[LogRecord, None, None]:
    first = list(itertools.islice(lines, LINES_ABOVE))
    delimiter = csv_reader.delimiter_of([text.strip("\n") for _, text in first], COLUMNS.score)
    lines = itertools.chain(first, lines)
    start = _up_to_headings(
        SheetRow(notices.line(number), csv_reader.cells_of(text.strip("\n"), delimiter))
        for number, text in lines
    )
    if (table := read_table(Sheet("", start), COLUMNS)) is None:
        raise _no_headings()
    names = _names(table.headings.cells)
    needed = max(
        number for number, name in enumerate(names, 1) if name in KNOWN or is_for_modelling(name)
    )
    for number, text in lines:
        with located(place := notices.line(number)):
            cells = _row(text, lines, delimiter, len(names))
            if len(cells) == 1 and not re.match(r'"?[0-9]', text):
                raise not_a_log()
            if len(cells) < needed or (not text.endswith("\n") and _is_unfinished(names, cells)):
                raise _cut_short()
        if cells != table.headings.cells:
            yield LogRecord(place, _values(names, cells))


def _row(text: str, lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> list[str]:
    """A cell in quotes may go on over several lines, but not over other rows."""
    while (cells := csv_reader.cells_of(text, delimiter)) and cells[-1].endswith("\n"):
        _, more = next(lines, (0, ""))
        if not more:
            return [*cells[:-1], cells[-1].strip()]
        if more.count(delimiter) >= width // 2 or len(text) > LONGEST_LINE:
            raise InputError(
                tr("a quote is opened and never closed, as in a row that was cut short. Mend it.")
            )
        text += more
    return cells


def _is_unfinished(names: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether the last row stops inside its last cell."""
    name, last = list(zip(names, cells, strict=False))[-1]
    choices = kind.meanings if isinstance(kind := KINDS.get(name), OneOf) else ()
    return last not in choices and any(choice.startswith(last) for choice in choices)
