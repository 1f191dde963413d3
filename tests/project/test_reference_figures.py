"""Our figures against a separate implementation's, within four combined standard errors."""

import json
import math

import pytest
from support import COUNT, PLAIN, TESTS, error_of, tables

from fouine_sim import compare, evaluate

pytestmark = pytest.mark.slow
FIGURES = json.loads((TESTS / "reference" / "figures.json").read_text())


def assert_agrees(row, figures):
    for name, figure in figures.items():
        if figure is None or name == "bid":
            assert row[name] == figure
        else:
            combined = math.hypot(figure["error"], error_of(row, name))
            assert abs(row[name] - figure["value"]) <= 4 * combined, name


@pytest.mark.parametrize("key", ["declare, random", "declare, plain", "auction, plain"])
def test_evaluate(key):
    setting, player = key.split(", ")
    found = evaluate(
        *FIGURES[key], setting=setting, player={"plain": PLAIN}.get(player, player), seed=1
    )
    for row, figures in zip(tables(found)[setting], FIGURES[key].values(), strict=True):
        assert row["deals"] == 1_000_000
        assert_agrees(row, figures)


def test_compare_players():
    found = compare(PLAIN, "random", card_play=True, seed=1)
    assert_agrees(tables(found)["pairs"][0], FIGURES["compare --card-play plain random"])


def test_compare_bidders_and_matches():
    found = compare(COUNT, "customary", player=PLAIN, matches=200_000, seed=1)
    assert_agrees(tables(found)["pairs"][0], FIGURES["compare count customary, plain"])
