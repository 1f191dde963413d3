"""The network: units for each suit, a context drawn from all four, and a score for each card.

`net` is the number of a network's first row among the weights.
"""

from fouine_sim.game.cards import Suit
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Words
from fouine_sim.players.network.features import (
    FROM_CONTEXT,
    FROM_SIDES,
    FROM_SUIT,
    FROM_TRUMP,
    LANE,
    TO_CONTEXT,
    TO_OUTPUT,
    suit_facts,
    table_facts,
)
from fouine_sim.players.network.vectors import Units, clipped, dot, plus, row, through
from fouine_sim.strategy import PlayView

# The suits' facts, the units that all suits start from, and the context's part in every score.
Reading = tuple[tuple[int, ...], Units, Units]


@compiled
def read(view: PlayView, weights: Words, net: int) -> Reading:
    """All that does not depend on the card."""
    facts = suit_facts(view)
    stage, trick, ruffs, trumps = table_facts(view)
    table = plus(row(weights, net + stage), row(weights, net + trick))
    table = plus(table, plus(row(weights, net + ruffs), row(weights, net + trumps)))
    trump = _suit_units(facts, table, view.trump, weights, net)
    sides = _suit_units(facts, table, view.trump ^ 1, weights, net)
    for other in range(2, 4):
        sides = plus(sides, _suit_units(facts, table, view.trump ^ other, weights, net))
    context = plus(row(weights, net + TO_CONTEXT + stage), row(weights, net + TO_CONTEXT + trick))
    context = plus(context, through(trump, weights, net + FROM_TRUMP))
    context = plus(context, through(clipped(sides), weights, net + FROM_SIDES))
    return facts, table, through(clipped(context), weights, net + FROM_CONTEXT)


@compiled
def _suit_units(
    facts: tuple[int, ...], units: Units, suit: Suit, weights: Words, net: int
) -> Units:
    for fact in facts:
        units = plus(units, row(weights, net + (fact >> 16 * suit & LANE)))
    return clipped(units)


@compiled
def outlook(reading: Reading, suit: Suit, weights: Words, net: int) -> Units:
    """What the scores of one suit's cards share."""
    facts, table, context = reading
    units = _suit_units(facts, table, suit, weights, net)
    return plus(context, through(units, weights, net + FROM_SUIT))


@compiled
def score(shared: Units, facts: tuple[int, int], weights: Words, net: int) -> int:
    """A card's log-odds, in which ONE * ONE stands for 1."""
    first, second = net + facts[0], net + facts[1]
    units = clipped(plus(shared, plus(row(weights, first), row(weights, second))))
    return dot(units, plus(row(weights, first + TO_OUTPUT), row(weights, second + TO_OUTPUT)))
