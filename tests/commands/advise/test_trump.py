"""advise, once the auction is won: which trump to name."""

import pytest
from support import HAND, run, tables

from fouine_sim import InputError, advise, load

WON = {"after": "60,pass,pass,pass", "seed": 1, "deals": 2000}


def test_the_long_strong_suit_comes_first():
    found = advise(HAND, bidder="tuned", **WON)
    assert set(found.tables) == {"trumps", "meanings"} and "gain_over_pass" not in found.trumps
    assert found.trumps.trump[0] == "S" and set(found.trumps.call) == {60}
    assert found.trumps.make_rate[0] > 0.8 > 0.3 > found.trumps.make_rate[3]
    assert found.text().startswith("Name spades. With spades your side makes its contract 9")


def test_it_is_the_last_call_of_the_same_auction_seen_a_turn_later():
    asked = {"seed": 1, "deals": 2000, "bidder": "customary"}
    before = advise(HAND, after="50,pass,pass", auction="once", **asked).trumps.query("call == 55")
    after = advise(HAND, after="50,pass,pass,55", auction="once", **asked).trumps
    for column in ("trump", "make_rate", "mean_score"):
        assert after[column].tolist() == before[column].tolist()


def test_the_declarer_is_the_reader_whoever_spoke_last(folder):
    advise(HAND, **WON | {"after": "50,55,pass,pass,60,pass", "score": "280 à 150"}).save("a.json")
    found = load("a.json")
    assert {row["seat"]: row["calls"] for row in tables(found)["meanings"]} == {
        "left": "55,pass",
        "partner": "pass",
        "right": "pass",
    }
    assert found.run["score"] == [280, 150] and "win_rate" in found.trumps


def test_four_passes_leave_nothing_to_name():
    with pytest.raises(InputError, match="nobody plays"):
        advise(HAND, after="p,p,p,p")


def test_advice_on_a_call_says_which_earlier_ones_are_yours():
    said = run("advise", HAND, "--after", "pass,50,55,60", "--deals", 20).stdout
    assert "By the order of the calls, yours was 50." in " ".join(said.split())
