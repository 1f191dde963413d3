"""What differs from one system, Python or set of libraries to another. See scripts/platforms/."""

import json
import os
import tomllib

import pandas as pd
import pytest
from packaging.requirements import Requirement
from support import (
    DEAL,
    HAND,
    TESTS,
    card,
    copy_compiled,
    plugin,
    run,
    spawn,
    spawn_many,
    tables,
    windows_only,
)

from fouine_sim import compare, evaluate, load

FEW = ["--deals", 200, "--seed", 1]


@pytest.fixture
def place(folder):
    """With the spaces and accents that people's folders have."""
    (folder / "Mes données").mkdir()
    return folder / "Mes données"


# First, so that with an empty cache it is the very next process after the one that compiled.
@pytest.mark.slow
def test_a_warm_run_of_built_ins_compiles_nothing_and_adds_no_cache_file(folder):
    card(folder / "new.toml", 'up_to = "41 + 3*kings + 4*trumps"')
    lines = (
        "evaluate fives>tens --partner trumps>1 --by voids --trump H --after 50",
        "evaluate one-ace --player search --effort 3 --auction once --dealer-must-bid",
        "compare new.toml tuned --matches 10 --defenders-score always --player expert",
        "compare open-cards random --card-play",
        "advise AKT95.A7.Q86. --score 10,-50 --after 80",
        "simulate --out log.csv",
    )
    commands = [[*line.split(), "--deals", 3, "--seed", 1] for line in lines]
    # The loops for --partner, and for calls that are read by sense, wait for their first use.
    for first_use in ("evaluate one-ace --partner no-ace", "advise AKQJT.AKQ.A.A --after 95"):
        assert run(*first_use.split(), "--deals", 3).returncode == 0
    compiled = copy_compiled(folder / "compiled")
    before = {file: file.stat().st_mtime_ns for file in compiled.iterdir()}
    env = {"FOUINE_SIM_CACHE": str(compiled)}
    for finished in spawn_many(*commands, ["solve", DEAL, "--leads"], env=env):
        said = finished.stderr.replace("Searching for a pocket card...\n", "")
        assert (finished.returncode, said) == (0, ""), finished.args
    assert {file: file.stat().st_mtime_ns for file in compiled.iterdir()} == before


@pytest.mark.slow
def test_output_redirected_as_on_windows_spells_the_suits_and_keeps_the_accents(place):
    (place / "mains.csv").write_text(f"name,hand\nQuébec {HAND},{HAND}\n", encoding="utf-8")
    encoding = {"PYTHONIOENCODING": "" if os.name == "nt" else "cp1252"}
    words = ["evaluate", "--classes", place / "mains.csv", *FEW]
    finished = spawn(*words, env=encoding, encoding="cp1252")
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "Québec SAK1095 HA7" in finished.stdout and "±" in finished.stdout


def test_saved_tables_read_back(place):
    result = evaluate(HAND, deals=200, seed=1)
    for kind in ("json", "csv", "parquet"):
        assert run("evaluate", HAND, *FEW, "--out", place / f"été.{kind}").returncode == 0
    assert tables(load(place / "été.json")) == tables(result)
    text, binary = pd.read_csv(place / "été.csv"), pd.read_parquet(place / "été.parquet")
    assert list(text.name.dropna()) == list(binary.name.dropna())
    assert set(text.name.dropna()) == set(result.declare.name)
    assert b"\r\r" not in (place / "été.csv").read_bytes()


def test_a_checkpoint_is_extended(place):
    evaluate("one-ace", deals=2000, seed=1, checkpoint=place / "run.ckpt")
    longer = evaluate("one-ace", deals=5000, checkpoint=place / "run.ckpt")
    assert tables(longer) == tables(evaluate("one-ace", deals=5000, seed=1))


@pytest.mark.slow
def test_a_plugin_is_found_by_its_whole_path_and_plays_as_its_card_does(place):
    body = "@bidder\ndef mine(view):  # à 65\n    return view.min_bid * (view.min_bid <= 65)\n"
    in_python = plugin(place / "mine.py", body)
    finished = run("compare", f"{in_python}:mine", "customary", *FEW, "--format", "json")
    assert finished.returncode == 0, finished.stderr
    due = compare(card(place / "mine.toml", "up_to = 65"), "customary", deals=200, seed=1)
    assert json.loads(finished.stdout)["tables"]["pairs"] == tables(due)["pairs"]


@windows_only
def test_a_file_that_another_program_holds_open_loses_nothing(place):
    sheet = place / "open.csv"
    sheet.write_bytes(b"earlier")
    with sheet.open("rb"):
        finished = run("evaluate", "one-ace", *FEW, "--out", sheet)
    assert finished.returncode and sheet.name in finished.stderr
    assert sheet.read_bytes() == b"earlier"
    drafts = [file for file in place.iterdir() if file != sheet]
    refused_first = (finished.returncode, finished.stdout, drafts) == (2, "", [])
    assert refused_first or (len(drafts) == 1 and drafts[0].name in finished.stderr)


@pytest.mark.slow
def test_dask_gives_the_local_tables():
    distributed = pytest.importorskip("distributed")
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, **local) as client:
        remote = evaluate("one-ace", deals=200, seed=1, scheduler=client)
    assert tables(remote) == tables(evaluate("one-ace", deals=200, seed=1))


@pytest.mark.parametrize("name", ["numba", "llvmlite"])
def test_a_library_whose_private_parts_we_use_has_both_bounds(name):
    project = tomllib.loads((TESTS.parent / "pyproject.toml").read_text(encoding="utf-8"))
    needs = map(Requirement, project["project"]["dependencies"])
    (everywhere,) = (need for need in needs if need.name == name and not need.marker)
    assert {bound.operator for bound in everywhere.specifier} == {">=", "<"}
