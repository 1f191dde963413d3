"""The table of deals that simulate keeps in Arrow, as a DataFrame and in a saved result."""

import json
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from fouine_sim import limits
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import SCHEMA, DealTable, Findings, Row
from fouine_sim.formats.logs import log_columns
from fouine_sim.language import tr

if TYPE_CHECKING:
    import pandas as pd

NAME = "deals"


def frame(deals: pa.Table) -> "pd.DataFrame":
    """A column has the same type whether or not any deal was passed out."""
    import pandas as pd

    gapped = {log_columns.WHOLE: pd.Int64Dtype(), log_columns.TRUTH: pd.BooleanDtype()}
    columns = {
        name: column.to_pandas(
            types_mapper=gapped.get
            if name in log_columns.OF_THE_CONTRACT and column.type in gapped
            else None
        )
        for name, column in zip(deals.column_names, deals.columns, strict=True)
    }
    # Arrow lends its numbers read-only, and a user may want to change them.
    own = {name: each.copy() if each.dtype == "int64" else each for name, each in columns.items()}
    return pd.DataFrame(own, copy=False)


def as_rows(found: DealTable) -> Findings:
    """For JSON and workbooks, which take a Python object for each value."""
    if len(found.deals) > limits.DEALS_AS_ROWS:
        raise InputError(
            tr(
                "{deals:,} deals are too many for a result in JSON or .xlsx, which takes {most:,}. "
                "Save it as .parquet or .csv.",
                deals=len(found.deals),
                most=limits.DEALS_AS_ROWS,
            )
        )
    return Findings(found.command, found.run, {NAME: found.deals.to_pylist()})


def of_rows(rows: list[Row]) -> pa.Table:
    try:
        table = pa.Table.from_pylist(rows)
        kinds = [(each.name, log_columns.KNOWN.get(each.name, each.type)) for each in table.schema]
        return table.cast(pa.schema(kinds))
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        raise InputError(
            tr(
                "its deals are not as simulate made them ({cause}). Restore it.",
                cause=harmless(str(error))[:200],
            )
        ) from None


def _stacked(deals: pa.Table) -> pa.Table:
    return deals.add_column(0, "table", pa.repeat(NAME, len(deals)))


def to_parquet(found: DealTable) -> bytes:
    attrs = {"schema": SCHEMA, "command": found.command, "run": found.run}
    attrs["columns"] = {NAME: found.deals.column_names}
    table = _stacked(found.deals).replace_schema_metadata({"PANDAS_ATTRS": json.dumps(attrs)})
    pyarrow.parquet.write_table(table, sink := pa.BufferOutputStream(), compression="zstd")
    return bytes(sink.getvalue())


def to_csv(found: DealTable) -> bytes:
    """In UTF-8. As in every result's CSV, the column schema has the result's version."""
    deals = found.deals.select([name for name in found.deals.column_names if name != "schema"])
    columns = {"schema": pa.repeat(SCHEMA, len(deals))}
    for name, column in zip(deals.column_names, deals.columns, strict=True):
        is_text = column.type == log_columns.TEXT
        columns[_guarded(name)] = _guarded_column(column) if is_text else column
    pyarrow.csv.write_csv(_stacked(pa.table(columns)), sink := pa.BufferOutputStream())
    return bytes(sink.getvalue())


def _guarded(text: str) -> str:
    return writing.spreadsheet_text(harmless(text))


def _guarded_column(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Only texts that are not plainly safe need a look."""
    import pyarrow.compute as pc

    odd = column.filter(pc.match_substring_regex(column, "^[^0-9A-Za-z]|[^ -~]"))
    for text in odd.unique().to_pylist():
        column = pc.if_else(pc.equal(column, text), _guarded(text), column)
    return column
