"""Each kind of file that release 0.1.0 wrote still opens whole. They are in tests/samples/."""

import shutil
import tomllib
import zipfile

import pandas as pd
import pytest
from released.v0_1_0.questions import point_estimates
from support import DEAL, TESTS, tables

import fouine_sim
from fouine_sim import (
    advise,
    calibrate,
    compare,
    evaluate,
    find_strategy,
    load,
    optimize,
    redraw,
    replay,
    simulate,
    solve,
)

# What was asked for each checkpoint in checkpoints.zip: once to the end, and once cut short.
ASKED = {
    "evaluate": lambda **kept: evaluate("one-ace", "two-aces", **{"deals": 300} | kept),
    "compare": lambda **kept: compare("bold", "fighter", "cautious", deals=300, matches=10, **kept),
    "advise": lambda **kept: advise(
        "AKT95.A7.Q86.", after="65", bidder="bold", score="100,120", deals=100, **kept
    ),
    "calibrate": lambda **kept: calibrate("two-aces", deals=100, **kept),
    "solve": lambda **kept: solve(f"{DEAL} S D", f"{DEAL} N C", f"{DEAL} E H", leads=True, **kept),
    "simulate": lambda **kept: simulate("again.csv", deals=100, **kept),
    "optimize": lambda **kept: optimize(against="customary", max_rules=1, deals=8, **kept),
}
SLOW_TO_ASK = ("calibrate", "optimize")


@pytest.fixture(autouse=True)
def samples(folder):
    shutil.copytree(TESTS / "samples", folder, dirs_exist_ok=True)


@pytest.fixture
def zipped(samples):
    with zipfile.ZipFile("checkpoints.zip") as file:
        file.extractall()


def read_back(result):
    """The same seed would give the same tables, so only this shows that no deal was played."""
    assert result.run["seconds"] == 0
    return result


def assert_same_figures(result, saved):
    now, before = tables(result), tables(load(saved))
    assert now.keys() == before.keys()
    for name, rows in before.items():
        # Saved tallies hold for every player, those that use chance too.
        was, kept = (
            point_estimates("", [row | {"player": [row.get("player")]} for row in each])
            for each in (rows, now[name])
        )
        if name not in ("card", "reply", "pocket"):  # whose wording may change
            assert {column: kept[column] for column in was} == was, name


def test_a_card_bids_as_it_did():
    assert find_strategy("card.toml").name == "sample"
    now = compare("card.toml", "bold", deals=500, seed=1).levels
    assert now.contracts.tolist() == load("compare.json").levels.contracts.tolist()


@pytest.mark.parametrize("name", ["classes.csv", "classes.toml"])
def test_a_class_file(name):
    rows = evaluate(classes=name, deals=10, seed=1).declare[["name", "hand", "bid"]]
    due = [["Long trumps", "trumps >= 6", 65], ["Vendredi", "♠AK1095 ♥A7 ♦Q86 ♣-", 50]]
    assert rows.values.tolist() == due


def test_a_deal_file():
    stored = (TESTS / "reference" / "solved.txt").read_text().splitlines()
    due = [int(line.split()[-1]) for line in stored if not line.startswith("#")][:3]
    assert solve(file="deals.txt").solutions.points.tolist() == due


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl", "log.parquet"])
def test_a_log(name):
    assert replay(name).run["checked"] == 12


@pytest.mark.parametrize("command", ["evaluate", "compare", "advise", "calibrate"])
def test_a_result_opens_and_prints(command):
    result = load(f"{command}.json")
    assert result.command == command and "seed 1" in " ".join(result.text().split())


def test_a_result_is_the_same_in_csv_and_parquet():
    saved = load("evaluate.json").declare.make_rate[0]
    for stacked in (pd.read_csv("evaluate.csv"), pd.read_parquet("evaluate.parquet")):
        assert (stacked.schema[0], stacked.make_rate[0]) == (1, saved)


@pytest.mark.slow
def test_a_report_is_drawn_again(folder):
    redraw("calibrate.json", "report")
    assert len(list((folder / "report").glob("*.png"))) == 8
    # That release kept no command in its run, so the page works one out.
    assert (
        "fouine-sim calibrate one-ace --deals 200 --seed 1 --player club --bidder customary "
        "--opponents customary --out report"
    ) in (folder / "report/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    "command, ask",
    [
        ("evaluate", lambda **kept: evaluate("one-ace", deals=500, **kept)),
        ("compare", lambda **kept: compare("card.toml", "bold", deals=500, matches=20, **kept)),
        (
            "advise",
            lambda **kept: advise("AKT95.A7.Q86.", after=60, bidder="fighter", deals=200, **kept),
        ),
    ],
)
def test_a_checkpoint_gives_its_tables_without_playing(command, ask):
    assert_same_figures(read_back(ask(checkpoint=f"{command}.ckpt")), f"{command}.json")


@pytest.mark.parametrize(
    "command",
    [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW_TO_ASK)) for name in ASKED],
)
def test_every_commands_checkpoint_is_shown_and_left_as_it_was(zipped, folder, caplog, command):
    before = (folder / f"{command}.ckpt").read_bytes()
    result = read_back(ASKED[command](checkpoint=f"{command}.ckpt"))
    assert_same_figures(result, f"{command}.json")
    assert result.run["lacks"] == [] and "another version" in caplog.text
    assert "as a checkpoint saved them" in " ".join(result.text().split())
    assert (folder / f"{command}.ckpt").read_bytes() == before
    if command == "optimize":
        was, now = (tomllib.loads(each.run["card"]) for each in (load("optimize.json"), result))
        assert (now["rule"], now["count"]) == (was["rule"], was["count"])
    if command == "simulate":
        logged = pd.read_csv("log.csv")
        assert pd.read_csv("again.csv")[logged.columns].equals(logged)


@pytest.mark.parametrize(
    "command, table, rows, lacks",
    [
        ("evaluate", "declare", 2, {"auction": None}),
        ("compare", "pairs", 2, {"ranking": None, "sides": ["fighter / cautious"]}),
        ("advise", "calls", 8, {}),
        ("calibrate", "declare", 1, {"features": None, "contracts": None, "players": None}),
        ("solve", "solutions", 1, {"solutions": ["2-3"], "leads": ["2-3"]}),
        ("simulate", "log", 1, {"log": ["75-99"]}),
        ("optimize", "card", None, {"margins": None, "reply": None}),
    ],
)
def test_one_that_was_cut_short_says_what_it_lacks(zipped, caplog, command, table, rows, lacks):
    result = read_back(ASKED[command](checkpoint=f"{command}-cut.ckpt"))
    assert len(result.tables[table]) == rows or rows is None
    said = {gap["table"]: gap["rows"] for gap in result.run["lacks"]}
    assert {name: said[name] for name in lacks} == lacks
    for text in (caplog.text, " ".join(result.text().split())):
        assert ("checkpoint lacks" in text) == bool(lacks)


@pytest.mark.slow
def test_a_report_is_drawn_from_a_checkpoint_that_was_cut_short(zipped, folder):
    read_back(ASKED["calibrate"](checkpoint="calibrate-cut.ckpt", out="report"))
    assert "lacks these tables: features" in (folder / "report/report.html").read_text("utf-8")


@pytest.mark.parametrize("deals", [10, 5000])
def test_other_deals_change_nothing_in_a_released_checkpoint(zipped, deals):
    result = read_back(ASKED["evaluate"](checkpoint="evaluate.ckpt", deals=deals))
    assert result.run["deals"] == 300 and set(result.declare.deals) == {300}


def test_saved_matches_are_shown_though_none_are_asked_for(zipped):
    result = read_back(compare("bold", "fighter", "cautious", checkpoint="compare.ckpt"))
    assert result.pairs.win_rate.equals(load("compare.json").pairs.win_rate)


def test_results_without_codes_are_still_worded(zipped):
    advice = load("advise.json")
    advice.run["full"] = True
    assert "your right-hand opponent is read as bold" in " ".join(advice.text().split())
    assert "Each lead" in load("solve.json").text()
    assert "bought it, bold for less" in load(TESTS / "samples" / "compare.json").text()


def test_a_logs_checkpoint():
    assert simulate("again.parquet", deals=12, checkpoint="simulate.ckpt").run["seconds"] == 0
    assert pd.read_parquet("again.parquet").equals(pd.read_parquet("log.parquet"))


def test_every_released_name_is_still_there():
    released = (
        "FouineError InputError Result RunError advise calibrate compare evaluate load optimize "
        "redraw replay simulate solve strategies"
    )
    assert all(hasattr(fouine_sim, name) for name in released.split())
