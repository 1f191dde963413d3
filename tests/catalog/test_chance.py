"""The word `chance`, and the table that is written with it."""

import pytest
from support import TESTS, card, run, tables

import fouine_sim
from fouine_sim import Deal, InputError, catalog

YARDSTICK = TESTS / "yardsticks" / "stubborn.py"


def opening(when, **more):
    return {"name": "moody", "rule": [{"when": f"high_bid == 0 and {when}", "bid": 50}], **more}


def calls(bidder, deals=4000):
    found = fouine_sim.simulate(bidder=bidder, opponents=bidder, deals=deals, seed=1).deals
    return found.calls.str.split()


@pytest.mark.parametrize("word", ["chance", "hasard"])
def test_it_is_drawn_evenly_and_afresh_for_each_turn(word):
    made = calls(opening(f"{word} < 30"))
    assert (made.str[0] == "50").mean() == pytest.approx(0.3, abs=0.03)
    assert (made[made.str[0] != "50"].str[1] == "50").mean() == pytest.approx(0.3, abs=0.03)


@pytest.mark.parametrize("when", ["chance == 0", "chance == 99"])
def test_it_takes_both_ends(when):
    assert (calls(opening(when)).str[0] == "50").mean() == pytest.approx(0.01, abs=0.006)


def test_it_is_one_number_throughout_a_turn():
    rules = [{"when": "chance < 50", "bid": 50}, {"when": "chance >= 50", "bid": 55}]
    assert set(calls({"rule": rules}).str[0]) == {"50", "55"}


def test_a_card_calls_alike_on_a_view_and_in_a_batch():
    stubborn = fouine_sim.find_strategy("stubborn")
    for number, made in enumerate(calls("stubborn", 100)):
        deal = Deal(seed=1, number=number)
        for call in made:
            assert str(stubborn(deal.view) or "pass") == call
            deal.move(call)


def test_a_seed_gives_one_answer_on_any_number_of_threads():
    one, three = (
        tables(
            fouine_sim.compare("stubborn", "tuned", deals=40_000, matches=200, seed=1, threads=n)
        )
        for n in (1, 3)
    )
    assert one == three


def test_a_number_of_that_name_wins_and_gets_no_notice(caplog):
    own = opening("chance > 100", numbers={"chance": 200})
    assert set(calls(own, 50).str[0]) == {"50"}
    assert not caplog.text


def test_its_french_never_stands_for_such_a_number():
    with pytest.raises(InputError, match='unknown name "hasard"'):
        catalog.bidder(opening("hasard < chance", numbers={"chance": 30}))


def test_a_test_that_it_cannot_meet_gets_a_notice(caplog):
    catalog.bidder(opening("chance > 99"))
    assert "never true" in caplog.text


def test_it_is_no_part_of_a_hand():
    with pytest.raises(InputError, match="Only a bidding card"):
        fouine_sim.evaluate("chance < 50", deals=10)


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["tuned", "customary"])
def test_stubborn_bids_as_its_yardstick(rival):
    found = fouine_sim.compare("stubborn", YARDSTICK, against=rival, deals=2_000_000, seed=1)
    assert found.pairs.margin[0] == pytest.approx(found.pairs.margin[1], abs=0.2)


@pytest.mark.parametrize("name", ["stubborn", "pocket", "pocket-defenders"])
def test_a_file_wins_over_a_newer_built_in_of_its_name(folder, name):
    card(folder / name, "bid = 100", heading='name = "mine"\n')
    assert catalog.bidder(name).name == "mine"
    assert run("strategies").returncode == 0
