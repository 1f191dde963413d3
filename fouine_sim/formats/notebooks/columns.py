"""The rows of a notebook, with each cell under the meaning of its column."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, shortened
from fouine_sim.files import decoding, notices, reading, sheets, tables
from fouine_sim.files.notices import at
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Line, Sheet
from fouine_sim.formats.deal_files.boards import mentions_a_hand
from fouine_sim.formats.deal_files.deal_tables import SEATS
from fouine_sim.formats.logs import log_columns
from fouine_sim.hands.notation.cards import FRENCH_SEATS, folded
from fouine_sim.language import tr

FORMAT = 1
# What a heading may be, once folded: in English, then in French.
HEADINGS = {
    "dealer": ("dealer|dealt-by", "donneur|donneuse|brasseur|brasseuse"),
    **{
        seat: (
            f"{seat[0]}|{seat}(-s)?(-hand|-cards)?",
            f"{french[0]}|((main|cartes)-(de-l-|de-|du-|d-)?)?{french}",
        )
        for seat, french in zip(SEATS, FRENCH_SEATS, strict=True)
    },
    "hands": ("hands|pbn", "mains"),
    "calls": ("calls?|bids|bidding", "annonces?|encheres?|mises?|appels?"),
    "declarer": ("declarer", "declarant|preneur|preneuse"),
    "trump": ("trumps?|trump-suit", "atouts?"),
    "play": (
        "plays?|played|cards|cards-played|card-play|tricks",
        "jeu|jeu-de-la-carte|cartes|cartes-jouees|levees|plis",
    ),
    "names": ("names|players", "noms|joueurs|joueuses"),
    "ns_total": ("(n-?s|north-south)-total|total-n-?s", "total-nord-sud"),
    "ew_total": ("(e-?w|east-west)-total|total-e-?w", "total-(e-?o|est-ouest)|e-?o-total"),
    **{name: (folded(name), "") for name in ("format", "schema", *log_columns.RULES)},
}
OF_A_DEAL = ("dealer", *SEATS, "hands", "calls", "trump", "play")
STRATEGIES = ("player", "bidder", "opponents", *log_columns.BIDDERS, *log_columns.PLAYERS)
STATED_FORMAT = re.compile(r"(?i)#\s*format[^\w\n]+([0-9]{1,9})\W*")


class Headings(NamedTuple):
    headings: list[str]
    columns: list[str]  # the meaning of each, or nothing
    is_result: bool

    @property
    def is_ours(self) -> bool:
        """A log or a result has every cell, and other columns on purpose."""
        return self.is_result or "schema" in self.columns

    @property
    def formats(self) -> dict[str, int]:
        """The columns that state a format, with the newest of each."""
        return {"format": FORMAT} | (
            {} if self.is_result else {"schema": log_columns.NEWEST_FORMAT}
        )

    def heading(self, column: str) -> str:
        return self.headings[self.columns.index(column)] if column in self.columns else column

    def is_french(self, column: str) -> bool:
        return _is_headed(self.heading(column), HEADINGS[column][1])


@dataclass(frozen=True)
class NotedRow:
    line: Line
    table: Headings

    def text(self, column: str) -> str:
        """Nothing, if there is no such column."""
        if column not in self.table.columns:
            return ""
        number = self.table.columns.index(column)
        if number in self.line.faults:
            raise InputError(self.line.faults[number])
        return sheets.unguarded("".join(self.line.cells[number : number + 1]))

    def cell(self, column: str) -> str:
        """Where to look, in a spreadsheet or in a text editor."""
        if column not in self.table.columns:
            return self.line.place
        return tr(
            "{place}, column {letter} ({heading})",
            place=self.line.place,
            letter=_letters(self.table.columns.index(column)),
            heading=shortened(self.table.heading(column)),
        )

    def check_format(self, column: str) -> None:
        if (number := reading.whole_number(self.text(column))) and not self.has_slipped:
            reading.check_format(number, self.table.formats[column])

    @property
    def has_slipped(self) -> bool:
        return any(self.line.cells[len(self.table.columns) :])

    def check_width(self) -> None:
        if self.table.is_ours and len(self.line.cells) < len(self.table.columns):
            raise InputError(tr("the row is cut short. Copy the file again, or remove this line."))
        if self.has_slipped:
            raise InputError(
                tr("it has more cells than headings. Put quotes round text with commas.")
            )


def _letters(number: int) -> str:
    """A to Z, then AA, as a spreadsheet names its columns."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def rows_of(path: PathLike) -> list[NotedRow]:
    content = reading.read_bytes(path, limits.NOTEBOOK_BYTES)
    with at(path):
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
        text = decoding.plain_text(content)
        if (found := tables.json_sheets(text)) is None:
            found = tables.csv_sheets(text, _score)
    return [sheet for sheet in found if not sheet.is_result or sheet.name == "deals"]


def _rows(found: Sequence[Sheet]) -> list[NotedRow]:
    rows, left_out = [], []
    for sheet in found:
        for line in sheet.lines:
            _check_format(line)
        if parts := list(_parts(sheet.lines)):
            sheets.notice_titles(sheet.lines[: sheet.lines.index(parts[0][0])])
        else:
            left_out.append(sheet.name)
        for headings, body in parts:
            rows += _rows_under(headings, body, sheet.is_result)
    if len(left_out) == len(found):
        raise InputError(
            tr(
                "it has no row of headings with dealer and calls. Begin with the row "
                "dealer,north,east,south,west,calls,trump,play. "
                "review --example FILE writes a notebook to start from."
            )
        )
    for name in left_out:
        notices.notice(tr("the sheet {name} has no deal, and is left out.", name=quoted(name)))
    if not rows:
        raise InputError(tr("it has no deal. Write one to a row, below the headings."))
    return rows


def _check_format(line: Line) -> None:
    if line.cells[0].startswith("#") and (stated := STATED_FORMAT.fullmatch(" ".join(line.cells))):
        with at(line.place):
            reading.check_format(int(stated[1]), FORMAT)


def _parts(lines: Sequence[Line]) -> Iterator[tuple[Line, list[Line]]]:
    """Each row of headings with the rows below it. Evenings pasted together may have several."""
    starts = [number for number, line in enumerate(lines) if _score(line.cells)]
    for start, stop in itertools.pairwise([*starts, len(lines)]):
        yield lines[start], list(lines[start + 1 : stop])


def _is_headed(heading: str, pattern: str) -> bool:
    return bool(pattern and re.fullmatch(pattern, folded(heading).strip("-:*.")))


@functools.lru_cache(maxsize=1024)
def _meaning(heading: str) -> str:
    if not 0 < len(heading) < 30:
        return ""
    meanings = (name for name, words in HEADINGS.items() if _is_headed(heading, "|".join(words)))
    return next(meanings, "")


def _columns(cells: Sequence[str]) -> list[str]:
    columns = [_meaning(cell) for cell in cells]
    # In a log, the auction is a house rule. Where nothing else has the calls, it has them.
    return columns if "calls" in columns else [name.replace("auction", "calls") for name in columns]


def _score(cells: list[str]) -> int:
    """How much a row is like headings."""
    if not any(_meaning(cell) == "dealer" for cell in cells) or re.match("#.", cells[0]):
        return 0
    columns = set(_columns(cells)) - {""}
    return len(columns) if "calls" in columns else 0


def _rows_under(headings: Line, lines: Sequence[Line], is_result: bool) -> list[NotedRow]:
    columns = _columns(headings.cells)
    body = [line for line in lines if not _is_remark(line, columns)]
    for number, heading in enumerate(headings.cells):
        if "schema" in columns and (name := folded(heading).replace("-", "_")) in STRATEGIES:
            columns[number] = name
        # This heading may be over deals in PBN, or only over their numbers.
        if folded(heading) in ("deal", "donne") and "hands" not in columns:
            cells = ("".join(line.cells[number : number + 1]) for line in body)
            columns[number] = "hands" if any(map(mentions_a_hand, cells)) else ""
    for column in filter(None, columns):
        if columns.count(column) > 1:
            with at(headings.place):
                raise InputError(
                    tr('two columns are headed "{column}". Remove one.', column=column)
                )
    table = Headings(headings.cells, columns, is_result)
    notices.notice_each([(line.place, line.doubt) for line in (headings, *lines) if line.doubt])
    if not table.is_ours:
        sheets.notice_unused(headings, columns, body)
    rows, empty = [], []
    for line in body:
        if any(
            cell for cell, column in zip(line.cells, columns, strict=False) if column in OF_A_DEAL
        ):
            rows.append(NotedRow(line, table))
        else:
            empty.append((line.place, tr("this row has no deal, and is left out.")))
    notices.notice_each(empty)
    # The first row speaks for the file. Further down, a sum of that column spoils only its row.
    for row in rows[:1]:
        for column in table.formats:
            with at(row.cell(column)):
                row.check_format(column)
    return rows


def _is_remark(line: Line, columns: Sequence[str]) -> bool:
    """But "#12" numbers a deal, "#N/A" is a spreadsheet's error, and a name may be anything."""
    first = line.cells[0]
    is_cell = columns[0] == "names" or re.fullmatch(r"# ?[0-9]*|#N/A|#[A-Z/0]+[!?]", first)
    return line.is_remark or (first.startswith("#") and not is_cell)
