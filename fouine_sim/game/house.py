"""The house rules as compiled code reads them: a number for each field of `Rules`."""

import functools

from fouine_sim.game.rules import Rules
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Record


class House(Record):
    auction_once: int
    """1 if each seat has one call."""
    dealer_must_bid: int
    """1 if the dealer's pass, after three others, counts as 50."""
    defenders_score: int
    """NEVER, ALWAYS or UNDER_100."""
    target: int
    """The total that wins a match."""
    lose_at: int
    """A team loses the match at minus this total, or lower. It is 0 if play goes on."""


@functools.lru_cache(maxsize=64)
def house_of(rules: Rules) -> House:
    codes = {"auction_once": rules.once, "defenders_score": rules.defenders_rule}
    numbers = {name: getattr(rules, name, None) or 0 for name in House.DTYPE.names or ()}
    return House.new(**numbers | codes)


@compiled
def show_house(house: House, view: House) -> None:
    view.auction_once, view.dealer_must_bid = house.auction_once, house.dealer_must_bid
    view.defenders_score = house.defenders_score
    view.target, view.lose_at = house.target, house.lose_at
