"""Reading files as people save them."""

import contextlib
import difflib
import functools
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import encodings, notices, run_files
from fouine_sim.files.failures import why
from fouine_sim.language import tr

PathLike: TypeAlias = str | os.PathLike[str]

ODD_SPACES = dict.fromkeys(map(ord, "\xa0\u202f\u2009\u2007\u3000"), " ") | {0xFEFF: None}
CURLY_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
ZIP, PARQUET = b"PK\x03\x04", b"PAR1"
DOCUMENTS = (ZIP, b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
# A bare key, or else a comment, a string or a word, in which no key is looked for.
_WORD = r"\w[\w'’\u0300-\u036f]*+"
TOML_PART = re.compile(
    rf"(?P<key>{_WORD})(?=[ \t]*+[=\]])|{_WORD}|#.*"
    r"""|("{3}|'{3})(?s:.*?)(?:\2|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
)
TOML_KEYS = ("format", "name", "count", "description", "when", "bid", "up_to", "hand")


def named(path: object) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise InputError(
            tr(
                'Give the name of a file, such as "mine.csv", not a {kind}.',
                kind=type(path).__name__,
            )
        )
    return Path(os.path.expanduser(name))


@contextlib.contextmanager
def opening(path: PathLike) -> Iterator[Path]:
    """The file to open, with the system's refusal put into words."""
    source = named(path)
    run_files.will_read(os.fspath(path))
    try:
        yield source
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = why(error)
        raise InputError(
            tr("Cannot read {path}: {cause}. Check the name and folder.", path=path, cause=cause)
        ) from None


def read_bytes(path: PathLike, most: int) -> bytes:
    with opening(path) as source, open(source, "rb") as file:
        content = file.read(most + 1)
    if len(content) > most:
        raise InputError(
            tr(
                "{path} is over {size} MB, the limit. Split it, or trim it.",
                path=path,
                size=most // 10**6,
            )
        )
    return content


def read_text(path: PathLike, most: int = limits.FILE_BYTES) -> str:
    content = read_bytes(path, most)
    with notices.at(path):
        return decoded(content)


def decoded(content: bytes) -> str:
    """A file's text, whatever its encoding and line endings, with plain spaces."""
    if content.startswith(DOCUMENTS):
        raise InputError(tr("it is a workbook or a document. Save it as CSV or as plain text."))
    encoding = encodings.encoding_of(content, whole=True)
    with contextlib.suppress(UnicodeError):
        text = content.decode(encoding)
        if "\0" not in text:
            _echo(encoding)
            return re.sub(r"\r\r?\n|\r", "\n", text).translate(ODD_SPACES).rstrip("\x1a")
    raise InputError(tr("it is not text that can be read. Save it as UTF-8."))


def _echo(encoding: str) -> None:
    if encoding == encodings.MAC:
        notices.notice(tr("it is read as Mac Roman. If its accents look wrong, save it as UTF-8."))


def open_text(path: PathLike) -> TextIO:
    """A file too large to read at once, in the encoding that its start suggests."""
    with opening(path) as source:
        with open(source, "rb") as file:
            encoding = encodings.encoding_of(file.read(65536), whole=False)
        with notices.at(path):
            _echo(encoding)
        return open(source, encoding=encoding, errors="replace")


def parse_toml(text: str) -> dict[str, Any]:
    """TOML, forgiving a title above it, French keys, and the curly quotes of a word processor."""
    lines, titles = text.split("\n"), []
    for number, line in enumerate(lines[:-1], 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if not _is_title(line):
                break
            titles.append((notices.line(number), _title_remark(line)))
            lines[number - 1] = ""
    text = "\n".join(lines)
    try:
        document = _forgiven(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            tr(
                "it is not valid TOML: {cause}. Write one key = value to a line, "
                'with text in quotes, as in when = "aces >= 2".',
                cause=str(error)[:200],
            )
        ) from None
    notices.notice_each(titles)
    return document


def _forgiven(text: str) -> dict[str, Any]:
    for attempt in (text, _with_quoted_keys(text)):
        with contextlib.suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(attempt)
    return tomllib.loads(_with_quoted_keys(text.translate(CURLY_QUOTES)))


def _with_quoted_keys(text: str) -> str:
    """TOML wants quotes round a key with an accent or an apostrophe, such as règle or jusqu'à."""

    def mended(part: re.Match[str]) -> str:
        is_odd = part["key"] and not re.fullmatch(r"(?a)\w+", part["key"])
        return f'"{part["key"]}"' if is_odd else part[0]

    return TOML_PART.sub(mended, text)


def _key_meant(line: str) -> str | None:
    first = re.split(r"[\s:]", line.strip().lower())[0]
    return next(iter(difflib.get_close_matches(first[:80], TOML_KEYS, 1, 0.75)), None)


def _is_title(line: str) -> bool:
    """Not a key, a table, or a key written with a colon or with no sign."""
    if re.search(r"(?i)=|^\s*(\[|(format|name|count|description)\b)", line):
        return False
    return not (re.match(r"\s*\S+\s*:", line) and _key_meant(line))


def _title_remark(line: str) -> str:
    if key := _key_meant(line):
        return tr(
            '{text} is taken for a title, and left out. If it is the key "{key}", '
            "write it as {key} = and then its value.",
            text=quoted(line.strip()),
            key=key,
        )
    return notices.title(line)


def known_keys(table: object, keys: tuple[str, ...]) -> dict[str, Any]:
    """A TOML table with its keys in standard spelling. Any other key is refused."""
    if not isinstance(table, dict):
        raise InputError(
            tr("expected lines of key = value, with the keys {keys}.", keys=", ".join(keys))
        )
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = re.sub(r"[ -]+", "_", str(written).strip().lower())
        if key not in keys:
            unknown = tr("unknown key {key}.", key=quoted(written))
            raise InputError(f"{unknown} {suggestion(key, keys)}")
        if key in found:
            raise InputError(tr('"{key}" is written in two ways. Keep to lower case.', key=key))
        found[key] = value
    return found


def check_format(found: object, newest: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError(tr("its format must be a whole number, such as {newest}.", newest=newest))
    if found > newest:
        raise InputError(
            tr(
                "it has format {found}, and this version reads up to {newest}. Upgrade fouine-sim.",
                found=found,
                newest=newest,
            )
        )


@functools.lru_cache(maxsize=1024)
def whole_number(text: str) -> int | None:
    """A whole number as a spreadsheet may write it: 65, +65, 65.0, 65,00 or 6.5E+01."""
    match = re.fullmatch(r"([+-]?[0-9]{1,30})(?:[.,]([0-9]{0,30}))?(?:[eE]\+?([0-9]{1,2}))?", text)
    if not match:
        return None
    decimals = match[2] or ""
    number, left = divmod(int(match[1] + decimals) * 10 ** int(match[3] or 0), 10 ** len(decimals))
    # With an exponent, a long number has lost its last digits.
    return None if left or (match[3] and abs(number) >= 10**11) else number
