"""What a study found."""

from dataclasses import dataclass
from typing import Any, TypeAlias

SCHEMA = 1
Row: TypeAlias = dict[str, Any]


@dataclass
class Findings:
    """`run` has what repeats the run. `rows` has each table, with None for what is undefined."""

    command: str
    run: dict[str, Any]
    rows: dict[str, list[Row]]
