"""Trying choices on the same deals, and comparing their payoffs."""

from dataclasses import replace

import numpy as np
import pytest

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import CEILINGS, PASSING, Trial, try_choices, try_together
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.hands.classes import NAMED


def table_of(bidder):
    partners = Partners.alike(catalog.bidder(bidder), catalog.player("club"))
    return Scenario(NAMED["any"], Seating.of(partners, partners))


@pytest.mark.parametrize("bidder", ["customary", "tuned", "solved"])
def test_sparing_the_auctions_that_end_within_a_ceiling_changes_none(bidder):
    scenario, choices = table_of(bidder), (BidChoice(call=55), PASSING, *CEILINGS)
    deals = scenario.deals(1, np.arange(3000))
    played = try_choices(scenario, choices, deals)
    for choice, sitting in zip(choices, played.sittings, strict=True):
        alone = try_choices(scenario, [choice], deals)
        assert np.array_equal(played.contracts[sitting], alone.contracts[0])
        assert np.array_equal(played.leads()[sitting], alone.leads()[0])


@pytest.mark.parametrize("bidder", ["tuned", "solved"])
def test_trials_that_share_their_work_give_what_each_gives_alone(bidder):
    usual, choices = table_of(bidder), (BidChoice(call=60), PASSING)
    others = [replace(usual, rules=Rules(defenders_score="always")), replace(usual, trump=2)]
    others += [replace(usual, rules=Rules(auction="once")), table_of("bold")]
    trials = [Trial(each, choices) for each in (usual, *others)]
    trials += [Trial(usual, choices, speaks_first=True), Trial(usual, None)]
    deals = usual.deals(1, np.arange(500))
    for trial, played in zip(trials, try_together(trials, deals), strict=True):
        (alone,) = try_together([trial], deals)
        assert all(map(np.array_equal, played, alone))


def test_a_bid_that_nobody_can_top_stands_with_the_trump_that_was_chosen():
    scenario = replace(table_of("customary"), calls=())
    choices = [BidChoice(call=100, trump=3), PASSING]
    played = try_choices(scenario, choices, scenario.deals(1, np.arange(200)))
    assert played.stood().sum(axis=1).tolist() == [200, 0]
    assert set(played.declarer[0]) == {NORTH} and set(played.contracts["trump"][0]) == {3}


@pytest.mark.parametrize("with_blas", [False, True])
def test_a_gain_is_that_of_the_differences_deal_by_deal(with_blas):
    leads = np.random.default_rng(1).choice([-400, 395, 400], (3, 20_000)) - [[9], [0], [0]]
    parts = (Payoffs.of(each, with_blas=with_blas) for each in np.split(leads, [100], axis=1))
    payoffs = Payoffs.none(3).add(next(parts)).add(next(parts))
    assert payoffs.best == leads.sum(axis=1).argmax()
    assert payoffs.mean(1) == stats.mean(stats.moments(leads[1]), 20_000)
    due = stats.gain(stats.moments(leads[2] - leads[0]), 20_000)
    assert payoffs.gain(2, 0) == due == payoffs.pick([2, 0]).gain(0, 1)
    assert payoffs.gain(1, 1) == (0, 0, 0) and not payoffs.ever_differ(1, 1)
