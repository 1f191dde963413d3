"""Deals and endings to solve, from a file in any layout."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import decoding, notices, reading, sheets
from fouine_sim.files.notices import at
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Sheet, SheetRow
from fouine_sim.formats import tables
from fouine_sim.formats.deal_files import deal_lines, deal_tables, pbn, printed_deals
from fouine_sim.formats.deal_files.boards import NO_TRUMP, Board, mentions_a_hand
from fouine_sim.game.cards import Cards, Suit
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.card_language import suit_beside
from fouine_sim.hands.notation.cards import (
    SEAT_LETTERS,
    SUIT_LETTERS,
    folded,
    parse_seat,
    parse_suit,
)
from fouine_sim.hands.notation.deals import EXAMPLE, parse_deal, words_of
from fouine_sim.language import tr

FORMAT = 1


class _Problem(NamedTuple):
    hands: tuple[Cards, ...]
    declarer: int
    trump: Suit
    leader: int


class Problem(_Problem):
    """A deal or an ending to solve. Unless another seat is named, the declarer leads."""

    def __new__(
        cls, hands: tuple[Cards, ...], declarer: int, trump: Suit, leader: int | None = None
    ) -> Self:
        return super().__new__(cls, hands, declarer, trump, declarer if leader is None else leader)


class Defaults(NamedTuple):
    """The options, which stand in where a file does not say."""

    declarer: int | None
    trump: str | None  # as typed, since a C may mean something else beside French cards
    leader: int | None


def read_problems(
    path: PathLike, declarer: int | None, trump: str | None, leader: int | None = None
) -> list[Problem]:
    content = reading.read_bytes(path, limits.DEAL_FILE_BYTES)
    with at(path):
        if (found := tables.binary_sheets(content)) is None:
            return parse_problems(decoding.plain_text(content), declarer, trump, leader)
        return _some(_in_sheets(found, Defaults(declarer, trump, leader)))


def parse_problems(
    text: str, declarer: int | None, trump: str | None, leader: int | None = None
) -> list[Problem]:
    """The deals of a file in any layout. The arguments stand in for what it does not say."""
    return _some(_in_text(text, Defaults(declarer, trump, leader)))


def _some(problems: list[Problem]) -> list[Problem]:
    if not problems:
        raise InputError(
            tr("it holds no deal. Write one to a line, as in {example} S D", example=EXAMPLE)
        )
    return problems


def _in_text(text: str, options: Defaults) -> list[Problem]:
    for stated in re.finditer(r"(?im)^[ \t]*#[ \t]*format[^\w\n]+([0-9]{1,9})[^\w\n]*$", text):
        with at(notices.line(text.count("\n", 0, stated.start()) + 1)):
            reading.check_format(int(stated[1]), FORMAT)
    if pbn.is_pbn(text):
        return _problems(pbn.boards(text), options)
    if tables.is_json(text):
        return _in_sheets(tables.text_sheets(text, deal_tables.COLUMNS), options)
    if (printed := printed_deals.boards(text)) is not None:
        return _problems(printed, options)
    found = tables.text_sheets(text, deal_tables.COLUMNS)
    if any(sheet.is_result for sheet in found):
        return _in_sheets(found, options)
    lines = [
        SheetRow(notices.line(number), [line]) for number, line in enumerate(text.split("\n"), 1)
    ]
    return _in_table_or_lines(found[0], lines, options) if found else []


def _in_sheets(found: Sequence[Sheet], options: Defaults) -> list[Problem]:
    problems = []
    for sheet in deal_tables.of_results(found):
        texts = (" ".join(row.cells) for row in sheet.rows)
        if deal_tables.columns_of(sheet) or any(map(_is_like_a_deal, texts)):
            problems += _in_table_or_lines(sheet, sheet.rows, options)
        else:
            sheets.notice_no_deal(sheet.name)
    return problems


def _in_table_or_lines(sheet: Sheet, lines: Sequence[SheetRow], options: Defaults) -> list[Problem]:
    """What looks like headings may be only a title over plain lines, so both ways are tried."""

    def as_lines() -> list[Problem]:
        return _problems(_in_lines(lines), options)

    def as_table() -> list[Problem]:
        above, below = deal_tables.split(sheet)
        return _problems(_in_lines(above, alone=False) + below, options)

    if not (columns := deal_tables.columns_of(sheet)):
        return as_lines()
    failures = []
    for read in (as_lines, as_table) if columns == {"deal"} else (as_table, as_lines):
        try:
            with notices.on_success():
                return _some(read())
        except InputError as error:
            failures.append(error)
    raise failures[0]


def _is_like_a_deal(text: str) -> bool:
    return mentions_a_hand(text) or bool(re.match(r"(?i)\W*[NESW] ?:", text))


def _in_lines(lines: Sequence[SheetRow], alone: bool = True) -> list[Board]:
    """Above the first deal, a line that cannot be one is a title, and the reader is told."""
    boards: list[Board] = []
    titles, failure = [], None
    for row in lines:
        text = " ".join(row.cells).partition("#")[0]
        try:
            with at(row.place):
                if board := deal_lines.board(row.place, text):
                    if not boards:
                        parse_deal(board.deal, ending=True)
                    boards.append(board)
        except InputError as error:
            if boards or mentions_a_hand(text):
                raise
            if _is_like_a_deal(text):
                failure = failure or error
                left_out = tr("{text} is left out, as it cannot be read.", text=quoted(text))
                advice = tr('Write a deal as in "{example}".', example=EXAMPLE)
                titles.append((row.place, f"{left_out} {advice}"))
            elif not _is_headings(text):
                titles.append((row.place, notices.title(text)))
    if failure and alone and not boards:
        raise failure
    if boards or not alone:
        notices.notice_each(titles)
    return boards


def _is_headings(text: str) -> bool:
    known = {*deal_tables.HEADINGS, *deal_tables.ANSWERS, "sep="}
    return all(folded(word) in known for word in words_of(text))


def _problems(boards: Sequence[Board], options: Defaults) -> list[Problem]:
    problems, remarks = [], []
    for board in boards:
        with at(board.place):
            problem, said = _problem(board, options)
        problems += [problem] if problem else []
        remarks += [(kind, board.place, message) for kind, message in said.items()]
    notices.notice_by_kind(remarks)
    return problems


def _problem(board: Board, options: Defaults) -> tuple[Problem | None, dict[str, str]]:
    """The problem, if there is one to solve, and each kind of notice of how it was read."""
    hands, said = parse_deal(board.deal, ending=True), {}
    if board.commas:
        said["commas"] = tr("the commas in its hands are read as dots.")
    no_trump = bool(re.fullmatch(NO_TRUMP, board.trump))
    if no_trump and options.trump is None:
        raise InputError(
            tr("no-trump is not a suit, and La Fouine needs one. Name one, or give --trump.")
        )
    if no_trump:
        said["no-trump"] = tr("La Fouine has no contract in no-trump, so --trump is used.")
    own_trump, cards = "" if no_trump else board.trump, board.as_written or board.deal
    if options.trump and not own_trump:  # then it must make sense beside these cards
        suit_beside(options.trump, cards, french_heading=board.french_heading)
    written = (
        parse_seat(board.declarer) if board.declarer else None,
        suit_beside(own_trump, cards, french_heading=board.french_heading) if own_trump else None,
        parse_seat(board.leader) if board.leader else None,
    )
    asked = (options.declarer, parse_suit(options.trump) if options.trump else None, options.leader)
    chosen = []
    for option, own, given in zip(Defaults._fields, written, asked, strict=True):
        chosen.append(given if own is None else own)
        if own is not None and given is not None and own != given:
            suits, seats = map(shown.suit, SUIT_LETTERS), map(shown.seat, SEAT_LETTERS)
            letters = list(suits if option == "trump" else seats)
            said[option] = tr(
                "it says {own} where --{option} says {given}. {own} is used, "
                "as the option only fills a gap.",
                own=letters[own],
                option=option,
                given=letters[given],
            )
    declarer, trump, leader = chosen
    if declarer is None or trump is None:
        if board.passed_out:
            return None, {"passed": tr("all four passed, so this deal is left out.")}
        raise InputError(
            tr(
                "write the declarer and the trump after the deal, as in: N S. "
                "Or give --declarer and --trump."
            )
        )
    problem = Problem(hands, declarer, trump, leader)
    if leader is None and board.played_first.upper() not in ("", SEAT_LETTERS[declarer]):
        said["play"] = tr(
            "its Play tag has {seat} lead, but in La Fouine the declarer leads. "
            "To have another seat lead, give --leader.",
            seat=quoted(board.played_first),
        )
    return problem, said
