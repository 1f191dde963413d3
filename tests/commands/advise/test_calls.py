import random
import re

import numpy as np
import pytest
from support import HAND, tables

from fouine_sim import InputError, advise, evaluate, load
from fouine_sim.analysis.reading_calls import read_calls
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.auction import BIDS, PASS, call_that_counts
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.rules import Rules, every_mix
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.options.lineup import Lineup, LineupOptions

SMALL = {"deals": 5000, "seed": 1}
WEAK = "876.876.87.87"


def said(result):
    return " ".join(result.text().split())


@pytest.mark.parametrize("after", ["none", "50,pass"])
def test_advise_agrees_with_evaluate(after):
    asked = {"after": after, "bidder": "customary", "opponents": "customary", **SMALL}
    for row in tables(advise(HAND, **asked))["trumps"][::9]:
        twin = tables(
            evaluate(HAND, bid=row["call"], trump=row["trump"], setting="auction", **asked)
        )
        shared = row.keys() & twin["auction"][0].keys()
        assert {"make_rate", "team_make_rate", "gain_over_pass"} <= shared
        assert all(row[name] == twin["auction"][0][name] for name in shared)


def test_every_legal_call_is_ranked_best_first():
    found = advise(HAND, after="55", **SMALL)
    assert sorted(found.calls.call, key=str) == sorted(["pass", *range(60, 101, 5)], key=str)
    assert found.calls.gain_over_pass.is_monotonic_decreasing
    assert found.text().startswith(f"Bid {found.calls.call[0]} in spades. With")


def test_ten_cards_of_one_suit_make_a_hundred_every_time():
    found = advise(".AKQJT98765..", **SMALL)
    row = found.calls.set_index("call").loc[100]
    assert (row.trump, row.make_rate) == ("H", 1)
    assert "Too close to tell" in found.text()


def test_the_best_trump_is_not_always_the_longest_suit():
    """Five low spades are the longest suit, but the four top hearts make the better trump."""
    rows = advise("J9876.AKQJ.A.", deals=10_000, seed=1).trumps.query("call == 70")
    hearts, spades = (rows.set_index("trump").loc[suit] for suit in "HS")
    assert rows.trump.iloc[0] == "H" and hearts.gain_over_pass > spades.gain_over_pass + 1
    assert "Here your longest suit, spades, is" in said(
        advise("J9876.AKQJ.A.", after="65", table="stubborn", deals=10_000, seed=1)
    )
    rows = advise("A876.KQJT.A.A", deals=10_000, seed=1).calls.set_index("call")
    assert rows.trump[70] == "H"


@pytest.mark.parametrize(
    "written, meant",
    [
        ("50--", "50,pass"),
        ("50-", "50,pass"),
        ("-50", "pass,50"),
        ("50-pass", "50,pass"),
        ("50/pass", "50,pass"),
        ("50 - 55", "50,pass,55"),
        ("50--55", "50,pass,55"),
        ("-,-", "pass,pass"),
        ("50,,pass", "50,pass"),
    ],
)
def test_calls_with_dashes_are_read_as_meant_and_echoed(caplog, written, meant):
    assert advise(HAND, after=written, bidder="customary", deals=2, seed=1).run["after"] == meant
    assert caplog.text.count(f"is read as {meant}.") == 1


def test_plain_calls_need_no_echo(caplog):
    assert advise(HAND, after="50, Pass", deals=2, seed=1).run["after"] == "50,pass"
    assert not caplog.text


def test_only_the_best_call_is_exactly_level_with_itself():
    calls = advise(".AKQJT98765..", deals=200, seed=1).calls.set_index("call")
    assert calls.behind_best_high.iloc[0] == 0 == calls.gain_over_pass_high["pass"]
    assert calls.behind_best.iloc[1] == 0 < calls.behind_best_high.iloc[1]


def test_a_hopeless_hand_is_told_to_leave_partner_alone():
    assert advise(WEAK, after="60,pass", bidder="customary", **SMALL).text().startswith("Pass.")


def test_a_seat_that_does_not_fit_is_read_with_the_other_bidder():
    found = advise(HAND, after="65", bidder="bold", full=True, **SMALL)
    assert "so is taken to bid as you do" in " ".join(found.text().split())
    assert found.run["assumptions"] == [
        {"code": "right_read_as", "usual": "customary", "calls": ["65"], "bidder": "bold"}
    ]
    assert found.run["assumed"][0].startswith('Your right-hand opponent would hardly call "65"')


def test_a_stuck_dealer_is_not_offered_a_pass():
    found = advise(
        "AK1095.A7.A8.A", after="pass,pass,pass", dealer_must_bid=True, bidder="customary", **SMALL
    )
    assert "pass" not in found.calls.call.tolist()


@pytest.mark.slow
def test_the_score_ranks_calls_by_the_chance_of_the_match():
    asked = {"after": "60", "bidder": "fighter", "deals": 2000, "seed": 1}
    found = advise(WEAK, score="100,290", **asked)
    assert found.calls.win_rate.is_monotonic_decreasing
    # Letting them play all but loses the match, so a hopeless bid beats passing.
    assert found.calls.call[0] != "pass"
    assert tables(found) == tables(advise(WEAK, score=(100, 290), threads=7, **asked))
    assert advise("AKQJT98765...", score="250,0", **asked).calls.win_rate[0] == 1


@pytest.mark.parametrize(
    "hand, options, message",
    [
        (HAND, {"after": "60,55"}, "a bid must beat the one before it"),
        (HAND, {"after": "pass,pass,pass,pass"}, "the auction is over"),
        (HAND, {"score": "300,0"}, "the match is over"),
        (HAND, {"score": "0,-200", "lose_at": 200}, "the match is over"),
        (HAND, {"score": "250"}, "as in 250,180"),
        ("one-ace", {}, "use evaluate"),
    ],
)
def test_what_cannot_happen_is_refused(hand, options, message):
    with pytest.raises(InputError, match=message):
        advise(hand, **options)


@pytest.mark.slow
def test_at_level_scores_the_match_is_open():
    best = advise(HAND, score="0,0", deals=2000, seed=1).calls.iloc[0]
    assert best.call != "pass" and 0.5 < best.win_rate < 0.8


def test_a_match_that_is_as_good_as_won_still_gets_the_bid_that_scores():
    calls = advise(HAND, score="100,0", opponents="customary", deals=2000, seed=1).calls
    assert calls.win_rate[0] > 0.99 and calls.gain_over_pass[0] == calls.gain_over_pass.max()


def test_evaluate_still_refuses_a_call_that_does_not_fit_and_names_bidders_that_do():
    with pytest.raises(InputError, match="try: --bidder tuned --opponents bold"):
        evaluate(HAND, after="70", bidder="tuned", opponents="customary")


@pytest.mark.parametrize(
    "after, sensed",
    [
        ("70", {"right_by_sense": ["70"]}),
        ("50,70", {"right_by_sense": ["70"]}),
        ("65,70", {"partner_by_sense": ["65"]}),
        ("50,55,65", {"right_by_sense": ["65"]}),
        ("50,60,65,70,75", {"right_by_sense": ["75"]}),
    ],
)
def test_a_call_that_no_bidder_makes_is_read_by_sense_and_said(after, sensed):
    found = advise(HAND, after=after, deals=200, seed=1)
    read = {row["code"]: row["calls"] for row in found.run["assumptions"]}
    assert {code: calls for code, calls in read.items() if "sense" in code} == sensed
    assert len(found.calls) == 1 + (100 - int(after[-2:])) // 5
    assert "shows, at a guess," in said(found)


@pytest.mark.parametrize("hand, bid", [(HAND, "80"), (WEAK, "80"), (HAND, "95")])
def test_an_unexplained_jump_shows_longer_trumps_than_a_pass(hand, bid):
    jump, passed = (
        advise(hand, after=call, deals=500, seed=1).meanings.iloc[0] for call in (bid, "pass")
    )
    assert jump.mean_trumps_low > passed.mean_trumps_high + 0.5


def test_calls_that_fit_alone_but_not_together_are_read_by_sense():
    """Custom's 50 and 55 show three aces between them, and North holds two."""
    found = advise(HAND, after="50,55", bidder="customary", deals=300, seed=1)
    assert ["sense" in row["code"] for row in found.run["assumptions"]] == [True]
    assert found.meanings.read_as.isna().sum() == 1


def test_a_reading_by_sense_is_the_same_on_any_threads_and_reopens(folder):
    asked = {"after": "80,pass", "deals": 300, "seed": 1}
    found = advise(HAND, threads=1, **asked)
    assert tables(found) == tables(advise(HAND, threads=3, **asked))
    for kind in ("json", "parquet", "xlsx"):
        found.save(f"advice.{kind}")
        assert load(f"advice.{kind}").text() == found.text()


def random_auctions(count, *, finished):
    """Each with North's hand, and a score. Small steps are likelier, so that some are long."""
    chance = random.Random(13)
    for hand in deal(13, np.arange(count)).hands[:, 0].tolist():
        auction = Auction(chance.randrange(4), chance.choice(every_mix()))
        while not auction.is_over:
            bids = [bid for bid in BIDS if bid > auction.high_bid]
            call = chance.choice([PASS, bids[0], bids[0], chance.choice(bids)])
            must_bid = auction.rules.dealer_must_bid
            auction.add(call_that_counts(call, auction.high_bid, auction.step, must_bid))
        calls = [call for _, call in auction.calls]
        calls = calls if finished else calls[: chance.randrange(1, len(calls) + 1) - 1]
        score = chance.choice([None, (chance.randrange(-295, 300, 5), chance.randrange(0, 300, 5))])
        yield exactly(hand), tuple(calls), auction.dealer, auction.rules, score


@pytest.mark.slow
def test_every_legal_auction_gets_advice():
    sensed = 0
    for hand, calls, _, rules, score in random_auctions(40, finished=False):
        after = ",".join(map(call_text, calls)) or "none"
        found = advise(hand.hand, after=after, score=score, deals=4, seed=1, **rules.record())
        assert said(found).startswith(("Bid", "Pass")), after
        assert all(len(found.text(lang=lang).splitlines()) <= 20 for lang in ("en", "fr")), after
        sensed += "at a guess" in said(found)
    assert sensed > 5


def test_a_finished_auction_is_read_for_any_dealer():
    seating = Lineup.read(LineupOptions(), "tuned", "customary").seating
    for hand, calls, dealer, rules, score in random_auctions(40, finished=True):
        usual = Scenario(hand, seating, rules, calls=calls, score=score or (0, 0), dealt_by=dealer)
        scenario, _ = read_calls(usual)
        deals = scenario.deals(1, np.arange(5))
        assert scenario.fits(deals).all() and (deals.dealer == dealer).all()
        assert not set(scenario.sense.places if scenario.sense else ()) & set(usual.places_of(0))


def test_in_a_finished_auction_only_the_other_seats_are_tested():
    """North's 85 fits no bidder. East's 55 shows two aces, the only ones that North lacks."""
    north, seating = exactly(parse_hand(HAND)), Lineup.read(LineupOptions()).seating
    usual = Scenario(north, seating, Rules(), calls=(55, PASS, PASS, 85, PASS), dealt_by=0)
    assert read_calls(usual) == (usual, [])
    aces = parse_hand("5678.5678.A.A") & ~parse_hand("56789.56789..")
    assert (usual.deals(1, np.arange(50)).hands[:, 1] & aces == aces).all()


def test_what_partners_bid_is_taken_to_mean_stands_beside_the_advice():
    asked = {"hand": "♠KQJ9 ♥K76 ♦K6 ♣6", "after": "50,pass", "deals": 2000, "seed": 1}
    tuned, custom = advise(bidder="tuned", **asked), advise(bidder="customary", **asked)
    assert "Partner’s 50 mostly shows 3 trumps" in said(tuned)
    assert "your side follows a count of trumps" in said(tuned)
    assert "trumps and 1 ace." in said(custom) and "a table that bids by custom" in said(custom)
    assert custom.meanings.mean_aces[0] == 1 < tuned.meanings.mean_aces_low[0]
    assert tuned.meanings.seat.tolist() == ["partner", "right"]


def test_the_table_that_fights_back_is_offered_only_in_place_of_custom():
    def is_offered(**asked):
        return "--table stubborn" in said(advise(HAND, deals=10, seed=1, **asked))

    assert is_offered() and not is_offered(table="solved") and not is_offered(opponents="tuned")


def test_a_bid_that_is_expected_to_fail_is_called_a_sacrifice():
    found = advise("♠987 ♥876 ♦76 ♣76", after="pass,55", **SMALL)
    best = found.calls.iloc[0]
    assert (best.call, best.sacrifice) == (60, True) and best.make_rate < 0.02
    assert re.match(r"Bid 60 in \w+, as a sacrifice", said(found))
    sound = advise(HAND, **SMALL)
    assert sound.calls.sacrifice.tolist() == (sound.calls.make_rate < 0.5).tolist()
    assert "sacrifice" not in said(sound)


def test_it_says_how_often_the_opponents_declare_and_make_it():
    found = advise("Q9876.76.76.6", after="55", table="customary", deals=3000, seed=1)
    calls = found.calls.set_index("call")
    passing = calls.loc["pass"]
    assert passing.their_contract_rate == pytest.approx(1 - passing.team_contract_rate)
    assert 0.7 < passing.their_make_rate < 1 and passing.their_contract_rate > 0.5
    assert calls.their_contract_rate[60] == 0 and calls.their_make_rate.isna()[60]
