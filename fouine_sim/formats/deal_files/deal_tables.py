"""The boards in a table with headings: a spreadsheet, a log, or a result of solve or replay."""

from collections.abc import Sequence

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import sheets
from fouine_sim.files.notices import at
from fouine_sim.files.sheets import Sheet, SheetRow
from fouine_sim.formats.deal_files.boards import Board
from fouine_sim.formats.tables import Columns, read_table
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


def _meanings(cells: Sequence[str]) -> list[str]:
    if cells[0].startswith("#") and len(cells[0]) > 1:
        return []
    words = [folded(cell) for cell in cells]
    # Beside the hands, as in a log, the deal is a number.
    numbered = {"hands", "mains", "pbn", "north", "nord"} & set(words)
    columns = [
        "" if numbered and word in ("deal", "donne") else HEADINGS.get(word, "") for word in words
    ]
    return columns if "deal" in columns or set(columns) >= set(SEATS) else []


def _is_remark(row: SheetRow, columns: Sequence[str]) -> bool:
    """Or blank. But "#12" in a column of its own numbers a deal."""
    is_numbered = row.cells[0][1:].isdecimal() and any(row.cells[1:])
    return not is_numbered and not _has_words(row.cells)


def _has_words(cells: Sequence[str]) -> bool:
    return bool(words_of(" ".join(cells).partition("#")[0]))


COLUMNS = Columns(_meanings, _is_remark, titles_above=False)


def columns_of(sheet: Sheet) -> set[str]:
    """What its headings name. A lone "deal" may be a title, so headings have a second cell."""
    start = COLUMNS.headings_in(sheet.rows)
    if start is None or sum(map(bool, sheet.rows[start].cells)) < 2:
        return set()
    return set(_meanings(sheet.rows[start].cells)) - {""}


def of_results(found: Sequence[Sheet]) -> list[Sheet]:
    """The other tables of a result only repeat its deals."""
    wanted = [sheet for sheet in found if not sheet.is_result or sheet.name in RESULT_TABLES]
    if found and not wanted:
        raise InputError(tr("this result has no deals. Name one that solve saved."))
    return wanted


def split(sheet: Sheet) -> tuple[list[SheetRow], list[Board]]:
    """The rows above its headings, and the boards below."""
    if (table := read_table(sheet, COLUMNS)) is None:
        return sheet.rows, []
    words = [folded(cell) for cell in table.headings.cells]
    is_ours = table.is_result or {"schema", "calls"} <= set(words)
    boards, in_french = [], "atout" in words
    for row in table.rows:
        with at(row.place):
            boards.append(_board(row, table.columns, is_ours)._replace(french_heading=in_french))
    if not is_ours:
        table.notice_unused([number for number, word in enumerate(words) if word in ANSWERS])
    return table.above, boards


def _board(row: SheetRow, columns: Sequence[str], is_ours: bool) -> Board:
    if is_ours and len(row.cells) < len(columns):
        raise sheets.cut_short()
    if _has_words(row.cells[len(columns) :]):
        raise sheets.too_many_cells()
    cells = {name: cell.partition("#")[0].strip() for name, cell in row.record(columns).items()}
    hands = [] if cells.get("deal") else [cells.get(seat, "") for seat in SEATS]
    deal = cells.get("deal") or _of_seats(hands)
    declarer, trump, leader = (cells.get(name, "") for name in ("declarer", "trump", "leader"))
    passed_out = is_ours and not declarer
    return Board(row.place, deal, declarer, trump, leader, passed_out, as_written=" ".join(hands))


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
