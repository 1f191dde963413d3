"""Is the usual bid the best call, if it is the only one that changes?"""

import re

import numpy as np
import pytest
from support import PLAIN, TESTS, card, tables

from fouine_sim import evaluate, load
from fouine_sim.analysis.stats import Estimate
from fouine_sim.commands.calibrate import study as calibrate
from fouine_sim.commands.evaluate import verdicts
from fouine_sim.commands.evaluate.verdict_job import verdict_on
from fouine_sim.commands.evaluate.verdicts import STRONG
from fouine_sim.strategy import bidder, player

FEW = {"deals": 2000, "seed": 1}
ENOUGH = {"deals": 10_000, "seed": 1}
EVERY_BID = range(50, 101, 5)
TEN_TRUMPS = "...AKQJT98765"


@pytest.fixture(scope="module")
def usual():
    return evaluate(**ENOUGH)


def said(result):
    return " ".join(result.text().split())


def against(result, them, table="verdicts"):
    return [row for row in tables(result)[table] if row["opponents"] == them]


@pytest.mark.parametrize("after, them", [(None, "customary"), (None, STRONG), ("50", "customary")])
def test_the_cost_is_a_difference_of_gains_over_passing(after, them):
    row = against(evaluate("one-ace", bid=55, after=after, **FEW), them)[0]
    each = evaluate("one-ace", bid=EVERY_BID, after=after or "none", opponents=them, **FEW).auction
    gains = {"pass": 0} | each.dropna(subset="gain_over_pass").set_index(
        "bid"
    ).gain_over_pass.to_dict()
    assert row["best_call"] == max(gains, key=gains.get)
    assert row["cost"] == pytest.approx(max(gains.values()) - gains[55])


@pytest.mark.slow
def test_with_plain_two_aces_and_five_and_void_are_right_and_one_ace_gains_ten_at_sixty():
    found = evaluate("one-ace", "two-aces", "five-and-void", player=PLAIN, deals="300k", seed=1)
    one, two, five = against(found, "customary")
    assert (one["verdict"], one["best_call"], one["deals"]) == ("too low", 60, 30_000)
    assert one["cost"] == pytest.approx(9.9, abs=1.2)
    assert two["verdict"] == five["verdict"] == "right"


def test_the_verdicts_differ_from_class_to_class_and_table_to_table(usual):
    ours, strong = (
        {row["name"]: row["verdict"] for row in against(usual, them)}
        for them in ("customary", STRONG)
    )
    assert (ours["one-ace"], ours["two-aces"], ours["five-and-void"]) == (
        "too low",
        "right",
        "right",
    )
    assert list(ours) == list(strong) == list(usual.auction.name) and ours != strong
    assert "beats passing" not in said(usual)


@pytest.mark.parametrize(
    "best, cost, verdict",
    [
        (70, Estimate(0.9, 0.8, 1), "right"),
        (70, Estimate(3, -1, 7), "right"),
        (70, Estimate(1, 0.5, 1.5), "too low"),
        (55, Estimate(3, 2, 4), "too high"),
        (0, Estimate(3, 2, 4), "too high"),
    ],
)
def test_a_bid_is_right_unless_it_clearly_costs_a_point(best, cost, verdict):
    assert verdict_on(60, best, cost) == verdict


def test_the_table_for_scoring_defenders_is_that_of_the_rule():
    found = evaluate("no-ace", "raise-to-55", full=True, **FEW)
    scoring = evaluate("no-ace", "raise-to-55", defenders_score="always", **FEW)
    assert tables(found)["defenders"] == against(scoring, "customary")
    assert "If defenders score" in said(found) and "defenders" not in scoring.tables


def test_a_bid_that_is_expected_to_fail_is_called_a_sacrifice():
    weak = evaluate("aces == 0 and trumps == 4", after="pass,pass,55", bid=60, full=True, **FEW)
    row = against(weak, "customary")[0]
    assert (row["best_call"], row["sacrifice"]) == (60, True) and row["best_make_rate"] < 0.5
    assert "60*" in said(weak) and "* marks a sacrifice" in said(weak)


def test_with_ten_trumps_no_ceiling_is_offered_as_a_limit():
    found = evaluate(TEN_TRUMPS, full=True, **FEW)
    assert (found.auction.best_ceiling[0], found.auction.ceiling_tested[0]) == (65, False)
    for row in tables(found)["lengths"]:
        assert row["trumps"] == 10 and (row["best_ceiling"] == 100 or not row["ceiling_tested"])
    assert "65+" in said(found) and "own limit was not reached" in said(found)


def test_a_ceiling_is_tested_when_the_opponents_go_past_it_and_undefined_without_one(usual):
    assert evaluate("one-ace", opponents="tuned", **FEW).auction.ceiling_tested[0]
    assert (
        usual.auction.set_index("name").ceiling_tested.isna().tolist() == [False] * 5 + [True] * 2
    )


def test_a_released_result_offers_no_untested_ceiling_as_a_limit():
    for name in ("evaluate", "calibrate"):
        assert "own limit was not reached" in said(load(TESTS / "samples" / f"{name}.json"))
    assert "65+" in said(load(TESTS / "samples" / "evaluate.json"))


def test_a_split_shows_what_the_hand_is_worth():
    found = evaluate("one-ace", by="longest", **FEW)
    rows = against(found, "customary")
    assert [row["by_value"] for row in rows] == list(range(3, 11)) == list(found.declare.by_value)
    assert np.all(np.diff([row["worth"] for row in rows]) > 0) and rows[-1]["worth"] == 100
    assert re.search(r"longest = 10 +1 in \S+ +50 +100 +100% +\+100", found.text())


def test_the_lengths_show_what_a_raise_hides(usual):
    rows = {
        row["trumps"]: row
        for row in against(usual, "customary", "lengths")
        if row["name"] == "raise-to-55"
    }
    assert [rows[trumps]["best_call"] for trumps in (3, 4, 5)] == ["pass", 55, 55]
    gains = [rows[trumps]["gain_over_pass"] for trumps in (3, 4, 5)]
    assert gains == pytest.approx([-20.6, 7, 28.2], abs=5)
    # They add up to what the whole class gains in the auction setting.
    whole = evaluate("raise-to-55", deals="100k", seed=2).auction.gain_over_pass[0]
    mean = sum(row["share"] * row["gain_over_pass"] for row in rows.values())
    assert mean == pytest.approx(whole, abs=3)


def test_a_lengths_ceiling_is_that_of_the_auction_setting():
    found = evaluate("aces == 1 and trumps == 5", opponents="tuned", **FEW)
    names = ("best_ceiling", "best_ceiling_low", "best_ceiling_high", "ceiling_tested")
    (length,), (whole,) = against(found, "tuned", "lengths"), tables(found)["auction"]
    assert [length[name] for name in names] == [whole[name] for name in names]


def test_a_raise_that_never_comes_up_gets_no_verdict_and_says_so(folder):
    found = evaluate("raise-to-55", opponents=card(folder / "loud.toml", "bid = 70"), **FEW)
    row = against(found, "loud")[0]
    assert (row["deals"], row["verdict"], row["best_call"], row["cost"]) == (0, None, None, None)
    assert "Never came up" in said(found)


def test_where_the_dealer_must_bid_a_pass_is_not_offered():
    found = evaluate("aces == 4", after="pass,pass,pass", dealer_must_bid=True, **FEW)
    row = against(found, "customary")[0]
    assert (row["best_call"], row["verdict"], row["gain_over_pass"]) == (50, "right", 0)


def test_a_slow_player_gets_only_the_share_of_deals():
    found = evaluate("two-aces", player="search:1", deals=30, seed=1)
    assert set(found.verdicts.deals) == {3} and found.against_card.deals.sum() == 3


def test_any_is_every_hand_and_is_not_shown_unasked(usual):
    found = evaluate("any", **FEW)
    assert found.declare.frequency[0] == 1 and "Any hand" in found.text()
    assert "any" not in set(usual.declare.name) and "by_value" not in usual.declare


@pytest.mark.parametrize("kind", ["csv", "parquet", "xlsx"])
def test_a_best_call_is_read_back_as_a_bid_or_a_pass(usual, folder, kind):
    usual.save(f"r.{kind}")
    again = load(f"r.{kind}").lengths
    assert again.best_call.equals(usual.lengths.best_call) and {"pass", 60} <= set(again.best_call)
    assert again.ceiling_tested.equals(usual.lengths.ceiling_tested)


def test_the_play_that_the_two_settings_share_changes_no_figure():
    both, alone = (
        evaluate("one-ace", trump="H", setting=each, **FEW) for each in ("both", "declare")
    )
    assert both.declare.equals(alone.declare)


@pytest.mark.slow
def test_the_declare_setting_shows_the_rows_bid_to_the_player_and_to_whoever_names_trump():
    shown = set()

    @player(compile=False)
    def watcher(view):
        shown.add((view.contract, view.last_bid[0], view.call_count, view.calls[0], view.dealer))
        return view.legal & -view.legal

    def spades_at_seventy(view):
        return 0 if view.high_bid == 70 else 1

    asked = {"setting": "declare", "bid": "70,100", "deals": 3, "seed": 1}
    evaluate("one-ace", player=watcher, **asked)
    assert shown == {(70, 70, 1, 70, 3), (100, 100, 1, 100, 3)}
    namer = bidder(lambda view: 0, trump=spades_at_seventy, compile=False)
    points = evaluate("AKQJT98765...", bidder=namer, **asked).declare.mean_points
    assert points[0] == 100 > points[1]


def test_the_manual_gives_the_shares_of_deals_that_the_code_uses():
    manual = (TESTS.parent / "docs" / "method.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"(?m)^\| `(\w+)`[^|]* \| 1/(\d+)", manual))
    assert {table: int(share) for table, share in stated.items()} == {
        "verdicts": verdicts.SHARE,
        "grid": calibrate.GRID_SHARE,
        "contracts": calibrate.CONTRACTS_SHARE,
        "calibration": calibrate.CALIBRATION_SHARE,
        "players": calibrate.LADDER_SHARE,
    }
    assert f"{verdicts.FEWEST:,}" in manual and f"{calibrate.LADDER_RAISES} times as many" in manual
