"""The open-card solver against stored answers, DDS and plain minimax."""

import functools
import os
import pickle
import re
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import TESTS

from fouine_sim.errors import InputError
from fouine_sim.game.cards import CLUBS, DECK, SPADES, best_suit, points, suit_of
from fouine_sim.game.tricks import legal_cards, takes_lead
from fouine_sim.hands.notation.cards import parse_cards, parse_seat, parse_suit, pbn_deal
from fouine_sim.solver import NO_LEAD, TABLE_BYTES, solve, solve_leads, solving
from fouine_sim.solver.packing import packed, unpacked
from fouine_sim.solver.state import FACTS, SHAPES, Solver, start_deal
from fouine_sim.solver.values import value_of

SOLVED = TESTS / "reference" / "solved.txt"
NORTH = 0


def each_card(cards):
    return [1 << place for place in range(64) if cards >> place & 1]


def seeded(seed, deals, size=10, deck=DECK):
    """Hands, declarers and trumps. Every other trump is the declarer's best suit."""
    rng, cards = np.random.default_rng(seed), each_card(deck)
    hands = np.array([rng.permutation(cards)[: 4 * size].reshape(4, -1) for _ in range(deals)])
    hands, (declarer, trump) = hands.sum(axis=2), rng.integers(4, size=(2, deals))
    trump[::2] = [best_suit(int(hands[row, declarer[row]])) for row in range(0, deals, 2)]
    return hands, declarer, trump


def stored():
    rows = [line.split() for line in SOLVED.read_text().splitlines() if line[0] != "#"]
    hands = [[parse_cards(hand.removeprefix("N:")) for hand in row[:4]] for row in rows]
    rest = [(parse_seat(row[4]), parse_suit(row[5]), int(row[6])) for row in rows]
    return np.array(hands), *np.array(rest).T


def minimax_leads(hands, declarer, trump, tricks):
    """The value of each lead, by trying every legal card at every turn."""

    @functools.cache
    def best(left, seat, trick):
        if not left:
            return 0
        hand = hands[seat] & left
        legal = legal_cards(hand, suit_of(trick[0])) if trick else hand
        values = [after(left, seat, trick, card) for card in each_card(legal)]
        return max(values) if seat % 2 == declarer % 2 else min(values)

    def after(left, seat, trick, card):
        trick = (*trick, card)
        if len(trick) < 4:
            return best(left ^ card, (seat + 1) % 4, trick)
        top = trick[0]
        for other in trick[1:]:
            top = other if takes_lead(other, top, suit_of(trick[0]), trump) else top
        winner = (seat + 1 + trick.index(top)) % 4
        gain = 1 if tricks else points(sum(trick))
        return gain * (winner % 2 == declarer % 2) + best(left ^ card, winner, ())

    return [after(sum(hands), declarer, (), card) for card in each_card(hands[declarer])]


def test_every_stored_answer_matches():
    *deals, answers = stored()
    assert solve(*deals).tolist() == answers.tolist()


@pytest.mark.slow
def test_tricks_match_dds_on_a_thousand_deals():
    dds, bridge = map(pytest.importorskip, ("endplay.dds.solve", "endplay.types"))
    deals, expected = seeded(1, 1000), []
    for hands, declarer, trump in zip(*(column.tolist() for column in deals), strict=True):
        board = bridge.Deal(
            pbn_deal(hands), first=bridge.Player(declarer), trump=bridge.Denom(trump)
        )
        expected.append(
            max(tricks for _, tricks in dds.solve_board(board, dds.SolveMode.OptimalOne))
        )
    assert solve(*deals, tricks=True).tolist() == expected


@pytest.mark.parametrize("tricks", [False, True])
@pytest.mark.parametrize(("size", "count"), [(1, 40), (2, 100), (3, 60), (4, 12)])
@pytest.mark.parametrize("deck", [DECK, parse_cards("AKJT975.AQT965.AT85.T5")], ids=["all", "rich"])
@pytest.mark.slow
def test_short_endings_match_plain_minimax(deck, size, count, tricks):
    deals = seeded(size, count, size, deck)
    rows = zip(*(column.tolist() for column in deals), strict=True)
    expected = [minimax_leads(*row, tricks) for row in rows]
    padded = [leads + [NO_LEAD] * (10 - size) for leads in expected]
    assert solve_leads(*deals, tricks=tricks).tolist() == padded
    assert solve(*deals, tricks=tricks).tolist() == [max(leads) for leads in expected]


def test_the_best_lead_takes_the_stored_answer():
    *deals, answers = (column[:15] for column in stored())
    assert solve_leads(*deals).max(axis=1).tolist() == answers.tolist()


def test_a_hand_of_ten_trumps_takes_everything():
    hands = np.array([[0x3FF << 16 * seat for seat in range(4)]] * 2)
    assert solve(hands, np.array([NORTH, NORTH]), np.array([SPADES, CLUBS])).tolist() == [100, 0]


def test_order_and_threads_never_change_an_answer():
    *deals, answers = stored()

    def in_order(seed):
        rows = np.random.default_rng(seed).permutation(len(answers))[:30]
        shuffled = [column[rows] for column in deals]
        solve(*(column[:3] for column in shuffled), tricks=True)
        return solve(*shuffled).tolist() == answers[rows].tolist()

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(in_order, range(3)))


@pytest.mark.parametrize(("shapes", "facts"), [(SHAPES - 20, 0), (0, FACTS - 20)])
def test_a_full_table_changes_no_answer(shapes, facts):
    hands, declarer, trump = seeded(2, 20, 7)
    solver = Solver.new()
    for row, answer in enumerate(solve(hands, declarer, trump)):
        four, seat = hands[row].tolist(), int(declarer[row])
        start_deal(solver, four, trump[row], False)
        solver.shapes_used, solver.facts_used = shapes, facts
        assert 5 * value_of(solver, (sum(four), seat, 0, 0, 0), four[seat]) == answer


def test_the_table_keeps_to_its_stated_size():
    page = (TESTS.parent / "docs" / "built-ins.md").read_text(encoding="utf-8")
    stated = re.search(r"over (\d+) MiB, for ([\d,]+) sets .*\sand ([\d,]+) proofs", page)
    size, shapes, facts = (int(each.replace(",", "")) for each in stated.groups())
    hands, declarer, trump = seeded(2, 200, 7)
    solve(hands[:1], declarer[:1], trump[:1])

    def held_by_a_new_thread():
        held = []
        for count in (1, 200):
            solve(hands[:count], declarer[:count], trump[:count])
            held.append(tracemalloc.get_traced_memory()[0])
        solver = solving._local.solver
        for four, seat, suit in zip(hands.tolist()[:20], declarer.tolist(), trump, strict=False):
            start_deal(solver, four, suit, False)
            solver.shapes_used, solver.facts_used = shapes - 2, facts - 2
            value_of(solver, (sum(four), seat, 0, 0, 0), four[seat])
            assert (solver.shapes_used, solver.facts_used) == (shapes, facts)
        return [*held, *tracemalloc.get_traced_memory()]

    tracemalloc.start()
    try:
        with ThreadPoolExecutor(1) as pool:
            held = pool.submit(held_by_a_new_thread).result()
    finally:
        tracemalloc.stop()
    assert size * 2**20 < TABLE_BYTES <= min(held) and max(held) < TABLE_BYTES + 2**17
    assert max(held) < (size + 0.5) * 2**20


def test_no_deals_give_no_answers():
    nothing = np.zeros((0, 4), np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64)
    assert solve(*nothing).shape == (0,)
    assert solve_leads(*nothing).shape == (0, 10)


@pytest.mark.parametrize(
    ("hands", "declarer", "trump", "cause"),
    [
        ([1, 2, 4], 0, 0, "needs four hands"),
        ([1, 2, 4, 1 << 10], 0, 0, "not in the deck"),
        ([1, 2, 4, 4], 0, 0, "in two hands"),
        ([1, 2, 4, 8 | 16], 0, 0, "uneven"),
        ([0, 0, 0, 0], 0, 0, "empty"),
        ([1, 2, 4, 8], 4, 0, "from 0 to 3"),
        ([1, 2, 4, 8], 0, -1, "from 0 to 3"),
    ],
)
def test_a_bad_deal_is_refused(hands, declarer, trump, cause):
    with pytest.raises(InputError, match=cause):
        solve(np.array([hands]), np.array([declarer]), np.array([trump]))


def test_packing_closes_the_gaps_and_unpacking_opens_them():
    among, cards = parse_cards("AJ5.K.Q7."), parse_cards("A5..7.")
    assert packed(cards | parse_cards("KS"), among) == 0b010101
    assert unpacked(0b010101, among) == cards


FRESH_PROCESS = """
import logging, pickle, sys
from fouine_sim.players.open_cards import open_cards
from fouine_sim.plugins.compiling import compile_once
from fouine_sim.solver import solve
logging.basicConfig(level=logging.INFO, stream=sys.stdout, format="%(message)s")
compile_once(open_cards).handle
print(solve(*pickle.load(sys.stdin.buffer)).tolist())
"""


@pytest.mark.slow
def test_a_plain_cpu_gives_the_same_answers_and_compiles_only_once(tmp_path):
    *deals, answers = (column[:20] for column in stored())
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    run = functools.partial(
        subprocess.check_output,
        [sys.executable, "-c", FRESH_PROCESS],
        input=pickle.dumps(deals),
        env=os.environ | settings | {"FOUINE_SIM_CACHE": str(tmp_path)},
    )
    first, second = run().decode().splitlines(), run().decode().splitlines()
    assert first[0].startswith("Compiling")
    assert first[1:] == second == [str(answers.tolist())]
