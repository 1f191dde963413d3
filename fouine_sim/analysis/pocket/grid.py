"""A pocket card's numbers, and the bidding card that they stand for."""

import functools
from dataclasses import dataclass
from typing import NamedTuple, Self

from fouine_sim.arrays import Int64Array
from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.game.auction import BID_STEP, PASS
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.strategy.kinds import Bidder

# Of the trumps. The last stands for any more too.
LENGTHS = (3, 4, 5, 6)
# Each column's situation, and what it does there.
COLUMNS = {
    "open": ("high_bid == 0", "bid"),
    "them": ("partner_bid < high_bid", "up_to"),
    "partner": ("0 < partner_bid == high_bid", "up_to"),
}
PER_VOID = "per_void"


def lines_for(hands: Int64Array) -> Int64Array:
    """The place among LENGTHS of the line that each hand is bid by."""
    return values(Node("trumps"), hands).clip(max=LENGTHS[-1]) - LENGTHS[0]


class GridLine(NamedTuple):
    """PASS is for a call that is never made."""

    open: int
    them: int
    partner: int


@dataclass(frozen=True)
class Grid:
    lines: tuple[GridLine, ...]  # for each of LENGTHS
    # Whether each void raises the last two columns by a step. Aces gain less there, or lose.
    counts_voids: bool = False

    @classmethod
    def of(cls, card: WrittenCard) -> Self | None:
        """None for a card that is not a grid."""
        numbers = dict(card.numbers)
        lines = (GridLine(*(numbers.get(f"{name}_{n}", PASS) for name in COLUMNS)) for n in LENGTHS)
        found = cls(tuple(lines), PER_VOID in numbers)
        own = found.card()
        return found if (own.rules, set(own.numbers)) == (card.rules, set(card.numbers)) else None

    @functools.cached_property
    def bidder(self) -> Bidder:
        return self.card().bidder()

    def card(self) -> WrittenCard:
        rules, numbers = [], {}
        for length, line in zip(LENGTHS, self.lines, strict=True):
            trumps = f"trumps {'>=' if length == LENGTHS[-1] else '=='} {length}"
            for (column, (situation, action)), bid in zip(COLUMNS.items(), line, strict=True):
                if bid != PASS:
                    numbers[amount := f"{column}_{length}"] = bid
                    if self.counts_voids and action == "up_to":
                        amount += f" + {PER_VOID}*voids"
                    rules.append(WrittenRule(f"{trumps} and {situation}", action, amount))
        if any(PER_VOID in rule.amount for rule in rules):
            numbers[PER_VOID] = BID_STEP
        return WrittenCard(tuple(rules), name="pocket", numbers=tuple(numbers.items()))
