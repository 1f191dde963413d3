"""What passes from one stage to the next."""

from dataclasses import dataclass, field

import numpy as np

# How an auction ended. It is eight bytes, so that two can be compared as integers.
CONTRACT = np.dtype(
    [
        ("declarer", np.int8),
        ("trump", np.int8),
        ("bid", np.int8),  # 0 when all four pass
        ("forced", np.int8),  # whether North's forced call could be made
        ("last_bid", np.int8, (4,)),
    ],
    align=True,
)


@dataclass
class Deals:
    """A batch of deals, a row each."""

    seed: int
    number: np.ndarray
    key: np.ndarray  # the source of all of a deal's chance
    hands: np.ndarray
    dealer: np.ndarray
    score: np.ndarray = field(default_factory=lambda: np.zeros((0, 2), np.int64))

    def __post_init__(self) -> None:
        if len(self.score) != len(self.key):
            self.score = np.zeros((len(self.key), 2), np.int64)

    def __len__(self) -> int:
        return len(self.key)

    def __getitem__(self, rows: np.ndarray | slice) -> "Deals":
        columns = (self.number, self.key, self.hands, self.dealer, self.score)
        return Deals(self.seed, *(column[rows] for column in columns))
