"""The numbers on the coach's page, and how they are read. The page reads them likewise."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis.learning.reply import HOLDINGS
from fouine_sim.arrays import Int16Array, Int64Array
from fouine_sim.bidders.auction_states import LEVELS, call_of, level_of, state_of
from fouine_sim.bidders.call_models import (
    POINT,
    bidder_by_model,
    feature_rows,
    pass_row,
    unpack_model,
)
from fouine_sim.bidders.stakes import WHOLE, stakes
from fouine_sim.game.auction import BID_STEP, PASS
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import Cards
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import defenders_score
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.int16_rows import weighted_sum
from fouine_sim.strategy.kinds import Bidder

# A table's models: how often a bid stands, how often it stands and is made, how often our side
# declares in the end, then sets of models.
STANDS, MADE, WE_DECLARE, FIRST_SET = range(4)
# A set is for one way in which defenders score. Its models give a call's margin, and then each
# thing that `stakes` puts a price on.
MARGIN, EITHER_SCORES, WE_MAKE, THEY_MAKE, SET_SIZE = range(5)
PERCENT = 100
# A bid that stands less often than this, in percent, is given no chance of being made.
SELDOM = 10
# A price is kept so that a model's value times it, over this, is in points.
PRICE_UNIT = 1600
MOST_TOTALS = 120
# How well an auction state is known: from many deals, from few, or only from the stand-ins.
COMMON, RARE, ODD = range(3)


class CallTurn(NamedTuple):
    """North's turn to call."""

    hand: Cards
    calls: tuple[int, ...]

    def auction(self, rules: Rules) -> Auction:
        return Auction.of(self.calls, -Auction.of(self.calls, 0, rules).seat % 4, rules)


class RatedCall(NamedTuple):
    call: int
    gain: float  # over the first legal call, which is a pass unless the dealer must bid
    chance: float | None  # of making the bid when it stands


class Stakes(NamedTuple):
    # A total counts as the greatest of these that it reaches, or else as the first.
    totals: Int64Array
    # By our total and theirs: the set of models, then a price for each model after its first.
    grid: Int16Array

    @classmethod
    def of(cls, rules: Rules) -> "Stakes":
        floor = rules.lose_at or rules.target
        totals = np.arange(-((floor - 1) // BID_STEP) * BID_STEP, rules.target, BID_STEP)
        if len(totals) > MOST_TOTALS:
            # Closest together at the two ends, where a deal can finish the match.
            places = (1 - np.cos(np.linspace(0, np.pi, MOST_TOTALS))) / 2 * (len(totals) - 1)
            kept = np.isin(np.arange(len(totals)), np.rint(places)) | np.isin(totals, (0, 100))
            totals = totals[kept]
        grid = np.zeros((len(totals), len(totals), SET_SIZE), np.int64)
        _price(house_of(rules), totals, grid)
        return cls(totals, grid.clip(-32767, 32767).astype(np.int16))

    def at(self, score: tuple[int, int]) -> list[int]:
        ours, theirs = np.maximum(np.searchsorted(self.totals, score, "right") - 1, 0)
        return [int(each) for each in self.grid[ours, theirs]]

    @property
    def set_scores(self) -> list[tuple[int, int]]:
        """For each set of models, its score that is nearest to the start."""
        far = np.add.outer(abs(self.totals), abs(self.totals))
        scores = []
        for model_set in np.unique(self.grid[..., 0]):
            nearest = np.where(self.grid[..., 0] == model_set, far, far.max() + 1).argmin()
            ours, theirs = self.totals[list(np.unravel_index(nearest, far.shape))]
            scores.append((int(ours), int(theirs)))
        return scores


@compiled
def _must_bid_to_score(house: House, total: int) -> int:
    rule = house.defenders_score
    return defenders_score(rule, 1, total, True) - defenders_score(rule, 1, total, False)


@kernel
def _price(house: House, totals: Int64Array, grid: Int64Array) -> None:
    for row in range(len(totals)):
        for column in range(len(totals)):
            ours, theirs, cell = totals[row], totals[column], grid[row, column]
            cell[0] = 2 * _must_bid_to_score(house, ours) + _must_bid_to_score(house, theirs)
            if ours or theirs:
                point, we_make, they_make = stakes(house, ours, theirs)
                cell[EITHER_SCORES] = point * PRICE_UNIT // WHOLE
                cell[WE_MAKE] = we_make * PRICE_UNIT // (WHOLE * PERCENT)
                cell[THEY_MAKE] = they_make * PRICE_UNIT // (WHOLE * PERCENT)


@dataclass(frozen=True)
class Guide:
    """For one table. Several tables may share the `packed` models."""

    rules: Rules
    stakes: Stakes
    packed: Int16Array
    first_model: int
    grades: Int64Array  # by auction state

    def options(self, position: CallTurn, score: tuple[int, int] = (0, 0)) -> list[RatedCall]:
        """Each legal call, best first, and the lower between equals."""
        auction, parts = position.auction(self.rules), feature_rows(position.hand)
        state, high = state_of(auction), level_of(auction.high_bid)
        model_set, *prices = self.stakes.at(score)
        margin = FIRST_SET + SET_SIZE * model_set

        def value(model: int, choice: int) -> int:
            row = pass_row(self.packed, self.first_model + model, state)
            return weighted_sum(self.packed, parts, row + choice)

        def worth(choice: int) -> int:
            priced = enumerate([PRICE_UNIT, *prices])
            return sum(price * value(margin + model, choice) for model, price in priced)

        def chance(choice: int) -> float | None:
            if not choice or (stands := value(STANDS, choice)) < SELDOM * POINT:
                return None
            return min(max(value(MADE, choice) / stands, 0), 1)

        choices = range(0 if auction.lowest_call == PASS else 1, LEVELS - high)
        base = worth(choices[0])
        found = [
            RatedCall(
                call_of(high + choice) if choice else PASS,
                (worth(choice) - base) / (PRICE_UNIT * POINT),
                chance(choice),
            )
            for choice in choices
        ]
        return sorted(found, key=lambda option: -option.gain)

    def reader(self) -> Bidder:
        """Whoever always takes the first choice, at 0 to 0."""
        return bidder_by_model(
            HOLDINGS, unpack_model(self.packed, self.first_model + FIRST_SET), "coach"
        )
