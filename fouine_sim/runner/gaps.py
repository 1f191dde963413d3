"""What a checkpoint lacks, when it can be shown but not extended."""

from collections.abc import Mapping, Sequence

from fouine_sim.findings import Row
from fouine_sim.language import tr, tr_n

MOST_NAMED = 6


class NotSaved(Exception):
    """A search needs a step that the checkpoint lacks."""


class Gaps:
    def __init__(self) -> None:
        self._rows: dict[str, dict[str, None]] = {}

    def add(self, tables: Sequence[str], row: str = "") -> None:
        for table in tables:
            self._rows.setdefault(table, {})[row] = None

    def add_range(self, tables: Sequence[str], first: int, last: int) -> None:
        """Rows that are known by their numbers."""
        self.add(tables, str(first) if first == last else f"{first}-{last}")

    def record(self, tables: Mapping[str, list[Row]]) -> list[Row]:
        """Each table with the rows that it lacks, or with None if all of it is missing."""
        return [
            {"table": table, "rows": list(rows) if tables.get(table) else None}
            for table, rows in self._rows.items()
        ]


def gaps_in_words(lacks: Sequence[Row]) -> list[str]:
    whole = ", ".join(gap["table"] for gap in lacks if gap["rows"] is None)
    lines = [tr("The checkpoint lacks these tables: {tables}.", tables=whole)] if whole else []
    alike: dict[tuple[str, ...], list[str]] = {}
    for gap in lacks:
        if gap["rows"]:
            alike.setdefault(tuple(gap["rows"]), []).append(gap["table"])
    for rows, tables in alike.items():
        lines.append(
            tr_n(
                "In the table {tables}, the checkpoint lacks figures for: {rows}.",
                "In the tables {tables}, the checkpoint lacks figures for: {rows}.",
                len(tables),
                tables=", ".join(tables),
                rows="; ".join(rows if len(rows) <= MOST_NAMED else (*rows[:MOST_NAMED], "…")),
            )
        )
    return lines
