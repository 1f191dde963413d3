"""Expressions that are asked for their values, a column each."""

from collections.abc import Sequence
from typing import TypeAlias

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted
from fouine_sim.files.notices import notice
from fouine_sim.files.sheets import harmless
from fouine_sim.hands.classes import cards_alone
from fouine_sim.hands.expressions.interpreter import Hands, Values, values
from fouine_sim.hands.expressions.parsing import read_expression
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.hands.notation.cards import SEAT_LETTERS, tidy
from fouine_sim.language import tr

Measures: TypeAlias = dict[str, Node]  # by the text that was typed


def read_measures(expressions: Sequence[object]) -> Measures:
    """One that is there twice counts once."""
    if len(expressions) > limits.MEASURES:
        raise InputError(
            tr("Up to {most} expressions can be measured. Give fewer.", most=limits.MEASURES)
        )
    measures: Measures = {}
    for text in expressions:
        if not isinstance(text, str) or not tidy(text):
            raise InputError(
                tr('{text} is not an expression. Give text, such as "aces".', text=quoted(text))
            )
        if (name := text.strip() if text.isprintable() else harmless(tidy(text))) not in measures:
            reading = read_expression(text)
            for message in (*reading.notices, *cards_alone(reading)):
                notice(message)
            measures[name] = reading.tree
    return measures


def by_seat(measures: Measures, hands: Hands) -> dict[str, Values]:
    """`hands` has a row for each deal. A name begins with its seat, so it is never a formula."""
    return {
        f"{letter}: {name}": values(tree, hands[:, seat])
        for name, tree in measures.items()
        for seat, letter in enumerate(SEAT_LETTERS)
    }
