"""Reading files as people save them."""

import codecs
import contextlib
import csv
import io
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from fouine_sim import limits
from fouine_sim.errors import InputError, located, quoted, suggestion

PathLike: TypeAlias = str | os.PathLike[str]

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
ODD_SPACES = dict.fromkeys(map(ord, "\xa0\u202f\u2009\u2007\u3000"), " ") | {0xFEFF: None}
CURLY_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')


def named(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give the name of a file, not a {type(path).__name__}. Save it first.")
    return Path(os.path.expanduser(path))


def read_bytes(path: PathLike, most: int) -> bytes:
    source = named(path)
    try:
        with open(source, "rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {cause}. Check the name and folder.") from None
    if len(content) > most:
        raise InputError(f"{path} is over {most // 10**6} MB, the limit. Split it, or trim it.")
    return content


def read_text(path: PathLike, most: int = limits.FILE_BYTES) -> str:
    """A file's text, whatever its encoding and line endings, with plain spaces."""
    content = read_bytes(path, most)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(f"{path} is a workbook or a document. Save it as CSV or as plain text.")
    for encoding in _encodings(content):
        with contextlib.suppress(UnicodeError):
            text = content.decode(encoding)
            if "\0" not in text:
                return re.sub(r"\r\r?\n|\r", "\n", text).translate(ODD_SPACES).rstrip("\x1a")
    raise InputError(f"{path} is not text that can be read. Save it as UTF-8.")


def _encodings(content: bytes) -> list[str]:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return [encoding]
    if b"\0" in content:
        odd_zeros = content[1::2].count(0) > content[::2].count(0)
        return ["utf-16-le" if odd_zeros else "utf-16-be"]
    return ["utf-8", "cp1252"]


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """TOML, forgiving a title on the first line and the curly quotes of a word processor."""
    text = re.sub(
        r"\A(\s*)(?=[^\W\d])(?!(?i:format|name|count|description)\b)([^=:\[\n]*\n)", r"\1#\2", text
    )
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(CURLY_QUOTES))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{source} is not valid TOML: {str(error)[:200]}. Write one key = value to a line, "
            'with text in quotes, as in when = "aces >= 2".'
        ) from None


def known_keys(table: Any, keys: tuple[str, ...]) -> dict[str, Any]:
    """A TOML table with its keys in standard spelling. Any other key is refused."""
    if not isinstance(table, dict):
        raise InputError(f"expected lines of key = value, with the keys {', '.join(keys)}.")
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = re.sub(r"[ -]+", "_", written.strip().lower())
        if key not in keys:
            raise InputError(f"unknown key {quoted(written)}. {suggestion(key, keys)}")
        if key in found:
            raise InputError(f'"{key}" is written in two ways. Keep to lower case.')
        found[key] = value
    return found


def check_format(found: Any, newest: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError(f"its format must be a whole number, such as {newest}.")
    if found > newest:
        raise InputError(
            f"it has format {found}, and this version reads up to {newest}. Upgrade fouine-sim."
        )


def csv_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its line number."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        with located(f"line {reader.line_num}"):
            raise InputError(f"{error}. Check its quotes.") from None


def open_text(path: PathLike) -> TextIO:
    """A file too large to read at once, in the encoding that its start suggests."""
    with open(Path(path).expanduser(), "rb") as file:
        encoding = _encodings(file.read(4096))[0]
    return open(Path(path).expanduser(), encoding=encoding, errors="replace")
