"""The network: units for each suit, a context drawn from all four, and a score for each card.

`net` is the number of a network's first row among the weights.
"""

from typing import Annotated

from fouine_sim.arrays import Int16Array, Int64Array, UInt8Array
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
    PUT_IN,
    WIDTH,
    Units,
    clipped,
    dot,
    keep,
    kept,
    plus,
    put_in,
    row,
    taken_out,
    through,
)
from fouine_sim.strategy import PlayView

CONTEXT, SIDES = 4, 5
FACT_WORDS = 7


class Activations(Record):
    """The values of a network's units, for one view."""

    inputs: Annotated[UInt8Array, PUT_IN, WIDTH]  # each suit's units, the context, the side suits'
    sums: Annotated[Int16Array, KEPT, WIDTH]  # each suit's part in its scores, then the context's


new_activations = stack_maker(Activations)


@compiled
def activate(view: PlayView, weights: Int64Array, net: int, activations: Activations) -> None:
    """All that does not depend on the card."""
    input_layer(facts_of(view), weights, net, activations)
    add_trump(view.trump, weights, net, activations)
    add_sides(weights, net, activations)
    finish_context(weights, net, activations)


@compiled
def facts_of(view: PlayView) -> tuple[int, ...]:
    """All that the layers know of a view, in FACT_WORDS words: the suits', then the table's."""
    stage, trick, ruffs, trumps = table_facts(view)
    return (*suit_facts(view), stage | trick << 16 | ruffs << 32 | trumps << 48)


@compiled
def input_layer(
    facts: tuple[int, ...] | Int64Array, weights: Int64Array, net: int, activations: Activations
) -> None:
    """Add up the rows that the facts pick."""
    own = facts[FACT_WORDS - 1]
    stage, trick, ruffs, trumps = own & LANE, own >> 16 & LANE, own >> 32 & LANE, own >> 48
    table = plus(row(weights, net + stage), row(weights, net + trick))
    table = plus(table, plus(row(weights, net + ruffs), row(weights, net + trumps)))
    for suit in range(4):
        units = table
        for word in range(FACT_WORDS - 1):
            units = plus(units, row(weights, net + (facts[word] >> 16 * suit & LANE)))
        put_in(activations.inputs, suit, units)
    context = plus(row(weights, net + TO_CONTEXT + stage), row(weights, net + TO_CONTEXT + trick))
    keep(activations.sums, CONTEXT, context)


@compiled
def add_trump(trump: Suit, weights: Int64Array, net: int, activations: Activations) -> None:
    """The first of three steps that draw the context from the four suits."""
    inputs, sums = activations.inputs, activations.sums
    sides = plus(taken_out(inputs, trump ^ 1), taken_out(inputs, trump ^ 2))
    put_in(inputs, SIDES, plus(sides, taken_out(inputs, trump ^ 3)))
    own = through(inputs, trump, weights, net + FROM_TRUMP)
    keep(sums, CONTEXT, plus(kept(sums, CONTEXT), own))


@compiled
def add_sides(weights: Int64Array, net: int, activations: Activations) -> None:
    sides = through(activations.inputs, SIDES, weights, net + FROM_SIDES)
    put_in(activations.inputs, CONTEXT, plus(kept(activations.sums, CONTEXT), sides))


@compiled
def finish_context(weights: Int64Array, net: int, activations: Activations) -> None:
    keep(
        activations.sums, CONTEXT, through(activations.inputs, CONTEXT, weights, net + FROM_CONTEXT)
    )


@compiled
def suit_layer(activations: Activations, suit: Suit, weights: Int64Array, net: int) -> Units:
    """What the scores of one suit's cards share."""
    own = through(activations.inputs, suit, weights, net + FROM_SUIT)
    return plus(kept(activations.sums, CONTEXT), own)


@compiled
def score(shared: Units, facts: tuple[int, int], weights: Int64Array, net: int) -> int:
    """A card's log-odds, in which ONE * ONE stands for 1."""
    first, second = net + facts[0], net + facts[1]
    units = clipped(plus(shared, plus(row(weights, first), row(weights, second))))
    return dot(units, plus(row(weights, first + TO_OUTPUT), row(weights, second + TO_OUTPUT)))
