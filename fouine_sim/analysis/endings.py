"""How a choice's deals end, and which ace, ten or five it turns on: the makings of a reason."""

from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import ChoiceSums
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.findings import Row
from fouine_sim.game.cards import ACES, FIVES, TENS, Card, points
from fouine_sim.game.tricks import NORTH, team_of
from fouine_sim.jit import kernel

ENDINGS = WE_MAKE, WE_FAIL, THEY_MAKE, THEY_FAIL, ALL_PASS = (
    *("we make", "we fail", "they make", "they fail", "all pass"),
)
POINT_CARDS = np.array([1 << n for n in range(63) if (ACES | TENS | FIVES) >> n & 1])


class Played(NamedTuple):
    """Each is by choice and deal."""

    ending: Int64Array  # a place in ENDINGS
    ours: Int64Array  # the scores
    theirs: Int64Array

    @classmethod
    def of(cls, ours: Int64Array, theirs: Int64Array, they_declare: BoolArray | bool) -> "Played":
        """Declarers never score 0, so that is for a deal that is passed out."""
        declarers = np.where(they_declare, theirs, ours)
        ending = np.where(
            declarers, 2 * np.int64(they_declare) + (declarers < 0), ENDINGS.index(ALL_PASS)
        )
        return cls(ending, ours, theirs)

    @classmethod
    def after_calls(cls, sums: ChoiceSums) -> "Played":
        """They must have been tried `by_deal`."""
        they_declare = team_of(sums.contracts["declarer"]) != team_of(NORTH)
        return cls.of(sums.ours, sums.theirs, they_declare)

    @property
    def leads(self) -> Int64Array:
        return self.ours - self.theirs


def tally_endings(ending: Int64Array, payoffs: Int64Array) -> Int64Array:
    """By choice and ending: how many deals end so, and the moments of their payoffs."""
    size = len(ending) * len(ENDINGS)
    cells = (ending + np.arange(0, size, len(ENDINGS))[:, None]).ravel()
    payoffs = payoffs.ravel().astype(np.float64)
    sums = [np.bincount(cells, each, size) for each in (None, payoffs, payoffs * payoffs)]
    return np.stack(sums, axis=1).astype(np.int64).reshape(len(ending), len(ENDINGS), 3)


def ending_rows(sums: Int64Array, per: int = 1) -> list[Row]:
    """For one choice. The `worth` of its endings adds up to its own."""
    deals = sums[:, 0].sum()
    return [
        {"ending": name}
        | stats.rate(count, deals).columns("share")
        | stats.mean(moments, deals, per).columns("worth")
        for name, (count, *moments) in zip(ENDINGS, sums, strict=True)
    ]


def times_taken(won: Int64Array) -> Int64Array:
    """From the sets of cards won, by choice and deal: how often each of POINT_CARDS is in them."""
    return np.count_nonzero(won[..., None] & POINT_CARDS, axis=-2)


def turns_on(better: Int64Array, worse: Int64Array) -> Card | None:
    """From `times_taken` by our side: the card that the worse choice most often gives up."""
    lost = better - worse
    return int(POINT_CARDS[lost.argmax()]) if lost.max() > 0 else None


def as_if_laid(taken: Int64Array, tried: Card, laid: Card) -> Int64Array:
    """`times_taken`, had a card been laid in place of its equal. An ace may equal a ten."""
    is_either = np.isin(POINT_CARDS, (tried, laid))
    taken = taken.copy()
    taken[is_either] = taken[is_either][::-1]
    return taken


def points_in(won: Int64Array) -> Int64Array:
    """Of each set of cards."""
    _count_points(won.ravel(), (found := np.empty(won.shape, np.int64)).ravel())
    return found


@kernel
def _count_points(won: Int64Array, found: Int64Array) -> None:
    for place in range(len(won)):
        found[place] = points(won[place])
