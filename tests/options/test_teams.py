"""Each seat has its own bidder and player, in every command."""

import pytest
from support import HAND, card, run, tables

import fouine_sim
from fouine_sim import Deal, InputError, Team, compare, evaluate, find_strategy, simulate
from fouine_sim.strategy import bidder

FEW = {"deals": 200, "seed": 1}
TEAM = "tuned@expert+bold"
tuned, bold = map(find_strategy, ("tuned", "bold"))


@pytest.mark.slow
def test_a_team_gives_the_tables_of_a_plugin_that_asks_by_seat():
    by_seat = bidder(lambda view: tuned(view) if view.seat < 2 else bold(view), name="tuned+bold")
    by_seat = fouine_sim.catalog.bidder(by_seat)
    for ask in (
        lambda team: compare(team, "customary", matches=20, **FEW),
        lambda team: evaluate("one-ace", bidder=team, opponents=team, **FEW),
        lambda team: fouine_sim.advise(HAND, bidder=team, after="50,pass", **FEW),
    ):
        assert tables(ask("tuned+bold")) == tables(ask(by_seat)) != tables(ask("bold+tuned"))


@pytest.mark.slow
def test_each_seat_of_a_log_is_the_one_that_was_named():
    sides = {"bidder": "tuned@random+bold", "opponents": "fighter+cautious@expert"}
    log = simulate(deals=6, seed=3, **sides).deals
    for number, calls in enumerate(log.calls):
        stepped = Deal(seed=3, number=number).finish(**sides)
        assert " ".join(str(call or "pass") for _, call in stepped.auction.calls) == calls
        assert not stepped.result.bid or stepped.result.points == log.points[number]


def test_a_player_after_the_at_sign_plays_as_the_runs_player_would():
    own, shared = (
        evaluate("one-ace", **who, **FEW)
        for who in ({"bidder": "bold@expert"}, {"bidder": "bold", "player": "expert"})
    )
    assert own.declare.equals(shared.declare) and own.auction.equals(shared.auction)


@pytest.mark.parametrize(
    "words",
    [
        ["evaluate", "one-ace", "--bidder", TEAM],
        ["advise", HAND, "--opponents", TEAM],
        ["advise", HAND, "--bidder", TEAM, "--score", "250,200"],
        ["compare", TEAM, "customary"],
        pytest.param(
            ["calibrate", "one-ace", "--opponents", TEAM, "--out", "r"], marks=pytest.mark.slow
        ),
    ],
    ids=lambda words: words[0],
)
def test_a_command_says_who_sat_where(folder, words):
    finished = run(*words, "--deals", 20, "--seed", 1)
    said = " ".join(finished.stdout.split())
    assert finished.returncode == 0, finished.stderr
    assert TEAM in said and "in all four seats" not in said


@pytest.mark.slow
def test_a_team_can_be_checked():
    row = fouine_sim.strategies(check=TEAM, **FEW).checks.loc[0]
    assert row["name"] == TEAM and row.legal and row.repeatable


def test_opponents_with_their_own_player_count_without_an_auction(caplog):
    asked = {"setting": "declare", **FEW}
    against_random = evaluate("one-ace", opponents="bold@random", **asked).declare
    assert "changes nothing" not in caplog.text
    usual = evaluate("one-ace", opponents="bold", **asked).declare
    assert "changes nothing" in caplog.text
    assert against_random.mean_points[0] > usual.mean_points[0]


def test_a_checkpoint_knows_each_seat(folder):
    def ask(deals, **kept):
        return compare("tuned@expert+mine.toml", "bold", deals=deals, seed=1, **kept)

    card(folder / "mine.toml", "up_to = 60")
    ask(100, checkpoint="run.ckpt")
    assert tables(ask(200, checkpoint="run.ckpt")) == tables(ask(200))
    card(folder / "mine.toml", "up_to = 65")
    assert ask(300, checkpoint="run.ckpt").run["changed"] == ["strategy 1, partner"]


def test_paths_with_marks_dicts_and_objects_name_the_same_team(folder):
    (folder / "a+b@c").mkdir()
    path, rules = card(folder / "a+b@c" / "x+y.toml", "up_to = 60"), {"rule": [{"up_to": 60}]}

    def margin(team):
        return compare(team, "customary", **FEW).pairs.margin[0]

    assert margin(path) == margin(rules) == margin(f"{path}+{path}")
    assert margin(f"{path}@random+bold") == margin(Team((rules, "random"), bold)) != margin(path)
    assert compare(Team(tuned, bold, name="Us"), "bold", **FEW).pairs.a[0] == "Us"


@pytest.mark.parametrize(
    "team, message",
    [
        ("tuned+", "Join two bidders with one +"),
        ("tuned+bold+fighter", "Join two bidders with one +"),
        ("tuned@", "Join them with one @"),
        ("tuned@club@expert", "Join them with one @"),
        ("tuned+bolt", 'Did you mean "bold"'),
        ("tuned@exprt", 'Did you mean "expert"'),
        ("tuned+club", "club is a player, and a bidder is needed"),
        ("tuned@bold", "bold is a bidder, and a player is needed"),
        (Team("tuned+bold", "bold"), "A seat takes one bidder"),
    ],
)
def test_a_bad_team_is_refused_before_any_simulating(team, message, monkeypatch):
    monkeypatch.delattr("fouine_sim.runner.study.runner_on")
    with pytest.raises(InputError) as caught:
        compare(team, "customary")
    assert message in str(caught.value)
