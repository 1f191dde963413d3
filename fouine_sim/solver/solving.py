"""Exact values, from a few yes-or-no searches."""

import threading
from collections.abc import Iterator

import numpy as np

from fouine_sim.game.cards import ACES, DECK, HAND_SIZE, POINT_CARDS, TENS, Cards
from fouine_sim.solver.search import search
from fouine_sim.solver.state import SOLVER, Solver, worth
from fouine_sim.solver.verdict import EAST_WEST_SUCCEED, MARGIN_PLACE

_local = threading.local()
W = np.zeros(64, np.int64)
W[:25] = [100, 20, 4, 0, 2, 50, 40, 10, 10, 3, 10, 0, 20, 5, 20, 10, 3, 0, 10, 30, 10, 10, 0, 0, 5]
W[30:47] = [4, 25, 10, 60, 15, 10, 30, 5, 10, 60, 3, 20, 10, 10, 0, 0, 0]
W[61:64] = [4, 1, 0]


def solve(
    hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray, *, tricks: bool = False
) -> np.ndarray:
    values = [
        _value(solver, left, seat, DECK)
        for solver, left, seat in _each(hands, declarer, trump, tricks)
    ]
    return np.array(values, np.int64) * (1 if tricks else 5)


def solve_leads(
    hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray, *, tricks: bool = False
) -> np.ndarray:
    values = np.full((len(hands), HAND_SIZE), -1, np.int64)
    for row, (solver, left, seat) in enumerate(_each(hands, declarer, trump, tricks)):
        hand = int(solver["dealt"][seat])
        for column, card in enumerate(1 << place for place in range(64) if hand >> place & 1):
            values[row, column] = _value(solver, left, seat, card) * (1 if tricks else 5)
    return values


def _each(
    hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray, tricks: bool
) -> Iterator[tuple[Solver, Cards, int]]:
    if not hasattr(_local, "solver"):
        _local.solver = np.zeros(1, SOLVER).view(np.recarray)[0]
    solver = _local.solver
    solver["w"] = W
    for four, seat, suit in zip(hands.tolist(), declarer.tolist(), trump.tolist(), strict=True):
        solver["dealt"], solver["trump"] = four, suit
        solver["prizes"], solver["doubles"] = (four[0], 0) if tricks else (POINT_CARDS, ACES | TENS)
        solver["buckets"] = solver["rows_used"] = solver["killer"] = 0
        yield solver, sum(four), seat


def _value(solver: Solver, left: Cards, seat: int, allowed: Cards) -> int:
    low, high = 0, worth(solver, left)
    while low < high:
        need = (low + high + 1) // 2
        verdict = search(solver, left, seat, need, 0, 0, 0, allowed)
        if bool(verdict & EAST_WEST_SUCCEED) == seat & 1:
            low = need + (verdict >> MARGIN_PLACE)
        else:
            high = need - 1 - (verdict >> MARGIN_PLACE)
    return low
