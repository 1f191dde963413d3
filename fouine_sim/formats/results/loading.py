"""Reading back a result that was saved as JSON, CSV, Parquet or .xlsx."""

import io
import json
import re
from collections.abc import Callable, Mapping, Sequence, Set

import pyarrow as pa

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import (
    csv_reader,
    decoding,
    notices,
    parquet_reader,
    reading,
    sheets,
    workbook_reader,
)
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Sheet
from fouine_sim.findings import SCHEMA, DealTable, Findings, Row
from fouine_sim.formats.logs import log_columns
from fouine_sim.formats.results import deal_frames, layout
from fouine_sim.formats.results.layout import CALL_COLUMNS, HISTOGRAM
from fouine_sim.language import tr

# Text even where it looks like a number, as a class named 55 does.
TEXT_COLUMNS = {"name", "hand", "a", "b", "better", "side", "bidder", "opponents", "player"}
TEXT_COLUMNS |= {"description", "when", "then", "calls", "read_as", "habit", *CALL_COLUMNS}
TEXT_COLUMNS |= {"chosen", "best", "names", "cell", "also_replaces", layout.OWN_TABLE}
TEXT_COLUMNS |= {*log_columns.BIDDERS, *log_columns.PLAYERS}


class Saved(Findings):
    """Findings from a file, which anybody may have edited. A CSV has no `run`."""

    source = ""


class SavedDeals(Saved, DealTable):
    pass


class _Sparse(dict[str, object]):
    """A row of stacked tables, where an undefined figure looks like another table's column."""

    def __missing__(self, name: str) -> None:
        return None


def read_result(
    path: PathLike, maker_of: Callable[[Set[str]], str | None] = lambda tables: None
) -> Saved:
    """A CSV does not name its command, so `maker_of` tells it from the names of its tables."""
    content = reading.read_bytes(path, limits.CHECKPOINT_BYTES)
    suffix = reading.named(path).suffix.lower()
    deals = None
    with notices.at(path):
        if content.startswith(decoding.PARQUET):
            heading, rows, deals = _of_parquet(content)
        elif content.startswith(decoding.ZIP):
            heading, rows = _of_workbook(content)
        elif suffix in (".md", ".txt", ".png", ".svg", ".html") and not content.startswith(b"{"):
            raise InputError(
                tr(
                    "a {suffix} file is for reading, and does not hold a result's data. "
                    "Save the result as .json, .parquet, .xlsx or .csv.",
                    suffix=suffix,
                )
            )
        else:
            heading, rows = _of_text(decoding.plain_text(content), suffix)
        command = heading.get("command") or maker_of(rows.keys())
        run = heading.get("run", {})
        if not isinstance(command, str) or not isinstance(run, dict):
            raise InputError(
                tr("its command or run is missing. Name a file that --out or .save() wrote.")
            )
        if command == "simulate" and deal_frames.NAME in rows:
            deals = deal_frames.of_rows(rows[deal_frames.NAME])
    found = Saved(command, run, rows) if deals is None else SavedDeals(command, run, {}, deals)
    found.source = str(path)
    return found


_Read = tuple[Mapping[str, object], dict[str, list[Row]]]


def _is_a_log() -> InputError:
    return InputError(
        tr("it is a log of deals, not a result. Open it with replay, or with pandas.")
    )


def _of_text(text: str, suffix: str) -> _Read:
    first = text.partition("\n")[0]
    is_like_a_log = {"hands", "dealer", "play"} <= set(re.findall(r"\w+", first[:2000]))
    if is_like_a_log and "table" not in first[:20] and '"tables"' not in first:
        raise _is_a_log()
    if suffix == ".json" or text.lstrip().startswith("{"):
        document = layout.json_object(text)
        return document, layout.json_tables(document)
    found = layout.unstacked(csv_reader.rows_of(text, layout.is_stacked))
    if not found or not found[0].is_result:
        raise layout.not_a_result()
    return {}, _by_table([record for sheet in found for record in _records(sheet)], {})


def _records(sheet: Sheet) -> list[Row]:
    sheets.notice_warnings(sheet.rows)
    names = sheet.rows[0].cells
    texts = [row.record(names) for row in sheet.rows[1:]]
    columns = {name: _typed(name, [row[name] for row in texts]) for name in names if name}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _typed(name: str, cells: Sequence[str]) -> list[object]:
    """A column of a CSV, as the kind of value that all its cells are."""
    filled = [cell for cell in cells if cell]
    if name not in TEXT_COLUMNS:
        if all(re.fullmatch(r"-?[0-9]{1,30}", cell) for cell in filled):
            return [int(cell) if cell else None for cell in cells]
        if all(
            re.fullmatch(r"(?i)-?[0-9]+([.,][0-9]+)?(e[+-]?[0-9]{1,2})?", cell) for cell in filled
        ):
            return [float(cell.replace(",", ".")) if cell else None for cell in cells]
        if all(cell.lower() in ("true", "false", "vrai", "faux") for cell in filled):
            return [cell.lower() in ("true", "vrai") if cell else None for cell in cells]
    return [cell or None for cell in cells]


def _of_parquet(
    content: bytes,
) -> tuple[Mapping[str, object], dict[str, list[Row]], pa.Table | None]:
    """The third is the table of a simulate that wrote no log, which stays in Arrow."""
    table = parquet_reader.table(content, 8 * limits.CHECKPOINT_BYTES)
    if not layout.is_stacked(table.column_names):
        raise _is_a_log() if "hands" in table.column_names else layout.not_a_result()
    attrs = layout.json_object((table.schema.metadata or {}).get(b"PANDAS_ATTRS", b"{}").decode())
    reading.check_format(attrs.get("schema", SCHEMA), SCHEMA)
    if attrs.get("command") == "simulate" and "hands" in table.column_names:
        return attrs, {}, table.drop_columns("table")
    columns = attrs["columns"] if isinstance(attrs.get("columns"), dict) else {}
    records = [
        {name: None if value != value else value for name, value in row.items()}
        for row in table.to_pylist()
    ]
    return attrs, _by_table(records, columns), None


def _by_table(records: Sequence[Row], columns: Mapping[str, Sequence[str]]) -> dict[str, list[Row]]:
    """Stacked, each table has the others' columns too. `columns` has its own, if the file says."""
    stacks: dict[str, list[Row]] = {name: [] for name in columns}
    for record in records:
        stacks.setdefault(str(record.get("table")), []).append(record)
    names = [name for name in (records[0] if records else ()) if name not in ("table", "schema")]
    filled = {
        table: {name for name in names if any(row[name] is not None for row in stack)}
        for table, stack in stacks.items()
    }
    anywhere = set().union(*filled.values())
    found: dict[str, list[Row]] = {}
    for table, stack in stacks.items():
        own = columns.get(table) or _own_columns(names, filled[table], anywhere)
        found[table] = [_Sparse(_nested({name: row.get(name) for name in own})) for row in stack]
    return found


def _own_columns(names: Sequence[str], filled: set[str], anywhere: set[str]) -> list[str]:
    """A column that is empty in every table goes with the one before it."""
    own: list[str] = []
    keeping = False
    for name in names:
        if keeping := name in filled or (keeping and name not in anywhere):
            own.append(name)
    return own


def _nested(flat: Row) -> Row:
    """A row as it was before it was given one plain value to a cell."""
    row = {
        "table" if name == layout.OWN_TABLE else name: value
        for name, value in flat.items()
        if name not in HISTOGRAM
    }
    for name in CALL_COLUMNS:
        if isinstance(call := flat.get(name), str):
            row[name] = reading.whole_number(call) or call
    if flat.get(HISTOGRAM[0]) is not None:
        row["points_histogram"] = [flat.get(name) for name in HISTOGRAM]
    return row


def _of_workbook(content: bytes) -> _Read:
    workbook_reader.check_unpacked_size(content, limits.CHECKPOINT_BYTES)
    with workbook_reader.opened(io.BytesIO(content)) as book:
        if not workbook_reader.is_result(book):
            raise _is_a_log() if "log" in book.sheetnames else layout.not_a_result()
        cells = {
            sheet.title: [
                row
                for row in sheet.iter_rows(values_only=True)
                if any(each is not None for each in row)
            ]
            for sheet in book.worksheets
        }
    run = {}
    for key, *parts in cells.pop(workbook_reader.RUN)[1:]:
        try:
            run[str(key)] = json.loads("".join(str(part) for part in parts if part is not None))
        except (ValueError, RecursionError):
            raise InputError(
                tr("in the sheet run, {key} has been altered. Restore it.", key=quoted(key))
            ) from None
    reading.check_format(run.pop("schema", None), SCHEMA)
    found = {name: [_of_cells(rows[0], row) for row in rows[1:]] for name, rows in cells.items()}
    return {"command": run.pop("command", None), "run": run}, found


def _of_cells(names: Sequence[object], cells: Sequence[object]) -> Row:
    row: Row = {str(name): None for name in names if name is not None}
    for name, cell in zip(map(str, names), cells, strict=False):
        if name in row and cell is not None:
            row[name] = cell if isinstance(cell, int | float | str) else str(cell)
    # Too long for Excel to keep as a number.
    if isinstance(seed := row.get("seed"), str) and seed.isdecimal():
        row["seed"] = reading.whole_number(seed)
    return _nested(row)
