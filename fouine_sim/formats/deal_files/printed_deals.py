"""The boards in what solve and replay print, in either language, as tables or as Markdown."""

import re
from typing import NamedTuple

from fouine_sim.errors import InputError
from fouine_sim.files import notices
from fouine_sim.files.notices import at
from fouine_sim.files.sheets import Sheet, SheetRow
from fouine_sim.formats.deal_files import deal_lines, deal_tables
from fouine_sim.formats.deal_files.boards import Board, mentions_a_hand
from fouine_sim.hands.notation.cards import FRENCH_SEATS, SEAT_NAMES, folded, parse_seat
from fouine_sim.language import tr

SEAT = rf"\b({'|'.join([*SEAT_NAMES, *map(str.title, FRENCH_SEATS)])})"
# What the reports say, in either language. A test reads their own words back.
DECLARES = re.compile(rf"{SEAT} (?:declares in|prend en) (\w+)(.*)")
LEADS = re.compile(rf"{SEAT} (?:is on lead|entame)")
PLAYS_FOR = re.compile(rf"{SEAT} (?:plays for|joue) [0-9]+, (?:with|atout) (\w+)")
ALL_PASS = re.compile("All four pass|Tout le monde passe")
HANDS_HEADINGS = (["seat", "hand"], ["place", "main"])
PLAIN_RULE = re.compile(r"\s*-{3,}( +-{3,})+\s*")
MARKDOWN_RULE = re.compile(r"\s*\|( *:?-+:? *\|)+\s*")


class _PrintedTable(NamedTuple):
    start: int
    stop: int
    lines: list[SheetRow]  # the headings first

    @property
    def is_hands(self) -> bool:
        return [folded(cell) for cell in self.lines[0].cells[:2]] in HANDS_HEADINGS


def boards(text: str) -> list[Board] | None:
    """None if the text has no such table."""
    texts = text.split("\n")
    rules = [n for n, each in enumerate(texts) if n and "--" in each and _is_rule(each)]
    every = [_table(texts, rule) for rule in rules]
    tables = [
        each
        for each in every
        if each.is_hands or deal_tables.COLUMNS.score(each.lines[0].cells) > 1
    ]
    if not tables:
        return None
    found: list[Board] = []
    stops = [0, *(table.stop for table in tables)]
    starts = [*(table.start for table in tables), len(texts)]
    prose = [" ".join(" ".join(texts[a:b]).split()) for a, b in zip(stops, starts, strict=True)]
    for number, table in enumerate(tables):
        found += _loose(texts, stops[number], table.start)
        if table.is_hands:
            found.append(_of_hands(table.lines, prose[number], prose[number + 1]))
        else:
            found += deal_tables.split(Sheet("", table.lines, is_result=True))[1]
    return found + _loose(texts, stops[-1], len(texts))


def _is_rule(text: str) -> bool:
    return bool(PLAIN_RULE.fullmatch(text) or MARKDOWN_RULE.fullmatch(text))


def _table(texts: list[str], rule: int) -> _PrintedTable:
    is_markdown = "|" in texts[rule]
    edges = [match.start() for match in re.finditer("-+", texts[rule])][1:]

    def cells(text: str) -> list[str]:
        if is_markdown:
            return [cell.strip() for cell in text.strip().strip("|").split("|")]
        return [text[a:b].strip() for a, b in zip([0, *edges], [*edges, None], strict=True)]

    lines, stop = [SheetRow(notices.line(rule), cells(texts[rule - 1]))], rule + 1
    while stop < len(texts) and texts[stop].strip():
        row = cells(texts[stop])
        stop += 1
        # A cell too wide for its column goes on below, where the declarer is blank.
        if not is_markdown and len(lines) > 1 and not row[1] and ":" not in row[0]:
            lines[-1].cells[0] += f" {row[0]}"
        else:
            lines.append(SheetRow(notices.line(stop), row))
    return _PrintedTable(rule - 1, stop, lines)


def _loose(texts: list[str], start: int, stop: int) -> list[Board]:
    """Deals that were added between the tables."""
    found: list[Board] = []
    for number in range(start, stop):
        if mentions_a_hand(texts[number]) or re.match(r"\s*[NESWO]:", texts[number]):
            with at(place := notices.line(number + 1)):
                found += filter(None, [deal_lines.board(place, texts[number])])
    return found


def _of_hands(lines: list[SheetRow], before: str, after: str) -> Board:
    """solve states the contract above the hands, and replay below them."""
    with at(lines[0].place):
        hands = {parse_seat(row.cells[0]): row.cells[1] for row in lines[1:] if row.cells[1:]}
        if len(hands) != 4 or len(lines) != 5:
            raise InputError(tr("the table needs a row for each of the four seats. Restore it."))
        board = Board(lines[0].place, deal_tables.deal_of([hands[seat] for seat in range(4)]))
    if stated := DECLARES.search(before):
        leader = LEADS.search(stated[3])
        return board._replace(
            declarer=stated[1], trump=stated[2], leader=leader[1] if leader else ""
        )
    if stated := PLAYS_FOR.search(after):
        return board._replace(declarer=stated[1], trump=stated[2])
    return board._replace(passed_out=bool(ALL_PASS.search(after)))
