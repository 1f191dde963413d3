"""Learning to play: try other cards on the true layout, and lean towards those that did better."""

import functools
from collections.abc import Iterator

import numpy as np
from numba import njit

from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.batches.asking import ask_players
from fouine_sim.batches.play import (
    ALL_CARDS,
    TABLES,
    PlayBatch,
    fill_play_view,
    lay_cards,
    position_of,
)
from fouine_sim.game.bits import count, high_product, lowest_index
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.chance import draw
from fouine_sim.jit import compiled, kernel
from fouine_sim.players.expert import PLACES, favourite
from fouine_sim.players.network.describing import new_view
from fouine_sim.players.network.features import card_facts, choices
from fouine_sim.players.network.vectors import ONE
from fouine_sim.players.playouts import points_for, try_card
from fouine_sim.strategy import PlayView
from training.examples import example_type, note_option, note_view, raw, shuffled
from training.tables import Pupil, begin_play
from training.trainer import Trainer

EXAMPLE = example_type(
    HAND_SIZE,
    ("played", np.uint8),  # the option that the pupil chose
    ("points", np.int8, (HAND_SIZE,)),  # its team's, after each option that was tried
    ("odds", np.uint8, (HAND_SIZE,)),  # in CERTAIN, that an option would be tried; 0 if it was not
    ("position", np.uint8),
    ("seat", np.uint8),
    ("slot", np.uint8),
)
CERTAIN, LEAST_ODDS, CURIOSITY = 255, 6, 1.5
DEALS = 8192  # in a round
MEMORY = 8  # rounds whose examples are studied again
REVISION = 1.0  # old examples for each new one
RATE = 0.006
# Points for a unit of score. While it is high, cards that look worse are still tried.
FIRST_TEMPERATURE, LAST_TEMPERATURE = 3.5, 0.4


def train(pupil: Pupil, seed: int, rounds: int) -> Iterator[int]:
    """Improve the pupil's weights, pausing after each round."""
    chance = np.random.default_rng(seed)
    trainers = [Trainer(chance) for _ in range(4)]
    memories: list[list[np.ndarray]] = [[] for _ in trainers]
    pupil.rows[:] = [trainer.rows() for trainer in trainers]
    for number in range(rounds):
        progress = number / rounds
        temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** progress
        teacher = functools.partial(_teach, temperature=temperature)
        fresh = _explore(pupil, seed, number * DEALS)
        for position, (trainer, memory) in enumerate(zip(trainers, memories, strict=True)):
            new = raw(fresh)[fresh["position"] == position]
            share = int(REVISION * len(new) / MEMORY)
            old = [past.take(chance.integers(len(past), size=share)) for past in memory]
            lesson = shuffled(np.concatenate([new, *old]).view(EXAMPLE), chance)
            trainer.study(lesson, teacher, RATE * (1 - progress))
            memory[:] = [new, *memory[: MEMORY - 1]]
            pupil.rows[position] = trainer.rows()
        yield number + 1


def _explore(pupil: Pupil, seed: int, first: int) -> np.ndarray:
    examples, size = np.zeros(DEALS * 4 * HAND_SIZE, EXAMPLE), 0
    batches, scores = PlayBatch.many(2), np.zeros(PLACES, np.int64)
    for handles, jobs in pupil.line_ups(seed, first, DEALS):
        size += _play(jobs, handles, pupil.words, batches, scores, examples[size:])
    return examples[:size]


@kernel
def _play(
    jobs: RecordArray,
    handles: Int64Array,
    weights: Int64Array,
    batches: RecordArray,
    scores: Int64Array,
    examples: RecordArray,
) -> int:
    """Play the deals in one batch, and other cards in the second. Gives the number of examples."""
    batch, trials = batches[0], batches[1]
    view, size = new_view(), 0
    for start in range(0, len(jobs), TABLES):
        begin_play(batch, jobs[start : start + TABLES])
        first = size
        for _ in range(4 * HAND_SIZE):
            ask_players(batch, handles)
            for table in range(batch.busy):
                fill_play_view(batch, table, position_of(batch), view)
                cards = choices(view)
                if count(cards) > 1 and handles[view.seat] == handles[0]:
                    if trials.busy + count(cards) > TABLES:
                        _play_out(trials, handles, examples)
                    best = favourite(view, cards, weights, scores)
                    slot = batch.slot[table]
                    size += _branch(batch, slot, view, best, scores, trials, examples, size)
            _play_out(trials, handles, examples)
            lay_cards(batch)
        for example in examples[first:size]:
            table = _table_of(batch, example.slot)
            example.points[example.played] = points_for(batch, table, example.seat)
    return size


@compiled
def _table_of(batch: PlayBatch, slot: int) -> int:
    """Where a deal has been moved to."""
    table = 0
    while batch.slot[table] != slot:
        table += 1
    return table


@kernel
def _branch(
    batch: PlayBatch,
    slot: int,
    view: PlayView,
    best: int,
    scores: Int64Array,
    trials: PlayBatch,
    examples: RecordArray,
    number: int,
) -> bool:
    """Open a trial for some of the other cards, the likelier the more often. Says if any was."""
    example, before = examples[number], trials.busy
    note_view(example, view)
    example.position, example.seat, example.slot = view.position, view.seat, slot
    cards = choices(view)
    while cards:
        card = cards & -cards
        cards ^= card
        option = note_option(example, view, card, card_facts(view, card))
        behind = (scores[lowest_index(best)] - scores[lowest_index(card)]) / ONE**2
        odds = max(int(CERTAIN * min(CURIOSITY * np.exp(-behind), 1.0)), LEAST_ODDS)
        example.odds[option] = 0
        if card == best:
            example.played = option
        elif high_product(draw(view.chance, option), CERTAIN) < odds:
            example.odds[option] = odds
            trial = try_card(trials, view, batch.dealt[:, slot], card)
            trials.task[trial] = number * HAND_SIZE + option
            trials.chance[trial] = batch.chance[slot]
    return trials.busy > before


@kernel
def _play_out(trials: PlayBatch, handles: Int64Array, examples: RecordArray) -> None:
    if trials.busy:
        lay_cards(trials)
        while trials.cards_played < ALL_CARDS:
            ask_players(trials, handles)
            lay_cards(trials)
    for trial in range(trials.busy):
        number, option = divmod(trials.task[trials.slot[trial]], HAND_SIZE)
        examples[number].points[option] = points_for(trials, trial, examples[number].seat)
    trials.busy = 0


@njit(fastmath=True, error_model="numpy")
def _teach(examples: RecordArray, scores: Int64Array, temperature: float) -> None:
    """The gradient of expected points plus entropy, were cards drawn by softmax of their scores."""
    shares, gains = np.empty(HAND_SIZE, np.float32), np.empty(HAND_SIZE, np.float32)
    for n in range(len(examples)):
        example, total, mean = examples[n], 0.0, 0.0
        for option in range(example.options):
            ahead = scores[n, option] - scores[n, example.played]
            gain = example.points[option] - example.points[example.played] - temperature * ahead
            odds = example.odds[option]
            gains[option] = gain * CERTAIN / odds if odds else 0.0
            shares[option] = np.exp(min(ahead, np.float32(30)))
            total += shares[option]
            mean += shares[option] * gains[option]
        for option in range(example.options):
            scores[n, option] = shares[option] / total * (gains[option] - mean / total)
