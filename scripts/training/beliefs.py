"""Learning where the cards are: raise the odds of the true layout, and lower those of a guess.

That is the gradient of the true layout's likelihood under the very sampler that `search` uses.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.batches.asking import ask_players
from fouine_sim.batches.play import TABLES, PlayBatch, fill_play_view, lay_cards, position_of
from fouine_sim.game.bits import count, high_product
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.chance import draw
from fouine_sim.jit import kernel
from fouine_sim.players.layouts import HIDDEN, Guess, count_ways, draw_likely_layout, judge_odds
from fouine_sim.players.network.describing import new_view
from fouine_sim.players.network.features import choices, holder_facts
from fouine_sim.strategy import PlayView, unseen
from training.examples import example_type, note_option, note_view, shuffled
from training.tables import Pupil, begin_play
from training.trainer import Trainer

EXAMPLE = example_type(2 * HIDDEN, ("pushes", np.int8, (2 * HIDDEN,)))
DEALS = 2048  # in a round: few, since the guesses must come from nearly the latest weights
ONE_VIEW_IN = 3
RATE = 0.004


def train(pupil: Pupil, rows: np.ndarray, seed: int, rounds: int) -> Iterator[int]:
    """Fit `rows` to the pupil's play, pausing after each round."""
    chance = np.random.default_rng(seed)
    trainer = Trainer(chance)
    batches, guesses = PlayBatch.many(1), Guess.many(1)
    examples = np.zeros(DEALS * 4 * HAND_SIZE, EXAMPLE)
    rows[:] = trainer.rows()
    for number in range(rounds):
        size, weights = 0, rows.reshape(-1).view(np.int64)
        for handles, jobs in pupil.line_ups(seed, number * DEALS, DEALS):
            size += _play(jobs, handles, weights, batches, guesses, examples[size:])
        trainer.study(shuffled(examples[:size], chance), _teach, RATE * (1 - number / rounds))
        rows[:] = trainer.rows()
        yield number + 1


@kernel
def _play(
    jobs: RecordArray,
    handles: Int64Array,
    weights: Int64Array,
    batches: RecordArray,
    guesses: RecordArray,
    examples: RecordArray,
) -> int:
    batch, guess = batches[0], guesses[0]
    view, size = new_view(), 0
    for start in range(0, len(jobs), TABLES):
        begin_play(batch, jobs[start : start + TABLES])
        for _ in range(4 * HAND_SIZE):
            ask_players(batch, handles)
            for table in range(batch.busy):
                fill_play_view(batch, table, position_of(batch), view)
                ours = handles[view.seat] == handles[0]
                picked = high_product(draw(view.chance, -1), ONE_VIEW_IN) == 0
                if ours and picked and count(choices(view)) > 1:
                    judge_odds(guess, view, weights)
                    count_ways(guess, view)
                    draw_likely_layout(guess, view)
                    _note_mistakes(
                        examples[size], view, batch.dealt[:, batch.slot[table]], guess.hands
                    )
                    size += 1
            lay_cards(batch)
    return size


@kernel
def _note_mistakes(example: Any, view: PlayView, dealt: Int64Array, guessed: Int64Array) -> None:
    note_view(example, view)
    for other in range(1, 4):
        seat = view.seat + other & 3
        wrong = (dealt[seat] ^ guessed[seat]) & unseen(view)
        while wrong:
            card = wrong & -wrong
            wrong ^= card
            option = note_option(example, view, card, holder_facts(view, card, other))
            example.pushes[option] = 1 if card & dealt[seat] else -1


def _teach(examples: np.ndarray, scores: np.ndarray) -> None:
    scores[:] = examples["pushes"]
