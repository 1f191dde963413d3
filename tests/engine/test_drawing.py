"""Drawing deals until one fits."""

import numpy as np
import pytest

from fouine_sim.engine.dealing import deal
from fouine_sim.engine.drawing import FittingDeals, draw_until_fit

NUMBERS = np.arange(50, 350)


def candidates(numbers, tries):
    return deal(1, numbers, tries=tries)


def fits(deals):
    return deals.key % 7 == 0


@pytest.mark.parametrize("most, at_once", [(200, None), (1, None), (8, 4)])
def test_each_number_keeps_its_first_try_that_fits(most, at_once):
    due = {}
    for attempt in range(most):
        deals = candidates(NUMBERS, np.full_like(NUMBERS, attempt))
        for row in np.flatnonzero(fits(deals)):
            due.setdefault(deals.number[row], deals.hands[row].tolist())
    found = draw_until_fit(candidates, fits, NUMBERS, most, at_once)
    assert found.deals.number.tolist() == sorted(due)
    assert found.deals.hands.tolist() == [due[number] for number in sorted(due)]
    assert found.fitted / found.tried == pytest.approx(1 / 7, abs=0.05)


def test_it_gives_up_where_nothing_fits():
    deals, tried, fitted = draw_until_fit(candidates, lambda d: d.dealer > 3, NUMBERS, 8, 4)
    assert (len(deals), tried, fitted) == (0, 8 * len(NUMBERS), 0)


@pytest.mark.parametrize("share", [1.0, 0.1, 0.0])
def test_the_first_that_fit_are_the_same_however_they_are_asked_for(share):
    def draw(numbers):
        deals = deal(1, numbers)
        return deals[np.flatnonzero(fits(deals))]

    due, found = draw(np.arange(5, 100_000)).number.tolist(), FittingDeals(draw, share, first=5)
    for size in (10, 3000, 20, 9000):
        assert found.up_to(size).number.tolist() == due[:size]
    few = FittingDeals(draw, share, first=5).up_to(9000, most_tries=700)
    assert few.number.tolist() == [number for number in due if number < 705]
