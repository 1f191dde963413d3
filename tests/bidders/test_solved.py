from dataclasses import replace

import numpy as np
import pytest
from support import BLIND, COUNT, TESTS

import fouine_sim
from fouine_sim import Deal, catalog
from fouine_sim.bidders import solved as solved_module
from fouine_sim.bidders.auction_states import HIGH_LEVEL, LEVELS, SEAT_LEVELS, call_of
from fouine_sim.bidders.call_models import feature_rows, unpack_model
from fouine_sim.commands.strategies.settings import EVERY_RULE
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.deal_state import DealState
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.options.settings import Machine
from fouine_sim.runner.study import runner_on
from fouine_sim.strategy import bidder

SOLVED = catalog.bidder("solved")
MINDS_SCORE = str(TESTS.parent / "results" / "cards" / "minds-score.toml")


def duel(other, deals=100_000, matches=0, **options):
    found = fouine_sim.compare("solved", other, deals=deals, matches=matches, seed=5, **options)
    return found.pairs.iloc[0]


def test_its_data_is_under_three_megabytes():
    assert solved_module.MODELS_FILE.stat().st_size < 3_000_000


@pytest.mark.parametrize("other", [*catalog.CARD_NAMES, COUNT, BLIND])
def test_it_beats_every_shipped_bidder_and_yardstick(other):
    assert duel(other).margin_low > {"customary": 12, "tuned": 0.5}.get(other, 0)


@pytest.mark.parametrize("scoring", ["never", "always"])
@pytest.mark.parametrize("auction", ["rounds", "once"])
@pytest.mark.parametrize("must_bid", [False, True])
def test_it_is_ready_for_each_house_rule(scoring, auction, must_bid):
    rules = {"defenders_score": scoring, "auction": auction, "dealer_must_bid": must_bid}
    assert duel(catalog.tuned_for(Rules(**rules)), **rules).margin_low > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("other", "rules"),
    [
        (MINDS_SCORE, {}),
        (MINDS_SCORE, {"lose_at": 300}),
        (MINDS_SCORE, {"target": 100}),
        ("tuned-defenders", {"defenders_score": "always"}),
        ("tuned-defenders", {"defenders_score": "under-100"}),
    ],
)
def test_it_wins_most_matches_and_not_by_leaving_any_unfinished(other, rules):
    row = duel(other, deals=2, matches=10_000, **rules)
    assert row.win_rate_low * (1 - row.unfinished / row.matches) > 0.5
    assert row.unfinished < 0.005 * row.matches


def test_it_fights_harder_when_the_opponents_are_about_to_win():
    def outbids(score):
        deals = deal(1, np.arange(4000))
        deals.dealer[:], deals.score[:] = 2, score
        others = catalog.bidder("customary")
        found = auctions(deals, [(SOLVED, others, others, others)], Rules(), [70])
        return (found["declarer"] == 0).mean()

    assert outbids((100, 260)) > outbids((0, 0)) + 0.1


@pytest.mark.parametrize(
    "model", [n for n in range(30) if n % solved_module.MODELS_PER_RULES <= solved_module.MUST_BID]
)
def test_its_call_is_sensible_in_every_auction_however_odd(model):
    def calls(text):
        features = np.maximum(
            solved_module.MODELS[list(feature_rows(parse_hand(text)))].sum(axis=0), 0
        )
        values = unpack_model(solved_module.MODELS, model).weights @ features
        legal = (np.arange(LEVELS) > HIGH_LEVEL[:, None]) | (np.arange(LEVELS) == 0)
        best = call_of(np.where(legal, values, -np.inf).argmax(axis=1))
        return np.vectorize(solved_module.without_wild_jump)(best, HIGH_LEVEL)

    reached = SEAT_LEVELS[:, 0] * (model // solved_module.MODELS_PER_RULES % 2) == 0
    theirs = reached & (SEAT_LEVELS[:, 1::2].max(axis=1) > SEAT_LEVELS[:, 2])
    # Over higher bids, or if defenders score, beating the contract pays about as well.
    worth_outbidding = 65 if model < 2 * solved_module.MODELS_PER_RULES else 50
    assert calls("♠AKQJ1095 ♥AK ♦A ♣-")[theirs & (call_of(HIGH_LEVEL) <= worth_outbidding)].all()
    poor = calls("♠987 ♥876 ♦76 ♣76")
    assert poor[theirs].max() <= 90 and not poor[theirs & (call_of(HIGH_LEVEL) >= 90)].any()


@pytest.mark.parametrize(
    ("hand", "before", "sensible"),
    [("AKQJT5.AK.A.A", [80], (85,)), ("Q9876.76.76.6", [95, 0], (0,))],
)
def test_a_freak_hand_or_auction_gets_no_absurd_call(hand, before, sensible):
    deals, others = (
        deal(1, np.arange(200), exactly(parse_hand(hand)).sampler),
        catalog.bidder("customary"),
    )
    deals.dealer[:] = 3 - len(before)
    found = auctions(deals, [(SOLVED, others, others, others)], Rules(), before)[0]
    assert set(found["bid"] * (found["declarer"] == 0)) <= set(sensible)


def test_in_python_it_calls_as_it_does_compiled():
    deals = deal(3, np.arange(8))
    deals.score[2:] = 5 * (deals.key[2:, None] >> np.array([8, 24]) & 63) - 50
    for rules in EVERY_RULE:
        found = auctions(deals, [[SOLVED] * 4], rules)[0]
        for row, contract in enumerate(found):
            score, key = tuple(deals.score[row].tolist()), deals.key[row]
            state = DealState(deals.hands[row], deals.dealer[row], rules, score, key)
            while state.stage == "call":
                state.move(state.choice_of(SOLVED, catalog.player("club")))
            auction = state.auction
            assert (auction.high_bid, auction.declarer or 0) == (contract.bid, contract.declarer)


def test_its_calls_have_next_to_no_regret():
    for number in range(40):
        table = Deal(seed=2, number=number)
        while table.stage == "call":
            call, hand = SOLVED(table.view), np.array([table.view.hand])
            assert 0 <= solved_module.regrets(hand, table.auction, call, table.rules)[0] <= 2
            table.move(call)


@pytest.mark.slow
def test_a_compiled_plug_in_can_call_it():
    borrowed = bidder(lambda view: SOLVED(view))
    assert duel(borrowed, deals=2000).margin == 0


@pytest.mark.slow
def test_the_models_for_some_rules_can_be_made_again(monkeypatch):
    monkeypatch.syspath_prepend(TESTS.parent)
    from scripts.solving import self_play as making

    monkeypatch.setattr(making, "SCORINGS", making.SCORINGS[:1])
    monkeypatch.setattr(making, "MAIN", replace(making.MAIN, rounds=5000, blocks=2))
    monkeypatch.setattr(making, "OTHER", replace(making.OTHER, blocks=1))
    monkeypatch.setattr(making, "MUST_BID", replace(making.MUST_BID, blocks=1))
    with runner_on(Machine(progress=False, threads=1)) as runner:
        made = making.solved_models(runner, seed=1, effort=0.002)
    assert all(
        unpack_model(made, model).weights.any()
        for model in range(2 * solved_module.MODELS_PER_RULES)
    )
    made_so = bidder(SOLVED.function, data=made, name="again")
    assert (
        fouine_sim.compare(made_so, "customary", deals=5000, matches=0, seed=1).pairs.margin_low[0]
        > 0
    )
