"""Trying each of North's choices on the same deals: bid, play and score."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fouine_sim import catalog
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.bidders.bidding_card import CardBidder
from fouine_sim.engine.bidding import auctions, north_declares
from fouine_sim.engine.play import play, reads_auction
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.scenario import NORTH, WEST, BidChoice, Scenario
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.scoring import is_made

PASSING = BidChoice(call=PASS)
CEILINGS = tuple(BidChoice(ceiling=bid) for bid in BIDS)


class Trial(NamedTuple):
    """Choices to try in one scenario. Any ceilings come last, and rise."""

    scenario: Scenario
    choices: tuple[BidChoice, ...] | None  # None skips the auction: North declares
    speaks_first: bool = False  # whether West deals every deal


class PlayedChoices(NamedTuple):
    """What came of the choices, by sitting and deal.

    Each choice has a sitting, in order, but the ceilings that no auction went past share the last.
    """

    contracts: Contracts
    declarer: NDArray[np.int8]
    bid: NDArray[np.int8]
    taken: Int64Array  # the declaring team's card points
    ours: Int64Array  # the scores
    theirs: Int64Array
    levels: NDArray[np.int8]  # the sitting's call or ceiling, in one column
    sittings: Int64Array  # by choice

    def first(self, sittings: int) -> "PlayedChoices":
        return PlayedChoices._make(each[:sittings] for each in self)

    def leads(self) -> Int64Array:
        """Our score less theirs."""
        return self.ours - self.theirs

    def made(self) -> BoolArray:
        return is_made(self.bid, self.taken)

    def stood(self) -> BoolArray:
        """Whether North declares at the very call, or ceiling, that was tried."""
        return (self.declarer == NORTH) & (self.bid == self.levels) & (self.bid > 0)


def try_choices(scenario: Scenario, choices: Sequence[BidChoice], deals: Deals) -> PlayedChoices:
    return try_together([Trial(scenario, tuple(choices))], deals)[0]


def try_together(trials: Sequence[Trial], deals: Deals) -> list[PlayedChoices]:
    """`try_choices` for several trials, which share what auctions and play they can.

    The first trial's players, and its rules, serve for the play of all.
    """
    players, rules = trials[0].scenario.seating.players, trials[0].scenario.rules
    keys = [(each.choices, each.speaks_first, auction_key(each.scenario)) for each in trials]
    distinct = dict(zip(keys, trials, strict=True))
    seated = [dealt_by_west(deals) if each.speaks_first else deals for each in distinct.values()]
    contracts = list(map(_contracts, distinct.values(), seated))
    if len(distinct) == 1 or reads_auction(players):
        taken = [play(*each, players, rules) for each in zip(seated, contracts, strict=True)]
    else:
        stacked = np.vstack([each.view(np.int64) for each in contracts]).view(contracts[0].dtype)
        ends = np.cumsum([len(each) for each in contracts[:-1]])
        taken = np.split(play(deals, stacked, players, rules), ends)
    found = dict(zip(distinct, zip(contracts, taken, strict=True), strict=True))
    return [_scored(trial, deals, *found[key]) for trial, key in zip(trials, keys, strict=True)]


def auction_key(scenario: Scenario) -> Hashable:
    """Scenarios with the same key bid a deal alike."""
    bidders, rules, custom = scenario.seating.bidders, scenario.rules, catalog.bidder("customary")
    if all(isinstance(each, CardBidder) or each == custom for each in bidders):
        # No word of a card reads how a deal is scored.
        rules = replace(rules, defenders_score="never")
    return bidders, rules, scenario.calls, scenario.trump


def dealt_by_west(deals: Deals) -> Deals:
    """The same cards, with North first to speak."""
    return replace(deals, dealer=np.full(len(deals), WEST))


def _contracts(trial: Trial, deals: Deals) -> Contracts:
    """An auction that ends within a ceiling goes as with any higher one, so it is bid only once."""
    scenario, choices, _ = trial
    if choices is None:
        return north_declares(deals, scenario.north_bidder, scenario.rules)
    lower_ceilings = [each.ceiling for each in choices[:-1] if each.ceiling]
    if not lower_ceilings:
        return _auctions(scenario, choices, deals)
    first = len(choices) - len(lower_ceilings) - 1
    highest = _auctions(scenario, [*choices[:first], choices[-1]], deals)
    went_past = highest[-1]["bid"].copy() > np.array(lower_ceilings, np.int8)[:, None]
    counts = [np.count_nonzero(each) for each in went_past]
    often, ever = (sum(count > least for count in counts) for least in (len(deals) // 2, 0))
    # As plain integers, contracts are copied many times faster.
    found = highest.view(np.int64)[np.minimum(np.arange(first + ever + 1), first)]
    # Picking deals out costs more than bidding them, unless they are few.
    if often:
        low = slice(first, first + often)
        found[low] = _auctions(scenario, choices[low], deals).view(np.int64)
    if ever > often:
        high, rows = slice(first + often, first + ever), np.flatnonzero(went_past[often])
        found[high, rows] = _auctions(scenario, choices[high], deals[rows]).view(np.int64)
    return found.view(highest.dtype)


def _auctions(scenario: Scenario, choices: Sequence[BidChoice], deals: Deals) -> Contracts:
    sittings = [scenario.bidders_if(each) for each in choices]
    return auctions(deals, sittings, scenario.rules, scenario.calls or ())


def _scored(trial: Trial, deals: Deals, contracts: Contracts, taken: Int64Array) -> PlayedChoices:
    ours, theirs = settle(deals, contracts, taken, trial.scenario.rules)
    # numpy is far quicker on a column that has been copied out of its records.
    declarer, bid = contracts["declarer"].copy(), contracts["bid"].copy()
    levels = [[each.call or each.ceiling or PASS] for each in trial.choices or [PASSING]]
    tried = np.array(levels[: len(contracts)], np.int8)
    sittings = np.minimum(np.arange(len(levels)), len(contracts) - 1)
    return PlayedChoices(contracts, declarer, bid, taken, ours, theirs, tried, sittings)
