"""How a result lies in a file, whether it is loaded or read for its classes or deals."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices, reading, sheets
from fouine_sim.files.sheets import ROWS_ABOVE_HEADINGS, Sheet, SheetRow
from fouine_sim.findings import SCHEMA, Row
from fouine_sim.language import tr

HISTOGRAM = [f"points_{points}" for points in range(0, 101, 5)]
# Each holds a bid or "pass".
CALL_COLUMNS = ("call", "best_call")
# Stacked tables have a column `table` already, so a table's own goes by this name there.
OWN_TABLE = "at_table"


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


def json_tables(document: Mapping[str, Any]) -> dict[str, list[Row]]:
    if "schema" not in document:
        raise not_a_result()
    reading.check_format(document["schema"], SCHEMA)
    if not isinstance(tables := document.get("tables"), dict):
        raise InputError(tr("its tables are missing. Name a file that --out or .save() wrote."))
    for name, rows in tables.items():
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise InputError(
                tr("its table {name} is not a list of rows. Restore the file.", name=quoted(name))
            )
    return tables


def is_stacked(headings: Iterable[str]) -> bool:
    """In CSV and Parquet, a result stacks its tables, and names each in the column `table`."""
    return {"table", "schema"} <= {heading.lower() for heading in headings}


def unstacked(rows: list[SheetRow]) -> list[Sheet]:
    """A sheet for each table of a result. Any other rows make one sheet."""
    first = enumerate(rows[:ROWS_ABOVE_HEADINGS])
    start = next((number for number, row in first if is_stacked(row.cells)), None)
    if start is None:
        return [Sheet("", rows)]
    sheets.notice_titles(rows[:start])
    headings, tables = rows[start], dict[str, list[SheetRow]]()
    columns = [cell.lower() for cell in headings.cells]
    for row in rows[start + 1 :]:
        if row.cells != headings.cells and not row.is_remark:
            with notices.at(row.place):
                if len(row.cells) < len(columns):
                    raise sheets.cut_short()
                record = row.record(columns)
                reading.check_format(reading.whole_number(record["schema"]), SCHEMA)
            tables.setdefault(record["table"].lower(), [headings]).append(row)
    return [Sheet(name, own, is_result=True) for name, own in tables.items()]
