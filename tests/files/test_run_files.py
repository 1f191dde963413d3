"""No command writes over a file that it reads, or loses one of the user's."""

import os
from pathlib import Path

import pytest
from support import card, posix_only, run

import fouine_sim
from fouine_sim import InputError, load
from fouine_sim.cli.listing import GROUPS

CLASSES = "name,hand,bid\nstrong,aces >= 2,55\n"
FEW = ("--deals", 4, "--seed", 1)


@pytest.fixture(autouse=True)
def own_files(folder, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("mine.csv", "grid.csv"):
        Path(name).write_text(CLASSES)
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
        ["calibrate", "--classes", "grid.csv", "--out", "."],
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


# For each command, its words and the endings that it can write.
WRITERS = {
    "evaluate": (["one-ace", *FEW], ".json .csv .xlsx .parquet .md .txt .png .svg"),
    "compare": (["tuned", "bold", *FEW], ".md .png"),
    "advise": (["AKT95.A7.Q86.", *FEW], ".txt"),
    "review": (["book.csv", *FEW], ".html .csv"),
    "solve": (["N:A... K... Q... J..."], ".csv"),
    "replay": (["log.csv"], ".json"),
    "simulate": (FEW, ".csv .jsonl .xlsx .parquet"),
    "fit": (["calls.csv", "--seed", 1], ".toml"),
    "audit": (["bold", *FEW], ".toml .svg"),
    "optimize": (FEW, ".toml"),
    "coach": (FEW, ".html"),
    "strategies": (["tuned"], ".toml"),
    "calibrate": (["one-ace", *FEW], "/report.html /run.json"),
}


@pytest.mark.slow
@pytest.mark.parametrize("command", [each.name for group in GROUPS.values() for each in group])
def test_no_command_loses_a_file_of_the_users(command):
    words, endings = WRITERS[command]
    fouine_sim.simulate("log.csv", deals=2, seed=1)
    Path("book.csv").write_text("dealer,south,calls\nE,AKT95.A7.Q86.,60")
    Path("calls.csv").write_text("dealer,south,calls\nE,AKT95.A7.Q86.,60 pass pass pass")
    Path("own").mkdir()
    for ending in endings.split():
        Path("own" + ending).write_text(own := f"My own work, as {ending}")
        finished = run(command, *words, "--out", "own" + ending.partition("/")[0])
        assert finished.returncode == (2 if command in ("strategies", "calibrate") else 0)
        assert own.encode() in [each.read_bytes() for each in Path().rglob("*") if each.is_file()]


@pytest.mark.slow
@pytest.mark.parametrize("ending", [".png", ".svg", ".html"])
def test_our_own_chart_or_page_is_replaced_without_a_copy(ending):
    Path("book.csv").write_text("dealer,south,calls\nE,AKT95.A7.Q86.,60")
    words = ("review", "book.csv") if ending == ".html" else ("evaluate", "one-ace")
    for seed in (1, 2):
        assert run(*words, "--deals", 4, "--seed", seed, "--out", "out" + ending).returncode == 0
    assert not list(Path().glob("*.bak"))
