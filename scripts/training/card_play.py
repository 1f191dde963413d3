"""Learning to play: try other cards on the true layout, and lean towards those that did better."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import njit

from fouine_sim.game.bits import count, high_product, lowest_index
from fouine_sim.game.cards import DECK, HAND_SIZE
from fouine_sim.game.chance import draw
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import kernel
from fouine_sim.players.expert import PLACES, favourite
from fouine_sim.players.network.features import card_facts, choices
from fouine_sim.players.network.vectors import ONE
from fouine_sim.players.playouts import points_for, try_card
from fouine_sim.strategy.room import TABLES, fill_play_view, lay_cards
from training.examples import example_type, note_option, note_view, raw, shuffled
from training.learner import Learner
from training.tables import Pupil, ask, new_rooms, sit_down

EXAMPLE = example_type(
    HAND_SIZE,
    ("played", np.uint8),  # the option that the pupil chose
    ("points", np.int8, (HAND_SIZE,)),  # its team's, after each option that was tried
    ("odds", np.uint8, (HAND_SIZE,)),  # in CERTAIN, that an option would be tried; 0 if it was not
    ("position", np.uint8),
    ("seat", np.uint8),
    ("table", np.uint8),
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
    learners = [Learner(chance) for _ in range(4)]
    memories: list[list[np.ndarray]] = [[] for _ in learners]
    pupil.rows[:] = [learner.rows() for learner in learners]
    for number in range(rounds):
        progress = number / rounds
        temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** progress
        teacher = functools.partial(_teach, temperature=temperature)
        fresh = _explore(pupil, seed, number * DEALS)
        for position, (learner, memory) in enumerate(zip(learners, memories, strict=True)):
            new = raw(fresh)[fresh["position"] == position]
            share = int(REVISION * len(new) / MEMORY)
            old = [past.take(chance.integers(len(past), size=share)) for past in memory]
            lesson = shuffled(np.concatenate([new, *old]).view(EXAMPLE), chance)
            learner.study(lesson, teacher, RATE * (1 - progress))
            memory[:] = [new, *memory[: MEMORY - 1]]
            pupil.rows[position] = learner.rows()
        yield number + 1


def _explore(pupil: Pupil, seed: int, first: int) -> np.ndarray:
    examples, size = np.zeros(DEALS * 4 * HAND_SIZE, EXAMPLE), 0
    rooms, scores = new_rooms(2), np.zeros(PLACES, np.int64)
    for handles, jobs in pupil.line_ups(seed, first, DEALS):
        size += _play(jobs, handles, pupil.words, rooms, scores, examples[size:])
    return examples[:size]


@kernel
def _play(jobs: Any, handles: Any, weights: Any, rooms: Any, scores: Any, examples: Any) -> int:
    """Play the deals in one room, and other cards in the second. Gives the number of examples."""
    room, trials = rooms[0], rooms[1]
    view, size = room.blank, 0
    for start in range(0, len(jobs), TABLES):
        sit_down(room, jobs[start : start + TABLES])
        first = size
        for _ in range(4 * HAND_SIZE):
            ask(room, handles)
            for table in range(room.busy):
                fill_play_view(room, table, view, False)
                cards = choices(view)
                if count(cards) > 1 and handles[team_of(view.seat)].entry == handles[0].entry:
                    if trials.busy + count(cards) > TABLES:
                        _play_out(trials, handles, examples)
                    best = favourite(view, cards, weights, scores)
                    size += _branch(room, table, best, scores, trials, examples, size)
            _play_out(trials, handles, examples)
            lay_cards(room)
        for example in examples[first:size]:
            example.points[example.played] = points_for(room, example.table, example.seat)
    return size


@kernel
def _branch(
    room: Any, table: int, best: int, scores: Any, trials: Any, examples: Any, number: int
) -> bool:
    """Open a trial for some of the other cards, the likelier the more often. Says if any was."""
    view, example, before = room.blank, examples[number], trials.busy
    note_view(example, view)
    example.position, example.seat, example.table = view.position, view.seat, table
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
            trial = try_card(trials, view, room.dealt[:, table], card)
            trials.job[trial], trials.chance[trial] = (
                number * HAND_SIZE + option,
                room.chance[table],
            )
    return trials.busy > before


@kernel
def _play_out(trials: Any, handles: Any, examples: Any) -> None:
    if trials.busy:
        lay_cards(trials)
        while trials.played[0] != DECK:
            ask(trials, handles)
            lay_cards(trials)
    for trial in range(trials.busy):
        number, option = divmod(trials.job[trial], HAND_SIZE)
        examples[number].points[option] = points_for(trials, trial, examples[number].seat)
    trials.busy = 0


@njit(fastmath=True, error_model="numpy")
def _teach(examples: Any, scores: Any, temperature: float) -> None:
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
