"""TOML as people type it."""

import contextlib
import difflib
import re
import tomllib
from typing import Any

from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import notices
from fouine_sim.files.quotes import straight_quotes
from fouine_sim.language import tr

# A bare key, or else a comment, a string or a word, in which no key is looked for.
_WORD = r"\w[\w'’\u0300-\u036f]*+"
TOML_PART = re.compile(
    rf"(?P<key>{_WORD})(?=[ \t]*+[=\]])|{_WORD}|#.*"
    r"""|("{3}|'{3})(?s:.*?)(?:\2|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
)
TOML_KEYS = ("format", "name", "count", "description", "when", "bid", "up_to", "hand")


def parse_toml(text: str) -> dict[str, Any]:
    """TOML, forgiving a title above it, French keys, and the curly quotes of a word processor."""
    lines, titles = text.split("\n"), []
    for number, line in enumerate(lines[:-1], 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if not _is_title(line):
                break
            titles.append((notices.line(number), _title_notice(line)))
            lines[number - 1] = ""
    text = "\n".join(lines)
    try:
        document = _parse_leniently(text)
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


def _parse_leniently(text: str) -> dict[str, Any]:
    for attempt in (text, _with_quoted_keys(text)):
        with contextlib.suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(attempt)
    return tomllib.loads(_with_quoted_keys(straight_quotes(text)))


def _with_quoted_keys(text: str) -> str:
    """TOML wants quotes round a key with an accent or an apostrophe, such as règle or jusqu'à."""

    def quote(part: re.Match[str]) -> str:
        is_odd = part["key"] and not re.fullmatch(r"(?a)\w+", part["key"])
        return f'"{part["key"]}"' if is_odd else part[0]

    return TOML_PART.sub(quote, text)


def _key_meant(line: str) -> str | None:
    first = re.split(r"[\s:]", line.strip().lower())[0]
    return next(iter(difflib.get_close_matches(first[:80], TOML_KEYS, 1, 0.75)), None)


def _is_title(line: str) -> bool:
    """Not a key, a table, or a key written with a colon or with no sign."""
    if re.search(r"(?i)=|^\s*(\[|(format|name|count|description)\b)", line):
        return False
    return not (re.match(r"\s*\S+\s*:", line) and _key_meant(line))


def _title_notice(line: str) -> str:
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
