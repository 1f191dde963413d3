"""What a network learns from: the rows that a view picks, and the options to be scored."""

from typing import Any

import numpy as np

from fouine_sim.game.cards import Card, suit_of
from fouine_sim.jit import compiled
from fouine_sim.players.network.features import LANE, suit_facts, table_facts
from fouine_sim.strategy import View


def example_type(most_options: int, *lesson: Any) -> np.dtype[Any]:
    """Suits are listed by their number xor trump's, so trump comes first."""
    return np.dtype(
        [
            ("suit_rows", np.uint16, (4, 6)),
            ("table_rows", np.uint16, (4,)),
            ("option_rows", np.uint16, (most_options, 2)),
            ("option_suits", np.uint8, (most_options,)),
            ("options", np.uint8),
            *lesson,
        ],
        align=True,
    )


@compiled
def note_view(example: Any, view: View) -> None:
    example.options = 0
    for column, fact in enumerate(suit_facts(view)):
        for suit in range(4):
            example.suit_rows[suit ^ view.trump, column] = fact >> 16 * suit & LANE
    for column, fact in enumerate(table_facts(view)):
        example.table_rows[column] = fact


@compiled
def note_option(example: Any, view: View, card: Card, facts: tuple[int, int]) -> int:
    option = example.options
    example.options = option + 1
    example.option_rows[option, 0], example.option_rows[option, 1] = facts
    example.option_suits[option] = suit_of(card) ^ view.trump
    return option


def shuffled(examples: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    return raw(examples).take(chance.permutation(len(examples))).view(examples.dtype)


def raw(examples: np.ndarray) -> np.ndarray:
    """As plain bytes, which numpy copies many times faster than it copies records."""
    return examples.view(f"V{examples.itemsize}")
