"""calibrate's figures, and the folder that holds them."""

import json
import os

import pandas as pd
import pytest
from support import card, run, tables
from support.reports import draw_only

from fouine_sim import InputError, RunError, calibrate, evaluate, load, redraw, simulate
from fouine_sim.commands.calibrate import charts, page
from fouine_sim.commands.calibrate.charts import ceilings, players
from fouine_sim.runner.jobs import Job

pytestmark = pytest.mark.slow
ASKED = {"deals": 3000, "seed": 4}
CHARTS = tuple(charts.CHARTS)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    place = tmp_path_factory.mktemp("calibrate") / "report"
    calibrate(out=place, **ASKED)
    return place


@pytest.fixture
def copy(report, folder):
    """A report of this test's own."""
    (folder / "report").mkdir()
    for path in report.iterdir():
        (folder / "report" / path.name).write_bytes(path.read_bytes())
    return folder / "report"


def contents(place):
    return {path.name: path.is_file() and path.read_bytes() for path in place.iterdir()}


def csv(report, name):
    return pd.read_csv(report / f"{name}.csv")


def test_the_folder_has_each_chart_three_ways_with_the_run_and_the_page(report):
    pictures = {f"{name}.{kind}" for name in CHARTS for kind in ("png", "svg", "csv")}
    assert len(CHARTS) == 9
    assert contents(report).keys() == pictures | {"run.json", "report.html", "checksums.txt"}


def test_its_figures_are_those_of_evaluate_on_the_same_seed(report):
    saved, usual = json.loads((report / "run.json").read_text())["tables"], evaluate(**ASKED)
    assert {name: saved[name] for name in usual.tables} == tables(usual)
    every = evaluate(bid=range(50, 101, 5), setting="declare", **ASKED).declare
    for name in ("make_rate", "mean_score"):
        columns = ["name", "bid", name, f"{name}_low", f"{name}_high"]
        assert csv(report, name)[columns].values.tolist() == every[columns].values.tolist()
    counts = csv(report, "points").groupby("name", sort=False)["count"].agg(list)
    assert counts.tolist() == usual.declare.points_histogram.tolist()
    ceilings = csv(report, "ceilings").query("opponents == 'customary' and up_to == 50")
    assert ceilings.best_ceiling.fillna(0).tolist() == usual.auction.best_ceiling.fillna(0).tolist()


def test_the_best_ceiling_is_the_lowest_with_the_greatest_gain(report):
    lines = csv(report, "ceilings").groupby(["name", "opponents"])
    assert {them for _, them in lines.groups} == {"customary", "tuned"}
    for _, line in lines:
        best = line.up_to[line.gain_over_pass.idxmax()] if line.gain_over_pass.max() > 0 else 0
        assert set(line.best_ceiling.fillna(0)) == {best}


def test_the_grid_covers_every_hand_once_and_a_cell_is_what_evaluate_gives(report):
    grid = csv(report, "grid").query("opponents == 'tuned'").set_index(["aces", "trumps"])
    assert grid.frequency.sum() == pytest.approx(1)
    assert (grid.frequency[4, 8], grid.deals[4, 8]) == (0, 0)
    cell = grid.loc[1, 5]
    alone = evaluate(cell.hand, opponents="tuned", deals=int(cell.deals), seed=ASKED["seed"])
    assert cell.best_ceiling == alone.auction.best_ceiling[0]


def test_slow_players_get_fewer_deals_and_wider_intervals(report):
    rows = csv(report, "players").query("name == 'two-aces'").set_index("player")
    widths = rows.make_rate_high - rows.make_rate_low
    assert rows.deals["search"] < rows.deals["club"] and widths["search"] > widths["club"]


def test_aces_trumps_and_voids_all_add_points(report):
    added = csv(report, "features").set_index("feature").points_low
    assert (added[["a side ace", "one more trump", "the ace of trumps", "a void"]] > 0).all()


def test_a_bid_that_cannot_be_made_is_not_called_close():
    found = calibrate("one-ace", after="55", deals=200, seed=1)._findings
    assert "The bidding has reached 55" in page.render(found, {})


def test_when_defenders_score_the_pocket_card_is_the_one_for_that_rule():
    found = calibrate("one-ace", defenders_score="always", deals=50, seed=1)
    assert set(found.pocket.bidder) == {"tuned-defenders"} < set(found.ceilings.opponents)


def test_the_calibration_is_what_a_log_of_the_same_deals_gives(report):
    deals = simulate(hand="any", bidder="tuned", opponents="customary", deals=750, seed=4).deals
    due = deals[deals.declarer.isin(["N", "S"])].groupby("bid")
    rows = csv(report, "calibration").query("bidder == 'tuned' and contracts > 0")
    assert rows.contracts.tolist() == due.size().tolist()
    assert rows.mean_points.tolist() == pytest.approx(due.points.mean().tolist())
    assert rows.make_rate.tolist() == pytest.approx(due.made.mean().tolist())


def test_the_users_own_card_is_on_the_pocket_card_and_its_count_is_checked(folder):
    heading = 'count = "base + 10*aces + high_bid"\n[numbers]\nbase = 45\n'
    mine = card(folder / "mine.toml", 'up_to = "count"', heading=heading)
    found = calibrate("one-ace", bidder=mine, setting="declare", deals=8000, seed=1)
    assert list(dict.fromkeys(found.pocket.bidder)) == ["tuned", "mine"]
    html = page.render(found._findings, [])
    assert html.index("6 or more") < html.index("Your card, mine") < html.index("Your count is")
    counts = found.counts.query("bidder == 'mine'").set_index("count")
    assert set(counts.index) <= {45, 55, 65, 75, 85} and counts.hands.sum() == 2000
    due = found.declare.mean_points[0]
    assert counts.mean_points[55] == pytest.approx(due, abs=2.5)


def ladder(**gains):
    """For each player: its deals, its gain, and that gain's margin."""
    return [
        {"player": name, "name": "one-ace", "deals": deals}
        | {"gain": gain, "gain_low": gain - half, "gain_high": gain + half}
        for name, (deals, gain, half) in gains.items()
    ]


@pytest.mark.parametrize(
    "search, title",
    [
        ((40, 9, 5), "The same bids pay with rules of thumb and trained play. For looking ahead"),
        ((400, 3, 9), "The same bids pay with rules of thumb and trained play. For looking ahead"),
        ((400, 9, 5), "The same bids pay with rules of thumb, trained play and looking ahead"),
        ((400, -9, 5), "One bid depends on card play: one ace loses with looking ahead"),
    ],
)
def test_the_chart_of_players_makes_no_claim_without_the_deals(search, title):
    rows = ladder(club=(5000, 10, 1), expert=(5000, 11, 1), search=search)
    assert players._title(rows, "gain", "deals").startswith(title)
    assert "too few deals to say" in players._title(rows[2:], "gain", "deals")


def test_no_chart_offers_an_untested_ceiling_as_a_limit(report):
    described = charts.describe(load(report / "run.json")._findings)
    assert described["ceilings"].title.startswith("Against a table that bids by custom, no limit")
    assert "counts its trumps, stop at " in described["ceilings"].title
    assert "65+ against a table that bids by custom" in described["ceilings"].panels[1].summary
    row = {"opponents": "bold", "deals": 500, "best_ceiling": None, "ceiling_tested": None}
    other = row | {"opponents": "mine", "best_ceiling": 70, "ceiling_tested": True}
    said = ceilings.title([row, other]).replace("a table that bids as ", "")
    assert said == "Against bold, do not fight. Against mine, stop at 70"


def test_threads_change_nothing():
    one, seven = (tables(calibrate("one-ace", deals=100, seed=1, threads=n)) for n in (1, 7))
    assert one == seven


def test_a_saved_run_draws_the_same_folder_without_a_display_or_a_deal(report, folder):
    words = ("calibrate", "--from", report / "run.json", "--out", "again")
    assert run(*words, env={"DISPLAY": "", "MPLBACKEND": "TkAgg"}).returncode == 0
    assert contents(folder / "again") == contents(report)
    assert tuple(load(report / "run.json").figures()) == CHARTS


def test_a_new_report_replaces_its_own_files_and_no_others(copy, monkeypatch):
    draw_only(monkeypatch, "points", "contracts")  # this setting does not draw the first
    (copy / "notes.txt").write_text("mine")
    calibrate("one-ace", out=copy, setting="auction", deals=100, seed=1)
    assert (copy / "notes.txt").read_text() == "mine" and not (copy / "points.png").exists()
    assert "Two aces" not in (copy / "report.html").read_text()


def test_a_file_that_the_user_changed_stops_the_run_before_it_starts(copy):
    (copy / "grid.csv").write_text("my own figures")
    before = contents(copy)
    with pytest.raises(InputError, match="would replace grid.csv"):
        calibrate(out=copy, deals="1G")
    assert contents(copy) == before


@pytest.mark.parametrize("failing", [1, 20, 40])
@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_midway_leaves_the_earlier_report_whole(copy, monkeypatch, failing, fault):
    before, calls, rename = contents(copy), [], os.replace

    def flaky(*paths):
        calls.append(paths)
        if len(calls) == failing:
            raise fault
        rename(*paths)

    monkeypatch.setattr(
        "fouine_sim.commands.calibrate.folder.render", lambda _: dict.fromkeys(before, b"new")
    )
    monkeypatch.setattr(os, "replace", flaky)
    with pytest.raises((RunError, KeyboardInterrupt)):
        redraw(copy / "run.json", copy)
    assert contents(copy) == before


def test_ctrl_c_leaves_the_earlier_report_whole(copy, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    before = contents(copy)
    monkeypatch.setattr(Job, "run", interrupted)
    assert run("calibrate", "--out", copy, "--deals", "1G").returncode == 130
    assert contents(copy) == before
