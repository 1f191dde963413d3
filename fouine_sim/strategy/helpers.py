"""Helpers that read a view."""

from fouine_sim.game.bits import count, high_product, nth_bit
from fouine_sim.game.cards import DECK, Card, Cards
from fouine_sim.game.chance import advance, draw
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.strategy.views import PlayView, SeatView


@compiled
def random_below(view: SeatView, n: int) -> int:
    """A number from 0 to n - 1, the same on every run with this seed."""
    view.chance = advance(view.chance, 1)
    return high_product(draw(view.chance, 0), n)


@compiled
def random_card(view: SeatView, cards: Cards) -> Card:
    """One of these cards, each as likely as the next."""
    return nth_bit(cards, random_below(view, count(cards)))


@compiled
def unseen(view: PlayView) -> Cards:
    """The cards that the other three seats still hold."""
    return DECK & ~(view.played | view.trick | view.hand)


@compiled
def is_declaring(view: PlayView) -> bool:
    return team_of(view.seat) == team_of(view.declarer)


@compiled
def partner_is_winning(view: PlayView) -> bool:
    return (view.position > 0) & (team_of(view.seat) == team_of(view.winning_seat))
