"""Update the French catalog with the messages in the code, and compile it: `make messages`."""

import ast
import datetime
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "fouine_sim"
FRENCH = PACKAGE / "locale" / "fr" / "LC_MESSAGES" / "fouine_sim.po"
COMPILED = FRENCH.with_suffix(".mo")
# Which arguments of each function are messages, and which is a context.
KEYWORDS = {"tr": (1,), "tr_n": (1, 2), "marked": (1,), "marked_as": ((1, "c"), 2)}

PLURAL_FORMS = "nplurals=2; plural=(n > 1);"
HEADER = rf"""# French for fouine-sim, written by a language model. See docs/french.md.
msgid ""
msgstr ""
"Project-Id-Version: fouine-sim\n"
"Language: fr\n"
"Plural-Forms: {PLURAL_FORMS}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""

Wording = str | tuple[str, ...]


def _in_python(
    file: BinaryIO, *_: object, options: object
) -> Iterator[tuple[int, str, tuple, list[str]]]:
    """A reader for Babel. Its own stumbles on an f-string in a call, and on a call in one."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in KEYWORDS:
            texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            yield call.lineno, call.func.id, tuple(texts), []


READERS = {".py": _in_python, ".html": "jinja2.ext:babel_extract"}


def in_the_code() -> Iterator[tuple[str, Wording, str | None]]:
    """The file, the English and the context of every marked message."""
    for path in sorted(PACKAGE.rglob("*"), key=Path.as_posix):
        if path.suffix in READERS:
            # Unless told, Jinja's reader passes over a template that it cannot parse.
            found = extract_from_file(
                READERS[path.suffix], path, KEYWORDS, options={"silent": "false"}
            )
            for _, english, _, context in found:
                yield path.relative_to(PACKAGE).as_posix(), english, context


def updated(old: Catalog) -> Catalog:
    """Today's messages, each with the translation that it already had."""
    catalog = Catalog()  # with no locale, or Babel would give French a third form for millions
    for file, english, context in in_the_code():
        message = catalog.add(english, locations=[(file, None)], context=context)
        known = old.get(english, context)
        if known and known.id == message.id:
            message.string, message.user_comments = known.string, known.user_comments
        elif message.pluralizable and not message.string:
            message.string = ("", "")
    return catalog


def read() -> Catalog:
    with FRENCH.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalog: Catalog) -> None:
    for message in catalog:
        # Babel guesses at a format, and takes "95% interval" for one of printf's.
        message.flags.clear()
    body = io.BytesIO()
    write_po(body, catalog, width=100, omit_header=True, include_lineno=False)
    FRENCH.write_bytes(HEADER.encode() + body.getvalue().rstrip() + b"\n")


def _is_translated(message: Message) -> bool:
    return all(message.string) if message.pluralizable else bool(message.string)


def compiled(catalog: Iterable[Message]) -> bytes:
    """What gettext reads. A message with only some of its forms is left out, and stays English."""
    # With a fixed date, the same messages always give the same bytes.
    done = Catalog(locale="fr", creation_date=datetime.datetime.fromtimestamp(0, datetime.UTC))
    done.mime_headers = [("Plural-Forms", PLURAL_FORMS)]
    for message in catalog:
        if message.id and _is_translated(message):
            done[message.id] = message
    write_mo(file := io.BytesIO(), done)
    return file.getvalue()


def main() -> None:
    catalog = updated(read())
    write(catalog)
    COMPILED.write_bytes(compiled(catalog))
    missing = [message.id for message in catalog if message.id and not _is_translated(message)]
    for english in missing:
        print(repr(english))
    print(f"{len(catalog):,} messages, of which {len(missing):,} have no French.")
    if missing:
        print(f"Translate them in {FRENCH.name}, and run this again to compile it.")


if __name__ == "__main__":
    main()
