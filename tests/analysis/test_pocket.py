"""The pocket card: its grid, its search and its gains."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import TESTS, tables

import fouine_sim
from fouine_sim import Deal, catalog
from fouine_sim.analysis.pocket import search
from fouine_sim.analysis.pocket import tables as pocket_tables
from fouine_sim.analysis.pocket.grid import Grid, GridLine
from fouine_sim.analysis.pocket.tables import built_in_grid
from fouine_sim.catalog.cards import parse_card
from fouine_sim.commands.calibrate.settings import CalibrateSettings
from fouine_sim.game.rules import Rules

TRUMPS = TESTS / "yardsticks" / "trumps.toml"
LIMITS = st.sampled_from(search.LIMITS)
LINES = st.builds(GridLine, st.sampled_from(search.OPENINGS), LIMITS, LIMITS)


def gain(card, table, deals=1_000_000, **rules):
    found = fouine_sim.compare(card, table=table, deals=deals, seed=2, matches=0, **rules)
    return found.pairs.margin[0]


@pytest.mark.slow
def test_it_gains_more_than_trumps_alone():
    ours, plain = ([gain(card, table) for table in catalog.TABLES] for card in ("pocket", TRUMPS))
    assert ours[0] >= 14.2 and ours[1] >= 2.8 and sum(ours) >= sum(plain)


def test_each_built_in_is_the_better_under_its_own_scoring():
    for rule, own, other in (
        ("never", "pocket", "pocket-defenders"),
        ("always", "pocket-defenders", "pocket"),
    ):
        first, second = (
            gain(each, "stubborn", 50_000, defenders_score=rule) for each in (own, other)
        )
        assert first > max(second, 0)


@settings(max_examples=30)
@given(st.tuples(LINES, LINES, LINES, LINES), st.booleans())
def test_a_grid_is_read_back_from_its_file(lines, counts_voids):
    grid = Grid(lines, counts_voids and any(line.them or line.partner for line in lines))
    assert Grid.of(parse_card(grid.card().toml())) == grid


def test_another_card_is_no_grid():
    edited = built_in_grid(Rules()).card()
    assert Grid.of(replace(edited, rules=edited.rules[1:])) is None
    assert Grid.of(parse_card(catalog.card_text(catalog.bidder("tuned")))) is None


@pytest.mark.parametrize(
    ("hand", "before", "call"),
    [
        ("AKQ.AKQ.AK.AK", "", 0),
        ("AKQJT.AKQ.A.A", "", 60),
        ("AKQJT.AKQ.A.A", "65", 70),
        ("AKQJT.AKQ.A.A", "70", 0),
        ("AKQJT.AKQ.AK.", "70", 75),
        ("AKQJT.AKQ.A.A", "50 pass", 55),
        ("AKQJT.AKQ.A.A", "55 pass", 0),
        ("AKQJT98.AKQ..", "50 pass", 0),
        ("AKQJT98.AKQ..", "85", 90),
    ],
)
def test_a_card_calls_as_its_grid_reads(hand, before, call):
    lines = GridLine(0, 0, 0), GridLine(50, 55, 0), GridLine(60, 70, 55), GridLine(65, 80, 0)
    ranks = "AKQJT98765"
    rest = [(n, r) for n, own in enumerate(hand.split(".")) for r in ranks if r not in own]
    others = [
        ".".join("".join(r for n, r in rest[seat::3] if n == suit) for suit in range(4))
        for seat in range(3)
    ]
    deal = Deal("N:" + " ".join([hand, *others]), dealer="WSE"[len(before.split())])
    for each in before.split():
        deal.move(each)
    assert Grid(lines, counts_voids=True).card().bidder()(deal.view) == call


@given(LINES)
def test_no_step_opens_above_its_own_limit(line):
    if line.open <= max(line.them, 50) and line.partner <= line.them:
        for each in search._neighbours(line):
            assert each.open <= max(each.them, 50) and each.partner <= each.them


def shown(**options):
    found = fouine_sim.calibrate("one-ace", setting="declare", deals=20, seed=1, **options)
    return Grid.of(parse_card(found.run["pocket_card"])), found


def test_the_built_in_is_shown_only_at_the_tables_and_rules_that_it_was_made_for():
    usual, scoring = built_in_grid(Rules()), built_in_grid(Rules(defenders_score="always"))
    assert shown(table="stubborn")[0] == usual != scoring == shown(defenders_score="always")[0]
    assert shown(auction="once")[0] != usual
    grid, found = shown(table={"name": "mute", "rule": [{"bid": "pass"}]})
    assert grid != usual
    assert list(found.pocket_gains.table) == ["mute", *catalog.TABLES]


def test_a_checkpoint_that_comes_to_another_card_measures_it_afresh(folder, monkeypatch):
    monkeypatch.setattr(pocket_tables, "FEW_DEALS", 1)
    monkeypatch.setattr(CalibrateSettings, "ladder", {})
    asked = {"setting": "declare", "table": "bold", "seed": 1}
    first, extended, direct = (
        fouine_sim.calibrate("one-ace", deals=deals, checkpoint=file, **asked)
        for deals, file in ((30, "run"), (600, "run"), (600, None))
    )
    assert first.run["pocket_card"] != extended.run["pocket_card"]
    assert extended.pocket_gains.equals(direct.pocket_gains)


@pytest.mark.parametrize("ending", ["csv", "parquet", "xlsx", "json"])
def test_the_column_table_is_saved_beside_the_name_of_its_table(folder, ending):
    found = shown()[1]
    found.save(f"saved.{ending}")
    assert list(fouine_sim.load(f"saved.{ending}").pocket_gains.table) == list(catalog.TABLES)


def test_optimize_finds_a_card_for_one_reader_and_compare_confirms_its_gains(folder):
    asked = {"table": "bold", "deals": 30_000, "seed": 1}
    found = fouine_sim.optimize(out="mine.toml", threads=1, **asked)
    assert tables(found) == tables(fouine_sim.optimize(out="again.toml", threads=3, **asked))
    assert list(found.margins.opponent) == ["bold", *catalog.TABLES]
    assert fouine_sim.compare("mine.toml", **asked).pairs.margin[0] == found.margins.margin[0]
    assert gain("mine.toml", "bold", 200_000) > gain("pocket", "bold", 200_000)
    assert "Outbid partner up to" in str(found) and "a table that bids as bold" in str(found)


@pytest.mark.slow
def test_with_a_limit_on_its_rules_it_searches_any_card():
    found = fouine_sim.optimize(table="customary", max_rules=2, deals=8000, seed=1)
    assert len(parse_card(found.run["card"]).rules) <= 2
    assert found.margins.margin[0] > 12
