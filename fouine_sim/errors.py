"""The errors that users see. Each message names the cause and the fix."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator


class FouineError(Exception):
    """Anything that fouine-sim can explain without a traceback."""


class InputError(FouineError, ValueError):
    """The question cannot be asked as written."""


class RunError(FouineError, RuntimeError):
    """A run started, and could not finish."""


def quoted(text: object, most: int = 70) -> str:
    """A user's text, short and safe enough to repeat on one line of a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in str(text)[: most + 1])
    return f'"{shown[:most]}…"' if len(shown) > most else f'"{shown}"'


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice as a question, or else all of them."""
    known = list(choices)
    nearest = difflib.get_close_matches(word[:80], known, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(known)}."


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Put where it happened in front of an input error."""
    try:
        yield
    except InputError as error:
        joint = ", " if str(error).startswith(("rule ", "line ", "class ")) else ": "
        raise InputError(f"{place}{joint}{error}") from None
