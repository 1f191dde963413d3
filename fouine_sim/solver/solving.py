"""Solving deals from Python. Each search runs without the GIL, and Ctrl-C acts between two."""

import threading
from collections.abc import Iterator

import numpy as np

from fouine_sim.errors import InputError
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.cards import DECK, HAND_SIZE, Cards
from fouine_sim.language import marked, tr
from fouine_sim.solver.asking import SearchPosition
from fouine_sim.solver.state import POINTS_PER_UNIT, Solver, start_deal
from fouine_sim.solver.values import value_of

NO_LEAD = -1

_local = threading.local()


def solve(
    hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray, *, tricks: bool = False
) -> np.ndarray:
    """The declaring team's points, or tricks, with best play and all cards face up.

    `hands` has a row for each deal: North's, East's, South's and West's cards, from one to ten
    each. The declarer leads.
    """
    values = [value_of(*question) for question in _questions(hands, declarer, trump, tricks)]
    return np.array(values, np.int64) * (1 if tricks else POINTS_PER_UNIT)


def solve_leads(
    hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray, *, tricks: bool = False
) -> np.ndarray:
    """As `solve`, after each of the declarer's cards as the lead, from the lowest bit up.

    A hand of fewer than ten cards has NO_LEAD in its last columns.
    """
    values = np.full((len(hands), HAND_SIZE), NO_LEAD, np.int64)
    for row, (solver, position, hand) in enumerate(_questions(hands, declarer, trump, tricks)):
        for column in range(count(hand)):
            value = value_of(solver, position, nth_bit(hand, column))
            values[row, column] = value * (1 if tricks else POINTS_PER_UNIT)
    return values


def _questions(
    hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray, tricks: bool
) -> Iterator[tuple[Solver, SearchPosition, Cards]]:
    """This thread's solver, set to each deal in turn, with the opening position and its leads."""
    hands, declarer, trump = (np.asarray(each, np.int64) for each in (hands, declarer, trump))
    _check(hands, declarer, trump)
    if not hasattr(_local, "solver"):
        _local.solver = Solver.new()
    for four, seat, suit in zip(hands.tolist(), declarer.tolist(), trump.tolist(), strict=True):
        start_deal(_local.solver, four, suit, tricks)
        yield _local.solver, (sum(four), seat, 0, 0, 0), four[seat]


def _check(hands: np.ndarray, declarer: np.ndarray, trump: np.ndarray) -> None:
    if declarer.ndim != 1 or trump.shape != declarer.shape or hands.shape != (len(trump), 4):
        raise InputError(tr("Each deal to solve needs four hands, a declarer and a trump."))
    sizes, cards = np.bitwise_count(hands), np.bitwise_or.reduce(hands, axis=1)
    uneven = ((sizes != sizes[:, :1]) | (sizes == 0)).any(axis=1)
    faults = {
        marked("Deal {n} has a card that is not in the deck."): cards & ~DECK != 0,
        marked("Deal {n} has a card in two hands."): np.bitwise_count(cards) != sizes.sum(axis=1),
        marked("Deal {n} has empty or uneven hands."): uneven,
        marked("Deal {n} needs a declarer and a trump from 0 to 3."): (declarer | trump) & ~3 != 0,
    }
    for fault, rows in faults.items():
        if rows.any():
            raise InputError(tr(fault, n=int(rows.argmax()) + 1))
