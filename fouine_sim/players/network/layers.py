"""The network: units for each suit, a context drawn from all four, and a score for each card.

`net` is the number of a network's first row among the weights.
"""

from typing import Annotated

from fouine_sim.arrays import Int16Array, Int64Array
from fouine_sim.game.cards import Suit
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import stack_maker
from fouine_sim.jit.records import Record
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
from fouine_sim.players.network.vectors import (
    KEPT,
    WIDTH,
    Units,
    clipped,
    dot,
    keep,
    kept,
    plus,
    row,
    through,
)
from fouine_sim.strategy import PlayView

CONTEXT = 4


class Activations(Record):
    """The values of a network's units, for one view."""

    units: Annotated[Int16Array, KEPT, WIDTH]  # each suit's, then the context's part in every score


new_activations = stack_maker(Activations)


@compiled
def activate(view: PlayView, weights: Int64Array, net: int, activations: Activations) -> None:
    """All that does not depend on the card."""
    input_layer(view, weights, net, activations)
    context_layer(view.trump, weights, net, activations)


@compiled
def input_layer(view: PlayView, weights: Int64Array, net: int, activations: Activations) -> None:
    """Add up the rows that the view's facts pick."""
    facts = suit_facts(view)
    stage, trick, ruffs, trumps = table_facts(view)
    table = plus(row(weights, net + stage), row(weights, net + trick))
    table = plus(table, plus(row(weights, net + ruffs), row(weights, net + trumps)))
    for suit in range(4):
        units = table
        for fact in facts:
            units = plus(units, row(weights, net + (fact >> 16 * suit & LANE)))
        keep(activations.units, suit, clipped(units))
    context = plus(row(weights, net + TO_CONTEXT + stage), row(weights, net + TO_CONTEXT + trick))
    keep(activations.units, CONTEXT, context)


@compiled
def context_layer(trump: Suit, weights: Int64Array, net: int, activations: Activations) -> None:
    """Draw the context from the four suits."""
    units = activations.units
    sides = plus(plus(kept(units, trump ^ 1), kept(units, trump ^ 2)), kept(units, trump ^ 3))
    context = plus(kept(units, CONTEXT), through(kept(units, trump), weights, net + FROM_TRUMP))
    context = plus(context, through(clipped(sides), weights, net + FROM_SIDES))
    keep(units, CONTEXT, through(clipped(context), weights, net + FROM_CONTEXT))


@compiled
def suit_layer(activations: Activations, suit: Suit, weights: Int64Array, net: int) -> Units:
    """What the scores of one suit's cards share."""
    own = through(kept(activations.units, suit), weights, net + FROM_SUIT)
    return plus(kept(activations.units, CONTEXT), own)


@compiled
def score(shared: Units, facts: tuple[int, int], weights: Int64Array, net: int) -> int:
    """A card's log-odds, in which ONE * ONE stands for 1."""
    first, second = net + facts[0], net + facts[1]
    units = clipped(plus(shared, plus(row(weights, first), row(weights, second))))
    return dot(units, plus(row(weights, first + TO_OUTPUT), row(weights, second + TO_OUTPUT)))
