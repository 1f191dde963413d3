"""Reading Parquet."""

import contextlib
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet

from fouine_sim.errors import InputError
from fouine_sim.files.reading import too_large_unpacked
from fouine_sim.language import tr


@contextlib.contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, pa.ArrowException):
        raise InputError(
            tr("this Parquet file is cut short or damaged. Copy it again, or write it again.")
        ) from None


def rows(content: bytes) -> int:
    with explained():
        return int(pyarrow.parquet.read_metadata(pa.BufferReader(content)).num_rows)


def table(content: bytes, most: int) -> pa.Table:
    with explained():
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content))
        if 8 * file.metadata.num_rows * file.metadata.num_columns > most:
            raise too_large_unpacked(most)
        return file.read(use_threads=False)
