"""What a report is made of. `terminal`, `markdown` and `jupyter` each set it in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

NO_BREAK_SPACES = "\xa0\u202f"


@dataclass
class Table:
    """A heading may have a line break. The first `text_columns` are set to the left."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: int = 1


class Heading(str):
    pass


class Verbatim(str):
    """Text that must not be wrapped, such as a command."""


# A str is a paragraph, and a list has bullets. An empty one is left out.
Block: TypeAlias = str | Table | list[str]


def printable(text: object, kept: str = "") -> str:
    """A user's text cannot send control codes. French figures keep their no-break spaces."""
    kept += NO_BREAK_SPACES
    return "".join(each if each.isprintable() or each in kept else " " for each in str(text))
