import itertools
import math
from collections import defaultdict

import numpy as np
import pytest
from support import card

from fouine_sim import catalog
from fouine_sim.analysis.duplicate import sit
from fouine_sim.analysis.learning import reply
from fouine_sim.analysis.learning.learner import (
    Learner,
    Schedule,
    Sitting,
    TrainingDeals,
    TrialJob,
    visits,
)
from fouine_sim.analysis.learning.trials import Plan, new_sums, try_calls
from fouine_sim.bidders import auction_states
from fouine_sim.bidders.call_models import HAND_FEATURES, HOLDING_ROWS, HOLDINGS, bidder_by_model
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.deal_state import DealState
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import ACE, ACES, DECK
from fouine_sim.game.rules import Rules
from fouine_sim.options.settings import Machine
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.runner.study import runner_on

CLUB, TUNED = catalog.player("club"), catalog.bidder("tuned")
ONCE = Rules(auction="once")


def machine(**options):
    return runner_on(Machine(**{"progress": False, "threads": 1} | options))


def legal_calls(auction):
    return [PASS, *(bid for bid in BIDS if bid > auction.high_bid)]


def test_every_state_that_an_auction_reaches_has_its_own_number():
    found, pending = {}, [[]]
    while pending:
        auction = Auction.of(calls := pending.pop(), 3, Rules())
        if auction.is_over:
            continue
        bids = np.array([max(auction.bids_of(seat), default=0) for seat in range(4)])
        passed = np.array([int(seat in auction.passed) for seat in range(4)])
        seen = tuple(tuple(np.roll(each, -auction.seat)) for each in (bids, passed))
        if seen not in found:
            found[seen] = state = auction_states.auction_state_of(bids, passed, auction.seat)
            assert tuple(map(auction_states.call_of, auction_states.SEAT_LEVELS[state])) == seen[0]
            assert tuple(auction_states.SEAT_PASSES[state]) == seen[1]
            pending += [[*calls, call] for call in legal_calls(auction)]
    assert len(set(found.values())) == len(found) == 2724


def test_no_weights_can_take_the_value_of_a_call_past_the_28_bits_that_rank_it():
    """A bound, from each feature's largest share in the trumps and in three side suits."""
    trumps, sides = reply.HOLDINGS[:HOLDINGS], reply.HOLDINGS[HOLDINGS:]
    most = np.maximum(trumps.max(axis=0) + 3 * sides.max(axis=0).astype(int), 0).sum()
    assert (most + 31) * 32767 < 2**27


@pytest.mark.parametrize("rules", [Rules(), Rules("once", True, "under-100")])
def test_trials_add_up_what_the_engine_scores_after_each_call(rules):
    deals, sums = deal(1, np.arange(700)), new_sums()
    deals.dealer[:], deals.score[:] = 3, (120, 100)
    points = np.random.default_rng(1).integers(8, 21, (700, 4)).astype(np.uint8) * 5
    bidders = [catalog.bidder(name) for name in ("tuned", "solved", "customary", "bold")]
    try_calls(deals, points, bidders, rules, Plan(1, 0, 0), reply.HOLDINGS, sums)
    assert visits(sums, reply.HOLDINGS)[0] == 700
    for level, call in enumerate(auction_states.CALLS):
        contracts = auctions(deals, [bidders], rules, [call])
        taken = points[np.arange(700), contracts["declarer"]].astype(np.int64)
        ours, theirs = settle(deals.score, contracts, taken, rules)
        assert sums[0, HAND_FEATURES + level, 0] == reply.HOLDINGS[0, 0] * (ours - theirs).sum()


class Toy(TrainingDeals):
    """Only aces count, so that every deal that differs can be listed."""

    def points(self, block, seating, rules):
        hands = self.deals(block).hands
        aces = sum((hands >> 16 * suit + ACE) & 1 for suit in range(4))
        return toy_points(aces, np.roll(aces, 2, axis=1)).astype(np.uint8)


def toy_points(own, partners):
    return 35 + 15 * own + 10 * partners


def toy_traits():
    aces = np.arange(HOLDING_ROWS) % HOLDINGS >> ACE
    found = np.zeros((HOLDING_ROWS, HAND_FEATURES), np.int16)
    found[:HOLDINGS, 0] = 64
    for step in range(4):
        found[:, 1 + step] = 32 * aces
        found[:HOLDINGS, 1 + step] -= 32 * step
    return found


def toy_deals():
    """Each way to share out the aces, with its chance and four hands that have it."""
    for aces in itertools.product(range(5), repeat=4):
        if sum(aces) == 4:
            piles = [[1 << n for n in range(64) if kind >> n & 1] for kind in (ACES, DECK ^ ACES)]
            hands = [sum(piles[place >= held].pop() for place in range(10)) for held in aces]
            yield aces, math.prod(math.comb(10, held) for held in aces) / math.comb(40, 4), hands


def toy_score(aces, hands, dealer, others, choose):
    """North-South's margin, when North's one call is `choose(state)`."""
    state = DealState(hands, dealer, ONCE)
    while state.stage == "call":
        state.move(others(state.view) if state.seat else choose(state))
    bid, seat = state.auction.high_bid, state.auction.declarer or 0
    taken = toy_points(aces[seat], aces[seat ^ 2]) * (bid > 0)
    return (taken if taken >= bid else -bid) * (-1) ** seat


@pytest.mark.slow
def test_on_a_toy_auction_the_search_finds_the_best_reply_that_enumeration_does(tmp_path):
    rules = ('when = "aces >= 2"\nup_to = 70', 'when = "aces == 1"\nup_to = 55')
    rival = catalog.bidder(card(tmp_path / "toy.toml", *rules))
    team, holdings = Partners.alike(rival, CLUB), toy_traits()
    job = TrialJob(Toy(1, 24), [Sitting(Seating.of(team, team), Plan(1, 0, 0))], ONCE, holdings)
    learner = Learner(job, Schedule(2, 24, (1, 1), (0.01, 0.01), 1))
    with machine() as runner:
        list(learner.rounds(runner))
    learned = bidder_by_model(holdings, learner.model, "learned")
    worths, found, as_rival = defaultdict(lambda: defaultdict(float)), 0, 0
    for (aces, chance, hands), dealer in itertools.product(toy_deals(), range(4)):
        table, heard = (aces, hands, dealer, rival), DealState(hands, dealer, ONCE)
        while heard.seat:
            heard.move(rival(heard.view))
        for call in legal_calls(heard.auction):
            score = toy_score(*table, lambda _, call=call: call)
            worths[aces[0], tuple(heard.auction.calls)][call] += chance / 4 * score
        found += chance / 4 * toy_score(*table, lambda state: learned(state.view))
        as_rival += chance / 4 * toy_score(*table, lambda state: rival(state.view))
    best = sum(max(calls.values()) for calls in worths.values())
    assert best > as_rival + 3 and found == pytest.approx(best, abs=1e-9)


def found_reply(deals=12_000, rival=TUNED, **options):
    with machine(
        **{key: options.pop(key) for key in {"threads", "checkpoint"} & set(options)}
    ) as r:
        return reply.best_reply(r, 1, Partners.alike(rival, CLUB), CLUB, Rules(), deals, **options)


@pytest.mark.slow
def test_a_reply_gains_on_deals_that_it_never_saw():
    ours, theirs = found_reply(80_000), Partners.alike(TUNED, CLUB)
    sittings = [Seating.of(ours, theirs), Seating.of(theirs, ours)]
    margins = sit(deal(2, np.arange(200_000)), sittings, Rules())[2].mean(axis=0)
    assert margins.mean() - 2 * margins.std() / len(margins) ** 0.5 > 1


@pytest.mark.slow
def test_a_fixed_partner_keeps_its_seat():
    customary = catalog.bidder("customary")
    found = found_reply(4000, partner=customary, free_seat=1)
    assert found.first.bidder is customary and found.second.bidder.name == "reply"


@pytest.mark.slow
def test_threads_and_a_stop_midway_change_nothing(folder, monkeypatch):
    def stopping(self, key, standing):
        record(self, key, standing)
        if standing.done == 2:
            raise KeyboardInterrupt

    record, whole = Checkpoint.record, found_reply().first.bidder.data
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoint, "record", stopping)
        found_reply(threads=3, checkpoint="run.ckpt")
    assert np.array_equal(found_reply(threads=2, checkpoint="run.ckpt").first.bidder.data, whole)
