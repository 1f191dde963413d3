"""Notebooks of real deals, as people type them."""

import itertools
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import TESTS, twin
from support.notebooks import (
    DEALT,
    FRENCH_NORTH,
    HANDS,
    NO_HANDS,
    ONLY_NORTH,
    PLAY,
    ROW,
    one,
    read,
    typed,
    unplaced,
)

from fouine_sim import InputError, limits, replay, review, simulate
from fouine_sim.files import sheets
from fouine_sim.formats.notebooks.example import write_example
from fouine_sim.formats.notebooks.known_hands import hands_that_follow
from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import card_code, parse_card, parse_hand
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import speaking

SAMPLES = TESTS / "samples"
pytestmark = pytest.mark.usefixtures("folder")


def test_the_stored_sample(caplog):
    whole, french, bid_only, passed = unplaced(read_notebook(SAMPLES / "notebook.csv", Rules()))
    assert (whole.number, whole.dealer, whole.hands, whole.trump) == (1, 0, DEALT, 1)
    assert whole.calls == (0, 55, 0, 60, 0) and whole.names == (
        "Renée",
        "Benoît",
        "Claire",
        "Denis",
    )
    assert french.hands == (None, None, parse_hand("AKT95.A7.Q86."), None) and french.trump == 0
    assert " ".join(map(card_code, french.cards)) == "AS 6S 7S 8S KS JS 6C QS"
    assert (bid_only.trump, bid_only.cards, bid_only.score) == (2, (), (165, -55))
    assert (passed.number, passed.calls, passed.trump) == (4, (0, 0, 0, 0), None)
    assert not caplog.messages


def test_the_example_reads_alike_in_both_kinds_and_overwrites_nothing(folder, caplog):
    for kind in ("csv", "xlsx"):
        write_example(f"start.{kind}")
    deals = unplaced(read_notebook("start.csv", Rules()))
    assert deals == unplaced(read_notebook("start.xlsx", Rules())) and not caplog.messages
    assert [len(deal.cards) for deal in deals] == [40, 8, 0]
    (folder / "mine.csv").write_text("Friday")
    write_example("mine.csv")
    assert (folder / "mine.csv.1.bak").read_text() == "Friday"
    with pytest.raises(InputError, match=r"End its name in \.csv or \.xlsx"):
        write_example("start.html")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_french_example_holds_the_same_deals(kind, folder, caplog):
    write_example("start.csv")
    with speaking("fr"):
        write_example(f"modele.{kind}")
    french = read_notebook(f"modele.{kind}", Rules())
    assert unplaced(french) == unplaced(read_notebook("start.csv", Rules()))
    assert not caplog.messages
    if kind == "csv":
        assert (folder / "modele.csv").read_bytes().startswith(b"\xef\xbb\xbfdonneur;nord;")


@pytest.mark.parametrize(
    "change",
    [
        {"calls": "pass 55 pass 60"},
        {"calls": "P, 55, p, 60, Passe."},
        {"calls": "p-55-p-60-p"},
        {"calls": "pass - 55 - pass - 60"},
        {"calls": "- 55 - 60 -"},
        {"calls": "pass 55 pass 60 pass pass pass"},
        {"calls": "pass/55/pass/60, all pass"},
        {"calls": "Est passe, Sud 55, O: passe, N60"},
        {"dealer": "nord", "trump": "Cœur", "play": "6Co 7Co DCo VCo"},
        {"dealer": "al", "declarer": "Al", "trump": "♥️", "play": "1. ♥6 ♥7 ♥Q ♥J"},
        {"north": FRENCH_NORTH["north"], "east": "♠76 ♥87 ♦8 ♣R10976", "trump": "co"},
        {"west": "?"},
        NO_HANDS | {"hands": "E:" + " ".join([*HANDS[1:], "-"])},
        NO_HANDS | {"deal": "N:" + " ".join(HANDS)},
        {"hands": "N:" + " ".join(HANDS), "ns_total": "0.0", "deal": "#12"},
        {"names": "Al, Bo, Cy, Di"},
        {"names": " Al  Bo Cy Di"},
    ],
    ids=str,
)
def test_every_way_of_writing_a_row_gives_the_same_deal(change):
    assert one(change) == one({})


def test_french_headings_under_a_title_in_any_order(caplog):
    book = typed(
        "Vendredi chez Renée\n\n"
        "No;Atout;Donneur;Main du Sud;Enchères;Cartes jouées;Total NS;Total EO\n"
        "1;T;Ouest;AP VP 9P DCo 9Co RCa 9Ca 7Ca AT DT;passe passe 55 passe;DT;120;-55\n2;;;;;;;\n"
        "# la suite, demain\nDonneur;Annonces;O\nS;50;T85.AJ.QJT6.8\n",
        "cp1252",
    )
    first, second = unplaced(book)
    assert (first.dealer, first.trump, first.score, first.hands[2]) == (3, 3, (120, -55), DEALT[2])
    assert first.cards == (parse_card("QC"),) and first.names == ("North", "East", "South", "West")
    assert (second.number, second.calls, second.hands[3]) == (2, (50, 0, 0, 0), DEALT[3])
    for said in ("taken for a title", '"No" is not used', "line 5: this row has no deal"):
        assert said in caplog.text
    assert 'line 8, column B (Annonces): "50" is read as: 50 pass pass pass.' in caplog.text


@pytest.mark.parametrize(
    "change, column, problem",
    [
        ({"play": "6H 7S"}, "H (play)", "East plays ♠7, but must follow suit"),
        ({"play": "7H"}, "H (play)", "North plays ♥7, but does not hold it"),
        ({"play": "6H 7H QH 6H"}, "H (play)", "♥6 is there twice"),
        ({"play": "6H 7H Q JH"}, "H (play)", "is not a card"),
        (ONLY_NORTH | {"play": "6H KH"}, "H (play)", "East plays ♥K, but does not hold it"),
        (ONLY_NORTH | {"play": "KH 7S 9H JH TH 7H"}, "H (play)", "trick 1, East .* must follow"),
        (ONLY_NORTH | {"play": "KH 7S 9S 8S"}, "H (play)", "no deal fits these cards"),
        ({"east": "K6.87.8.KT976"}, "C (east)", "♠K is dealt twice, to North and to East"),
        ({"south": "AJ9.Q9.K97.A"}, "D (south)", "has 9 cards"),
        (NO_HANDS, "B (north)", "no hand is known"),
        ({"hands": "E:" + " ".join(HANDS)}, "B (north)", "gives North another hand"),
        ({"hands": " ".join(HANDS)}, "J (hands)", "is not a deal"),
        ({"calls": "pass 55 pass 60 pass 65"}, "F (calls)", "auction is over before call 6"),
        ({"calls": "pass 55 pass 50"}, "F (calls)", "must beat the one before"),
        ({"calls": "S 55, N 60"}, "F (calls)", "call 1 is out of turn, as East is to speak"),
        ({"calls": "pass 55 60 65 pass 70 pass pass pass"}, "F (calls)", "auction is over"),
        ({"calls": "50 pass pass pass pass"}, "F (calls)", "auction is over"),
        ({"calls": "55 - 60"}, "F (calls)", "a dash could be a pass or only a gap"),
        ({"calls": "50.55"}, "F (calls)", "the spreadsheet seems to have turned"),
        ({"calls": "pass 57"}, "F (calls)", "no bid of 57"),
        ({"calls": ""}, "F (calls)", "the calls are missing"),
        ({"calls": "pass pass"}, "G (trump)", "all four pass"),
        ({"declarer": "S"}, "J (declarer)", "the calls make North the declarer"),
        ({"dealer": ""}, "A (dealer)", "the seat is missing"),
        ({"dealer": "#N/A"}, "A (dealer)", "is not a seat"),
        ({"trump": "NT"}, "G (trump)", "is not a suit"),
        (FRENCH_NORTH | {"trump": "C", "play": ""}, "G (trump)", "cœur or carreau"),
        (FRENCH_NORTH | {"play": "5C"}, "H (play)", "cœur or carreau"),
        ({"names": "Al/Bo/Cy"}, "I (names)", "is not four names"),
        ({"ew_total": "lots"}, "J (ew_total)", "is not a total"),
        ({"ew_total": "300"}, "J (ew_total)", "the match is over"),
        ({"format": "2"}, "J (format)", "it has format 2"),
        ({"dealer": "Total", "format": "4"}, "A (dealer)", "is not a seat"),
        ({"auction": "twice"}, "J (auction)", "auction cannot be"),
    ],
    ids=str,
)
def test_an_impossible_cell_is_named_and_all_that_does_not_need_it_is_kept(change, column, problem):
    book = read({}, change, {})
    is_needed = column.endswith(("(calls)", "(dealer)", "(declarer)", "(format)", "(auction)"))
    is_left_out = is_needed or problem in ("no hand is known", "all four pass")
    is_left_out |= problem == "gives North another hand"  # as it does to every seat
    assert [deal.number for deal in book.deals] == ([1, 3] if is_left_out else [1, 2, 3])
    [refused] = book.refused
    assert (refused["deal"], refused["cell"]) == (2, f"line 3, column {column}")
    assert re.search(problem, refused["problem"])


def test_calls_with_commas_and_no_quotes_are_not_cut_short():
    book = typed(f"dealer,north,calls\nN,{HANDS[0]},50,55\n")
    assert not book.deals and "more cells than headings" in book.refused[0]["problem"]


def test_a_play_without_its_trump_leaves_the_calls_to_judge(caplog):
    deal = one({"trump": ""})
    assert (deal.calls, deal.cards) == ((0, 55, 0, 60, 0), ()) and "play is left out" in caplog.text


def test_a_whole_play_gives_all_four_hands():
    assert one(NO_HANDS | {"play": PLAY}).hands == DEALT
    assert one(ONLY_NORTH | {"play": PLAY[:-3]}).hands == DEALT
    assert one(ONLY_NORTH | {"play": PLAY[:23]}).hands == (DEALT[0], None, None, None)


def every_deal_that_fits(hands, declarer, trump, cards):
    """By trying each way to share out the cards that were not seen."""
    seat, trick, shown, voids = declarer, [], [[], [], [], []], [set(), set(), set(), set()]
    for card in cards:
        trick.append((seat, card))
        shown[seat].append(card)
        voids[seat] |= {trick[0][1][0]} - {card[0]}
        seat = (seat + 1) % 4
        if len(trick) == 4:
            led = trick[0][1][0]
            seat = max(trick, key=lambda t: (t[1][0] == trump, t[1][0] == led, t[1][1]))[0]
            trick = []
    unseen = [card for card in twin.DECK if card not in cards and card not in hands[0]]
    places = [seat for seat in (1, 2, 3) for _ in range(10 - len(shown[seat]))]
    for owners in set(itertools.permutations(places)):
        given = list(zip(owners, unseen, strict=True))
        if all(card[0] not in voids[seat] for seat, card in given):
            yield [
                twin.pack(shown[seat] + [card for owner, card in given if owner == seat])
                for seat in (1, 2, 3)
            ]


def test_a_hand_follows_exactly_when_every_deal_that_fits_agrees():
    followed = open_ = 0
    for row in pd.read_csv(SAMPLES / "log.csv").dropna().itertuples():
        dealt, cards = parse_deal(row.hands), [parse_card(word) for word in row.play.split()]
        contract = "NESW".index(row.declarer), "SHDC".index(row.trump)
        for stop in range(32, 40):
            seen = [next(iter(twin.unpack(card))) for card in cards[:stop]]
            fits = every_deal_that_fits([twin.unpack(dealt[0])], *contract, seen)
            due = [each[0] if len(set(each)) == 1 else None for each in zip(*fits, strict=True)]
            found = hands_that_follow((dealt[0], None, None, None), *contract, cards[:stop])
            assert found == (dealt[0], *due)
            followed, open_ = followed + 3 - due.count(None), open_ + due.count(None)
    assert followed > 20 and open_ > 20


def test_a_person_has_one_spelling(caplog):
    book = read({"names": "Renée/Bo/Cy/Di"}, {"names": "bo/RENEE//Di"}, {"names": "Jo/Jo/Cy/Di"})
    assert book.deals[1].names == ("Bo", "Renée", "South", "Di")
    assert book.deals[2].names == ("Jo", "Jo", "Cy", "Di") and "several seats" in caplog.text
    assert '"RENEE" is counted as "Renée"' in caplog.text and "a name is missing" in caplog.text


def test_accents_typed_apart_are_joined():
    assert one({"names": "Rene\u0301e/Bo/Cy/Di"}).names[0] == "Renée"


def test_names_stay_as_written_but_for_control_codes():
    names = one({"names": "'=1+1/<b>Bo</b>/Cy, jr/Di\x1b[2J"}).names
    assert names == ("=1+1", "<b>Bo</b>", "Cy, jr", "Di [2J")


def test_house_rules_come_from_the_options_unless_the_row_has_its_own(caplog):
    assert one({"calls": "pass 55 pass 60"}, auction="once").calls == (0, 55, 0, 60)
    assert "dealer must bid" in read({"calls": "pass"}, dealer_must_bid=True).refused[0]["problem"]
    assert not caplog.messages
    deal = one({"auction": "rounds", "defenders_score": "Always"}, auction="once", target=500)
    assert deal.rules == Rules(defenders_score="always", target=500)
    assert "used instead of --auction" in caplog.text


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl", "log.parquet", "log-teams.csv"])
def test_a_stored_log_is_a_notebook(name, caplog):
    deals, log = (
        unplaced(read_notebook(SAMPLES / name, Rules())),
        replay(SAMPLES / name, deal=range(12)),
    )
    assert [deal.hands for deal in deals] == list(map(parse_deal, log.deals.hands))
    plays = [" ".join(map(card_code, deal.cards)) for deal in deals]
    assert plays == log.deals.play.fillna("").tolist() and not caplog.messages


def test_a_log_names_its_strategies_where_they_differ():
    alike, teams = (read_notebook(SAMPLES / name, Rules()) for name in ("log.csv", "log-teams.csv"))
    assert alike.deals[0].names == ("North", "East", "South", "West")
    assert teams.deals[0].names == (
        "bold@random",
        "customary@club",
        "cautious@club",
        "fighter@expert",
    )


def test_a_log_brings_its_own_rules_however_it_was_saved(caplog):
    rules = {"auction": "once", "dealer_must_bid": True, "defenders_score": "always"}
    asked = {"deals": 6, "seed": 1, "measure": "aces", "threads": 1} | rules
    simulate("log.xlsx", **asked)
    result = simulate(**asked)
    for kind in ("json", "csv", "xlsx"):
        result.save(f"result.{kind}")
    caplog.clear()
    deals = unplaced(read_notebook("log.xlsx", Rules()))
    assert len(deals) == 6 and {deal.rules for deal in deals} == {Rules(**rules)}
    for kind in ("json", "csv", "xlsx"):
        assert unplaced(read_notebook(f"result.{kind}", Rules())) == deals
    assert not caplog.messages


def test_a_log_cut_short_keeps_the_deals_above():
    book = typed((SAMPLES / "log.csv").read_text()[:-120])
    assert len(book.deals) == 11 and "cut short" in book.refused[0]["problem"]


def test_every_sheet_of_a_workbook_is_read(caplog):
    book = openpyxl.Workbook()
    book.active.append(["Nothing yet"])
    for title, calls in (("May", 50), ("June", "#REF!")):
        sheet = book.create_sheet(title)
        sheet.append([None, "Dealer", "North", "Auction"])
        sheet.append([None, "W", HANDS[0], calls])
    book.save("book.xlsx")
    deals, [refused] = read_notebook("book.xlsx", Rules())
    assert [deal.calls for deal in deals] == [
        (50, 0, 0, 0)
    ] and '"Sheet" has no deal' in caplog.text
    assert (refused["deal"], refused["cell"]) == (2, 'sheet "June", row 2, column D (Auction)')


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "no row of headings with dealer and calls"),
        ("north,calls\nx,50\n", "no row of headings with dealer and calls"),
        ("dealer,north,calls\n", "it has no deal"),
        ("dealer,north,nord,calls\nN,x,x,50\n", '"north" and "nord", both mean "north"'),
        ("dealer,north,calls,format\nN,x,50,2\n", "format 2, and this version reads up to 1"),
        ("# format 2\ndealer,north,calls\nN,x,50\n", "format 2, and this version reads up to 1"),
        ("schema,dealer,hands,calls\n3,N,x,50\n", "format 3, and this version reads up to 2"),
        ("dealer,north,calls\n" + "N,x,50\n" * 4, "it has 4 deals, and the limit is 3"),
    ],
)
def test_a_file_that_is_no_notebook_is_refused(text, message, monkeypatch):
    monkeypatch.setattr(limits, "NOTED_DEALS", 3)
    with pytest.raises(InputError, match=f"typed.csv.*{message}"):
        typed(text)


PIECES = st.sampled_from([*"NSOCTDp-/:.,? \n♥²", "pass", "55", "6H", "7Co", "N:", *HANDS])


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from([*ROW, "hands", "ns_total"]), st.lists(PIECES, max_size=8).map("".join))
def test_any_cell_gives_a_deal_or_a_refusal(column, text):
    book = read({column: text})
    assert {deal.number for deal in book.deals} | {row["deal"] for row in book.refused} == {1}


@pytest.mark.parametrize("kind", ["csv", "jsonl", "xlsx", "parquet"])
def test_too_long_a_log_is_refused_before_it_is_read(kind, monkeypatch):
    simulate(f"log.{kind}", deals=1100, seed=1)
    monkeypatch.setattr(limits, "NOTED_DEALS", 3)
    with pytest.raises(InputError, match="it has over 3 rows"):
        read_notebook(f"log.{kind}", Rules())


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx", "parquet"])
def test_the_other_tables_of_a_saved_review_do_not_count_for_the_limit(kind, monkeypatch):
    read({})
    review("book.csv", deals=4, seed=1).save(f"saved.{kind}")
    monkeypatch.setattr(limits, "NOTED_DEALS", 3)
    monkeypatch.setattr(sheets, "ROWS_ABOVE_HEADINGS", 0)
    assert len(read_notebook(f"saved.{kind}", Rules()).deals) == 1


@pytest.mark.parametrize("kind", ["jsonl", "xlsx"])
def test_the_longest_log_that_may_be_reviewed_is_not_too_large(kind, folder):
    simulate(path := folder / f"log.{kind}", deals=500, seed=1, bidder="tuned+customary@expert")
    size, most = path.stat().st_size, limits.NOTEBOOK_BYTES
    if kind == "xlsx":
        with zipfile.ZipFile(path) as archive:
            size, most = sum(each.file_size for each in archive.infolist()), limits.WORKBOOK_BYTES
    assert size * limits.NOTED_DEALS / 500 < most
