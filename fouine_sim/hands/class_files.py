"""Files of hand classes: TOML, or a spreadsheet's CSV."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted, suggestion
from fouine_sim.files import reading
from fouine_sim.files.reading import PathLike
from fouine_sim.hands.classes import HandClass, parse_bid, parse_class, possible
from fouine_sim.hands.notation import folded, tidy

FORMAT = 1
COLUMNS = ("name", "hand", "bid")
HEADINGS = {name: name for name in (*COLUMNS, "format")}
HEADINGS |= {"nom": "name", "main": "hand", "mise": "bid", "enchere": "bid", "annonce": "bid"}


def read_classes(path: PathLike) -> list[HandClass]:
    text = reading.read_text(path)
    with located(path):
        is_toml = Path(path).suffix.lower() == ".toml" or re.search(r"(?m)^ *\[\[", text)
        entries = _toml_entries(text) if is_toml else _csv_entries(text)
        if not 1 <= len(entries) <= limits.ROWS:
            raise InputError(f"it has {len(entries)} classes. Give from 1 to {limits.ROWS:,}.")
        classes: dict[str, HandClass] = {}
        for place, entry in entries:
            with located(place):
                found = _hand_class(entry)
                if classes.setdefault(found.name, found) != found:
                    raise InputError(f"the name {quoted(found.name)} is taken. Choose another.")
    return list(classes.values())


def _hand_class(entry: dict[str, Any]) -> HandClass:
    if not entry.get("hand"):
        raise InputError('it has no hand. Give one, such as "aces >= 2".')
    found = possible(parse_class(entry["hand"]))
    name = entry.get("name", "")
    if not isinstance(name, str) or len(name) > limits.NAME_LENGTH:
        raise InputError(f"a name is text in quotes, of up to {limits.NAME_LENGTH} characters.")
    bid = found.bid if entry.get("bid", "") == "" else parse_bid(entry["bid"])
    return replace(found, name=tidy(name) or found.name, bid=bid)


def _toml_entries(text: str) -> list[tuple[str, dict[str, Any]]]:
    document = reading.parse_toml(text, "it")
    reading.check_format(document.get("format", 1), FORMAT)
    tables = reading.known_keys(document, ("format", "class")).get("class", [])
    if not isinstance(tables, list):
        raise InputError("begin each class with [[class]], in double brackets.")
    entries = []
    for number, table in enumerate(tables, 1):
        with located(f"class {number}"):
            entries.append((f"class {number}", reading.known_keys(table, COLUMNS)))
    return entries


def _csv_entries(text: str) -> list[tuple[str, dict[str, Any]]]:
    for delimiter in ",;\t|":
        rows = list(reading.csv_rows(text, delimiter))
        for start, (line, cells) in enumerate(rows):
            if "hand" in (HEADINGS.get(folded(cell)) for cell in cells):
                with located(f"line {line}"):
                    columns = _columns(cells)
                body = [row for row in rows[start + 1 :] if _is_entry(row[1], cells)]
                return [(f"line {line}", _entry(columns, line, cells)) for line, cells in body]
    raise InputError("no row of headings was found. Begin with the row: name,hand,bid")


def _is_entry(cells: list[str], headings: list[str]) -> bool:
    is_comment = cells[0].startswith("#") and not any(cells[1:])
    return cells != headings and not is_comment


def _columns(cells: list[str]) -> list[str]:
    """Each column's meaning. Others are the user's own notes, unless they look like a slip."""
    columns = [HEADINGS.get(folded(cell), "") for cell in cells]
    for cell, column in zip(cells, columns, strict=True):
        advice = suggestion(folded(cell), [name for name in COLUMNS if name not in columns])
        if not column and advice.endswith("?"):
            raise InputError(f"unknown heading {quoted(cell)}. {advice}")
        if not column and folded(cell) in ("partner", "trump", "after"):
            raise InputError(f"a class has no {cell}. Remove the column, and use --{folded(cell)}.")
        if column and columns.count(column) > 1:
            raise InputError(f'two columns are headed "{column}". Remove one.')
    return columns


def _entry(columns: list[str], line: int, cells: list[str]) -> dict[str, Any]:
    with located(f"line {line}"):
        if any(cells[len(columns) :]):
            raise InputError("it has more cells than headings. Put quotes round text with commas.")
        # A spreadsheet keeps text from being a formula with a leading apostrophe.
        plain = (re.sub(r"^'(?=[=+\-@])", "", cell) for cell in cells)
        entry = dict(zip(columns, plain, strict=False))
        written = entry.get("format") or "1"
        reading.check_format(int(written) if re.fullmatch("[0-9]{1,9}", written) else None, FORMAT)
    return entry
