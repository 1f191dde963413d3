import io
import json
import re

import pandas as pd
import pytest
from support import HAND, tables

import fouine_sim
from fouine_sim import InputError, evaluate

SMALL = {"deals": 20_000, "seed": 1}


@pytest.fixture(scope="module")
def every_class():
    return evaluate(full=True, **SMALL)


@pytest.mark.parametrize(
    "player, deals",
    [("random", 20_000), ("club", 20_000), ("expert", 1000), ("search:4", 8), ("open-cards", 8)],
)
def test_one_seed_gives_the_same_tables_on_any_number_of_threads(player, deals):
    found = [
        tables(evaluate("two-aces", player=player, deals=deals, seed=3, threads=n))
        for n in (1, 2, 7)
    ]
    assert found[0] == found[1] == found[2]


def test_a_row_is_the_same_whichever_others_are_asked_for(every_class):
    alone = tables(evaluate("two-aces", bid="60,55", **SMALL))
    every = tables(every_class)
    assert every.pop("pocket_gains") == alone["pocket_gains"]
    for name, rows in every.items():
        own = [row for row in alone[name] if row["bid"] == 55]
        assert own == [row for row in rows if row["name"] == "two-aces"] != []


def test_another_seed_gives_other_deals(every_class):
    other = tables(evaluate("no-ace", setting="declare", deals=20_000, seed=2))
    assert other["declare"][0] != tables(every_class)["declare"][0]


def test_every_estimate_lies_in_its_interval(every_class):
    # A rare length of trumps may have come up only once.
    for row in [row for rows in tables(every_class).values() for row in rows if row["deals"] > 1]:
        for name in [name for name in row if f"{name}_low" in row and row[name] is not None]:
            assert (row[f"{name}_low"] or 0) <= row[name] <= row[f"{name}_high"]


def test_the_figures_follow_from_the_histogram(every_class):
    for row in every_class.declare.itertuples():
        counts = dict(zip(range(0, 101, 5), row.points_histogram, strict=True))

        def score(bid, counts=counts):
            return (
                sum(n * (points if points >= bid else -bid) for points, n in counts.items())
                / 20_000
            )

        assert row.mean_score == pytest.approx(score(row.bid))
        assert score(row.break_even_bid) >= 0 > score(row.break_even_bid + 5)


def test_a_bid_that_never_stands_is_explained_not_zero(every_class):
    row = tables(every_class)["auction"][1]
    assert (row["name"], row["contract_rate"], row["make_rate"]) == ("one-ace", 0, None)
    assert "One ace: a bid of 50 never stood" in every_class.text()


def test_the_table_fits_a_hundred_columns_and_names_its_assumptions(every_class):
    for result in (
        every_class,
        evaluate(HAND, "aces >= 1" + " and voids < 3" * 9, by="spades", deals=50),
    ):
        assert max(map(len, result.text().splitlines())) <= 100
    assert "by rules of thumb" in " ".join(every_class.text().split())
    assert "defenders never score" in " ".join(every_class.text().split())


def test_sixty_five_shuts_out_a_customary_table(every_class):
    assert every_class.auction.set_index("name").best_ceiling["five-and-void"] == 65


def test_a_whole_suit_takes_every_point_but_not_in_another_trump():
    assert evaluate("AKQJT98765...", bid=100, **SMALL).declare.make_rate[0] == 1
    assert evaluate("AKQJT98765...", trump="H", **SMALL).declare.mean_points[0] < 50


def test_by_shows_the_weak_and_strong_hands():
    rows = evaluate("one-ace", by="longest", setting="declare", **SMALL).declare
    assert rows.mean_points.is_monotonic_increasing and len(rows) == 8


def test_partners_trumps_help_and_leave_the_frequency_alone():
    short, long = (
        evaluate("one-ace", partner=text, setting="declare", **SMALL).declare
        for text in ("trumps <= 1", "trumps >= 3")
    )
    assert long.mean_points_low[0] > short.mean_points_high[0]
    assert long.frequency[0] == short.frequency[0]


def test_two_exact_hands_can_be_paired():
    found = evaluate("AKQJT98765...", partner=".AKQJT98765..", deals=200, seed=1)
    assert found.declare.mean_points[0] == 100


def test_after_fixes_the_calls():
    rows = evaluate("one-ace", after="55", bid="55,60", setting="auction", **SMALL)
    assert rows.auction.can_bid_rate.tolist() == [0, 1]
    assert "The bidding has reached 55. Add --bid 60" in " ".join(rows.text().split())


def test_when_partner_holds_the_bid_there_is_no_ceiling_and_a_low_bid_says_what_to_ask():
    text = evaluate("one-ace", after="50,pass", setting="auction", deals=500, seed=1).text()
    assert "Add --bid 55" in text and " none" not in text


def test_a_forced_pass_becomes_fifty_when_the_dealer_must_bid():
    asked = {"after": "pass,pass,pass", "setting": "auction", **SMALL}
    assert evaluate("aces == 4", dealer_must_bid=True, **asked).auction.gain_over_pass[0] == 0
    assert evaluate("aces == 4", **asked).auction.gain_over_pass[0] > 50


@pytest.mark.slow
def test_precision_stops_each_row_by_itself_on_any_threads():
    one, many = (evaluate("no-ace", "three-aces", precision=0.5, seed=1, threads=n) for n in (1, 7))
    assert tables(one) == tables(many)
    assert one.declare.deals[0] > one.declare.deals[1]
    assert (one.declare.mean_score_high - one.declare.mean_score <= 0.5).all()
    assert (one.auction.gain_over_pass_high - one.auction.gain_over_pass <= 0.5).all()
    assert "reached the cap" in evaluate("no-ace", precision=0.01, deals=3000).text()


def test_one_deal_is_enough_to_run():
    found = evaluate(deals=1, seed=1)
    assert tables(found)["declare"][0]["mean_score_low"] is None
    assert "1 deal a hand" in " ".join(found.text().split())


@pytest.mark.parametrize(
    "options, message",
    [
        ({"bid": 52}, "try 50 or 55"),
        ({"deals": 0}, "--deals cannot be 0"),
        ({"deals": "lots"}, "whole number"),
        ({"deals": "1.000"}, "whole number"),
        ({"deals": 10**13}, "from 1 to 1,000,000,000,000"),
        ({"threads": 5000}, "from 1 to 1,024"),
        ({"seed": -1}, "--seed cannot be -1"),
        ({"precision": "nan"}, "above 0"),
        ({"player": "clubb"}, 'Did you mean "club"?'),
        ({"player": "customary"}, "a player is needed"),
        ({"effort": 5}, "Add --player search"),
        ({"dealz": 5}, 'Did you mean "deals"?'),
        ({"defenders_score": "under100"}, 'Did you mean "under-100"?'),
        ({"partner": "aces >= 3"}, "impossible, or too rare"),
        ({"partner": "aces == 5"}, "impossible, or too rare"),
        ({"after": "60,55"}, "a bid must beat the one before it"),
        ({"after": "70"}, 'customary never, or too seldom, calls "70"'),
        ({"after": "100"}, "the auction is over"),
        ({"by": "lenght"}, "--by: unknown name"),
        ({"trump": "X"}, "not a suit"),
    ],
)
def test_bad_options_are_refused_with_the_fix(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        evaluate("two-aces", **options)


@pytest.mark.parametrize("written", ["2k", "2e3", "2_000", "2,000", "0.002M", 2000.0])
def test_deals_may_be_written_as_people_do(written):
    assert evaluate("no-ace", deals=written, setting="declare").run["deals"] == 2000


def test_every_format_holds_the_same_figures(every_class, folder):
    for kind in ("json", "csv", "parquet", "md"):
        every_class.save(f"out.{kind}")
    assert fouine_sim.load("out.json").declare.equals(every_class.declare)
    assert json.loads((folder / "out.json").read_text())["schema"] == 1
    for stacked in (pd.read_csv("out.csv"), pd.read_parquet("out.parquet")):
        declare = stacked[stacked.table == "declare"]
        assert declare.make_rate.tolist() == pytest.approx(every_class.declare.make_rate.tolist())
        assert declare.points_100.tolist() == [
            row[-1] for row in every_class.declare.points_histogram
        ]
        assert (stacked.schema == 1).all()
    assert "| One ace | 44.4% | 50 |" in (folder / "out.md").read_text()


def test_a_users_name_stays_text_and_a_score_stays_a_number(folder):
    (folder / "mine.csv").write_text("name,hand,bid\n=1+1,aces == 0,90\n<b>a|b</b>,aces == 1,\n")
    found = evaluate(classes="mine.csv", setting="declare", deals=500, seed=1)
    sheet = pd.read_csv(io.StringIO(found.text("csv")))
    assert sheet.name[0] == "'=1+1" and sheet.mean_score[0] < 0
    assert r"\<b\>a\|b\</b\>" in found.text("markdown")
