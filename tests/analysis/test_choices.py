"""Trying choices on the same deals, and comparing their payoffs."""

from dataclasses import replace

import numpy as np
import pytest

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import CEILINGS, PASSING, Trial, try_choices, try_together
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.engine.auction_loop import NONE
from fouine_sim.engine.bidding import BidChoice, auctions, north_declares
from fouine_sim.engine.choice_loop import STOOD
from fouine_sim.engine.play import play
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.hands.classes import NAMED


def table_of(bidder):
    partners = Partners.alike(catalog.bidder(bidder), catalog.player("club"))
    return Scenario(NAMED["any"], Seating.of(partners, partners))


def step_by_step(scenario, choices, deals):
    """The plain way: all the auctions, then all the play, then the scores."""
    rules, seating, given = scenario.rules, scenario.seating, scenario.calls or ()
    contracts = np.vstack([auctions(deals, [seating.bidders], rules, given, c) for c in choices])
    taken = np.vstack([play(deals, each[None], seating.players, rules) for each in contracts])
    return contracts, taken, *settle(deals.score, contracts, taken, rules)


@pytest.mark.parametrize(
    "bidder, changes",
    [
        ("customary", {}),
        ("tuned", {"rules": Rules("once", True, "always")}),
        ("tuned", {"calls": (0, 50), "dealt_by": 0}),
        ("solved", {"rules": Rules(defenders_score="under-100"), "score": (40_000, 95)}),
    ],
)
def test_one_pass_adds_up_what_the_steps_give_apart(bidder, changes):
    scenario, choices = (
        replace(table_of(bidder), **changes),
        (BidChoice(call=55), PASSING, *CEILINGS),
    )
    deals = scenario.deals(1, np.arange(3000))
    groups = np.random.default_rng(1).choice([NONE, 0, 2], len(deals), p=[0.1, 0.88, 0.02])
    (played,) = try_together([Trial(scenario, choices)], deals, groups, 3, by_deal=True)
    levels = np.array([[55], [0], *([bid] for bid in BIDS)])
    for group in range(3):
        rows = np.flatnonzero(groups == group)
        contracts, taken, ours, theirs = step_by_step(scenario, choices, deals[rows])
        declarer, bid, leads = contracts["declarer"], contracts["bid"], ours - theirs
        team, made = (declarer % 2 == 0) & (bid > 0), taken >= bid
        stood = team & (declarer == NORTH) & (bid == levels)
        due = stood, stood & made, team, team & made, team & (declarer == 2), ours, leads, ours**2
        highest = (bid * (declarer % 2)).max(axis=1, initial=0)
        assert np.array_equal(played.sums[group].T, [*np.sum(due, axis=2), highest])
        assert np.array_equal(played.products[group], leads @ leads.T)
        assert played.deals[group] == len(rows)
        for found, each in zip(played[-3:], (contracts, ours, theirs), strict=True):
            assert np.array_equal(found[:, rows], each)


@pytest.mark.parametrize("bidder", ["tuned", "solved"])
def test_trials_that_share_their_work_give_what_each_gives_alone(bidder):
    usual, choices = table_of(bidder), (BidChoice(call=60), PASSING)
    others = [replace(usual, rules=Rules(defenders_score="always")), replace(usual, trump=2)]
    others += [replace(usual, rules=Rules(auction="once")), table_of("bold")]
    trials = [Trial(usual, None), *(Trial(each, choices) for each in (usual, *others))]
    trials.append(Trial(usual, choices, speaks_first=True))
    deals = usual.deals(1, np.arange(500))
    together = try_together(trials, deals, by_deal=True)
    for trial, played in zip(trials, together, strict=True):
        (alone,) = try_together([trial], deals, by_deal=True)
        assert all(map(np.array_equal, played._replace(points=0), alone._replace(points=0)))
    (taken,) = play(deals, north_declares(deals, None, Rules()), usual.seating.players, Rules())
    assert np.array_equal(together[0].points[0, 0], np.bincount(taken, minlength=101))


@pytest.mark.parametrize("scoring", ["never", "under-100"])
def test_leaving_unplayed_what_two_choices_end_alike_changes_no_gain(scoring):
    scenario = replace(table_of("customary"), rules=Rules(defenders_score=scoring), score=(100, 0))
    trial, deals = (
        Trial(scenario, (BidChoice(call=50), PASSING)),
        scenario.deals(1, np.arange(3000)),
    )
    whole, spared = (
        try_together([each], deals)[0] for each in (trial, trial._replace(gain_only=True))
    )
    assert whole.payoffs().difference(0, 1) == spared.payoffs().difference(0, 1)
    assert spared.products[0, 0, 0] < 0.8 * whole.products[0, 0, 0]


def test_a_bid_that_nobody_can_top_stands_with_the_trump_that_was_chosen():
    scenario = replace(table_of("customary"), calls=())
    choices = [BidChoice(call=100, trump=3), PASSING]
    played = try_choices(scenario, choices, scenario.deals(1, np.arange(200)), by_deal=True)
    assert played.sums[0, :, STOOD].tolist() == [200, 0]
    assert set(played.contracts[["declarer", "trump"]][0].tolist()) == {(NORTH, 3)}


@pytest.mark.parametrize("with_blas", [False, True])
def test_a_gain_is_that_of_the_differences_deal_by_deal(with_blas):
    leads = np.random.default_rng(1).choice([-400, 395, 400], (3, 20_000)) - [[9], [0], [0]]
    parts = (Payoffs.of(each, with_blas=with_blas) for each in np.split(leads, [100], axis=1))
    payoffs = Payoffs.none(3).add(next(parts)).add(next(parts))
    assert payoffs.best == leads.sum(axis=1).argmax()
    assert payoffs.mean(1) == stats.mean(stats.moments(leads[1]), 20_000)
    due = stats.gain(stats.moments(leads[2] - leads[0]), 20_000)
    assert payoffs.gain(2, 0) == due == payoffs.pick([2, 0]).gain(0, 1)
    assert np.array_equal(payoffs.over(1).products, (leads - leads[1]) @ (leads - leads[1]).T)
    assert payoffs.gain(1, 1) == (0, 0, 0) and not payoffs.ever_differ(1, 1)
