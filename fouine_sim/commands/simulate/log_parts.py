"""The records of a log that has a checkpoint. They are too many for its file, so lie beside it."""

import hashlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from fouine_sim.errors import InputError, RunError
from fouine_sim.files import writing
from fouine_sim.files.failures import why
from fouine_sim.language import tr, tr_n
from fouine_sim.runner.checkpoint import Checkpoint, Standing
from fouine_sim.runner.jobs import listed, listing

KEY = "log"
# A part is closed at this many records, or after this long. The log is the same either way.
MOST_RECORDS, MOST_SECONDS = 65536, 2.0


def kept_records(
    checkpoint: Checkpoint, deals: int, played: Callable[[int], Iterator[pa.Table]]
) -> Iterator[pa.Table]:
    """Play and save whatever is missing, then give all the records in order."""
    folder = Path(f"{checkpoint.path}.parts")
    done, tally = checkpoint.standing(KEY, deals)
    digests = listed(tally, "parts", str)
    for number, digest in enumerate(digests):
        _read(folder, number, digest)
    if done < deals and checkpoint.frozen:
        raise InputError(
            tr_n(
                "{path} holds only {n:,} deal. Name another checkpoint.",
                "{path} holds only {n:,} deals. Name another checkpoint.",
                done,
                path=checkpoint.path,
            )
        )
    for part in _gathered(played(done)) if done < deals else ():
        done, digests = done + len(part), [*digests, _write(folder, len(digests), part)]
        checkpoint.record(KEY, Standing(done, listing("parts", digests)))
    return (_table(_read(folder, number, digest)) for number, digest in enumerate(digests))


def _gathered(tables: Iterator[pa.Table]) -> Iterator[pa.Table]:
    waiting, opened = [], time.monotonic()
    for table in tables:
        waiting.append(table)
        if sum(map(len, waiting)) >= MOST_RECORDS or time.monotonic() > opened + MOST_SECONDS:
            yield pa.concat_tables(waiting)
            waiting, opened = [], time.monotonic()
    if waiting:
        yield pa.concat_tables(waiting)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _write(folder: Path, number: int, part: pa.Table) -> str:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise RunError(
            tr(
                "Cannot make {folder}: {cause}. Choose another place.",
                folder=folder,
                cause=why(error),
            )
        ) from None
    pyarrow.parquet.write_table(part, sink := pa.BufferOutputStream())
    content = sink.getvalue().to_pybytes()
    writing.write(folder / f"{number}.parquet", content)
    return _digest(content)


def _read(folder: Path, number: int, digest: str) -> bytes:
    path = folder / f"{number}.parquet"
    content = path.read_bytes() if path.is_file() else b""
    if _digest(content) != digest:
        raise InputError(
            tr("{path} is missing or damaged. Restore it, or name another checkpoint.", path=path)
        )
    return content


def _table(content: bytes) -> pa.Table:
    return pyarrow.parquet.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
