"""Deals on which a verdict is asked for: North speaks first, raises, or follows the given calls."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fouine_sim import catalog
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.bidders.scripted import calling
from fouine_sim.commands.evaluate.auction import at_first_turn, may_raise
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.auction import PASS

# A deal number is given up after so many tries, so that rare calls cannot hang a run.
MOST_TRIES, TRIES_AT_ONCE = 40, 4
SILENT = calling(PASS, catalog.bidder("customary"))


class Drawn(NamedTuple):
    deals: Deals
    tried: int = 0  # deals looked at, if some did not fit
    fitted: int = 0


def is_open(scenario: Scenario) -> bool:
    """Whether every deal will do, whoever bids."""
    return not scenario.calls and not scenario.north.raising


def draw(scenario: Scenario, seed: int, numbers: Int64Array, *, is_drawable: bool) -> Drawn:
    """`is_drawable` says that the given calls are known to come up at this table."""
    raising = scenario.north.raising
    if is_open(scenario) or (scenario.calls is not None and is_drawable):
        deals = scenario.deals(seed, numbers)
        if not raising:
            return Drawn(deals)
        return Drawn(deals[np.flatnonzero(may_raise(at_first_turn(deals, scenario), raising))])
    found, tried, fitted = [], 0, 0
    for first in range(0, MOST_TRIES, TRIES_AT_ONCE):
        tries = np.tile(np.arange(first, first + TRIES_AT_ONCE), len(numbers))
        deals = scenario.candidates(seed, np.repeat(numbers, TRIES_AT_ONCE), tries)
        if scenario.calls is None:
            # Partner calls before North only if North or East deals, so half the deals are spared.
            deals.dealer &= 1
            tried += len(deals)
        fits = _fits(deals, scenario).reshape(-1, TRIES_AT_ONCE)
        tried, fitted = tried + len(deals), fitted + int(np.count_nonzero(fits))
        done = fits.any(axis=1)
        rows = np.flatnonzero(done)
        found.append(deals[rows * TRIES_AT_ONCE + fits[rows].argmax(axis=1)])
        if not len(numbers := numbers[~done]):
            break
    columns = zip(*((d.number, d.key, d.hands, d.dealer) for d in found), strict=True)
    return Drawn(Deals(seed, *map(np.concatenate, columns)), tried, fitted)


def _fits(deals: Deals, scenario: Scenario) -> BoolArray:
    raising, fits = scenario.north.raising, np.ones(len(deals), bool)
    if scenario.calls:
        fits = scenario.fits(deals)
    elif raising:
        # Most deals fail on partner's call, which is quicker to ask than the opponents'.
        silent = scenario.seating.with_bidder(1, SILENT).with_bidder(3, SILENT)
        fits = may_raise(at_first_turn(deals, replace(scenario, seating=silent)), raising)
    if raising:
        rows = np.flatnonzero(fits)
        fits[rows] = may_raise(at_first_turn(deals[rows], scenario), raising)
    return fits
