"""A notebook of real deals, typed by hand or logged by `simulate`."""

from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim.game.cards import Card, Cards, Suit
from fouine_sim.game.rules import Rules
from fouine_sim.studies.result import Row


@dataclass(frozen=True)
class NotedDeal:
    """A deal that could have been played, as far as it was written down."""

    number: int  # The row's place among the deals, from 1.
    place: str  # The file and line, for messages.
    dealer: int
    hands: tuple[Cards | None, ...]  # By seat. None where it neither was given nor follows.
    calls: tuple[int, ...]  # The whole auction, with the last passes put back.
    trump: Suit | None
    cards: tuple[Card, ...]  # In the order played. They may stop anywhere.
    names: tuple[str, ...]  # By seat.
    score: tuple[int, int]  # North-South's total before the deal, then East-West's.
    rules: Rules


class Notebook(NamedTuple):
    deals: list[NotedDeal]
    refused: list[Row]  # For each impossible row: deal, cell and problem.
