"""A deal log: one record a deal, in Parquet, CSV or JSON Lines. docs/formats.md has its columns."""

import contextlib
import csv
import itertools
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from fouine_sim.errors import InputError
from fouine_sim.files import reading, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.studies.result import Row

FORMAT = 1
KINDS = {".parquet": "parquet", ".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}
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
LONGEST_LINE = 100_000


def kind_of(path: PathLike) -> str:
    if reading.named(path).suffix.lower() not in KINDS:
        raise InputError(f"{path} is not named as a log. End its name in .parquet, .csv or .jsonl.")
    return KINDS[Path(path).suffix.lower()]


@contextlib.contextmanager
def appending(path: PathLike) -> Iterator[Callable[[pa.Table], None]]:
    """A function that adds records. The file appears only once it is whole."""
    kind, waiting = kind_of(path), list[pa.Table]()
    with writing.replacing(path) as draft, contextlib.ExitStack() as stack:
        file = stack.enter_context(draft.open("wb"))
        if kind == "parquet":
            # Statistics and dictionaries of columns that never repeat only grow the footer.
            few = [name for name in SCHEMA.names if name not in ("deal", "hands", "play")]
            writer = pyarrow.parquet.ParquetWriter(
                file, SCHEMA, compression="zstd", use_dictionary=few, write_statistics=["deal"]
            )
            write = stack.enter_context(writer).write_table
        elif kind == "csv":
            write = stack.enter_context(pyarrow.csv.CSVWriter(file, SCHEMA)).write_table
        else:

            def write(table: pa.Table) -> None:
                frame = table.to_pandas(integer_object_nulls=True)
                file.write(frame.to_json(orient="records", lines=True).encode())

        def add(table: pa.Table) -> None:
            waiting.append(table)
            while sum(map(len, waiting)) >= GROUP:
                whole = pa.concat_tables(waiting)
                write(whole[:GROUP])
                waiting[:] = [whole[GROUP:]]

        yield add
        if sum(map(len, waiting)):
            write(pa.concat_tables(waiting))


def records(path: PathLike) -> Iterator[Row]:
    """Each record in turn, in bounded memory. Values are as the file has them."""
    kind = kind_of(path)
    try:
        if kind == "parquet":
            with Path(path).expanduser().open("rb") as file:
                for batch in pyarrow.parquet.ParquetFile(file).iter_batches(4096):
                    yield from batch.to_pylist()
        else:
            with reading.open_text(path) as text:
                lines = (
                    line
                    for line in iter(lambda: text.readline(LONGEST_LINE), "")
                    if line.strip(" ,;\t\r\n")
                )
                yield from _csv_records(lines) if kind == "csv" else map(json.loads, lines)
    except (OSError, ValueError, RecursionError, csv.Error, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or str(error)[:200].rstrip(".")
        raise InputError(f"Cannot read {path}: {cause}. Name a log that simulate wrote.") from None


def _csv_records(lines: Iterator[str]) -> Iterator[Any]:
    headings = next((line for line in itertools.islice(lines, 20) if "hands" in line.lower()), "")
    if not headings:
        raise ValueError("it has no row of headings with the column hands")
    delimiter = max(",;\t", key=headings.count)
    names = [name.strip().lower() for name in next(csv.reader([headings], delimiter=delimiter))]
    yield from csv.DictReader(lines, names, delimiter=delimiter, skipinitialspace=True)
