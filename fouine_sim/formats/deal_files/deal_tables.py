"""The boards in a table with headings: a spreadsheet, a log, or a result of solve or replay."""

from collections.abc import Sequence

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices, sheets
from fouine_sim.files.notices import at
from fouine_sim.files.sheets import Line, Sheet
from fouine_sim.formats.deal_files.boards import Board
from fouine_sim.hands.notation.cards import FRENCH_SEATS, SEAT_NAMES, folded, parse_cards, pbn_hand
from fouine_sim.hands.notation.deals import words_of
from fouine_sim.language import tr

SEATS = tuple(name.lower() for name in SEAT_NAMES)
HEADINGS = {name: name for name in ("deal", "declarer", "trump", "leader", *SEATS)}
HEADINGS |= dict(zip(FRENCH_SEATS, SEATS, strict=True))
HEADINGS |= {"donne": "deal", "pbn": "deal", "hands": "deal", "mains": "deal", "trumps": "trump"}
HEADINGS |= {"declarant": "declarer", "preneur": "declarer", "atout": "trump"}
HEADINGS |= {"led-by": "leader", "on-lead": "leader", "entameur": "leader", "qui-entame": "leader"}
ANSWERS = ("points", "tricks")
RESULT_TABLES = ("solutions", "deals")


def _columns(cells: Sequence[str]) -> list[str]:
    words = [folded(cell) for cell in cells]
    # Beside the hands, as in a log, the deal is a number.
    numbered = {"hands", "mains", "pbn"} & set(words) or {"north", "nord"} & set(words)
    return [
        "" if numbered and word in ("deal", "donne") else HEADINGS.get(word, "") for word in words
    ]


def score(cells: list[str]) -> int:
    """How much a row is like headings."""
    if cells[0].startswith("#") and len(cells[0]) > 1:
        return 0
    columns = set(_columns(cells)) - {""}
    return len(columns) if "deal" in columns or columns >= set(SEATS) else 0


def columns_of(sheet: Sheet) -> set[str]:
    """What its headings name. A lone "deal" may be a title, so headings have a second cell."""
    start = sheets.headings_at(sheet.lines, score)
    if start is None or sum(map(bool, sheet.lines[start].cells)) < 2:
        return set()
    return set(_columns(sheet.lines[start].cells)) - {""}


def of_results(found: Sequence[Sheet]) -> list[Sheet]:
    """The other tables of a result only repeat its deals."""
    wanted = [sheet for sheet in found if not sheet.is_result or sheet.name in RESULT_TABLES]
    if found and not wanted:
        raise InputError(tr("this result has no deals. Name one that solve saved."))
    return wanted


def split(sheet: Sheet) -> tuple[list[Line], list[Board]]:
    """The lines above its headings, and the boards below."""
    start = sheets.headings_at(sheet.lines, score) or 0
    headings, below = sheet.lines[start], sheet.lines[start + 1 :]
    body = [line for line in below if line.cells != headings.cells and not _is_remark(line)]
    columns = _columns(headings.cells)
    for column in filter(None, columns):
        if columns.count(column) > 1:
            with at(headings.place):
                raise InputError(
                    tr('two columns are headed "{column}". Remove one.', column=column)
                )
    notices.notice_each([(line.place, line.doubt) for line in below if line.doubt])
    words = [folded(cell) for cell in headings.cells]
    is_log = {"schema", "calls"} <= set(words)
    boards = []
    for line in body:
        with at(line.place):
            boards.append(_board(line, columns, is_log or sheet.is_result))
    if not (sheet.is_result or is_log):
        known = [
            word if word in ANSWERS else column for column, word in zip(columns, words, strict=True)
        ]
        sheets.notice_unused(headings, known, body)
    return sheet.lines[:start], boards


def _is_remark(line: Line) -> bool:
    """Or blank. But "#12" in a column of its own numbers a deal."""
    is_numbered = line.cells[0][1:].isdecimal() and any(line.cells[1:])
    return not is_numbered and not words_of(" ".join(line.cells).partition("#")[0])


def _board(line: Line, columns: Sequence[str], ours: bool) -> Board:
    if ours and len(line.cells) < len(columns):
        raise InputError(tr("the row is cut short. Copy the file again, or remove this line."))
    if words_of(" ".join(line.cells[len(columns) :]).partition("#")[0]):
        raise InputError(tr("it has more cells than headings. Put quotes round text with commas."))
    row = {name: cell.partition("#")[0].strip() for name, cell in line.record(columns).items()}
    deal = row.get("deal") or _of_seats([row.get(seat, "") for seat in SEATS])
    declarer, trump, leader = (row.get(name, "") for name in ("declarer", "trump", "leader"))
    return Board(line.place, deal, declarer, trump, leader, passed_out=ours and not declarer)


def _of_seats(hands: Sequence[str]) -> str:
    if not any(hands):
        raise InputError(tr("it has no deal. Give one, or remove the row."))
    return " ".join(hands) if ":" in hands[0] and "." in hands[0] else deal_of(hands)


def deal_of(hands: Sequence[str]) -> str:
    """Four hands from North round to West, each in any notation, as a deal in PBN."""
    written = []
    for hand in hands:
        with at(quoted(hand)):
            written.append(pbn_hand(parse_cards(hand)) if hand.strip("- ") else "-")
    return "N:" + " ".join(written)
