"""Tidying that must be done even if the process leaves at once, past every `finally`."""

import contextlib
from collections.abc import Callable, Iterator

_DUTIES: list[Callable[[], object]] = []


@contextlib.contextmanager
def if_cut_short(duty: Callable[[], object]) -> Iterator[None]:
    """While this block runs, `tidy` does the duty."""
    _DUTIES.append(duty)
    try:
        yield
    finally:
        _DUTIES.remove(duty)


def tidy() -> None:
    """To be called just before `os._exit`."""
    for duty in _DUTIES[::-1]:
        with contextlib.suppress(Exception):
            duty()
