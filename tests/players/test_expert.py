import os
import subprocess
import sys

import numpy as np
import pytest
from support import TESTS
from support.players import VIEW, duel, each, replay
from yardsticks.plain import plain

from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import SPADES, card_of
from fouine_sim.jit import kernel
from fouine_sim.players.club import club
from fouine_sim.players.expert import PLACES, expert, favourite
from fouine_sim.players.network import features as f
from fouine_sim.players.network.vectors import LARGEST_RUN, RUN, overshoot
from fouine_sim.players.network.weights import FOLDER
from fouine_sim.players.random import random
from fouine_sim.strategy import suit_of, unseen

ROOT = TESTS.parent


def spades(ranks):
    return sum(card_of(SPADES, "56789TJQKA".index(rank)) for rank in ranks)


def naive_scores(view, weights):
    """Each legal card's score, by ordinary matrix arithmetic on wide integers."""
    rows = weights.view(np.int8).reshape(4, f.ROWS, 64)[view.position].astype(np.int64)

    def layer(inputs, first):
        matrix = rows[first : first + 64].reshape(16, 64, 4)
        return np.einsum("gi,goi->o", inputs.clip(0, 255).reshape(16, 4), matrix) // 64

    table, facts = np.array(f.table_facts(view)), np.array(f.suit_facts(view))
    picked = [[*table, *(facts >> 16 * suit & 0xFFFF)] for suit in range(4)]
    suits = rows[picked].sum(axis=1).clip(0, 255)
    context = rows[table[:2] + f.TO_CONTEXT].sum(axis=0) + layer(suits[view.trump], f.FROM_TRUMP)
    context += layer(suits.sum(axis=0) - suits[view.trump], f.FROM_SIDES)
    scores = np.zeros(PLACES, np.int64)
    for card in each(view.legal):
        own = np.array(f.card_facts(view, card))
        units = layer(context, f.FROM_CONTEXT) + layer(suits[suit_of(card)], f.FROM_SUIT)
        units = (units + rows[own].sum(axis=0)).clip(0, 255)
        scores[lowest_index(card)] = units @ rows[own + f.TO_OUTPUT].sum(axis=0)
    return scores


@kernel
def score_all(views, weights, scores):
    for number in range(len(views)):
        favourite(views[number], views[number].legal, weights, scores[number])


def vector_scores(views, weights):
    scores = np.zeros((len(views), PLACES), np.int64)
    score_all(views, weights, scores)
    return scores


def wild_weights():
    """Any bytes for the facts, which drive units to both limits, and every run at its own."""
    chance = np.random.default_rng(1)
    rows = chance.integers(-128, 128, (4, f.ROWS, 64), np.int8)
    signs = chance.choice([-1, 1], (4, 4 * 16 // RUN, 1, 64, 2, 1))
    sizes = chance.multinomial(LARGEST_RUN - 1, [1 / 2 / RUN] * 2 * RUN, (4, 4 * 16 // RUN, 64, 2))
    runs = signs * sizes.reshape(4, -1, 64, 2, RUN, 2).transpose(0, 1, 4, 2, 3, 5)
    rows[:, f.MATRICES :] = runs.reshape(4, -1, 64)
    assert worst_run(rows) == (LARGEST_RUN - 1) / LARGEST_RUN
    return rows.reshape(-1).view(np.int64)


def worst_run(rows):
    matrices = rows.reshape(-1, f.ROWS, 64)[:, f.MATRICES :].reshape(-1, 64, 4).transpose(0, 2, 1)
    return overshoot(matrices.reshape(-1, 64)).max()


@pytest.fixture(scope="module")
def views():
    return replay(random, 6)[0]


@pytest.mark.parametrize("weights", [expert.data, wild_weights()], ids=["trained", "wild"])
@pytest.mark.slow
def test_the_vector_network_equals_its_naive_twin(views, weights):
    expected = [naive_scores(view, weights) for view in views]
    assert np.array_equal(vector_scores(views, weights), expected)


@pytest.mark.slow
def test_a_cpu_without_special_instructions_gives_the_same_scores(views, tmp_path):
    np.save(tmp_path / "views.npy", views)
    program = (
        "import sys; from players.test_expert import *\n"
        "scores = vector_scores(np.load(sys.argv[1]), wild_weights())\n"
        "sys.stdout.buffer.write(scores.tobytes())"
    )
    generic = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    command = [sys.executable, "-c", program, tmp_path / "views.npy"]
    output = subprocess.check_output(command, cwd=TESTS, env=generic)
    assert output == vector_scores(views, wild_weights()).tobytes()


def test_a_batch_plays_the_cards_that_one_view_at_a_time_does_uncompiled():
    views, cards = replay(expert, 20)
    assert [expert(view) for view in views] == list(cards)


def test_each_fact_picks_a_row_of_its_own_block(views):
    def within(rows, *edges):
        return all(edges[n] <= row < edges[n + 1] for n, row in enumerate(rows))

    by_suit = (f.TOP_CARDS, f.LENGTHS, f.POINTS, *range(f.SHOWN, f.SUIT_ROWS + 1, 128))
    by_card = (f.STANDING, f.NEIGHBOURS, f.END_OF_FACTS)
    for view in views:
        assert within(f.table_facts(view), f.STAGE, f.TRICK, f.RUFFS, f.TRUMPS, f.STANDING)
        for suit in range(4):
            rows = np.array(f.suit_facts(view)) >> 16 * suit & 0xFFFF
            assert within(rows - f.SUIT_ROWS * (suit == view.trump), *by_suit)
        assert all(within(f.card_facts(view, card), *by_card) for card in each(view.legal))
        assert all(within(f.holder_facts(view, card, 3), *by_card) for card in each(unseen(view)))


@pytest.mark.parametrize(
    ("held", "played", "winning", "worth_trying"),
    [
        ("KQJ", "", "", "J"),
        ("KJ", "Q", "", "J"),
        ("KJ", "", "", "KJ"),
        ("KJ", "", "Q", "KJ"),
        ("AKT965", "", "", "AKT965"),
        ("J9", "T", "", "9"),
    ],
)
def test_touching_cards_without_points_are_one_choice(held, played, winning, worth_trying):
    view = np.zeros(1, VIEW)[0]
    view.legal, view.played = spades(held), spades(played)
    view.trick = view.winning_card = spades(winning)
    assert f.choices(view) == spades(worth_trying)


@pytest.mark.slow
def test_the_expert_beats_every_simpler_player():
    assert duel(expert, plain, 20_000)[0] > 4.2
    assert duel(expert, random, 20_000)[0] > duel(plain, random, 20_000)[0]
    gain, error = duel(expert, club, 20_000)
    assert gain > error


def test_no_shipped_weights_can_overflow_16_bits():
    assert max(worst_run(np.load(path)) for path in FOLDER.glob("*.npy")) <= 1


def test_the_weights_are_small():
    assert sum(path.stat().st_size for path in FOLDER.glob("*.npy")) < 2_000_000


@pytest.mark.slow
def test_training_runs_and_writes_weights_like_those_shipped(tmp_path):
    script = [sys.executable, ROOT / "scripts/train_expert.py", "--out", tmp_path]
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([*script, "--play-rounds=1", "--belief-rounds=1"], check=True, env=one_thread)
    for name in ("play.npy", "beliefs.npy"):
        made, shipped = np.load(tmp_path / name), np.load(FOLDER / name)
        assert (made.shape, made.dtype) == (shipped.shape, shipped.dtype)
        assert made.any() and worst_run(made) <= 1
