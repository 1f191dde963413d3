"""Keeping arrays that are slow to make, within a number of bytes."""

import random
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

import numpy as np

Key = TypeVar("Key", bound=Hashable)
Made = TypeVar("Made")

OVERHEAD = 2000  # bytes, for a key and the objects round its arrays


class Shelf(Generic[Key, Made]):
    """A function whose results, tuples of arrays, are kept while there is room.

    Room is made at random. Classes take turns, so dropping the least recently used would drop
    each just before it is needed.
    """

    def __init__(self, make: Callable[[Key], Made], room: int) -> None:
        self._make, self._room = make, room
        self._kept: dict[Key, tuple[Made, dict[int, int]]] = {}
        self._users: dict[int, int] = {}  # by id, since several results may share an array
        self._chance = random.Random(0)
        self._lock = threading.Lock()
        self.bytes = 0

    def __call__(self, key: Key) -> Made:
        if found := self._kept.get(key):
            return found[0]
        # One at a time, because making takes more memory than keeping.
        with self._lock:
            if key not in self._kept:
                made = self._make(key)
                sizes = _sizes(made)
                self._account(sizes, 1)
                while self.bytes > self._room and self._kept:
                    self._account(self._kept.pop(self._chance.choice(list(self._kept)))[1], -1)
                self._kept[key] = made, sizes
            return self._kept[key][0]

    def forget(self, key: Key) -> None:
        with self._lock:
            if key in self._kept:
                self._account(self._kept.pop(key)[1], -1)

    def _account(self, sizes: dict[int, int], change: int) -> None:
        self.bytes += change * OVERHEAD
        for array, size in sizes.items():
            before = self._users.pop(array, 0)
            if after := before + change:
                self._users[array] = after
            self.bytes += size * (bool(after) - bool(before))


def _sizes(thing: object) -> dict[int, int]:
    if isinstance(thing, tuple):
        return {array: size for part in thing for array, size in _sizes(part).items()}
    return {id(thing): thing.nbytes} if isinstance(thing, np.ndarray) else {}
