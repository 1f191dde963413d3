"""Comparing choices that were tried on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.arrays import Int64Array

# The products of so many deals' payoffs, each under 500, add up within 32 bits.
DEALS_IN_32_BITS = 8192


@dataclass(frozen=True)
class Payoffs:
    """Enough to give the gain of any choice over any other, with its interval.

    Most of a deal's luck is common to all choices, so it drops out of their differences.
    """

    deals: int
    sums: Int64Array  # by choice
    products: Int64Array  # of each two choices' payoffs, summed over the deals

    @classmethod
    def none(cls, choices: int) -> "Payoffs":
        return cls(0, np.zeros(choices, np.int64), np.zeros((choices, choices), np.int64))

    @classmethod
    def of(cls, payoffs: Int64Array, *, with_blas: bool = False) -> "Payoffs":
        """`payoffs` is by choice and deal.

        BLAS is several times quicker for a hundred choices, but its threads compete with ours.
        """
        choices, deals = payoffs.shape
        products = np.zeros((choices, choices), np.int64)
        if with_blas:
            floats = payoffs.astype(np.float64)
            products[:] = floats @ floats.T
        else:
            for start in range(0, deals, DEALS_IN_32_BITS):
                some = payoffs[:, start : start + DEALS_IN_32_BITS].astype(np.int32)
                products += np.einsum("ai,bi->ab", some, some)
        return cls(deals, payoffs.sum(axis=1), products)

    def add(self, more: "Payoffs") -> "Payoffs":
        """The same choices, on the deals of both."""
        return Payoffs(
            self.deals + more.deals, self.sums + more.sums, self.products + more.products
        )

    def pick(self, choices: Sequence[int] | Int64Array) -> "Payoffs":
        return Payoffs(self.deals, self.sums[choices], self.products[choices][:, choices])

    def over(self, choice: int) -> "Payoffs":
        """What each choice pays more than this one."""
        with_it = self.products[choice]
        products = self.products - with_it - with_it[:, None] + with_it[choice]
        return Payoffs(self.deals, self.sums - self.sums[choice], products)

    @property
    def best(self) -> int:
        """The first of the choices that pay most."""
        return int(self.sums.argmax())

    def moments(self, choice: int) -> stats.Moments:
        return self.sums[choice], self.products[choice, choice]

    def mean(self, choice: int) -> stats.Estimate:
        return stats.mean(self.moments(choice), self.deals)

    def difference(self, choice: int, other: int) -> stats.Moments:
        """The moments of one choice's payoff less another's."""
        products = self.products
        squares = products[choice, choice] + products[other, other] - 2 * products[choice, other]
        return self.sums[choice] - self.sums[other], squares

    def ever_differ(self, choice: int, other: int) -> bool:
        return int(self.difference(choice, other)[1]) > 0

    def gain(self, choice: int, other: int, widest: int = stats.WIDEST_SWING) -> stats.Estimate:
        """How much more `choice` pays than `other`. `widest` is as in `stats.gain`."""
        difference = self.difference(choice, other)
        return stats.gain(difference, self.deals, exact=choice == other, widest=widest)
