"""Whole deals and endings in PBN, alone or in a file."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices, reading, tables
from fouine_sim.files.notices import at
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Line, Sheet
from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards, Suit
from fouine_sim.hands import deal_lines, deal_tables, pbn, printed_deals
from fouine_sim.hands.boards import NO_TRUMP, Board, mentions_a_hand
from fouine_sim.hands.notation import (
    SEAT_LETTERS,
    SUIT_LETTERS,
    cards_text,
    folded,
    parse_cards,
    parse_seat,
    parse_suit,
    tidy,
)
from fouine_sim.language import marked, tr, tr_n

FORMAT = 1
EXAMPLE = "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"
HAND_OF = (
    marked("in North's hand {hand}: {cause}"),
    marked("in East's hand {hand}: {cause}"),
    marked("in South's hand {hand}: {cause}"),
    marked("in West's hand {hand}: {cause}"),
)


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


class Options(NamedTuple):
    """What stands in where a file does not say."""

    declarer: int | None
    trump: int | None
    leader: int | None


def parse_deal(text: str, *, ending: bool = False) -> tuple[Cards, ...]:
    """The four hands, from North round to West. An ending may have fewer than ten cards each."""
    first, colon, rest = tidy(text).strip('"').partition(":")
    words = deal_lines.words_of(rest)
    if not colon or len(words) != 4 or not all("." in word or word == "-" for word in words):
        raise InputError(
            tr(
                "{text} is not a deal. Write the first seat, a colon and four hands, "
                'as in "{example}".',
                text=quoted(text),
                example=EXAMPLE,
            )
        )
    if re.search("[234]", rest) and any(len(re.findall(r"10|\w", word)) == 13 for word in words):
        raise InputError(
            tr(
                "this is a bridge deal, with thirteen cards to a hand. La Fouine has ten, "
                "from a deck with no 2, 3 or 4. Deal again with those forty cards."
            )
        )
    hands, dealt, start = [0] * 4, 0, parse_seat(first)
    for step, word in enumerate(words):
        seat = (start + step) % 4
        try:
            hands[seat] = 0 if word == "-" else parse_cards(word)
        except InputError as error:
            raise InputError(tr(HAND_OF[seat], hand=quoted(word), cause=error)) from None
        if twice := dealt & hands[seat]:
            raise InputError(
                tr("{cards} is dealt twice. Each card comes once.", cards=cards_text(twice))
            )
        dealt |= hands[seat]
    sizes = [count(hand) for hand in hands]
    if "-" in words:
        if sorted(sizes) != [0, HAND_SIZE, HAND_SIZE, HAND_SIZE]:
            raise InputError(
                tr('"-" can stand for one hand only, beside three of ten cards. Write it out.')
            )
        hands[sizes.index(0)] = DECK ^ dealt
    elif len(set(sizes)) > 1 or not (sizes[0] == HAND_SIZE or (ending and dealt)):
        raise _uneven(sizes, DECK ^ dealt, ending)
    return tuple(hands)


def _uneven(sizes: Sequence[int], missing: Cards, ending: bool) -> InputError:
    counts = tr("North {n}, East {e}, South {s}, West {w}", **dict(zip("nesw", sizes, strict=True)))
    if ending and max(sizes) < HAND_SIZE:
        return InputError(
            tr(
                "the hands are uneven or empty ({sizes}). In an ending, give each seat the same "
                "number of cards.",
                sizes=counts,
            )
        )
    if not missing:
        return InputError(
            tr("the hands are uneven ({sizes}). Give each seat ten cards.", sizes=counts)
        )
    return InputError(
        tr_n(
            "{cards} is missing ({sizes}). Give each seat ten cards.",
            "{cards} are missing ({sizes}). Give each seat ten cards.",
            count(missing),
            cards=cards_text(missing),
            sizes=counts,
        )
    )


def read_problems(
    path: PathLike, declarer: int | None, trump: int | None, leader: int | None = None
) -> list[Problem]:
    content = reading.read_bytes(path, limits.DEAL_FILE_BYTES)
    with at(path):
        if (found := tables.binary_sheets(content)) is None:
            return parse_problems(reading.decoded(content), declarer, trump, leader)
        return _problems(_in_sheets(found), Options(declarer, trump, leader))


def parse_problems(
    text: str, declarer: int | None, trump: int | None, leader: int | None = None
) -> list[Problem]:
    """The deals of a file in any layout. The arguments stand in for what it does not say."""
    return _problems(_in_text(text), Options(declarer, trump, leader))


def _in_text(text: str) -> list[Board]:
    for stated in re.finditer(r"(?im)^[ \t]*#[ \t]*format[^\w\n]+([0-9]{1,9})[^\w\n]*$", text):
        with at(notices.line(text.count("\n", 0, stated.start()) + 1)):
            reading.check_format(int(stated[1]), FORMAT)
    if (found := tables.json_sheets(text)) is not None:
        return _in_sheets(found)
    if pbn.is_pbn(text):
        return pbn.boards(text)
    if (printed := printed_deals.boards(text)) is not None:
        return printed
    found = tables.csv_sheets(text, deal_tables.score)
    if any(map(deal_tables.has_headings, found)):
        return _in_sheets(found)
    lines = enumerate(text.split("\n"), 1)
    return _in_lines([Line(notices.line(number), [line]) for number, line in lines])


def _in_sheets(found: Sequence[Sheet]) -> list[Board]:
    boards = []
    for sheet in deal_tables.of_results(found):
        if deal_tables.has_headings(sheet):
            above, below = deal_tables.split(sheet)
            boards += _in_lines(above, alone=False) + below
        elif any(_is_like_a_deal(" ".join(line.cells)) for line in sheet.lines):
            boards += _in_lines(sheet.lines)
        else:
            notices.notice(
                tr("the sheet {name} has no deal, and is left out.", name=quoted(sheet.name))
            )
    return boards


def _is_like_a_deal(text: str) -> bool:
    return mentions_a_hand(text) or bool(re.match(r"(?i)\W*[NESW] ?:", text))


def _in_lines(lines: Sequence[Line], alone: bool = True) -> list[Board]:
    """Above the first deal, a line that cannot be one is a title, and the reader is told."""
    boards: list[Board] = []
    titles, failure = [], None
    for line in lines:
        text = " ".join(line.cells).partition("#")[0]
        try:
            with at(line.place):
                if board := deal_lines.board(line.place, text):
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
                titles.append((line.place, f"{left_out} {advice}"))
            elif not _is_headings(text):
                titles.append((line.place, notices.title(text)))
    if failure and alone and not boards:
        raise failure
    if boards or not alone:
        notices.notice_each(titles)
    return boards


def _is_headings(text: str) -> bool:
    known = {*deal_tables.HEADINGS, *deal_tables.ANSWERS, "sep="}
    return all(folded(word) in known for word in deal_lines.words_of(text))


def _problems(boards: Sequence[Board], options: Options) -> list[Problem]:
    problems = []
    remarks: dict[str, list[tuple[str, str]]] = {}
    for board in boards:
        with at(board.place):
            problem, said = _problem(board, options)
        problems += [problem] if problem else []
        for kind, message in said.items():
            remarks.setdefault(kind, []).append((board.place, message))
    for of_a_kind in remarks.values():
        notices.notice_each(of_a_kind)
    if not problems:
        raise InputError(
            tr("it holds no deal. Write one to a line, as in {example} S D", example=EXAMPLE)
        )
    return problems


def _problem(board: Board, options: Options) -> tuple[Problem | None, dict[str, str]]:
    """The problem, if there is one to solve, and each kind of remark on how it was read."""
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
    written = Options(
        parse_seat(board.declarer) if board.declarer else None,
        parse_suit(board.trump) if board.trump and not no_trump else None,
        parse_seat(board.leader) if board.leader else None,
    )
    chosen = []
    for option, own, given in zip(Options._fields, written, options, strict=True):
        chosen.append(given if own is None else own)
        if own is not None and given is not None and own != given:
            letters = SUIT_LETTERS if option == "trump" else SEAT_LETTERS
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
