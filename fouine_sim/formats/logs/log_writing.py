"""Writing a deal log, which has one record a deal. docs/formats.md has its columns."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import BinaryIO

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from fouine_sim.errors import InputError
from fouine_sim.files import reading, workbook_writer, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.language import tr

KINDS = {
    ".parquet": "parquet",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}
GROUP = 32768


def kind_of(path: PathLike) -> str:
    if (suffix := reading.named(path).suffix.lower()) not in KINDS:
        raise InputError(
            tr(
                "{path} is not named as a log. End its name in .parquet, .csv, .jsonl or .xlsx.",
                path=path,
            )
        )
    return KINDS[suffix]


def check_size(path: PathLike, deals: int) -> None:
    """Refuse more deals than this kind of file can hold, before any is played."""
    if kind_of(path) == "xlsx":
        workbook_writer.check_rows(deals)


def write(path: PathLike, tables: Iterator[pa.Table]) -> None:
    """The file appears only once it is whole."""
    first, waiting, added = next(tables), list[pa.Table](), 0
    with (
        writing.replacing(path, keep_old=True) as draft,
        draft.open("wb") as file,
        _writer(kind_of(path), file, first.schema) as add,
    ):
        for table in itertools.chain([first], tables):
            check_size(path, added := added + len(table))
            waiting.append(table)
            while sum(map(len, waiting)) >= GROUP:
                whole = pa.concat_tables(waiting)
                add(whole[:GROUP])
                waiting = [whole[GROUP:]]
        if sum(map(len, waiting)):
            add(pa.concat_tables(waiting))


@contextlib.contextmanager
def _writer(kind: str, file: BinaryIO, schema: pa.Schema) -> Iterator[Callable[[pa.Table], object]]:
    if kind == "parquet":
        # Statistics and dictionaries of columns that never repeat only grow the footer.
        few = [name for name in schema.names if name not in ("deal", "hands", "play")]
        with pyarrow.parquet.ParquetWriter(
            file, schema, compression="zstd", use_dictionary=few, write_statistics=["deal"]
        ) as writer:
            yield writer.write_table
    elif kind == "csv":
        with pyarrow.csv.CSVWriter(file, schema) as writer:
            yield writer.write_table
    elif kind == "xlsx":
        with workbook_writer.writing_to(file) as start:
            add_row = start("log", schema.names)

            def write_rows(table: pa.Table) -> None:
                for record in table.to_pylist():
                    add_row(record.values())

            yield write_rows
    else:

        def write_lines(table: pa.Table) -> None:
            frame = table.to_pandas(integer_object_nulls=True)
            file.write(frame.to_json(orient="records", lines=True).encode())

        yield write_lines
