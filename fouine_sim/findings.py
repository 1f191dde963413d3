"""What a study found, in the shape in which it is saved to a file and read back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pyarrow as pa

SCHEMA = 1
# A row may have been read from a file of any release, so its cells have no fixed types.
Row: TypeAlias = dict[str, Any]


@dataclass
class Findings:
    """`run` has what repeats the run. `rows` has each table, with None for what is undefined."""

    command: str
    run: Row
    rows: dict[str, list[Row]]


@dataclass
class DealTable(Findings):
    """Its one table may have millions of rows, so it is kept in Arrow, and `rows` is empty."""

    deals: "pa.Table"


def grouped(rows: Iterable[Row], name: str) -> dict[str, list[Row]]:
    """The rows for each value of a column, in the order in which the values first appear."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(str(row[name]), []).append(row)
    return groups
