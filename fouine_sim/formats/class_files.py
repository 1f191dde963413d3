"""Files of hand classes: TOML, a spreadsheet, or a result of evaluate."""

import difflib
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fouine_sim import limits
from fouine_sim.catalog.french_keys import ENGLISH, known_keys
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import decoding, notices, reading, sheets
from fouine_sim.files.notices import at, notice
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import Sheet
from fouine_sim.files.toml import parse_toml
from fouine_sim.formats import tables
from fouine_sim.formats.tables import Columns, FileTable, read_table
from fouine_sim.game.auction import BIDS, LOWEST_BID
from fouine_sim.hands.classes import NAMED, HandClass, parse_bid, parse_class, possible
from fouine_sim.hands.notation.cards import folded, tidy_prose
from fouine_sim.language import marked, tr, tr_n

FORMAT = 1
KEYS = ("name", "hand", "bid")
HEADINGS = {name: name for name in (*KEYS, "format")}
HEADINGS |= {word: ENGLISH[word] for word in ("nom", "main", "mise", "enchere", "annonce")}
# These count only where no column has one of the headings above.
OTHER_HEADINGS = {
    "name": "(class|hand)-name|name-of-(the-)?(class|hand)|(hand-)?class|label|title|category"
    "|nom-de-(la-)?(classe|main)|classe|titre|categorie|name|nom",
    "hand": "hands?|mains?|cards|cartes|holding|condition|expression|definition",
    "bid": "((usual|customary|custom|normal|standard|default|opening|my|our)-)?bid|custom|contract"
    "|(ma-|notre-)?(mise|enchere|annonce)(-habituelle|-usuelle|-normale)?|contrat",
}
OPTIONS = ("partner", "trump", "after")
FRENCH_OPTIONS = {"partenaire": "partner", "atout": "trump", "apres": "after"}
UNSUITED = {
    "name": marked("the column {heading} is not used, as its names repeat or are too long."),
    "bid": marked("the column {heading} is not used, as not all of its cells are bids."),
}
RESULT_TABLES = ("declare", "auction")


def _meanings(cells: Sequence[str]) -> list[str]:
    columns = [HEADINGS.get(folded(cell), "") for cell in cells]
    for number, cell in enumerate(cells):
        bare = folded(re.sub(r"\(.*\)|[:*?.]", "", cell[:80]))
        for column, pattern in OTHER_HEADINGS.items():
            if column not in columns and not columns[number] and re.fullmatch(pattern, bare):
                columns[number] = column
    return columns if "hand" in columns else []


COLUMNS = Columns(_meanings)


class WrittenClass(NamedTuple):
    place: str
    written: Mapping[str, object]
    raising: int = 0
    guessed: bool = False  # whether its name or bid comes from a column with an unusual heading


def read_classes(path: PathLike) -> list[HandClass]:
    content = reading.read_bytes(path, limits.CLASS_FILE_BYTES)
    with at(path):
        entries = _entries(content, reading.named(path).suffix.lower())
        if not 1 <= len(entries) <= limits.ROWS:
            raise InputError(
                tr_n(
                    "it has {n:,} class. Give from 1 to {most:,}.",
                    "it has {n:,} classes. Give from 1 to {most:,}.",
                    len(entries),
                    most=limits.ROWS,
                )
            )
        classes: dict[str, HandClass] = {}
        repeats = []
        for entry in entries:
            with at(entry.place):
                found = _hand_class(entry)
                name = quoted(found.name)
                if classes.get(found.name) == found:
                    said = tr("the class {name} is there again, and counts once.", name=name)
                    repeats.append((entry.place, said))
                elif entry.guessed and found.name in classes:
                    other = _renamed(found, classes)
                    said = tr(
                        "the name {name} is taken, so this class is called {other}.",
                        name=name,
                        other=quoted(other.name),
                    )
                    repeats.append((entry.place, said))
                    classes[other.name] = other
                elif classes.setdefault(found.name, found) != found:
                    raise InputError(tr("the name {name} is taken. Choose another.", name=name))
        notices.notice_each(repeats)
    return list(classes.values())


def _renamed(found: HandClass, classes: Mapping[str, HandClass]) -> HandClass:
    numbered = (replace(found, name=f"{found.name} ({number})") for number in itertools.count(2))
    return next(each for each in numbered if classes.get(each.name, each) == each)


def _entries(content: bytes, suffix: str) -> list[WrittenClass]:
    if (found := tables.binary_sheets(content)) is not None:
        return _sheet_entries(found)
    text = decoding.plain_text(content)
    if suffix == ".toml" or re.search(r"(?m)^ *\[\[", text):
        return _toml_entries(text)
    found = tables.text_sheets(text, COLUMNS)
    entries = _sheet_entries(found)
    if not re.search("[≥≤]", text) and not any(sheet.is_result for sheet in found):
        _notice_lost_signs(entries)
    return entries


def _hand_class(entry: WrittenClass) -> HandClass:
    name, hand, bid = (entry.written.get(column, "") for column in KEYS)
    if not hand or not isinstance(hand, str):
        raise InputError(tr('it has no hand. Give one as text, such as "aces >= 2".'))
    found = possible(parse_class(hand))
    if not isinstance(name, str) or len(name) > limits.NAME_LENGTH:
        raise InputError(
            tr("a name is text in quotes, of up to {most} characters.", most=limits.NAME_LENGTH)
        )
    usual = found.bid if bid == "" else parse_bid(reading.whole_number(str(bid)) or bid)
    raising = entry.raising or found.raising
    return replace(found, name=tidy_prose(name) or found.name, bid=usual, raising=raising)


def _toml_entries(text: str) -> list[WrittenClass]:
    document = parse_toml(text)
    # First, because a later format may have keys that this one lacks.
    reading.check_format({key.lower(): document[key] for key in document}.get("format", 1), FORMAT)
    written = known_keys(document, ("format", "class")).get("class", [])
    if not isinstance(written, list):
        raise InputError(tr("begin each class with [[class]], in double brackets."))
    entries = []
    for number, table in enumerate(written, 1):
        with at(place := tr("class {number}", number=number)):
            entries.append(WrittenClass(place, known_keys(table, KEYS)))
    return entries


def _sheet_entries(found: Sequence[Sheet]) -> list[WrittenClass]:
    if any(sheet.is_result for sheet in found):
        return _result_entries(found)
    if all(COLUMNS.headings_in(sheet.rows) is None for sheet in found):
        COLUMNS.check_not_in_one_column(found)
        raise InputError(tr("no row of headings was found. Begin with the row: name,hand,bid"))
    entries = []
    for sheet in found:
        if table := read_table(sheet, COLUMNS):
            entries += _table_entries(table)
        else:
            notice(
                tr("the sheet {name} has no column hand, and is left out.", name=quoted(sheet.name))
            )
    return entries


def _table_entries(table: FileTable) -> list[WrittenClass]:
    columns, explained, guessed = table.columns, [], False
    with at(table.headings.place):
        for number, cell in enumerate(table.headings.cells):
            column, word, heading = columns[number], folded(cell), quoted(cell)
            if word in HEADINGS:
                continue
            if option := FRENCH_OPTIONS.get(word):
                notice(
                    tr(
                        "the column {heading} is not used. Use --{option}.",
                        heading=heading,
                        option=option,
                    )
                )
                explained.append(number)
            elif not column:
                _check_unknown(cell, columns)
            elif _suits(column, [row.cell(number) for row in table.rows]):
                notice(
                    tr(
                        'the column {heading} is read as "{column}".',
                        heading=heading,
                        column=column,
                    )
                )
                guessed |= column != "hand"
            else:
                notice(tr(UNSUITED[column], heading=heading))
                explained.append(number)
                columns[number] = ""
    table.notice_unused(explained)
    entries = []
    for row in table.rows:
        with at(row.place):
            if any(row.cells[len(columns) :]):
                raise sheets.too_many_cells()
            written = row.record(columns)
            if "name" in columns and (made := row.altered.get(columns.index("name"))):
                notice(sheets.altered(made))
            reading.check_format(reading.whole_number(written.get("format") or "1"), FORMAT)
        entries.append(WrittenClass(row.place, written, guessed=guessed))
    return entries


def _suits(column: str, cells: Sequence[str]) -> bool:
    """Whether a column holds what its unusual heading suggests, and not the user's own notes."""
    cells = [cell for cell in cells if cell]
    if column == "name":
        return len(set(cells)) == len(cells) and all(len(c) <= limits.NAME_LENGTH for c in cells)
    return column != "bid" or all(reading.whole_number(cell) in BIDS for cell in cells)


def _check_unknown(cell: str, columns: Sequence[str]) -> None:
    """Refuse a heading that is an option's, or that looks like a slip."""
    if (word := folded(cell)) in OPTIONS:
        raise InputError(
            tr("a class has no {option}. Remove the column, and use --{option}.", option=word)
        )
    missing = [name for name in KEYS if name not in columns]
    if difflib.get_close_matches(word[:80], missing):
        unknown = tr("unknown heading {heading}.", heading=quoted(cell))
        raise InputError(f"{unknown} {suggestion(word, missing)}")


def _notice_lost_signs(entries: Sequence[WrittenClass]) -> None:
    hands = [(entry.place, str(entry.written.get("hand"))) for entry in entries]
    notices.notice_each(
        [
            (
                place,
                tr(
                    "in {hand}, = is read as exactly equal. Excel turns ≥ and ≤ into = when it "
                    "saves a CSV. Write >=, <= or ==, or save as .xlsx.",
                    hand=quoted(hand),
                ),
            )
            for place, hand in hands
            if re.search(r"(?<![<>=!])=(?![<>=])", hand)
        ]
    )


def _result_entries(found: Sequence[Sheet]) -> list[WrittenClass]:
    """A result has a row for each class, bid and setting."""
    rows: dict[tuple[str, str], list[tuple[str, dict[str, str]]]] = {}
    for sheet in found:
        if sheet.name in RESULT_TABLES:
            columns = [cell.lower() for cell in sheet.rows[0].cells]
            for row in sheet.rows[1:]:
                with at(row.place):
                    record = row.record(columns)
                key = (record.get("name", ""), record.get("hand", ""))
                rows.setdefault(key, []).append((row.place, record))
    if not rows:
        raise InputError(tr("this result has no classes. Name one that evaluate saved."))
    entries = []
    for (name, hand), own in rows.items():
        place, first = own[0]
        bids = {row.get("bid", "") for _, row in own}
        # A class that was judged at one bid keeps it, unless that bid only stood in for none.
        usual = first.get("usual_bid", "")
        bid = bids.pop() if len(bids) == 1 else usual
        bid = "" if not usual and reading.whole_number(bid) == LOWEST_BID else bid
        # No column says that a class is about raising partner, but only named ones are.
        known = NAMED.get(name.partition(",")[0])
        raising = known.raising if known and known.hand in hand else 0
        entries.append(WrittenClass(place, {"name": name, "hand": hand, "bid": bid}, raising))
    return entries
