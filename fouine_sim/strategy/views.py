"""What a seat may know."""

from typing import Any, TypeAlias

import numpy as np

View: TypeAlias = Any


def _record(numbers: str, **rows: int) -> np.dtype[Any]:
    fields: list[Any] = [(name, np.int64) for name in numbers.split()]
    return np.dtype(fields + [(name, np.int64, (size,)) for name, size in rows.items()], align=True)


SHARED = "seat dealer hand our_score their_score chance"
BID_VIEW = _record(f"{SHARED} min_bid high_bid partner_bid my_bid turn", last_bid=4, passed=4)
PLAY_VIEW = _record(
    f"{SHARED} declarer contract trump legal position trick led winning_card winning_seat played",
    last_bid=4,
    played_by=4,
    void_in=4,
    won_by=2,
)
