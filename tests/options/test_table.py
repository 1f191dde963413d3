"""--table means the same in every command."""

import pytest
from support import HAND, run, tables

import fouine_sim
from fouine_sim import InputError

PLAYED = {"after": "60,pass,pass,pass", "trump": "S", "played": "none"}
ALIKE = {"bidder": "stubborn", "opponents": "stubborn"}
READER = {"bidder": "pocket+stubborn", "opponents": "stubborn"}
SCORING = {"defenders_score": "always"}


@pytest.fixture
def log(folder):
    fouine_sim.simulate("log.csv", deals=1, seed=1)


@pytest.mark.parametrize(
    ("command", "arguments", "options", "long_way"),
    [
        ("evaluate", ["one-ace"], {}, ALIKE),
        ("calibrate", ["one-ace"], {}, ALIKE),
        ("coach", ["page.html"], {}, ALIKE),
        ("advise", [HAND], {"after": "50"}, READER),
        ("advise", [HAND], PLAYED, READER),
        ("advise", [HAND], SCORING, READER | {"bidder": "pocket-defenders+stubborn"}),
        ("review", ["log.csv"], {"only": "calls"}, READER),
        ("audit", ["bold"], {}, {"partner_bidder": "stubborn", "opponents": "stubborn"}),
        ("compare", ["club", "random"], {"card_play": True}, {"bidder": "stubborn"}),
    ],
)
def test_it_stands_for_the_long_way(log, command, arguments, options, long_way):
    short, long = (
        getattr(fouine_sim, command)(*arguments, deals=40, seed=1, **options, **way)
        for way in ({"table": "stubborn"}, long_way)
    )
    assert tables(short) == tables(long)
    assert "a table that fights back" in " ".join(str(short).split())


def test_in_compare_each_has_a_partner_from_the_table_and_meets_it():
    asked = {"deals": 500, "seed": 1}
    short = fouine_sim.compare("bold", "tuned", table="stubborn", **asked)
    long = fouine_sim.compare("bold+stubborn", "tuned+stubborn", against="stubborn", **asked)
    assert tables(short) == tables(long)
    assert "one person at a table that fights back" in " ".join(str(short).split())


@pytest.mark.parametrize(
    "words",
    [
        "evaluate --bidder",
        "evaluate --opponents",
        "calibrate --out report --bidder",
        "coach --out page.html --opponents",
        "advise AKT95.A7.Q86. --bidder",
        "review log.csv --opponents",
        "compare tuned --against",
        "compare --card-play club random --bidder",
        "audit tuned --partner-bidder",
        "audit tuned --opponents",
        "optimize --out card.toml --against",
    ],
)
def test_it_is_refused_beside_another_way_to_seat_them(log, words):
    finished = run(*words.split(), "bold", "--table", "stubborn")
    assert finished.returncode == 2
    assert f"Drop it, or {words.split()[-1]}." in " ".join(finished.stderr.split())


def test_neither_it_nor_the_reader_is_a_team():
    with pytest.raises(InputError, match="one bidder, not a team"):
        fouine_sim.evaluate(table="bold+tuned")
    for command in (fouine_sim.compare, fouine_sim.audit):
        with pytest.raises(InputError, match="names a partner already"):
            command("bold+tuned", table="stubborn")


def test_with_no_bidder_named_advise_reports_the_customary_table(folder):
    hand, asked = "A85.AT7.KT7.K", {"deals": 4000, "seed": 1}
    usual = fouine_sim.advise(hand, **asked)
    at_custom = fouine_sim.advise(hand, table="customary", **asked)
    assert usual.by_custom.equals(at_custom.calls)
    assert usual.calls.equals(fouine_sim.advise(hand, bidder="tuned", **asked).calls)
    other = "With a partner who counts trumps (--bidder tuned), a pass is best. "
    said = " ".join(str(usual).split())
    assert said.startswith("Bid 55") and other in said
    assert said.replace(other, "").split() == str(at_custom).split()
    usual.save("advice.json")
    assert str(fouine_sim.load("advice.json")) == str(usual)
    assert run(*usual.run["repeat"][1:]).stdout.split() == str(usual).split()


def test_the_trump_is_advised_at_that_table_too():
    asked = {"after": "60,pass,pass,pass", "deals": 200, "seed": 1}
    usual, at_custom = (
        fouine_sim.advise(HAND, table=each, **asked) for each in (None, "customary")
    )
    assert tables(usual) == tables(at_custom)


def test_a_good_partner_gets_no_line_where_the_call_is_the_same():
    found = fouine_sim.advise("98765.765.5.5", after="95", deals=500, seed=1)
    assert "With a partner" not in str(found)


def test_a_review_takes_the_pocket_card_for_each_rows_own_scoring(folder):
    rows = (f"W,N:AKT95.A7.Q86. - - -,60 pass pass pass,{rule}\n" for rule in ("never", "always"))
    (folder / "mixed.csv").write_text("dealer,hands,calls,defenders_score\n" + "".join(rows))
    found = fouine_sim.review("mixed.csv", table="stubborn", deals=20, seed=1)
    assert found.run["other_bidders"] == ["pocket-defenders"]
    assert run(*found.run["repeat"][1:]).stdout.split() == str(found).split()
