"""Messages for the reader. Each is a whole sentence with named blanks, so it can be translated.

The language belongs to the context, so two threads can use two. Compiled modules import this one,
and any edit here compiles them again; so the work is in `locale/`, which English never loads.
"""

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from fouine_sim.locale.translator import Translator

ENGLISH, FRENCH = LANGUAGES = ("en", "fr")
VARIABLE = "FOUINE_SIM_LANG"
_spoken: ContextVar[str | None] = ContextVar("language", default=None)


def language_of(name: str) -> str | None:
    """The language that a name such as fr or fr_CA.UTF-8 stands for, if we have it."""
    from fouine_sim.locale.names import code_of

    return code if (code := code_of(name)) in LANGUAGES else None


def spoken() -> str:
    """The code of the reader's language."""
    if language := _spoken.get():
        return language
    name = os.environ.get(VARIABLE)
    return name and language_of(name) or ENGLISH


@contextlib.contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def _translator(language: str) -> "Translator":
    from fouine_sim.locale.translator import translator

    return translator(language)


def tr(message: str, /, **blanks: object) -> str:
    """As in tr("It has {deals:,} deals.", deals=1000). Write a brace itself as {{ or }}."""
    if (language := spoken()) == ENGLISH:
        return message.format(**blanks)
    return _translator(language).say(message, getattr(message, "context", None), blanks)


def tr_n(one: str, many: str, n: int, /, **blanks: object) -> str:
    """The message that suits a number, which fills the blank {n}."""
    if (language := spoken()) == ENGLISH:
        return (one if n == 1 else many).format(n=n, **blanks)
    return _translator(language).say_n(one, many, n, blanks)


def numerals(figures: str) -> str:
    """Figures outside any message, such as "1,250" or "72.5% ±0.3", as the reader writes them."""
    return figures if (language := spoken()) == ENGLISH else _translator(language).numerals(figures)


def marked(message: str) -> str:
    """A message kept in a constant, to be passed to `tr` when it is shown."""
    return message


class _InContext(str):
    context: str


def marked_as(context: str, message: str) -> str:
    """As `marked`, for English that needs more than one translation: marked_as("bid", "none")."""
    known = _InContext(message)
    known.context = context
    return known


class Voice(Protocol):
    def __call__(self, message: str, /, **blanks: object) -> str: ...


def english(message: str, /, **blanks: object) -> str:
    return message.format(**blanks)
