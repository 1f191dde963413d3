"""Findings as DataFrames, JSON, CSV, Parquet and .xlsx."""

import codecs
import io
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fouine_sim.files import workbook_reader, workbook_writer, writing
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import SCHEMA, Findings, Row
from fouine_sim.formats.results import layout

if TYPE_CHECKING:
    import pandas as pd

# Whole numbers that may be missing on every row, where the values alone cannot tell.
BID_COLUMNS = ("break_even_bid", "best_ceiling", "usual_bid", "their_highest_bid", "partner_bid")
# True, false or undefined.
FLAG_COLUMNS = ("ceiling_tested", "ceiling_sacrifice")


def frame(rows: list[Row]) -> "pd.DataFrame":
    """What is undefined is NaN in a column of estimates, and <NA> in one of whole numbers."""
    import pandas as pd

    columns = {}
    for name in _names(rows):
        values = [row.get(name) for row in rows]
        kinds = {type(value) for value in values} - {type(None)}
        kind: str | None = None
        if name.startswith(BID_COLUMNS) or (kinds == {int} and None in values):
            kind = "Int64"
        elif name in FLAG_COLUMNS:
            kind = "boolean"
        elif not kinds:
            kind = "float64"
        columns[name] = pd.Series(values, dtype=kind)
    return pd.DataFrame(columns)


def _names(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _flat(row: Row) -> Row:
    """One plain value to a cell."""
    flat = {name: value for name, value in row.items() if name != "points_histogram"}
    return flat | dict(zip(layout.HISTOGRAM, row.get("points_histogram") or (), strict=False))


def _in_a_stack(row: Row) -> Row:
    return {
        layout.OWN_TABLE if name == "table" else name: cell for name, cell in _flat(row).items()
    }


def _stacked(tables: dict[str, list[Row]]) -> list[Row]:
    return [
        {"table": name, "schema": SCHEMA}
        | _in_a_stack(row)
        # A column has one type, and a call may be a bid or "pass".
        | {call: str(row[call]) for call in layout.CALL_COLUMNS if row.get(call) is not None}
        for name in tables
        for row in tables[name]
    ]


def to_csv(tables: dict[str, list[Row]]) -> str:
    rows = [
        {
            harmless(name): writing.spreadsheet_text(harmless(value))
            if isinstance(value, str)
            else value
            for name, value in row.items()
        }
        for row in _stacked(tables)
    ]
    return frame(rows).to_csv(index=False, lineterminator="\n")


def csv_file(tables: dict[str, list[Row]]) -> bytes:
    return for_excel(to_csv(tables).encode(errors="replace"))


def for_excel(content: bytes) -> bytes:
    """Without a byte-order mark, Excel garbles accents and suit symbols."""
    return content if content.isascii() else codecs.BOM_UTF8 + content


def to_parquet(found: Findings) -> bytes:
    table, file = frame(_stacked(found.rows)), io.BytesIO()
    columns = {name: _names(map(_in_a_stack, rows)) for name, rows in found.rows.items()}
    table.attrs = {"schema": SCHEMA, "command": found.command, "run": found.run, "columns": columns}
    table.to_parquet(file, index=False)
    return file.getvalue()


def to_json(found: Findings) -> str:
    document = {"schema": SCHEMA, "command": found.command, "run": found.run, "tables": found.rows}
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def to_workbook(found: Findings) -> bytes:
    """A sheet for each table, and one for the run, whose values are JSON."""
    for rows in found.rows.values():
        workbook_writer.check_rows(len(rows))
    file, longest = io.BytesIO(), workbook_writer.LONGEST_TEXT
    with workbook_writer.writing_to(file) as start:
        for name, rows in found.rows.items():
            flat = [_flat(row) for row in rows]
            add = start(name, names := _names(flat))
            for row in flat:
                add(row.get(name) for name in names)
        add = start(workbook_reader.RUN, ["key", "value"])
        for key, value in ({"schema": SCHEMA, "command": found.command} | found.run).items():
            text = json.dumps(value, ensure_ascii=False)
            text = text if text == harmless(text) else json.dumps(value)
            add([key, *(text[at : at + longest] for at in range(0, len(text), longest))])
    return file.getvalue()
