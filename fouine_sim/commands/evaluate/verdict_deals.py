"""Deals on which a verdict is asked for: North speaks first, raises, or follows the given calls."""

from dataclasses import replace
from functools import partial

import numpy as np

from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.bidders.bidding_card import CardBidder
from fouine_sim.commands.evaluate.auction import at_first_turn, may_raise
from fouine_sim.engine.drawing import Drawn, draw_until_fit
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.tricks import EAST, WEST

# A deal number is given up after so many tries, so that rare calls cannot hang a run.
MOST_TRIES, TRIES_AT_ONCE = 40, 4
SILENT = CardBidder([], "silent", "", "")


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
    # Partner calls before North only if North or East deals. The other half of the deals are
    # never drawn, but count as tried.
    halved = scenario.calls is None

    def candidates(numbers: Int64Array, tries: Int64Array) -> Deals:
        deals = scenario.candidates(seed, numbers, tries)
        if halved:
            deals.dealer &= 1
        return deals

    fits = partial(_fits, scenario=scenario)
    drawn = draw_until_fit(candidates, fits, numbers, MOST_TRIES, TRIES_AT_ONCE)
    return drawn._replace(tried=2 * drawn.tried) if halved else drawn


def _fits(deals: Deals, scenario: Scenario) -> BoolArray:
    raising, fits = scenario.north.raising, np.ones(len(deals), bool)
    if scenario.calls:
        fits = scenario.fits(deals)
    elif raising:
        # Most deals fail on partner's call, which is quicker to ask than the opponents'.
        silent = scenario.seating.with_bidder(EAST, SILENT).with_bidder(WEST, SILENT)
        fits = may_raise(at_first_turn(deals, replace(scenario, seating=silent)), raising)
    if raising:
        rows = np.flatnonzero(fits)
        fits[rows] = may_raise(at_first_turn(deals[rows], scenario), raising)
    return fits
