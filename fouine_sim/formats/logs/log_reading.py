"""Reading a deal log back, in bounded memory."""

import contextlib
import itertools
import json
import re
from collections.abc import Generator, Iterator, Sequence
from typing import BinaryIO, NamedTuple

import pyarrow.parquet

from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import decoding, delimited, notices, reading, sheets, tables, workbook_reader
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Line
from fouine_sim.formats.logs.log_columns import KNOWN, is_for_modelling
from fouine_sim.formats.logs.log_writing import kind_of
from fouine_sim.game.rules import KINDS, OneOf
from fouine_sim.language import tr

LONGEST_LINE = 1_000_000  # room for the names of every measure
LINES_ABOVE = 20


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
    with tables.parquet_explained():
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
            lines = (
                Line(workbook_reader.place(sheet.title, number), cells)
                for number, row in enumerate(sheet.iter_rows(values_only=True), 1)
                if any(cells := [workbook_reader.text(value) for value in row])
            )
            above: list[Line] = []
            for line in itertools.islice(lines, LINES_ABOVE):
                if names := _names(line, above):
                    yield from (
                        LogRecord(each.place, _values(names, each.cells))
                        for each in lines
                        if each.cells != line.cells
                    )
                    break
                above.append(line)
            else:
                others.append((sheet.title, bool(above)))
        if len(others) == len(book.worksheets):
            raise _no_headings()
        for name in (name for name, has_rows in others if has_rows):
            notices.notice(tr("the sheet {name} has no deal, and is left out.", name=quoted(name)))


def _names(line: Line, above: Sequence[Line]) -> list[str]:
    """The columns, if this is the row of headings."""
    names = [re.sub(r"[ -]+", "_", cell.strip().lower()) for cell in line.cells]
    if "hands" not in names or len(names) == 1:
        return []
    for name in KNOWN:
        if names.count(name) > 1:
            with located(line.place):
                raise InputError(tr('two columns are headed "{column}". Remove one.', column=name))
    sheets.notice_titles(above)
    return names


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
    above: list[Line] = []
    for number, text in itertools.islice(lines, LINES_ABOVE):
        delimiter = max(delimited.DELIMITERS, key=text.count)
        headings = Line(notices.line(number), delimited.cells_of(text.strip("\n"), delimiter))
        if names := _names(headings, above):
            break
        above.append(headings)
    else:
        raise _no_headings()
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
        if cells != headings.cells:
            yield LogRecord(place, _values(names, cells))


def _row(text: str, lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> list[str]:
    """A cell in quotes may go on over several lines, but not over other rows."""
    while (cells := delimited.cells_of(text, delimiter)) and cells[-1].endswith("\n"):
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
