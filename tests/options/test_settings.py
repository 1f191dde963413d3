"""Options at the two edges, the command and the library, and what follows from them."""

import inspect
import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import DEAL, HAND, card, posix_only, run, tables

import fouine_sim
from fouine_sim import InputError, advise, catalog, compare, evaluate, simulate, solve, strategies
from fouine_sim.cli import cli
from fouine_sim.game.rules import KINDS, Rules, every_mix
from fouine_sim.report.command_line import command_line, repeat_command

FEW = {"deals": 20, "seed": 1}
ONLY_TYPED = {"format", "save", "saved", "name"}


@pytest.mark.parametrize("name", cli.commands)
def test_each_option_is_a_keyword_that_help_describes(name):
    function = getattr(fouine_sim, name)
    parameters = inspect.signature(function).parameters
    typed = {option.name for option in cli.commands[name].params} - ONLY_TYPED
    assert parameters.keys() - {"progress"} == typed
    for keyword, parameter in parameters.items():
        assert parameter.kind != parameter.VAR_KEYWORD and parameter.annotation != parameter.empty
        assert parameter.kind != parameter.KEYWORD_ONLY or f"\n{keyword}: " in function.__doc__


def test_none_is_the_default_even_for_an_unknown_keyword():
    blank = dict.fromkeys(inspect.signature(evaluate).parameters.keys() - {"hands"})
    found = evaluate("one-ace", **blank | FEW, colour=None)
    assert tables(found) == tables(evaluate("one-ace", **FEW))
    with pytest.raises(InputError, match=r"Use the result's \.save"):
        evaluate(out="x.csv")


def test_every_rule_is_tried_and_a_record_may_lack_one():
    for name in ("auction", "dealer_must_bid", "defenders_score"):
        assert {getattr(each, name) for each in every_mix()} == set(KINDS[name].tried)
    assert Rules.of({"auction": "once"}) == Rules(auction="once")
    with pytest.raises(InputError, match="Upgrade"):
        Rules.of({"jokers": 2})


@pytest.mark.parametrize(
    "ask",
    [
        lambda: evaluate("aces != 1", by="voids", bid=[55, 60], setting="auction", seed=0, deals=9),
        lambda: compare("bold", "fighter", matches=2, target=100, auction="once", **FEW),
        lambda: compare("club", "search", card_play=True, effort=1, deals=1),
        lambda: advise(HAND, after="50", score=(-50, 250), dealer_must_bid=True, deals=4),
        lambda: solve(DEAL, declarer="S", leader="W", tricks=True),
        lambda: simulate("my log.csv", first=3, opponents="bold", **FEW),
    ],
)
def test_the_repeat_command_asks_the_same(folder, ask):
    first = ask()
    command = repeat_command(first._findings)
    again = json.loads(run(*shlex.split(command)[1:], "--format", "json").stdout)
    assert "'" not in command and again["tables"] == tables(first)
    assert again["run"] | {"seconds": 0} == first.run | {"seconds": 0}


def test_a_command_is_quoted_for_every_shell():
    words = ["aces >= 2", "aces>1", r"C:\cards\a b.toml", "50,pass"]
    assert command_line(words) == r'"aces >= 2" "aces>1" "C:\cards\a b.toml" 50,pass'


@posix_only
def test_what_sh_would_expand_stays_text():
    assert command_line(["$HOME", "`id`", "a!b"]) == "'$HOME' '`id`' 'a!b'"


@pytest.mark.parametrize(
    "wrap", [pd.Series, np.array, iter, set, lambda hands: [np.str_(each) for each in hands]]
)
def test_hands_may_come_in_any_collection(wrap):
    found = evaluate(wrap(["one-ace", "two-aces"]), setting="declare", **FEW)
    assert found.declare.name.tolist() == ["one-ace", "two-aces"]
    assert [type(each) for each in found.run["hands"]] == [str, str]


def test_numpy_values_and_paths_work_and_the_run_is_plain_json(folder):
    found = evaluate(
        np.str_("one-ace"),
        by=np.int64(3),
        bid=np.array([50, 55]),
        dealer_must_bid=np.True_,
        auction=np.str_("once"),
        after=pd.Series(["pass"]),
        deals=np.int64(20),
        seed=np.uint8(1),
        precision=np.float32(9),
        progress=np.False_,
        bidder=Path(card(folder / "mine.toml", "up_to = 60")),
        opponents="customary",
        checkpoint=folder / "run.ckpt",
    )
    assert json.loads(json.dumps(found.run)) == found.run
    assert found.run["rules"]["dealer_must_bid"] is True and found.run["by"] == "3"
    assert json.dumps(simulate(folder / "log.csv", first=np.int32(2), **FEW).run)


def test_a_flag_that_says_false_is_off():
    assert compare("bold", "fighter", card_play="false", **FEW).run["card_play"] is False
    assert "points" in solve(DEAL, tricks="False").solutions


@pytest.mark.parametrize(
    "ask, message",
    [
        (lambda: evaluate(pd.DataFrame({"hand": ["one-ace"]})), "Give one column"),
        (lambda: evaluate({"one-ace": 50}), "A dict"),
        (lambda: evaluate([None]), "A hand is text"),
        (lambda: evaluate(dealer_must_bid="perhaps"), "True or False"),
        (lambda: evaluate(dealer_must_bid=np.array([True, False])), "True or False"),
        (lambda: evaluate(setting=np.array([1, 2])), "setting cannot be"),
        (lambda: evaluate(checkpoint=5), "name of a file"),
        (lambda: compare("bold", None), "Name from 2"),
        (lambda: simulate("a.csv", checkpoint=Path("a.csv")), "overwrite"),
        (lambda: fouine_sim.optimize(out=3), "name of a file"),
    ],
)
def test_other_values_are_refused_with_the_fix(folder, ask, message):
    with pytest.raises(InputError, match=message):
        ask()


@pytest.mark.parametrize(
    "ask, notice",
    [
        (
            lambda: evaluate("one-ace", player="search:2", effort=50, setting="declare", deals=1),
            "--effort 50 is ignored for search:2",
        ),
        (lambda: compare("bold", "fighter", target=100, **FEW), "this run plays no matches"),
        (
            lambda: evaluate("one-ace", setting="declare", opponents="bold", **FEW),
            "--opponents changes nothing",
        ),
        (lambda: strategies(deals=5), "--deals is ignored without --check"),
        (lambda: solve(f"{DEAL} S D", trump="H"), "--trump is ignored for 1 deal"),
    ],
)
def test_an_option_that_does_nothing_gets_one_notice(caplog, ask, notice):
    ask()
    assert caplog.text.count(notice) == 1


def test_a_card_saved_under_another_ending_gets_a_notice(folder):
    assert "holds a card as plain text" in run("strategies", "tuned", "--out", "t.pdf").stderr
    assert "plain text" not in run("strategies", "tuned", "--out", "t.toml").stderr
    assert (folder / "t.pdf").read_bytes() == (folder / "t.toml").read_bytes()


def test_a_strategy_that_is_named_twice_is_found_once(folder, monkeypatch):
    path, found, find = card(folder / "mine.toml", "up_to = 60"), [], catalog.bidder
    monkeypatch.setattr(catalog, "bidder", lambda name: found.append(name) or find(name))
    evaluate("one-ace", bidder=path, opponents=Path(path), **FEW)
    assert found.count(path) == 1 and Path(path) not in found


def test_help_is_translated_when_it_is_shown():
    french, english = (run("solve", "--help", "--lang", lang).stdout for lang in ("fr", "en"))
    for words in ("Count tricks", "Find the points", "Show this message"):
        assert words in english and words not in french
