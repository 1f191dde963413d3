"""Telling the reader how a file was understood, and where."""

import contextlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar

from fouine_sim.errors import located, quoted
from fouine_sim.language import tr, tr_n

_places: ContextVar[tuple[str, ...]] = ContextVar("places", default=())
_held: ContextVar[list[str] | None] = ContextVar("held", default=None)
MOST_NAMED = 5


@contextlib.contextmanager
def at(place: object) -> Iterator[None]:
    """Put a place in front of the notices given inside, as well as of an input error."""
    token = _places.set((*_places.get(), str(place)))
    try:
        with located(place):
            yield
    finally:
        _places.reset(token)


def line(number: int) -> str:
    return tr("line {number}", number=number)


def notice(message: str, place: str = "") -> None:
    if places := ", ".join(filter(None, (*_places.get(), place))):
        message = tr("{place}: {cause}", place=places, cause=message)
    _give(message)


def _give(message: str) -> None:
    if (held := _held.get()) is None:
        logging.getLogger("fouine_sim").warning(message)
    else:
        held.append(message)


@contextlib.contextmanager
def held_back() -> Iterator[list[str]]:
    held: list[str] = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)


@contextlib.contextmanager
def on_success() -> Iterator[None]:
    """Hold notices back, and drop them if this way of reading fails."""
    with held_back() as held:
        yield
    for message in held:
        _give(message)


def notice_each(remarks: Sequence[tuple[str, str]]) -> None:
    """Places and what to say of them. A long run of them is cut short."""
    for place, message in remarks[:MOST_NAMED]:
        notice(message, place)
    if (more := len(remarks) - MOST_NAMED) > 0:
        notice(
            tr_n(
                "the same goes for {n:,} more place.", "the same goes for {n:,} more places.", more
            )
        )


def notice_by_kind(remarks: Iterable[tuple[str, str, str]]) -> None:
    """Kinds, places and what to say. Each kind is cut short by itself."""
    by_kind: dict[str, list[tuple[str, str]]] = {}
    for kind, place, message in remarks:
        by_kind.setdefault(kind, []).append((place, message))
    for of_a_kind in by_kind.values():
        notice_each(of_a_kind)


def title(text: str) -> str:
    return tr(
        "{text} is taken for a title, and left out. Put # before a remark.",
        text=quoted(text.strip()),
    )
