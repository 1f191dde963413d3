"""Which language a command speaks, and click's own words in it."""

import contextlib
import itertools
import os
import re
import sys
from collections.abc import Iterator, Sequence

import click

from fouine_sim.language import ENGLISH, VARIABLE, language_of, marked, speaking, spoken, tr, tr_n
from fouine_sim.locale.names import preferred
from fouine_sim.options.lang import read_language

HELP = marked("Show this message and exit.")
# What stands for a value in the help. Any other word in capitals is the same in every language.
PLACEHOLDERS = {
    *(marked("ADDRESS"), marked("ARGS"), marked("BIDDER"), marked("CALLS"), marked("CARD")),
    *(marked("CARDS"), marked("COMMAND"), marked("DEAL"), marked("DIR"), marked("FILE")),
    *(marked("HAND"), marked("LOG"), marked("NAME"), marked("US,THEM"), marked("VALUES")),
    *(marked("N|E|S|W"), marked("S|H|D|C")),
}


def _what_click_says() -> tuple[str, ...]:
    """Never called. It puts in the catalog all that our commands can make click say."""
    return (
        *(marked("Usage:"), marked("Options"), marked("Commands"), marked("required")),
        *(marked("Missing argument"), marked("Missing option"), marked("Missing command.")),
        marked("Error: {message}"),
        marked("Try '{command} {option}' for help."),
        marked("Invalid value for {param_hint}: {message}"),
        marked("No such command {name!r}."),
        marked("No such option {name!r}."),
        marked("No such option: {name}"),
        marked("Option {name!r} does not take a value."),
        tr_n(
            "Option {name!r} requires an argument.",
            "Option {name!r} requires {nargs} arguments.",
            1,
        ),
        tr_n("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
        tr_n(
            "Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1
        ),
        tr_n("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
    )


def placeholders(usage: str) -> str:
    """Text such as "[HAND]...", in the reader's language."""
    return re.sub(
        r"[A-Z|,]+", lambda word: tr(word[0]) if word[0] in PLACEHOLDERS else word[0], usage
    )


def _gettext(message: str) -> str:
    if spoken() == ENGLISH:
        return message
    from fouine_sim.locale.translator import translator

    return translator(spoken()).singular(message)


def _ngettext(one: str, many: str, n: int) -> str:
    if spoken() == ENGLISH:
        return one if n == 1 else many
    from fouine_sim.locale.translator import translator

    return translator(spoken()).plural(one, many, n)


def _translate_click() -> None:
    """Left alone, click asks Python's gettext, which has one language for the whole process."""
    for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=_gettext, ngettext=_ngettext)


def _typed(words: Sequence[str]) -> str | None:
    """--lang is read before click reads anything, so that its complaints are in that language."""
    options = list(itertools.takewhile("--".__ne__, words))
    for word, following in reversed(list(itertools.zip_longest(options, options[1:]))):
        if word == "--lang":
            return following
        if word.startswith("--lang="):
            return word.removeprefix("--lang=")
    return None


def _by_default() -> str:
    """A person gets their own language. A pipe gets English, so that scripts keep working."""
    if named := language_of(os.environ.get(VARIABLE, "")):
        return named
    wanted = preferred() if sys.stdout.isatty() else []
    return next(filter(None, map(language_of, wanted)), ENGLISH)


@contextlib.contextmanager
def as_asked(words: Sequence[str]) -> Iterator[None]:
    """Speak the language that this command line asks for. `check` refuses one that we lack."""
    _translate_click()
    with speaking(language_of(_typed(words) or "") or _by_default()):
        yield


def check(words: Sequence[str]) -> None:
    read_language(_typed(words))
