"""Trying each of North's choices on the same deals, for the sums of what they score."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.arrays import Int64Array, RecordArray
from fouine_sim.batches.play import NO_TABLE
from fouine_sim.bidders.bidding_card import CardBidder
from fouine_sim.engine.auction_loop import AT_ONCE, KEPT, NONE, NOT_EARLY, REUSED
from fouine_sim.engine.bidding import (
    AS_USUAL,
    BidChoice,
    new_auction_batch,
    raise_any_bad_call,
    sittings_of,
)
from fouine_sim.engine.choice_loop import LEAD, Bidding, Choice, Room, Tallies, try_on_deals
from fouine_sim.engine.play import PlaySetup, bits_that_count, raise_any_bad_card, reads_auction
from fouine_sim.engine.records import Contract, Contracts, Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.house import house_of
from fouine_sim.game.tricks import WEST

PASSING = BidChoice(call=PASS)
CEILINGS = tuple(BidChoice(ceiling=bid) for bid in BIDS)


class Trial(NamedTuple):
    """Choices to try in one scenario. Any ceilings come last, and rise."""

    scenario: Scenario
    choices: tuple[BidChoice, ...] | None  # None skips the auction: North declares
    speaks_first: bool = False  # whether West deals every deal
    # With two choices: whether only the gain of one over the other is wanted, and no other sum.
    gain_only: bool = False

    @property
    def tried(self) -> tuple[BidChoice, ...]:
        return self.choices or (AS_USUAL,)


class ChoiceSums(NamedTuple):
    """What came of a trial's choices. The first three are by group of deals, then by choice."""

    deals: Int64Array
    sums: Int64Array  # with the columns that engine/choice_loop.py names
    products: Int64Array  # of each two choices' leads
    points: Int64Array  # if North declares: by group, how often each number of points was taken
    # By choice and deal, if that was asked for.
    contracts: Contracts
    ours: Int64Array  # the scores
    theirs: Int64Array

    def payoffs(self) -> Payoffs:
        """Our score less theirs, over all groups."""
        leads = self.sums[..., LEAD].sum(axis=0)
        return Payoffs(int(self.deals.sum()), leads, self.products.sum(axis=0))


def try_choices(
    scenario: Scenario, choices: Sequence[BidChoice], deals: Deals, by_deal: bool = False
) -> ChoiceSums:
    return try_together([Trial(scenario, tuple(choices))], deals, by_deal=by_deal)[0]


def try_together(
    trials: Sequence[Trial],
    deals: Deals,
    groups: Int64Array | None = None,
    group_count: int = 1,
    by_deal: bool = False,
) -> list[ChoiceSums]:
    """Trials share what auctions and play they can. One in which North declares must be first.

    The first trial's players, and its rules, serve for the play of all. `groups` has each deal's
    group, or NONE to leave it out.
    """
    players, rules = trials[0].scenario.seating.players, trials[0].scenario.rules
    if reads_auction(players) and len({each.speaks_first for each in trials}) > 1:
        # Such players are shown the dealer, and a pass has only one.
        return [try_together([each], deals, groups, group_count, by_deal)[0] for each in trials]
    biddings, choices, bidden_by = _plan(trials)
    size, widest = len(choices), max(len(each.tried) for each in trials)
    tallies = Tallies.of(
        group_count, size, widest, int(not trials[0].choices), len(deals) * by_deal
    )
    room = Room.of(new_auction_batch(), len(deals), group_count, size)
    setup = PlaySetup.of(players, rules)
    groups = np.zeros(len(deals), np.int64) if groups is None else groups
    bidding, bad_call, bad_card = try_on_deals(
        deals.columns, groups, biddings, choices, setup, room, tallies
    )
    raise_any_bad_call(bad_call, deals, bidden_by[bidding].scenario.seating.bidders, room.batch)
    if bad_card != NO_TABLE:
        raise_any_bad_card(bad_card, deals[room.batch.row], players, setup.batch)
    return [
        _own_part(tallies, first, len(trial.tried))
        for trial, first in zip(trials, dict.fromkeys(choices["first"].tolist()), strict=True)
    ]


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


def _plan(trials: Sequence[Trial]) -> tuple[RecordArray, RecordArray, list[Trial]]:
    """The Bidding and Choice records, and the trial of each Bidding."""
    most = sum(len(each.tried) for each in trials)
    biddings, choices = np.zeros(most, Bidding.DTYPE), np.zeros(most, Choice.DTYPE)
    starts, bidden_by, first = dict[Hashable, int](), list[Trial](), 0
    for trial in trials:
        scenario, size = trial.scenario, len(trial.tried)
        key = trial[1:], auction_key(scenario) if len(trials) > 1 else None
        start = starts.setdefault(key, len(bidden_by))
        if start == len(bidden_by):
            _fill(biddings[start : start + size], trial, start)
            bidden_by += [trial] * size
        own = choices[first : first + size]
        own["bidding"], own["first"] = range(start + size - 1, start - 1, -1), first
        own["house"] = house_of(scenario.rules)
        own["level"] = [each.call or each.ceiling or PASS for each in trial.tried]
        first += size
    return biddings[: len(bidden_by)], choices, bidden_by


def _fill(biddings: RecordArray, trial: Trial, start: int) -> None:
    """From the last choice to the first, so that the highest ceiling is bid before the others."""
    scenario, stop = trial.scenario, NOT_EARLY if trial.choices else AT_ONCE
    choices = trial.tried[::-1]
    if scenario.trump is not None:
        choices = tuple(
            each._replace(trump=scenario.trump) if each.trump is None else each for each in choices
        )
    given = scenario.calls if trial.choices else None
    table = [scenario.seating.bidders], scenario.rules, given or ()
    biddings["sitting"] = sittings_of(*table, choices, stop)
    biddings["sitting"]["opening"] = [KEPT, *[REUSED] * (len(choices) - 1)]
    biddings["dealer"] = WEST if trial.speaks_first else NONE
    if trial.gain_only:
        biddings["must_differ"][1] = bits_that_count(scenario.seating.players, scenario.rules)
    biddings["top"] = [NONE, *(start if each.ceiling else NONE for each in choices[1:])]


def _own_part(tallies: Tallies, first: int, size: int) -> ChoiceSums:
    own = slice(first, first + size)
    half = tallies.products[:, own, :size]  # only the lower triangle is filled in
    return ChoiceSums(
        tallies.deals,
        tallies.sums[:, own],
        np.where(half, half, half.swapaxes(1, 2)),
        tallies.points,
        tallies.contracts[own].view(Contract.DTYPE),
        *tallies.scores[:, own],
    )
