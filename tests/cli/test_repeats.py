"""An option that is given twice, and the command that repeats a run."""

import json

import pytest
from support import card, run

from fouine_sim import evaluate
from fouine_sim.hands.classes import parse_class

pytestmark = pytest.mark.usefixtures("folder")
FEW = ("--deals", 40, "--seed", 1)


def result_of(*words):
    finished = run(words[0], "--format", "json", *words[1:])
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def test_by_splits_by_each():
    rows = result_of("evaluate", "one-ace", "--by", "voids", "--by", "tens", *FEW)["tables"][
        "declare"
    ]
    assert [(row["name"], row["by_value"]) for row in rows[4:6]] == [
        ("one-ace, voids = 0, tens = 4", 0),
        ("one-ace, voids = 1, tens = 0", 1),
    ]
    counts = [parse_class(row["name"]).sampler.count for row in rows]
    assert sum(counts) == parse_class("one-ace").sampler.count
    listed = evaluate("one-ace", by=["voids", "tens"], deals=40, seed=1)
    assert listed.declare.make_rate.tolist() == [row["make_rate"] for row in rows]


def test_any_other_option_that_comes_twice_gets_a_notice():
    finished = run("evaluate", "one-ace", "--bid", 50, "--bid=55", *FEW)
    assert "--bid is given more than once, and the last is used." in finished.stderr


def test_a_choice_may_be_in_french():
    found = result_of("evaluate", "one-ace", "--defenders-score", "Toujours", *FEW)
    assert found["run"]["rules"]["defenders_score"] == "always"


@pytest.mark.parametrize(
    "words",
    [
        ["compare", *FEW, "--", "-m.toml", "customary"],
        ["evaluate", "one-ace", "--by", "voids", "--by", "tens", "--lang", "fr", *FEW],
        ["evaluate", "♠AR1095 ♥A7 ♦D86", "--trump", "T", *FEW],
        ["solve", "N:D.A.. R.R.. A.D.. V.V..", "--trump", "T"],
        ["audit", "cautious", "--partner-bidder", "cautious", "--opponents", "tuned", *FEW],
    ],
    ids=lambda words: " ".join(map(str, words)),
)
def test_the_repeat_asks_the_same(words, folder):
    card(folder / "-m.toml", "up_to = 60")
    first = result_of(*words)
    again = result_of(*first["run"]["repeat"][1:])
    assert again["tables"] == first["tables"]
    assert again["run"] | {"seconds": 0} == first["run"] | {"seconds": 0}
    assert ("--lang" in first["run"]["repeat"]) == ("--lang" in words)
