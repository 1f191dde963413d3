"""Findings as DataFrames, JSON, CSV and Parquet."""

import io
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fouine_sim import limits
from fouine_sim.errors import InputError, located
from fouine_sim.files import reading, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.studies.result import SCHEMA, Findings, Row

if TYPE_CHECKING:
    import pandas as pd

# Whole numbers that may be missing on every row, where the values alone cannot tell.
BID_COLUMNS = ("break_even_bid", "best_ceiling", "usual_bid")


def frame(rows: list[Row]) -> "pd.DataFrame":
    """What is undefined is NaN in a column of estimates, and <NA> in one of whole numbers."""
    import pandas as pd

    columns = {}
    for name in _names(rows):
        values = [row.get(name) for row in rows]
        kinds = {type(value) for value in values} - {type(None)}
        kind: Any = None
        if name.startswith(BID_COLUMNS) or (kinds == {int} and None in values):
            kind = "Int64"
        elif not kinds:
            kind = "float64"
        columns[name] = pd.Series(values, dtype=kind)
    return pd.DataFrame(columns)


def _names(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _flat(row: Row) -> Row:
    """One plain value to a cell."""
    flat = {name: value for name, value in row.items() if name != "points_histogram"}
    flat |= {f"points_{5 * n}": count for n, count in enumerate(row.get("points_histogram", ()))}
    return flat | ({"call": str(row["call"])} if "call" in row else {})


def _stacked(tables: dict[str, list[Row]]) -> list[Row]:
    return [
        {"table": name, "schema": SCHEMA} | _flat(row) for name in tables for row in tables[name]
    ]


def to_csv(tables: dict[str, list[Row]]) -> str:
    rows = [
        {
            name: writing.spreadsheet_text(value) if isinstance(value, str) else value
            for name, value in row.items()
        }
        for row in _stacked(tables)
    ]
    return frame(rows).to_csv(index=False, lineterminator="\n")


def csv_file(tables: dict[str, list[Row]]) -> bytes:
    """Without a byte-order mark, Excel garbles accents and suit symbols."""
    text = to_csv(tables)
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def to_parquet(found: Findings) -> bytes:
    table, file = frame(_stacked(found.rows)), io.BytesIO()
    table.attrs = {"schema": SCHEMA, "command": found.command, "run": found.run}
    table.to_parquet(file, index=False)
    return file.getvalue()


def to_json(found: Findings) -> str:
    document = {"schema": SCHEMA, "command": found.command, "run": found.run, "tables": found.rows}
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def read_json(path: PathLike) -> Findings:
    text = reading.read_text(path, limits.CHECKPOINT_BYTES)
    advice = "Name a .json file that fouine-sim wrote."
    with located(path):
        try:
            document = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"it is not whole JSON ({error}). {advice}") from None
        if not isinstance(document, dict) or "schema" not in document:
            raise InputError(f"it is not a saved result. {advice}")
        reading.check_format(document["schema"], SCHEMA)
        command, run, tables = (document.get(key) for key in ("command", "run", "tables"))
        if not (isinstance(command, str) and isinstance(run, dict) and isinstance(tables, dict)):
            raise InputError(f"its command, run or tables are missing. {advice}")
    return Findings(command, run, tables)
