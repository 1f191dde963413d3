"""The errors that users see. Each message names the cause and the fix."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator
from typing import Any

from fouine_sim.language import speaking, spoken, tr


class FouineError(Exception):
    """Anything that fouine-sim can explain without a traceback."""

    unsaved: object = None  # a result that could not be saved, which can still be printed


class InputError(FouineError, ValueError):
    """The question cannot be asked as written."""

    places: tuple[str, ...] = ()  # from the widest, such as a file, to the narrowest
    language = ""  # that of its places, since it may be shown where another is spoken

    def __str__(self) -> str:
        cause = super().__str__()
        if not self.places:
            return cause
        with speaking(self.language or spoken()):
            return tr("{place}: {cause}", place=", ".join(self.places), cause=cause)


class RunError(FouineError, RuntimeError):
    """A run started, and could not finish."""

    view: Any = None
    """If a strategy failed, the view that it failed on. Call the strategy on it to debug."""


def quoted(text: object, most: int = 70) -> str:
    return tr('"{text}"', text=shortened(text, most))


def shortened(text: object, most: int = 70) -> str:
    """A user's text, short and safe enough to repeat on one line of a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in str(text)[: most + 1])
    return f"{shown[:most]}…" if len(shown) > most else shown


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice as a question, or else all of them."""
    known = list(choices)
    return with_likely_word("", word, known) or tr("Choose from: {words}.", words=", ".join(known))


def with_likely_word(message: str, word: str, choices: Iterable[str]) -> str:
    """The message, then the choice that this word is a slip for, if there is one."""
    nearest = difflib.get_close_matches(word[:80], choices, n=1)
    return " ".join([message, *(tr('Did you mean "{word}"?', word=w) for w in nearest)]).strip()


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Put where it happened in front of an input error."""
    try:
        yield
    except InputError as error:
        error.places, error.language = (str(place), *error.places), spoken()
        raise
