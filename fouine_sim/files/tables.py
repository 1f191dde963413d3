"""The sheets of any file that holds tables: CSV, .xlsx, or a result or log in JSON or Parquet."""

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import decoding, delimited, notices, reading, workbook_reader
from fouine_sim.files.sheets import Line, Sheet, notice_titles
from fouine_sim.language import tr

RESULT_FORMAT = 1


def binary_sheets(content: bytes) -> list[Sheet] | None:
    """The sheets of a workbook or of Parquet. None for any other file."""
    if content.startswith(decoding.ZIP):
        return workbook_reader.sheets(content)
    if content.startswith(decoding.PARQUET):
        return _unstacked(_of_records(parquet_table(content, limits.WORKBOOK_BYTES).to_pylist()))
    return None


def csv_sheets(text: str, score: Callable[[list[str]], int]) -> list[Sheet]:
    """`score` says how much a row is like the headings wanted."""
    return _unstacked(delimited.csv_lines(text, score))


def json_sheets(text: str) -> list[Sheet] | None:
    """The tables of a saved result, or the records of a log. None if the text is not JSON."""
    if not text.lstrip().startswith("{") or not text.lstrip()[1:].lstrip().startswith('"'):
        return None
    first = text.lstrip().partition("\n")[0].strip()
    if first.endswith("}") and '"tables"' not in first:
        records = []
        for number, line in enumerate(text.split("\n"), 1):
            with notices.at(notices.line(number)):
                records += [json_object(line)] if line.strip() else []
        return [Sheet("", _of_records(records))]
    tables = result_tables(json_object(text))
    return [Sheet(name, _of_records(rows), True) for name, rows in tables.items() if rows]


def json_object(text: str) -> dict[str, Any]:
    try:
        # NaN and Infinity are not JSON. They stand for what is undefined.
        document = json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise InputError(
            tr(
                "it is not whole JSON ({cause}). Name a .json file that fouine-sim wrote.",
                cause=error,
            )
        ) from None
    if not isinstance(document, dict):
        raise not_a_result()
    return document


def not_a_result() -> InputError:
    return InputError(tr("it is not a saved result. Name a file that --out or .save() wrote."))


def result_tables(document: Mapping[str, Any]) -> dict[str, list[dict[str, Any]]]:
    if "schema" not in document:
        raise not_a_result()
    reading.check_format(document["schema"], RESULT_FORMAT)
    if not isinstance(tables := document.get("tables"), dict):
        raise InputError(tr("its tables are missing. Name a file that --out or .save() wrote."))
    for name, rows in tables.items():
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise InputError(
                tr("its table {name} is not a list of rows. Restore the file.", name=quoted(name))
            )
    return tables


@contextlib.contextmanager
def parquet_explained() -> Iterator[None]:
    import pyarrow as pa

    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, pa.ArrowException):
        raise InputError(
            tr("this Parquet file is cut short or damaged. Copy it again, or write it again.")
        ) from None


def parquet_table(content: bytes, most: int) -> Any:
    import pyarrow as pa
    import pyarrow.parquet

    with parquet_explained():
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content))
        if 8 * file.metadata.num_rows * file.metadata.num_columns > most:
            raise workbook_reader.too_large(most)
        return file.read(use_threads=False)


def _of_records(records: Sequence[Mapping[str, object]]) -> list[Line]:
    names = list(dict.fromkeys(name for record in records for name in record))
    lines = [
        Line(
            tr("row {row}", row=number), [workbook_reader.text(record.get(name)) for name in names]
        )
        for number, record in enumerate(records, 1)
    ]
    return [Line("", names), *lines] if names else []


def _unstacked(lines: list[Line]) -> list[Sheet]:
    """A result stacks its tables, and names each in the column `table`."""
    start = next((n for n, line in enumerate(lines[:1000]) if is_stacked(line.cells)), None)
    if start is None:
        return [Sheet("", lines)]
    notice_titles(lines[:start])
    headings, tables = lines[start], dict[str, list[Line]]()
    columns = [cell.lower() for cell in headings.cells]
    for line in lines[start + 1 :]:
        if line.cells != headings.cells and not line.is_remark:
            with notices.at(line.place):
                record = line.record(columns)
                if len(line.cells) < len(columns):
                    raise InputError(
                        tr("the row is cut short. Copy the file again, or remove this line.")
                    )
                reading.check_format(reading.whole_number(record["schema"]), RESULT_FORMAT)
            tables.setdefault(record["table"].lower(), [headings]).append(line)
    return [Sheet(name, rows, True) for name, rows in tables.items()]


def is_stacked(cells: Iterable[str]) -> bool:
    return {"table", "schema"} <= {cell.lower() for cell in cells}
