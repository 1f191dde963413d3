"""compare --against and --vary."""

import shlex

import numpy as np
import pytest
from support import run, tables

import fouine_sim
from fouine_sim import InputError, Team, compare
from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import DuplicateJob, sit
from fouine_sim.commands.compare.settings import CompareSettings
from fouine_sim.commands.compare.variants import Sweep
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import LineupOptions
from fouine_sim.options.settings import Machine, Sample
from fouine_sim.report.command_line import command_line
from fouine_sim.strategy import bidder

SMALL = {"deals": 3000, "seed": 1}
CARD = """count = "base + 5*trumps + 5*aces"
[numbers]
base = {base}
[[rule]]
when = "partner_bid == 0 or partner_bid < high_bid"
up_to = "count"
"""


def write(folder, name, base):
    (folder / name).write_text(CARD.format(base=base))
    return name


@pytest.fixture(autouse=True)
def mine(folder):
    write(folder, "mine.toml", 35)


def pairs(*strategies, **options):
    return tables(compare(*strategies, **SMALL | options))["pairs"]


def figures(row):
    return {name: row[name] for name in row if not name.startswith(("a", "value", "behind"))}


def said(result):
    return " ".join(result.text().split())


@pytest.mark.parametrize(
    "team, options",
    [
        ("{}", {"matches": 10}),
        ("customary+{}", {"auction": "once", "defenders_score": "always"}),
        ("{0}@random+{0}", {"dealer_must_bid": True}),
    ],
)
def test_each_variant_has_the_row_of_a_plain_compare(folder, team, options):
    rows = pairs(team.format("mine.toml"), "bold", vary="base=30:40:5", **options)
    assert [row["value"] for row in rows] == [30, 35, 40]
    for row in rows:
        plain = team.format(write(folder, "plain.toml", row["value"]))
        assert figures(row) == figures(pairs(plain, "bold", **options)[0])


def test_the_gap_to_the_best_is_taken_deal_by_deal():
    names, vary = ["mine.toml", "customary"], "base=30,35,45"
    settings = CompareSettings.read(
        names, LineupOptions(), Rules(), Sample(1), Machine(), vary=vary
    )
    deals = deal(1, np.arange(SMALL["deals"]))
    leads = [
        sit(deals, DuplicateJob(*pair, settings.rules, 1).sittings, settings.rules)[2].mean(axis=0)
        for pair in settings.meetings
    ]
    best = max(leads, key=np.sum)
    for row, lead in zip(pairs(*names, vary=vary), leads, strict=True):
        gaps = best - lead
        half = stats.t_quantile(len(gaps) - 1) * gaps.std(ddof=1) / len(gaps) ** 0.5
        assert row["behind_best"] == pytest.approx(gaps.mean())
        # The allowance for unseen swings adds a hair.
        assert half - 1e-9 <= row["behind_best_high"] - row["behind_best"] <= 1.01 * half


def test_the_opponent_is_the_other_strategy_or_against_or_the_card_itself(caplog):
    vary = "base=30,35"
    assert pairs("mine.toml", "bold", vary=vary) == pairs("mine.toml", against="bold", vary=vary)
    assert not caplog.text
    lower, same = pairs("mine.toml", vary=vary)
    assert "each variant meets mine as it is written" in caplog.text
    assert lower["b"] == "mine" and lower["margin"] != 0
    assert same["margin_low"] == same["margin_high"] == 0


def test_each_opponent_has_a_best_of_its_own():
    rows = pairs("mine.toml", "bold", "tuned", vary="base=30,40", matches=4)
    for rival, own in (("bold", rows[:2]), ("tuned", rows[2:])):
        assert own == pairs("mine.toml", rival, vary="base=30,40", matches=4)


def test_another_strategy_is_set_beside_the_variants():
    found = compare("mine.toml", "tuned", against="bold", vary="base=20,25", **SMALL)
    *variants, other = tables(found)["pairs"]
    assert other["value"] is None and figures(other) == figures(pairs("tuned", "bold")[0])
    best = max(row["margin"] for row in variants)
    assert other["behind_best"] == pytest.approx(best - other["margin"]) and best < other["margin"]
    assert "base = 25 does best" in said(found)


@pytest.mark.parametrize(
    "names, against, options",
    [
        (["bold"], "customary", {}),
        (["bold", "tuned+bold", "fighter@random"], "tuned+customary", {"matches": 6}),
        (["club", "random"], "random", {"card_play": True, "deals": 300}),
    ],
)
def test_against_gives_each_pair_alone_and_no_ranking(names, against, options):
    found = tables(compare(*names, against=against, **SMALL | options))
    assert "ranking" not in found
    for name, row in zip(names, found["pairs"], strict=True):
        assert figures(row) | {"b": ""} == figures(pairs(name, against, **options)[0]) | {"b": ""}


def test_against_leads_with_the_highest_margin():
    text = said(compare("cautious", "tuned", "bold", against="customary", **SMALL))
    assert text.startswith("Against customary, tuned has the highest margin")
    assert "set it apart" not in text
    text = said(compare("tuned", "bold", "tuned", against="customary", **SMALL))
    assert "do not set it apart from tuned (2)." in text


def test_a_dict_a_team_and_a_mapping_work_as_text_does():
    rule = {"when": "partner_bid == 0 or partner_bid < high_bid", "up_to": "count"}
    card = {"name": "mine", "count": "base + 5*trumps + 5*aces", "numbers": {"base": 35}}
    card["rule"] = [rule]
    expected = pairs("mine.toml", "bold", vary="base=30:32")
    assert pairs(card, "bold", vary={"base": range(30, 33)}) == expected
    assert pairs(Team(card), "bold", vary={"Base": np.array([32, 30, 31])}) == expected


@pytest.mark.parametrize(
    "typed, values, echo, notice",
    [
        ("base=30:33", (30, 31, 32, 33), "base=30:33", ""),
        (" BASE = -5 : 10 : 5 ", (-5, 0, 5, 10), "base=-5:10:5", ""),
        ("base=30:45:7", (30, 37, 44), "base=30,37,44", "stops at 44"),
        ("base=40, 30,40", (30, 40), "base=30,40", "more than once"),
        ("base=36", (36,), "base=36", ""),
    ],
)
def test_values_are_read_as_meant(typed, values, echo, notice, caplog):
    sweep = Sweep.read(typed)
    assert notice in caplog.text if notice else not caplog.text
    assert (sweep.values, str(sweep)) == (values, echo) and Sweep.read(echo) == sweep


def test_what_would_go_unseen_gets_a_notice(folder, caplog):
    team = f"mine.toml+{write(folder, 'other.toml', 30)}"
    assert figures(pairs(team, "bold", vary="base=35")[0]) == figures(pairs(team, "bold")[0])
    assert "Only the first is varied" in caplog.text
    pairs({"numbers": {"top": 50}, "rule": [{"bid": "top"}]}, "bold", vary="top=50:55", deals=1)
    assert "Bids go by fives" in caplog.text


@pytest.mark.parametrize(
    "first, options, words",
    [
        ("mine.toml", {"vary": "base"}, "Write base=30:45"),
        ("mine.toml", {"vary": "=30:45"}, "Write base=30:45"),
        ("mine.toml", {"vary": 30}, "Write base=30:45"),
        ("mine.toml", {"vary": "base="}, "from 1 to 128 values"),
        ("mine.toml", {"vary": "base=0:2000000000"}, "A step thins"),
        ("mine.toml", {"vary": "base=45:30"}, "lowest value, the highest"),
        ("mine.toml", {"vary": "base=30:45:0"}, "not a range"),
        ("mine.toml", {"vary": "base=30-45"}, "Write a range as 30:45"),
        ("mine.toml", {"vary": {"base": [30.5]}}, "not a whole number"),
        ("mine.toml", {"vary": {"base": [True]}}, "not a whole number"),
        ("mine.toml", {"vary": "base=9999999999"}, "smaller number"),
        ("mine.toml", {"vary": "base=1:2,top=3:4"}, "one number at a time"),
        ("mine.toml", {"vary": "bass=30:45"}, 'Did you mean "base"'),
        ("tuned+mine.toml", {"vary": "bass=30:45"}, 'Did you mean "base"'),
        ("tuned", {"vary": "base=30:45"}, r"Name it under \[numbers\]"),
        (bidder(lambda view: 0), {"vary": "base=1"}, "not a bidding card"),
        ("club", {"vary": "base=30:45", "card_play": True}, "Drop --card-play"),
        ("mine.toml", {"against": "club"}, "add --card-play"),
        ("mine.toml", {"against": "tuned+"}, "not a team"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_deal(folder, first, options, words):
    with pytest.raises(InputError, match=words):
        compare(first, "bold", checkpoint="c", **options)
    assert not (folder / "c").exists()


@pytest.mark.parametrize(
    "values, words",
    [
        ("10,15,20", "Every other value is clearly behind it. The best is at the high end"),
        ("55,60", "low end of the range"),
        ("10,40,41,70", "The value 41 cannot be told from it. A"),
        ("35:39", "every value scored the same"),
        ("35", "No other value was tried"),
    ],
)
def test_the_report_leads_with_the_best_and_its_doubts(values, words):
    found = compare("mine.toml", "fighter", vary=f"base={values}", **SMALL)
    best = found.pairs.value[found.pairs.margin.idxmax()]
    assert said(found).startswith(f"Against fighter, base = {best} does best")
    assert words in said(found)


def test_threads_and_an_extended_checkpoint_change_nothing(folder):
    asked = {"against": "bold", "vary": "base=30:45:5"}
    pairs("mine.toml", deals=700, matches=2, checkpoint="c", **asked)
    whole = pairs("mine.toml", threads=1, matches=6, **asked)
    assert pairs("mine.toml", threads=3, matches=6, checkpoint="c", **asked) == whole
    with pytest.raises(InputError, match="Its vary was"):
        pairs("mine.toml", checkpoint="c", **asked | {"vary": "base=30:50:5"})
    (folder / "mine.toml").write_text(CARD.format(base=35).replace("5*aces", "aces"))
    assert pairs("mine.toml", deals=9000, checkpoint="c", **asked) == whole


def test_precision_waits_for_every_variant():
    rows = pairs("mine.toml", "bold", vary="base=20,50", precision=1, deals=10**6)
    assert rows[0]["deals"] == rows[1]["deals"] < 10**5
    assert 0.85 < max(row["margin_high"] - row["margin"] for row in rows) <= 1


@pytest.mark.parametrize("rival", [[], ["bold"], ["tuned", "--against", "bold+tuned"]])
def test_a_sweep_is_repeated_and_reopened(rival):
    words = ["compare", "mine.toml", *rival, "--vary", "base=30,35,40,45", "--deals", 200]
    first = run(*words, "--out", "sweep.json")
    saved = fouine_sim.load("sweep.json")
    assert saved.text() == first.stdout and saved.run["vary"] == "base=30:45:5"
    assert run(*shlex.split(command_line(saved.run["repeat"]))[1:]).stdout == first.stdout


@pytest.mark.slow
def test_a_cluster_gives_the_tables_of_a_local_run():
    distributed = pytest.importorskip("distributed")
    asked = {"against": "bold", "vary": "base=30:40:5"}
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, n_workers=1, **local) as client:
        assert pairs("mine.toml", scheduler=client, **asked) == pairs("mine.toml", **asked)
