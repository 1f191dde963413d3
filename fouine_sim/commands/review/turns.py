"""The turns of a noted deal, and what the seat knew at each."""

from collections.abc import Iterator
from typing import NamedTuple

from fouine_sim.analysis.positions.position import Position
from fouine_sim.engine.deal_state import Stage
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import DECK
from fouine_sim.game.play import Play
from fouine_sim.game.tricks import team_of


class Turn(NamedTuple):
    seat: int
    kind: Stage
    step: int  # from 1, among the deal's turns of this kind
    move: int


def turns(deal: NotedDeal) -> Iterator[Turn]:
    """Every move that was written down, in order."""
    auction = Auction.of(deal.calls, deal.dealer, deal.rules)
    for step, (seat, call) in enumerate(auction.calls, 1):
        yield Turn(seat, "call", step, call)
    if auction.declarer is None or deal.trump is None:
        return
    yield Turn(auction.declarer, "trump", 1, deal.trump)
    play = Play((DECK,) * 4, auction.declarer, deal.trump)
    for step, card in enumerate(deal.cards, 1):
        yield Turn(play.seat, "card", step, card)
        play.add(card)


def position_at(deal: NotedDeal, turn: Turn) -> Position:
    """The seat's own hand must be known."""
    hand, team, playing = deal.hands[turn.seat], team_of(turn.seat), turn.kind == "card"
    assert hand
    return Position(
        hand,
        (deal.dealer - turn.seat) % 4,
        deal.rules,
        (deal.score[team], deal.score[1 - team]),
        deal.calls[: turn.step - 1] if turn.kind == "call" else deal.calls,
        deal.trump if playing else None,
        deal.cards[: turn.step - 1] if playing else (),
    )
