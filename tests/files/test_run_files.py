"""No command writes over a file that it reads, or loses one of the user's."""

import os
from pathlib import Path

import pytest
from support import card, posix_only, run

import fouine_sim
from fouine_sim import InputError, load

CLASSES = "name,hand,bid\nstrong,aces >= 2,55\n"
FEW = ("--deals", 4, "--seed", 1)


@pytest.fixture(autouse=True)
def own_files(folder, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    Path("mine.csv").write_text(CLASSES)
    for name in ("card.txt", "card.csv", "card.html"):
        card(folder / name, "up_to = 60")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        ["evaluate", "--classes", "mine.csv", "--out=~/mine.csv"],
        ["evaluate", "--classes", "~/mine.csv", "--out", "./mine.csv"],
        ["evaluate", "--bidder", "tuned+card.txt@club", "--out", "card.txt"],
        ["compare", "card.txt+customary", "tuned", "--out", "card.txt"],
        ["advise", "AKT95.A7.Q86.", "--opponents", "card.txt", "--out", "card.txt"],
        ["audit", "tuned", "--opponents", "bold+card.txt", "--out", "card.txt"],
        ["audit", "tuned", "--checkpoint", "new.toml", "--out", "~/new.toml"],
        ["optimize", "--checkpoint", "new.toml", "--out", "new.toml"],
        ["calibrate", "--checkpoint", "report", "--out", "report"],
        ["simulate", "--bidder", "card.csv", "--out", "card.csv"],
        ["coach", "--bidder", "card.html", "--out", "card.html"],
        ["review", "mine.csv", "--out", "~/mine.csv"],
        ["strategies", "--check", "card.txt", "--out", "card.txt"],
    ],
    ids=" ".join,
)
def test_an_input_is_not_written_over_however_it_is_named(words):
    before, finished = contents(), run(*words, *FEW)
    assert finished.returncode == 2 and "would overwrite" in finished.stderr
    assert contents() == before


@pytest.mark.parametrize("words", [["replay", "mine.csv"], ["solve", "--file", "mine.csv"]])
def test_nor_is_a_file_of_deals(words):
    assert "would overwrite" in run(*words, "--out", "~/mine.csv").stderr
    assert Path("mine.csv").read_text() == CLASSES


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_is_the_same_file(link):
    link("mine.csv", "other.csv")
    assert (
        "would overwrite" in run("evaluate", "--classes", "mine.csv", "--out", "other.csv").stderr
    )


def test_the_library_refuses_too_and_each_call_starts_afresh():
    with pytest.raises(InputError, match="would overwrite"):
        fouine_sim.simulate("card.csv", bidder="card.csv", deals=2)
    for _ in range(2):
        fouine_sim.simulate("log.csv", deals=2, seed=1)
        assert fouine_sim.replay("log.csv").run["checked"] == 2


@pytest.mark.parametrize("ending", [".csv", ".json", ".xlsx", ".parquet"])
def test_a_data_file_is_kept_unless_it_is_a_result(ending):
    path = Path("kept" + ending)
    path.write_text(CLASSES)
    for seed in (1, 2):
        fouine_sim.evaluate("one-ace", setting="declare", deals=4, seed=seed).save(path)
    load(path).save(path)
    assert [each.read_text() for each in Path().glob("*.bak")] == [CLASSES]
    assert load(path).command == "evaluate"
