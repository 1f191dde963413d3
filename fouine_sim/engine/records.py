"""What passes from one stage to the next."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fouine_sim.arrays import Int64Array
from fouine_sim.jit.records import Record


class Contract(Record):
    """How an auction ended. It is eight bytes, so that two can be compared as integers."""

    declarer: Annotated[int, np.int8]
    trump: Annotated[int, np.int8]
    bid: Annotated[int, np.int8]  # 0 when all four pass
    contested: Annotated[int, np.int8]  # whether both teams bid
    history: Annotated[int, np.int32]  # the calls, as game/history.py packs them


class DealColumns(NamedTuple):
    """The part of `Deals` that compiled code takes."""

    hands: Int64Array
    key: Int64Array
    dealer: Int64Array
    score: Int64Array


@dataclass
class Deals:
    """Many deals, a row each."""

    seed: int
    number: Int64Array
    key: Int64Array  # the source of all of a deal's chance
    hands: Int64Array
    dealer: Int64Array
    score: Int64Array = field(default_factory=lambda: np.zeros((0, 2), np.int64))

    def __post_init__(self) -> None:
        if len(self.score) != len(self.key):
            self.score = np.zeros((len(self.key), 2), np.int64)

    def __len__(self) -> int:
        return len(self.key)

    def __getitem__(self, rows: Int64Array | slice) -> "Deals":
        columns = (self.number, self.key, self.hands, self.dealer, self.score)
        if isinstance(rows, slice):
            return Deals(self.seed, *(column[rows] for column in columns))
        # `take` is several times quicker than an index.
        return Deals(self.seed, *(column.take(rows, axis=0) for column in columns))

    @property
    def columns(self) -> DealColumns:
        return DealColumns(self.hands, self.key, self.dealer, self.score)


Contracts: TypeAlias = NDArray[np.void]  # the engine's records, by sitting and deal
