"""A deal of a notebook."""

from dataclasses import dataclass

from fouine_sim.game.cards import Card, Cards, Suit
from fouine_sim.game.rules import Rules

# What a saved review puts after calls that stop at a spoiled one, so that none is put back.
CUT_SHORT = "?"


@dataclass(frozen=True)
class NotedDeal:
    """A deal that could have been played, as far as it was written down."""

    number: int  # The row's place among the deals, from 1.
    place: str  # The file and line, for messages.
    dealer: int
    hands: tuple[Cards | None, ...]  # By seat. None where it neither was given nor follows.
    calls: tuple[int, ...]  # With the last passes put back. A spoiled cell may cut them short.
    trump: Suit | None
    cards: tuple[Card, ...]  # In the order played. They may stop anywhere.
    names: tuple[str, ...]  # By seat.
    score: tuple[int, int]  # North-South's total before the deal, then East-West's.
    rules: Rules
