"""The rows of a notebook, with each cell under the meaning of its column."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from fouine_sim import limits
from fouine_sim.errors import InputError, shortened
from fouine_sim.files import decoding, notices, reading, sheets
from fouine_sim.files.notices import at
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Sheet, SheetRow
from fouine_sim.formats import tables
from fouine_sim.formats.deal_files.boards import mentions_a_hand
from fouine_sim.formats.logs import log_columns
from fouine_sim.formats.notebooks.columns import COLUMNS, FORMAT, OF_A_DEAL, is_french
from fouine_sim.formats.tables import FileTable, read_table
from fouine_sim.game.rules import KINDS
from fouine_sim.hands.notation.cards import folded
from fouine_sim.language import tr

LONGEST_PLAY = 2000  # in letters
STATED_FORMAT = re.compile(r"(?i)#\s*format[^\w\n]+([0-9]{1,9})\W*")


@dataclass(frozen=True)
class NotedRow:
    written: SheetRow
    table: FileTable

    @property
    def is_ours(self) -> bool:
        return _is_ours(self.table)

    def has(self, column: str) -> bool:
        return column in self.table.columns

    def heading(self, column: str) -> str:
        if not self.has(column):
            return column
        return self.table.headings.cells[self.table.columns.index(column)]

    def has_french_heading(self, column: str) -> bool:
        return is_french(self.heading(column), column)

    def text(self, column: str) -> str:
        """Nothing, if there is no such column."""
        if not self.has(column):
            return ""
        number = self.table.columns.index(column)
        # A total may be a sum on purpose.
        if number in self.written.altered and column in OF_A_DEAL:
            raise InputError(sheets.altered(self.written.altered[number]))
        if number in self.written.errors:
            raise InputError(self.written.errors[number])
        return sheets.unguarded(self.written.cell(number))

    def as_written(self, column: str) -> str:
        """Even if it is spoiled."""
        return self.written.cell(self.table.columns.index(column)) if self.has(column) else ""

    def place(self, column: str) -> str:
        """Where to look, in a spreadsheet or in a text editor."""
        if not self.has(column):
            return self.written.place
        return tr(
            "{place}, column {letter} ({heading})",
            place=self.written.place,
            letter=_letters(self.table.columns.index(column)),
            heading=shortened(self.heading(column)),
        )

    @property
    def formats(self) -> dict[str, int]:
        """The columns that state a format, with the newest of each."""
        if self.table.is_result:
            return {"format": FORMAT}
        return {"format": FORMAT, "schema": log_columns.NEWEST_FORMAT}

    def check_format(self, column: str) -> None:
        if (number := reading.whole_number(self.text(column))) and not self.is_too_wide:
            reading.check_format(number, self.formats[column])

    @property
    def is_too_wide(self) -> bool:
        return any(self.written.cells[len(self.table.columns) :])

    def check_width(self) -> None:
        if self.is_ours and len(self.written.cells) < len(self.table.columns):
            raise sheets.cut_short()
        if self.is_too_wide:
            raise sheets.too_many_cells()


def _is_ours(table: FileTable) -> bool:
    """A log or a result has every cell, and other columns on purpose."""
    return table.is_result or "schema" in table.columns


def _letters(number: int) -> str:
    """A to Z, then AA, as a spreadsheet names its columns."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def rows_of(path: PathLike) -> list[NotedRow]:
    content = reading.read_bytes(path, limits.NOTEBOOK_BYTES)
    with at(path):
        if tables.has_more_rows(content, limits.NOTED_DEALS + sheets.ROWS_ABOVE_HEADINGS):
            raise InputError(
                tr(
                    "it has over {most:,} rows, the limit. Split it, or trim it.",
                    most=limits.NOTED_DEALS,
                )
            )
        rows = _rows(_sheets(content))
        if len(rows) > limits.NOTED_DEALS:
            raise InputError(
                tr(
                    "it has {deals:,} deals, and the limit is {most:,}. Split it, or trim it.",
                    deals=len(rows),
                    most=limits.NOTED_DEALS,
                )
            )
        return rows


def _sheets(content: bytes) -> list[Sheet]:
    if (found := tables.binary_sheets(content)) is None:
        found = tables.text_sheets(decoding.plain_text(content), COLUMNS)
    return [sheet for sheet in found if not sheet.is_result or sheet.name == "deals"]


def _rows(found: Sequence[Sheet]) -> list[NotedRow]:
    rows, left_out = [], []
    for sheet in found:
        for row in sheet.rows:
            _check_format(row)
        # Evenings pasted together may each have their headings.
        starts = [number for number, row in enumerate(sheet.rows) if COLUMNS.score(row.cells)]
        if starts:
            sheets.notice_titles(sheet.rows[: starts[0]])
        elif not all(row.cells[0].startswith("#") for row in sheet.rows) or len(found) == 1:
            left_out.append(sheet.name)
        for start, stop in itertools.pairwise([*starts, len(sheet.rows)]):
            if table := read_table(sheet._replace(rows=sheet.rows[start:stop]), COLUMNS):
                rows += _rows_with_a_deal(table)
    if len(left_out) == len(found):
        COLUMNS.check_not_in_one_column(found)
        raise InputError(
            tr(
                "it has no row of headings with dealer and calls. Begin with the row "
                "dealer,north,east,south,west,calls,trump,play. "
                "review --example FILE writes a notebook to start from."
            )
        )
    for name in left_out:
        sheets.notice_no_deal(name)
    if not rows:
        raise InputError(tr("it has no deal. Write one to a row, below the headings."))
    return rows


def _check_format(row: SheetRow) -> None:
    if row.cells[0].startswith("#") and (stated := STATED_FORMAT.fullmatch(" ".join(row.cells))):
        with at(row.place):
            reading.check_format(int(stated[1]), FORMAT)


def _rows_with_a_deal(table: FileTable) -> list[NotedRow]:
    for number, heading in enumerate(table.headings.cells):
        # This heading may be over deals in PBN, or only over their numbers.
        if folded(heading) in ("deal", "donne") and "hands" not in table.columns:
            if any(mentions_a_hand(row.cell(number)) for row in table.rows):
                table.columns[number] = "hands"
        elif table.is_result and heading in KINDS:
            table.columns[number] = heading
        if table.is_result and heading == "deal" and not table.columns[number]:
            table.columns[number] = "number"
    if not _is_ours(table):
        table.notice_unused()
    of_a_deal = [number for number, column in enumerate(table.columns) if column in OF_A_DEAL]
    written: list[SheetRow] = []
    empty, joined = [], []
    for row in table.rows:
        own = [n for n in of_a_deal if row.cell(n) and n not in row.merged]
        if not own:
            empty.append((row.place, tr("this row has no deal, and is left out.")))
        elif written and [table.columns[n] for n in own] == ["play"]:
            written[-1] = _with_more_play(written[-1], row, own[0])
            joined.append((row.place, tr("this row has only play, and goes on the deal above.")))
        else:
            written.append(row)
    notices.notice_each(empty)
    notices.notice_each(joined[:1])
    rows = [NotedRow(row, table) for row in written]
    # The first row speaks for the file. Further down, a sum of that column spoils only its row.
    for first in rows[:1]:
        for column in first.formats:
            with at(first.place(column)):
                first.check_format(column)
    return rows


def _with_more_play(deal: SheetRow, more: SheetRow, column: int) -> SheetRow:
    cells = [deal.cell(number) for number in range(max(len(deal.cells), column + 1))]
    # Past forty cards it is spoiled anyway, and joining more would take ever longer.
    if len(cells[column]) < LONGEST_PLAY:
        cells[column] = " / ".join(filter(None, (cells[column].rstrip("/|; "), more.cell(column))))
    return deal._replace(cells=cells)
