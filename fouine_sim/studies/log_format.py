"""Writing a deal log, which has one record a deal. docs/formats.md has its columns."""

import contextlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from fouine_sim.errors import InputError
from fouine_sim.files import reading, workbook_writer, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.language import tr

FORMAT = 1
KINDS = {
    ".parquet": "parquet",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}
SCHEMA = pa.schema(
    [
        *((name, pa.int64()) for name in ("schema", "deal")),
        *((name, pa.string()) for name in ("dealer", "hands", "calls", "declarer", "trump")),
        ("bid", pa.int64()),
        ("play", pa.string()),
        ("points", pa.int64()),
        ("made", pa.bool_()),
        *((name, pa.int64()) for name in ("ns_score", "ew_score", "seed")),
        *((name, pa.string()) for name in ("player", "bidder", "opponents", "auction")),
        ("dealer_must_bid", pa.bool_()),
        ("defenders_score", pa.string()),
    ]
)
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


@contextlib.contextmanager
def appending(path: PathLike) -> Iterator[Callable[[pa.Table], None]]:
    """A function that adds records. The file appears only once it is whole."""
    kind, waiting, added = kind_of(path), list[pa.Table](), 0
    with (
        writing.replacing(path, keep_old=True) as draft,
        draft.open("wb") as file,
        _writer(kind, file) as write,
    ):

        def add(table: pa.Table) -> None:
            nonlocal added
            check_size(path, added := added + len(table))
            waiting.append(table)
            while sum(map(len, waiting)) >= GROUP:
                whole = pa.concat_tables(waiting)
                write(whole[:GROUP])
                waiting[:] = [whole[GROUP:]]

        yield add
        if sum(map(len, waiting)):
            write(pa.concat_tables(waiting))


@contextlib.contextmanager
def _writer(kind: str, file: BinaryIO) -> Iterator[Callable[[pa.Table], object]]:
    if kind == "parquet":
        # Statistics and dictionaries of columns that never repeat only grow the footer.
        few = [name for name in SCHEMA.names if name not in ("deal", "hands", "play")]
        with pyarrow.parquet.ParquetWriter(
            file, SCHEMA, compression="zstd", use_dictionary=few, write_statistics=["deal"]
        ) as writer:
            yield writer.write_table
    elif kind == "csv":
        with pyarrow.csv.CSVWriter(file, SCHEMA) as writer:
            yield writer.write_table
    elif kind == "xlsx":
        with workbook_writer.writing_to(file) as start:
            add_row = start("log", SCHEMA.names)

            def write_rows(table: pa.Table) -> None:
                for record in table.to_pylist():
                    add_row(record.values())

            yield write_rows
    else:

        def write_lines(table: pa.Table) -> None:
            frame = table.to_pandas(integer_object_nulls=True)
            file.write(frame.to_json(orient="records", lines=True).encode())

        yield write_lines
