"""Caching arrays that are slow to make, within a number of bytes."""

import random
import threading
from collections.abc import Callable, Hashable
from typing import Any

import cachetools
import numpy as np

OVERHEAD = 2000  # bytes, for a key and the objects round its arrays


def cached_within(room: int) -> Callable[[Callable[[Any], object]], Any]:
    """A decorator for a function of one argument that gives a tuple of arrays."""

    def decorate(make: Callable[[Any], object]) -> Any:
        # Classes take turns, so dropping the least recently used would drop each just before it
        # is needed. A result larger than the room is still kept, alone.
        cache: cachetools.RRCache[Hashable, object] = cachetools.RRCache(
            room, random.Random(0).choice, lambda made: min(OVERHEAD + _bytes(made), room)
        )
        making = threading.Lock()

        @cachetools.cached(cache, key=lambda key: key, condition=threading.Condition())
        def cached(key: Hashable) -> object:
            with making:  # one at a time, since making takes more memory than keeping
                return make(key)

        return cached

    return decorate


def _bytes(made: object) -> int:
    if isinstance(made, tuple):
        return sum(map(_bytes, made))
    return made.nbytes if isinstance(made, np.ndarray) else 0
