import tomllib
from pathlib import Path

import pytest
from support import TESTS, run, tables

import fouine_sim
from fouine_sim import InputError, fit, review
from fouine_sim.commands.fit import search

WILD, TIMID = (str(TESTS / "samples" / "tables" / f"{name}.toml") for name in ("wild", "timid"))


@pytest.fixture(autouse=True)
def short_walks(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "STEPS", 1500)
    monkeypatch.setattr(search, "STEPS_IN_A_FOLD", 200)
    monkeypatch.setattr(search, "SAMPLING_STEPS", 1500)


def notebook(table, deals, hands=4, reader="pocket"):
    sides = {"bidder": f"{reader}+{table}", "opponents": table}
    rows = fouine_sim.simulate(deals=deals, seed=4, **sides).deals
    rows = rows[["dealer", "hands", "calls"]].astype(str).assign(names="Moi/B/C/D")
    if hands == 1:
        rows["hands"] = rows.hands.str.split().str[0] + " - - -"
    rows.to_csv("book.csv", index=False)
    return "book.csv"


def margin(table):
    return fouine_sim.compare("tuned", table, deals=30_000, matches=0, seed=1).pairs.margin[0]


def words(result):
    return " ".join(result.text().split())


def test_it_finds_a_table_that_fights_back_and_writes_a_card_that_plays_like_it(caplog):
    found = fit(notebook("stubborn", 200), out="t.toml", me="moi", seed=1)
    assert "It fights back" in words(found) and "too few" not in words(found)
    assert margin("t.toml") == pytest.approx(margin("stubborn"), abs=1)
    assert not [each for each in caplog.records if each.levelname == "WARNING"]
    numbers = found.numbers.set_index("name")
    assert numbers.value.to_dict() == tomllib.loads(Path("t.toml").read_text())["numbers"]
    assert numbers.value_low["fights_to"] <= 61 <= numbers.value_high["fights_to"]
    ranked = found.tables["tables"]
    assert set(ranked.name[:2]) == {"t", "stubborn"} and ranked.agreement.is_monotonic_decreasing


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "hands"), [(200, 4), (600, 1)])
def test_a_table_that_it_cannot_say_exactly_is_still_told_from_the_standard_ones(deals, hands):
    found = fit(notebook(TIMID, deals, hands), out="t.toml", me="N", seed=1)
    assert margin("t.toml") == pytest.approx(margin(TIMID), abs=2.5)
    assert found.tables["tables"].name[0] == "t"
    assert "one ace it passes, where custom opens 50" in words(found)


def test_the_readers_calls_are_left_out():
    book = notebook("customary", 60, reader=WILD)
    alone, everyone = fit(book, me="Moi", seed=1), fit(book, seed=1)
    agreement = alone.tables["tables"].set_index("name").agreement
    assert agreement["customary"] == 1 and "no clear difference" in words(alone)
    assert everyone.tables["tables"].calls[0] > alone.tables["tables"].calls[0]
    assert "--me" in everyone.text() and "--me" not in alone.text()
    one_hand = fit(notebook("customary", 60, 1, WILD), seed=1)
    assert one_hand.tables["tables"].calls[0] == alone.tables["tables"].calls[0]


def test_agreement_is_measured_on_calls_that_it_did_not_learn_from():
    """One deal, with an opening that only a card learned from it would make."""
    hands = "N:KQ.KT65.A5.J5 76.87.8.KT976 AJ9.Q9.K97.AQ T85.AJ.QJT6.8"
    Path("book.csv").write_text(f"dealer,hands,calls\nW,{hands},100\n")
    found = fit("book.csv", seed=1)
    assert (found.tables["tables"].agreement <= 0.5).all()
    assert "too few to know it well" in words(found) and "keeps to a table" in words(found)


def test_a_seed_gives_one_answer_on_any_threads_and_a_saved_result_reads_the_same():
    book = notebook(WILD, 20, 1)
    one, three = (fit(book, seed=2, threads=threads) for threads in (1, 3))
    assert tables(one) == tables(three) and one.run["card"] == three.run["card"]
    for name in ("saved.json", "saved.csv", "saved.xlsx"):
        one.save(name)
        assert fouine_sim.load(name).numbers.equals(one.numbers)
    assert fouine_sim.load("saved.json").text() == one.text()


def test_a_card_that_it_replaces_is_kept_and_a_spoiled_row_is_named():
    Path("t.toml").write_text("# mine\n")
    with open(notebook("stubborn", 5), "a") as file:
        file.write("Q,,50,\n")
    done = run("fit", "book.csv", "--out", "t.toml")
    assert done.returncode == 0 and "Deal 6" in done.stdout
    assert Path("t.toml.1.bak").read_text() == "# mine\n"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no row of headings"),
        ("dealer,north,calls\n", {}, "no deal"),
        ("dealer,north,calls\nQ,AK,banana\n", {}, "No row"),
        ("dealer,north,calls\nW,AKT95.A7.Q86.,100\n", {}, "no calls to learn from"),
        ("dealer,north,calls\nW,AKT95.A7.Q86.,50\n", {"me": "Zoé"}, "Nobody in book.csv is called"),
        ("dealer,north,calls\nW,AKT95.A7.Q86.,50\n", {"out": "t.txt"}, "toml"),
    ],
)
def test_what_cannot_be_learned_from_gets_an_error_and_no_card(text, options, message):
    Path("book.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        fit("book.csv", **{"out": "t.toml"} | options)
    assert not Path("t.toml").exists()


def reviewed(book, **options):
    return review(book, only="calls", deals=2, seed=1, **options)


@pytest.mark.parametrize("hands", [4, 1])
def test_a_review_says_first_that_the_table_does_not_fit_and_what_to_run(hands):
    found = reviewed(notebook("stubborn", 40, hands, "stubborn"))
    assert words(found).startswith("These auctions do not fit a table that bids by custom")
    assert "fouine-sim fit book.csv --out table.toml" in found.text()
    found.save("page.html")
    assert "fouine-sim fit book.csv" in Path("page.html").read_text(encoding="utf-8")
    fit("book.csv", out="table.toml", seed=1)
    for table in ("table.toml", "stubborn"):
        assert reviewed("book.csv", table=table).run["misfit"] is None


@pytest.mark.parametrize("hands", [4, 1])
def test_one_person_who_bids_otherwise_is_no_misfit_but_a_quieter_table_is(hands):
    book = notebook("customary", 60, hands, WILD)
    assert words(reviewed(book)).startswith("Reviewed")
    assert "do not fit a table that fights back" in words(reviewed(book, table="stubborn"))
