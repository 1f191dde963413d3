"""review at a match score, and the reasons that it gives."""

import numpy as np
import pytest
from support import tables

from fouine_sim import catalog, review
from fouine_sim.analysis.match_chances import CERTAIN, MatchChances
from fouine_sim.analysis.pocket.tables import table_of
from fouine_sim.engine.matches import first_dealers, play_matches
from fouine_sim.game.rules import Rules

HANDS = "KQ.KT65.A5.J5,76.87.8.KT976,AJ9.Q9.K97.AQ,T85.AJ.QJT6.8"


def reviewed(folder, *rows, **options):
    heading = "dealer,north,east,south,west,calls,trump,play,ns_total,ew_total"
    (folder / "n.csv").write_text("\n".join([heading, *rows]), encoding="utf-8")
    return review(folder / "n.csv", **{"deals": 400, "seed": 1} | options)


def said(result):
    return " ".join(result.text().split())


def test_a_sacrifice_that_saves_the_match_is_no_mistake_and_a_pass_there_is_one(folder):
    found = reviewed(
        folder,
        "N,A87.Q96.87.J6,,,,70 pass pass 75 pass,,,250,290",
        "N,A87.Q96.87.J6,,,,70 pass pass pass,,,250,290",
        "N,A87.Q96.87.J6,,,,70 pass pass 75 pass,,,0,0",
    )
    saves, gives_up, level = tables(found)["decisions"]
    assert (saves["best"], saves["match_best"], saves["mistake"]) == ("pass", "75", False)
    assert saves["loss"] > 5 and saves["match_loss"] == 0 and saves["chosen_make_rate"] < 0.2
    assert (gives_up["loss"], gives_up["mistake"], gives_up["sacrifice"]) == (0, True, True)
    assert 0.03 < gives_up["match_loss"] < 0.2
    assert level["mistake"] and level["match_best"] is level["match_loss"] is None
    assert "winning the match by" in said(found) and "as a sacrifice" in said(found)


def test_a_mistakes_parts_add_up_to_its_loss_and_a_score_changes_no_figure_in_points(folder):
    play = "6H 7H QH JH 9H AH KH 8H 8C 5C KC AC"
    row = f"N,{HANDS},pass 55 pass 60 pass,H,{play},"
    level, scored = (reviewed(folder, row + score) for score in ("0,0", "120,200"))
    for name in ("best", "loss", "chosen_score", "best_make_rate"):
        assert level.decisions[name].equals(scored.decisions[name])
    for found, loss in ((level, "loss"), (scored, "match_loss")):
        mistakes = found.decisions.query("mistake").set_index(["kind", "step"])
        worth = found.endings.groupby(["kind", "step", "choice"]).worth.sum().unstack()
        assert {"call", "card"} <= set(worth.index.get_level_values(0))
        gaps = (worth.better - worth.chosen)[mistakes.index]
        assert gaps.tolist() == pytest.approx(mistakes[loss].tolist(), abs=1e-4)
    mistakes = level.decisions.query("mistake")
    assert np.allclose(mistakes.best_score - mistakes.chosen_score, mistakes.loss, atol=1e-4)
    assert tables(scored) == tables(reviewed(folder, row + "120,200", threads=1))


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(defenders_score="under-100", lose_at=200, target=250)]
)
def test_the_chances_looked_up_are_those_of_matches_played_out(rules):
    bidder, numbers = catalog.bidder("stubborn"), np.arange(6000)
    chances = MatchChances.at((0, 0), bidder, rules, 1)
    for score in ((175, 240), (100, -65), (0, 0)):
        totals, going = np.tile(score, (1, len(numbers), 1)), np.ones((1, len(numbers)), bool)
        table = table_of([bidder] * 4)
        won = play_matches(2, numbers, first_dealers(2, numbers), totals, going, table, rules) == 0
        ours, theirs = ((total - chances.floor) // 5 for total in score)
        assert chances.table[0, ours, theirs] / CERTAIN == pytest.approx(won.mean(), abs=0.025)


def test_a_match_too_long_to_follow_is_judged_in_points_and_said(folder):
    found = reviewed(folder, "N,A87.Q96.87.J6,,,,70 pass pass 75 pass,,,250,290", target=5000)
    assert found.decisions.match_best.isna().all() and "in points alone" in said(found)
