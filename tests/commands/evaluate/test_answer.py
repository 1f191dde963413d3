"""The first screen: the verdict against the pocket card, and the sentences made of it."""

import random
import re

import pytest
from support import BLIND, HAND, card, run, tables

from fouine_sim import catalog, compare, evaluate, load
from fouine_sim.analysis.pocket.grid import LENGTHS, Grid
from fouine_sim.analysis.stats import Estimate
from fouine_sim.catalog.cards import parse_card
from fouine_sim.commands.evaluate.against_card import verdict_by
from fouine_sim.commands.evaluate.verdict_text import UNSURE, ruling
from fouine_sim.engine.deal_state import DealState
from fouine_sim.game.rules import Rules, every_mix
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.report.pocket_card import grid_example

ENOUGH = {"deals": 20_000, "seed": 1}
BUILT_IN = re.compile(r"(?<!--table )\b(customary|stubborn|solved|tuned|club|expert)\b")


@pytest.fixture(scope="module")
def usual():
    return evaluate(deals="300k", seed=1)


def said(result, lang=None):
    return " ".join(result.text(lang=lang).split())


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_it_fits_a_screen_in_a_players_words(usual, lang):
    assert len(usual.text(lang=lang).splitlines()) <= 36
    assert not BUILT_IN.search(said(usual, lang))


def test_it_gives_the_figures_the_verdict_the_card_and_the_rule_in_that_order(usual):
    parts = (
        r"One ace 44\.4% 50 58 7[12]% \+34 5\d% 7\d% 8\d% 9\d%",
        r"Stopping too soon costs .* 1\d with one ace",
        r"Going too far costs .* 2\d( ±\d)? with a raise to 55 \(3 trumps\)",
        r"failing costs less than letting them score.* \+15 points a deal at a table that bids by",
        r"6 or more \d\d \d\d \d\d",
        r"defenders never score\. If yours do, add --defenders-score always",
    )
    assert re.search(".*".join(parts), said(usual)) and "Stands" not in said(usual)
    full = run("evaluate", "one-ace", "--full", "--deals", 200, "--seed", 1).stdout
    assert all(part in full for part in ("Open", "Stands", "Breaks", "one call alone", "the class"))


def test_a_named_hand_gets_its_own_figures_and_its_own_line_of_the_card():
    text = said(evaluate(HAND, deals=2000, seed=1))
    assert (
        re.search(r"♣- 1 in \S+ 50 8\d ", text) and "5 cards 60" in text and "4 cards" not in text
    )


def test_over_all_hands_the_gains_add_up_to_the_cards_gain_at_the_table():
    found = evaluate("any", deals="500k", seed=1)
    cells, gains = found.against_card, found.pocket_gains.set_index("table").gain
    assert list(cells.trumps) == list(LENGTHS) and list(gains.index)[0] == "customary"
    assert (cells.share * cells.gain).sum() == pytest.approx(gains["customary"], abs=0.8)
    measured = compare("pocket", table="stubborn", deals=50_000, seed=1).pairs.margin[0]
    assert gains["stubborn"] == measured


@pytest.mark.parametrize(
    "gain, is_higher, verdict",
    [
        (Estimate(0.9, 0.8, 1), True, "right"),
        (Estimate(-5, -6, -4), True, "right"),
        (Estimate(3, -1, 7), True, "right"),
        (Estimate(1, 0.5, 1.5), True, "stops too soon"),
        (Estimate(3, 2, 4), False, "goes too far"),
    ],
)
def test_the_bidding_is_right_unless_the_card_clearly_gains_a_point(gain, is_higher, verdict):
    assert verdict_by(gain, is_higher=is_higher) == verdict


@pytest.mark.parametrize(
    "hands, options, headline",
    [
        ([], {}, "With most hands, custom stops too soon."),
        (["one-ace"], {}, "With one ace, custom stops too soon."),
        (["two-aces"], {}, "With two aces, most of the time, custom stops too soon."),
        (["one-ace", "no-ace"], {}, "With these hands, custom stops too soon."),
        (["raise-to-55 and trumps == 3"], {}, "trumps == 3”, custom goes too far."),
        (["one-ace"], {"deals": 3}, "With one ace, there are too few deals to judge custom."),
        (["one-ace"], {"table": "solved"}, "your way of bidding does as well as the pocket card."),
    ],
)
def test_the_headline_is_computed(hands, options, headline):
    assert said(evaluate(*hands, **ENOUGH | options)).partition(". ")[0].endswith(headline[:-1])


def test_with_no_verdict_for_most_hands_the_headline_gives_none():
    found = evaluate("one-ace", **ENOUGH)
    codes = ("stops too soon", "goes too far", "right", "right")
    for row, code in zip(found._findings.rows["against_card"], codes, strict=True):
        row |= {"verdict": code, "share": 0.25, "gain_high": 0 if code == "right" else 9}
    assert said(found).startswith("With one ace, no one verdict on custom holds throughout.")


def test_who_never_bids_stops_too_soon_and_who_always_does_goes_too_far(folder):
    for rule, verdict in (('bid = "pass"', "stops too soon"), ("bid = 90", "goes too far")):
        reader = card(folder / "mine.toml", rule) + "+customary"
        found = evaluate("one-ace", bidder=reader, opponents="customary", **ENOUGH)
        assert set(found.against_card.verdict) == {verdict}


def test_the_card_is_urged_only_where_it_gains_and_its_reason_follows_the_rule():
    experts = said(evaluate("one-ace", table="solved", **ENOUGH))
    assert "Here is the pocket card." in experts and "Count trumps" not in experts
    scoring = said(evaluate("one-ace", defenders_score="always", **ENOUGH))
    assert "assumes that defenders score their points" in scoring
    assert "Count trumps" in scoring and "failing costs less" not in scoring
    assert "one call each" in said(evaluate("one-ace", auction="once", deals=100, seed=1))


def test_the_example_follows_the_card(usual):
    grid = Grid.of(parse_card(usual.run["pocket_card"]))
    opening, them, partner = map(int, re.findall(r"(?:open|up to) (\d+)", grid_example(grid)))

    def calls_after(*calls):
        state = DealState([parse_hand(HAND), 0, 0, 0], 3 - len(calls), Rules())
        for call in calls:
            state.move(call)
        return state.choice_of(grid.bidder, catalog.player("club"))

    assert calls_after() == opening
    assert (calls_after(them - 5), calls_after(them)) == (them, 0)
    assert (calls_after(partner - 5, 0), calls_after(partner, 0)) == (partner, 0)


@pytest.mark.slow
def test_no_rule_table_or_size_gives_a_verdict_that_the_card_or_the_deals_belie():
    chance = random.Random(5)
    for seed in range(14):
        rules = chance.choice([each for each in every_mix() if not each.lose_at]).record()
        table = chance.choice(["customary", "stubborn", "solved", BLIND])
        deals = chance.choice([1, 7, 60, 400, 3000])
        found = evaluate("one-ace", "raise-to-55", table=table, deals=deals, seed=seed, **rules)
        grid, rows = Grid.of(parse_card(found.run["pocket_card"])), tables(found)["against_card"]
        assert all(
            line.open <= max(line.them, 50) and line.partner <= line.them for line in grid.lines
        )
        assert all(sorted(column) == list(column) for column in zip(*grid.lines, strict=True))
        for row in rows:
            line = grid.lines[LENGTHS.index(row["trumps"])]
            if row["verdict"] != "right":
                assert row["gain_low"] > 0 and row["gain"] >= 1
            # A card that never bids cannot be the bolder.
            assert row["verdict"] != "stops too soon" or any(line)
        text, rulings = said(found), set(map(ruling, rows))
        assert ("too soon" in text) == ("stops too soon" in rulings)
        assert ("too far" in text) == ("goes too far" in rulings)
        assert ("too few deals" in text) == (UNSURE in rulings)
        assert "Count trumps" not in text or found.pocket_gains.gain_low[0] > 0
        found.run["full"] = True
        for opening, ceiling in re.findall(
            r"(?m) (\d+)\*? +(\d+)\+?$", found.text().partition("By your trumps")[2]
        ):
            assert int(opening) <= int(ceiling)


@pytest.mark.parametrize("kind", ["json", "csv", "parquet", "xlsx"])
def test_the_new_tables_are_read_back(usual, folder, kind):
    usual.save(f"r.{kind}")
    for name in ("against_card", "pocket_gains"):
        assert tables(load(f"r.{kind}"))[name] == tables(usual)[name]
