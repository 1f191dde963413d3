"""Files as earlier releases wrote them. They are never rewritten: a new format adds a sample."""

import shutil

import pandas as pd
import pytest
from support import TESTS, tables

import fouine_sim
from fouine_sim import advise, catalog, compare, evaluate, load, redraw, replay, simulate, solve


@pytest.fixture(autouse=True)
def samples(folder):
    shutil.copytree(TESTS / "samples", folder, dirs_exist_ok=True)


def test_a_card_bids_as_it_did():
    assert catalog.bidder("card.toml").name == "sample"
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


def test_a_report_is_drawn_again(folder):
    redraw("calibrate.json", "report")
    assert len(list((folder / "report").glob("*.png"))) == 8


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
    resumed = ask(checkpoint=f"{command}.ckpt")
    assert resumed.run["seconds"] == 0 and tables(resumed) == tables(load(f"{command}.json"))


def test_a_logs_checkpoint():
    assert simulate("again.parquet", deals=12, checkpoint="simulate.ckpt").run["seconds"] == 0
    assert pd.read_parquet("again.parquet").equals(pd.read_parquet("log.parquet"))


def test_every_released_name_is_still_there():
    released = (
        "FouineError InputError Result RunError advise calibrate compare evaluate load optimize "
        "redraw replay simulate solve strategies"
    )
    assert all(hasattr(fouine_sim, name) for name in released.split())
