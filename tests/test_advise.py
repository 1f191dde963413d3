import pytest
from support import HAND, tables

from fouine_sim import InputError, advise, evaluate

SMALL = {"deals": 5000, "seed": 1}
WEAK = "876.876.87.87"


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
    assert found.text().startswith(f"Bid {found.calls.call[0]} in spades: it gains")


def test_ten_cards_of_one_suit_make_a_hundred_every_time():
    found = advise(".AKQJT98765..", **SMALL)
    row = found.calls.set_index("call").loc[100]
    assert (row.trump, row.make_rate) == ("H", 1)
    assert "Too close to separate" in found.text()


def test_the_best_trump_is_not_always_the_longest_suit():
    """Five low spades are the longest suit, but the four top hearts make the better trump."""
    rows = advise("J9876.AKQJ.A.", deals=10_000, seed=1).trumps.query("call == 70")
    hearts, spades = (rows.set_index("trump").loc[suit] for suit in "HS")
    assert rows.trump.iloc[0] == "H" and hearts.gain_over_pass > spades.gain_over_pass + 1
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
    assert advise(WEAK, after="60,pass", bidder="customary", **SMALL).text().startswith("Pass:")


def test_a_seat_that_does_not_fit_is_read_with_the_other_bidder():
    found = advise(HAND, after="65", bidder="bold", **SMALL)
    assert "your right-hand opponent is read as bold" in " ".join(found.text().split())
    assert found.run["assumptions"] == [
        {"code": "right_read_as", "usual": "customary", "calls": ["65"], "bidder": "bold"}
    ]
    assert found.run["assumed"][0].startswith('customary seldom or never calls "65" in the seat')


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
        pytest.param(
            HAND, {"after": "95"}, "never, or too seldom.*--opponents", marks=pytest.mark.slow
        ),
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


def test_a_refusal_names_bidders_that_fit():
    with pytest.raises(InputError, match="try: --bidder tuned --opponents bold"):
        advise(HAND, after="70")
    assert len(advise(HAND, after="70", opponents="bold", **SMALL).calls) == 7
