"""compare is decided by matches when it plays them."""

import json

import numpy as np
import pytest
from matplotlib.colors import to_rgba
from support import card, tables
from support.charts import assert_tidy

from fouine_sim import compare, load
from fouine_sim.commands.compare.charts import margins
from fouine_sim.commands.compare.ranking import verdict_columns
from fouine_sim.commands.compare.settings import CompareSettings
from fouine_sim.game.rules import KINDS, Rules
from fouine_sim.options.lineup import LineupOptions
from fouine_sim.options.settings import Machine, Sample
from fouine_sim.report.charts import style
from fouine_sim.strategy import bidder

FEW = {"deals": 4000, "matches": 600, "seed": 1}
OURS_TO_TAKE = "(partner_bid == 0 or partner_bid < high_bid)"
BEHIND = {
    "name": "behind",
    "numbers": {"gap": 100},
    "rule": [
        {"when": f"their_score - our_score >= gap and {OURS_TO_TAKE}", "up_to": 80},
        {"when": "my_bid == 0 and longest >= 5 and voids >= 1", "bid": 60},
        {"when": "my_bid == 0 and aces >= 2", "bid": 55},
        {"when": "my_bid == 0 and aces >= 1", "bid": 50},
    ],
}


def said(result):
    return " ".join(result.text().split())


def chart_of(result):
    return margins.chart(result._findings)


@pytest.fixture(scope="module")
def behind():
    return compare("customary", BEHIND, deals=200_000, seed=1)


@pytest.fixture(scope="module")
def league():
    return compare("customary", BEHIND, "tuned", **FEW | {"deals": 20_000})


def test_a_card_that_loses_on_points_and_wins_the_matches_is_better(behind):
    row = behind.pairs.iloc[0]
    assert (row.matches, row.decided_by, row.better) == (10_000, "matches", "b")
    assert row.margin_low > 0 and row.win_rate == pytest.approx(0.38, abs=0.02)
    assert said(behind).startswith("behind beats customary in whole matches. behind wins 6")
    assert "Matches and points disagree" in said(behind) and "customary beats" not in said(behind)
    assert "cannot show how behind minds the score" in said(behind)
    assert f"A match lasts {row.deals_a_match:.1f}" in said(behind)
    assert chart_of(behind).title.startswith("behind beats customary in 6")


def test_it_ranks_above_in_a_round_robin(league):
    assert league.ranking.name.tolist() == ["tuned", "behind", "customary"]
    assert league.ranking["rank"].tolist() == [1, 2, 3] and "disagree" in said(league)


@pytest.mark.slow
def test_a_round_robin_has_a_grid_of_every_pair(league):
    figure = league.figures()["margins"]
    assert_tidy(figure)
    grid = figure.axes[2]
    (cells,) = grid.collections
    won, lost = (np.array(to_rgba(each)) for each in (style.BLUE, style.PALE_ORANGE))
    assert np.allclose(cells.get_facecolors(), [won, won, lost, won, lost, lost])
    assert f"{league.pairs.win_rate[0]:.0%}" in [each.get_text() for each in grid.texts]


def test_a_scoring_rule_that_reads_the_score_lets_matches_decide():
    found = compare("tuned", "customary", defenders_score="under-100", deals=4000, seed=1)
    row = found.pairs.iloc[0]
    assert (row.matches, row.decided_by) == (10_000, "matches")
    assert row.margin < -15 and row.win_rate == pytest.approx(0.5, abs=0.05)
    assert "in whole matches" in said(found).partition(". ")[0]
    assert "reached 100 score only if they bid" in said(found)


@pytest.mark.parametrize(
    "names, options, matches",
    [
        (["tuned", "bold"], {}, 0),
        (["tuned", "bold"], {"defenders_score": "always", "lose_at": 300}, 0),
        (["tuned", "bold+score-minded"], {}, 10_000),
        (["tuned"], {"against": "solved"}, 10_000),
        (["club", "random"], {"card_play": True, "bidder": "score-minded"}, 10_000),
        (["tuned", bidder(lambda view: 0, reads_score=True)], {}, 10_000),
        (["tuned", bidder(lambda view: 0, reads_score=True, compile=False)], {}, 480),
        (["tuned@expert", "score-minded"], {}, 4000),
        (["tuned", "score-minded"], {"player": "search"}, 20),
        (["tuned", "score-minded"], {"matches": 0}, 0),
    ],
)
def test_matches_are_played_unasked_only_when_something_reads_the_score(names, options, matches):
    own = {name: options.get(name) for name in ("card_play", "matches")}
    named = LineupOptions(*map(options.get, ("player", "effort", "bidder", "against")))
    rules = Rules.of({name: options[name] for name in options.keys() & KINDS})
    settings = CompareSettings.read(names, named, rules, Sample(1), Machine(), **own)
    assert settings.matches == matches


def test_with_no_matches_the_margin_decides_and_the_report_says_what_it_misses():
    found = compare("customary", BEHIND, deals=200_000, matches=0, seed=1)
    row = tables(found)["pairs"][0]
    assert (row["decided_by"], row["better"], row["deals_a_match"]) == ("margin", "a", None)
    assert "Only whole matches can settle this" in said(found)
    assert "--matches 0" in " ".join(found.run["repeat"])


@pytest.mark.parametrize(
    "wins, reads_score, due",
    [
        ((0.40, 0.45), False, ("b", "matches")),
        ((0.45, 0.55), False, ("a", "margin")),
        ((0.45, 0.55), True, ("too close to call", "matches")),
        ((None, None), False, ("a", "margin")),
    ],
)
def test_what_decides(wins, reads_score, due):
    row = {"margin_low": 1, "margin_high": 2, "matches": 100, "win_rate": wins[0]}
    row |= {"win_rate_low": wins[0], "win_rate_high": wins[1]}
    assert tuple(verdict_columns(row, reads_score).values()) == due


def test_the_length_of_a_match(folder):
    """Under these rules, the first contract of 100 ends the match, made or not."""
    reckless = card(folder / "reckless.toml", 'when = "aces == 0"\nbid = 100')
    always = {"rule": [{"bid": 100}]}
    row = compare(always, always, lose_at=100, target=100, deals=1, matches=40, seed=1).pairs
    assert row.loc[0, ["deals_a_match", "deals_a_match_high"]].tolist() == [1, 1]
    # A deal is passed out only when each seat has an ace: 10**4 * 4! in 40 * 39 * 38 * 37.
    row = compare(reckless, reckless, lose_at=1, target=1, deals=1, matches=4000, seed=1).pairs
    due = 1 / (1 - 240_000 / (40 * 39 * 38 * 37))
    assert row.deals_a_match_low[0] < due < row.deals_a_match_high[0] < due + 0.04


def test_unfinished_matches_stand_beside_every_verdict_that_rests_on_matches():
    stalls = {"name": "stalls", "rule": [{"when": "their_score >= 150", "bid": 100}]}
    for found in (
        compare("bold", "fighter", stalls, deals=10, matches=6, seed=1),
        compare("bold", "fighter", against=stalls, deals=10, matches=6, seed=1),
    ):
        count = found.pairs.unfinished.sum()
        assert count > 1 and f"{count} were unfinished" in said(found)
        assert f"{count} were unfinished" in chart_of(found).caption


@pytest.mark.slow
@pytest.mark.parametrize("others, options", [(1, {}), (2, {}), (1, {"vary": "top=0,1"})])
def test_matches_of_which_none_ends_name_no_winner_and_are_drawn(others, options):
    silent = {"numbers": {"top": 0}, "rule": [{"when": "our_score > top", "bid": 50}]}
    found = compare(*[silent] * (1 + others), deals=2, matches=2, seed=1, **options)
    assert set(found.pairs.better) == {"too close to call"} and "unfinished" in said(found)
    assert found.pairs.deals_a_match.isna().all()
    assert_tidy(found.figures()["margins"])


def test_against_one_rival_the_most_matches_lead():
    found = compare("customary", BEHIND, against="seldom-raises", **FEW | {"deals": 100_000})
    assert said(found).startswith("Against seldom-raises, behind wins the most matches")
    assert "In single deals, customary has the highest margin" in said(found)
    assert chart_of(found).title == "behind wins the most matches against seldom-raises"


def test_a_sweep_of_a_number_that_only_matches_can_show():
    found = compare(BEHIND, "customary", vary="gap=100,1000", **FEW)
    assert found.pairs.margin.nunique() == 1 and set(found.pairs.decided_by) == {"matches"}
    assert said(found).startswith("Against customary, gap = 100 does best, and wins 6")
    assert "Every other value is clearly behind it" in said(found)


def test_a_result_of_the_first_release_is_worded_by_its_matches(league, folder):
    saved = json.loads(league.text("json"))
    del saved["run"]["reads_score"]
    for row in saved["tables"]["pairs"]:
        row["better"] = "a" if row["margin"] > 0 else "b"
        for name in [name for name in row if name.startswith(("decided_by", "deals_a_match"))]:
            del row[name]
    saved["tables"]["ranking"].reverse()
    (folder / "old.json").write_text(json.dumps(saved))
    assert "1 tuned 2 0 0 2 behind 1 1 0 3 customary" in said(load("old.json"))
    assert load("old.json").pairs.better[0] == "a"
