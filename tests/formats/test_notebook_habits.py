"""Notebooks kept from one person's place, and the slips that people and Excel make in them."""

import dataclasses
import datetime
import zipfile

import openpyxl
import pytest
from support.notebooks import DEALT, HANDS, ONLY_NORTH, ROW, one, read, typed, unplaced

from fouine_sim import InputError
from fouine_sim.formats.class_files import read_classes
from fouine_sim.formats.notebooks.example import write_example
from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import card_code
from fouine_sim.language import speaking

pytestmark = pytest.mark.usefixtures("folder")
MINE = HANDS[2]


def mine(*rows, headings="Brasseur;Annonces;Preneur"):
    return typed("\n".join([f"Ma main;{headings}", *(f"{MINE};{row}" for row in rows)]))


def sheet_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save("book.xlsx")
    return read_notebook("book.xlsx", Rules())


def test_an_evening_from_one_persons_place(caplog):
    first, second, third = unplaced(
        mine(
            "Luc;moi 55, Ève passe, Jean-Guy 60, Luc passe, moi passe;Jean-Guy;0;0",
            "moi;50 p 55 p p;Luc;60;0",
            "Eve;passe, 50, 60, passe, passe;moi;60;-55",
            headings="Brasseur;Annonces;Preneur;Nous;Eux",
        )
    )
    assert [deal.dealer for deal in (first, second, third)] == [1, 2, 3]
    assert first.calls == (55, 0, 60, 0, 0) and third.score == (60, -55)
    assert {deal.names for deal in (first, second, third)} == {("Jean-Guy", "Luc", "moi", "Ève")}
    assert first.hands == (None, None, DEALT[2], None)
    assert caplog.messages == [
        "typed.csv, line 2: the order of the calls gives the seats: "
        "North Jean-Guy, East Luc, South moi, West Ève."
    ]


@pytest.mark.parametrize(
    "row, dealer",
    [
        ("Luc;moi 55, Eve passe;", 1),
        ("Luc;passe 55;moi", 0),
        ("J.-F.;moi 55, D passe, Marc T. 60, J.-F. passe;Marc T.", 1),
        ("Luc;Eve passe, Ida passe, moi 55;", 3),
        ("moi;Eve 50, Ida 55;Ida", 2),
    ],
)
def test_the_order_of_the_calls_says_who_dealt(row, dealer, caplog):
    (deal,) = unplaced(mine(row))
    assert deal.dealer == dealer and "gives the seats" in caplog.text


@pytest.mark.parametrize(
    "row, problem",
    [
        ("Luc;50 55;Eve", "nor the name of somebody whose seat is known"),
        ("Luc;moi 50, Luc 55;", "out of turn"),
        ("moi;Eve 50, Eve 55;", "out of turn"),
        ("Oest;Sud 55, Ouest passe;", "is not a seat"),
        ("E;Sud mise 55, Ouest dit 60;", "is not a call, a seat or a known name"),
        ("Luc;Cy 55, Eve p, Ida p, Luc p;", "or me for yourself"),
        ("moi;Eve 50;", "Put a name before every call"),
        ("moi;Eve 50, Ida 55;Eve", "the calls make North the declarer"),
    ],
)
def test_seats_that_the_calls_do_not_settle_are_not_guessed(row, problem):
    book = mine(row)
    assert not book.deals and problem in book.refused[0]["problem"]


def test_people_who_change_seats_lend_none_to_another_row():
    book = mine(
        "Luc;moi 55, Eve p, Ida p, Luc p;", "Luc;Ida p, Eve p, moi 55, Luc p;", "Luc;50 p p p;"
    )
    assert [deal.dealer for deal in book.deals] == [1, 3] and book.refused[0]["deal"] == 3


@pytest.mark.parametrize("declarer", ["Oest", "nous", "N-S"])
def test_a_slip_for_a_seat_and_a_team_are_no_people(declarer):
    book = mine(f"N;55;{declarer}")
    assert book.deals[0].names[1] == "East" and "is not a seat" in book.refused[0]["problem"]


def test_a_name_that_is_misspelt_once_costs_no_other_row_its_seats():
    rows = [f"Luc;moi 55, {name} p, Ida p, Luc p;" for name in ("Denis", "Dennis")]
    assert unplaced(mine(*rows, "Denis;50;"))[2].dealer == 3


def test_names_that_cannot_be_read_explain_a_dealer_who_is_not_known():
    assert "is not four names" in read({"dealer": "Al", "names": "Al/Bo"}).refused[0]["problem"]


def test_a_remark_in_place_of_a_hand_says_nothing_of_the_language():
    row = ONLY_NORTH | {"north": "A1098.A7.986.5", "east": "not noted", "trump": "C", "play": ""}
    assert read(row).deals[0].trump == 3


def test_my_hand_beside_names_says_who_that_makes_me(caplog):
    book = mine("N;50;Al/Bo/Cy/Di", "N;55;moi/Bo/Cy/Di", headings="donneur;annonces;noms")
    assert 'that of the third name, "Cy"' in caplog.text
    assert "your name comes third" in book.refused[0]["problem"]


def test_totals_that_look_like_those_after_the_deal_get_a_notice(caplog):
    mine("N;50;75;0", headings="donneur;annonces;nous;eux")
    assert "move them down a row" in caplog.text


def test_our_own_headings_win_over_the_looser_ones(caplog):
    book = mine("N;50 55;55;20;75", headings="donneur;annonces;mise;total NS;nous")
    assert (book.deals[0].calls, book.deals[0].score) == ((50, 55, 0, 0, 0), (20, 0))
    assert '"mise" is not used' in caplog.text and '"nous" is not used' in caplog.text


@pytest.mark.parametrize(
    "change",
    [
        {"calls": "Bo pass, Cy 55, Di pass, Al 60, Cy pass"},
        {"calls": "Bo: p / me: 55 / W p / al 60", "dealer": "AL", "declarer": "N"},
        {"names": "N: Al, S: Cy, E: Bo, W: Di"},
        {"names": "Cy (Sud) / Di (Ouest) / Al (Nord) / Bo (Est)"},
        {"names": "W Di; N Al; E Bo; S Cy"},
    ],
    ids=str,
)
def test_names_and_labels_are_obeyed(change):
    assert one(change) == one({})


@pytest.mark.parametrize(
    "change, problem",
    [
        ({"names": "S/B/C/D", "dealer": "S"}, "could be a seat, or the person in North's"),
        ({"names": "S: Al, Bo, Cy, Di"}, "only some names have a seat"),
        ({"calls": "Bo pass, Cyd 55"}, 'Did you mean "Cy"'),
        ({"trump": "ceour"}, 'Did you mean "coeur"'),
        ({"calls": "pass 55 pase 60"}, 'Did you mean "passe"'),
        ({"ns_total": "1,000"}, "is not a total"),
        ({"ns_total": "5.000"}, "is not a total"),
        ({"ns_total": "33"}, "go by fives"),
        ({"north": "K? Q? K? 10? 6? 5? A? 5? J? 5?"}, "have become question marks"),
        ({"play": "6H 7H QH JH / KH 8H 9H AH"}, "written by seat"),
    ],
    ids=str,
)
def test_a_slip_is_named_with_its_true_cause(change, problem):
    assert problem in read(change).refused[0]["problem"]


@pytest.mark.parametrize(
    "change, lacks",
    [
        ({"trump": "ceour"}, {"trump": None, "cards": ()}),
        ({"play": "6H 7S"}, {"cards": ()}),
        ({"play": "6H 7H QH JH / 9H x x 8H"}, {}),
        ({"calls": "pass 55 pase 60"}, {"calls": (0, 55), "trump": None, "cards": ()}),
        ({"names": "Al/Bo"}, {"names": ("North", "East", "South", "West")}),
        ({"east": "76.87"}, {}),
        ({"east": "K6.87.8.KT976"}, {"hands": (None, None, *DEALT[2:])}),
        ({"ew_total": "lots"}, {}),
        ({"declarer": "Alf"}, {}),
    ],
    ids=str,
)
def test_a_spoiled_cell_costs_only_what_needs_it(change, lacks):
    book = read(change)
    assert book.deals == [dataclasses.replace(one({}), **lacks)] and len(book.refused) == 1


def test_a_deal_noted_again_gets_a_notice(caplog):
    read({"play": ""}, {}, {"calls": "pass 55 pass 65"})
    [said] = [each for each in caplog.messages if "does not count" in each]
    assert "line 2: this row has the hands and calls of deal 2" in said


@pytest.mark.parametrize("merged", [False, True])
def test_a_trick_to_a_row_is_one_deal(merged, caplog):
    book = sheet_of(
        ["dealer", "north", "calls", "trump", "play"],
        ["N", HANDS[0], ROW["calls"], "H", "6H 7H QH JH"],
        *([None] * 4 + [trick] for trick in ("9H AH KH 8H /", "8C 5C")),
    )
    for column in "ABCD" * merged:
        book.active.merge_cells(f"{column}2:{column}4")
    (deal,) = unplaced(saved(book))
    assert " ".join(map(card_code, deal.cards)) == "6H 7H QH JH 9H AH KH 8H 8C 5C"
    assert "goes on the deal above" in caplog.text


@pytest.mark.parametrize(
    "calls", [50.55, 50100, -115, "=--55", datetime.date(1955, 1, 1), datetime.timedelta(2, 10500)]
)
def test_calls_that_excel_has_altered_are_named(calls):
    book = saved(sheet_of(["dealer", "north", "calls"], ["N", HANDS[0], calls]))
    assert not book.deals and "Format the column as text" in book.refused[0]["problem"]


def test_a_class_name_that_became_a_date_is_named(caplog):
    sheet_of(["name", "hand"], [datetime.date(2026, 5, 5), "aces == 1"]).save("classes.xlsx")
    read_classes("classes.xlsx")
    assert "row 2: the spreadsheet seems to have turned" in caplog.text


def test_a_pasted_line_break_is_only_a_line_break():
    row = ROW | ONLY_NORTH | {"play": "6H 7H QH JH_x000D_\n9H", "names": "_x000D_\n".join("ABCD")}
    (deal,) = unplaced(saved(sheet_of(list(row), list(row.values()))))
    assert len(deal.cards) == 5 and deal.names == tuple("ABCD")


def test_a_csv_that_excel_left_in_one_column_is_named():
    with pytest.raises(InputError, match="all the headings are in one cell"):
        saved(sheet_of([",".join(ROW)], [",".join(ROW.values())]))
    sheet_of(["name;hand"], ["a;aces == 1"]).save("classes.xlsx")
    with pytest.raises(InputError, match="all the headings are in one cell"):
        read_classes("classes.xlsx")


def test_a_strict_workbook_is_named():
    sheet_of(["name", "hand"]).save("usual.xlsx")
    usual = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    strict = b"http://purl.oclc.org/ooxml/officeDocument/relationships"
    with zipfile.ZipFile("usual.xlsx") as old, zipfile.ZipFile("strict.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(usual, strict))
    with pytest.raises(InputError, match="Strict Open XML"):
        read_classes("strict.xlsx")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_example_workbook_is_text_and_explains_each_column(lang):
    with speaking(lang):
        write_example("start.xlsx")
    deals, explained = openpyxl.load_workbook("start.xlsx")
    assert {cell.number_format for row in deals.iter_rows() for cell in row} == {"@"}
    assert {each.number_format for each in deals.column_dimensions.values()} == {"@"}
    remarks = " ".join(cell.value for cell in explained["A"])
    assert all(cell.comment.text in remarks and cell.value in remarks for cell in deals[1])
