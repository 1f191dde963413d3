"""Files of classes, as people write them."""

import pytest
from support.files import CARD, classes_in, workbook

from fouine_sim import InputError
from fouine_sim.catalog.cards import read_card
from fouine_sim.formats.class_files import read_classes


@pytest.mark.parametrize(
    "text, due, notices",
    [
        (
            'name,hand,bid,notes\nA,aces>=2,55,"always bid it\nB,aces==1,50,ok\nC,voids>=1,60,ok\n',
            [("A", 55), ("B", 50), ("C", 60)],
            ["line 2: a quote is opened and never closed", '"notes" is not used'],
        ),
        (
            'name,hand,bid\nA,"aces>=2,55\nB,"aces==1",50\n',
            [("A", 55), ("B", 50)],
            ["line 2: a quote is opened"],
        ),
        (
            'name,hand,notes\nA,aces>=2,"one\nB,aces==1,two"\n',
            [("A", None)],
            ["line 2: a quote runs on to line 3", "notes"],
        ),
        ('name,hand\n"Two\nlines",aces>=2\n', [("Two lines", None)], []),
        (
            "Class,Hand,Usual bid\nLong,trumps >= 6,65\n",
            [("Long", 65)],
            ['"Class" is read as "name"', '"Usual bid" is read as "bid"'],
        ),
        (
            "name,class,hand,atout,\nA,B,aces>=2,S,x\n",
            [("A", None)],
            ['"atout" is not used. Use --trump', '"class" is not used', "column 5 has no heading"],
        ),
        (
            "hand,category,custom\naces>=2,good,yes\naces>=3,good,no\n",
            [("aces>=2", None), ("aces>=3", None)],
            ['"category" is not used', '"custom" is not used'],
        ),
        ("name,hand\nA,aces = 2\nB,aces == 1\n", [("A", None), ("B", None)], ["line 2: in"]),
        ("name,hand\nA,aces = 2\nB,aces ≥ 1\n", [("A", None), ("B", None)], []),
        ("A,aces>=2\nname,hand\nB,aces==1\n", [("B", None)], ['line 1: "A aces>=2" is taken']),
        ("name,hand,bid\nA,aces>=2,6.5E+01\nA,aces>=2,65\n", [("A", 65)], ["line 3: the class"]),
    ],
)
def test_nothing_in_a_class_file_goes_without_a_word(folder, caplog, text, due, notices):
    assert classes_in(folder, text) == due
    assert len(caplog.messages) == len(notices)
    for said, words in zip(caplog.messages, notices, strict=True):
        assert said.startswith("classes.csv, line") and words in said


def test_a_title_is_named_and_a_mistyped_key_is_not_taken_for_one(folder, caplog):
    for title, words in (("Card: Friday", '"Card: Friday" is'), ('nmae "x"', 'the key "name"')):
        (folder / "card.toml").write_text(f"{title}\n{CARD}", encoding="utf-8")
        assert read_card("card.toml").name == "prudent à Québec"
        assert words in caplog.messages[-1]
    for line in ("name: Friday", "nmae: Friday", 'count "aces"'):
        (folder / "card.toml").write_text(f"{line}\n{CARD}", encoding="utf-8")
        with pytest.raises(InputError, match="not valid TOML.*line 1"):
            read_card("card.toml")


def test_a_workbook_of_classes(folder, caplog):
    rows = [["Friday"], [], [None, "Name", "Hand", "Bid"], [None, 55, "aces ≥ 2", 55.0]]
    book = workbook(
        Notes=[["Bring chips"]],
        Mine=[*rows, [None, "Void", "voids >= 1"], [], [None, None, "one-ace"]],
        More=[["main", "mise"], ["aces = 3", "70"]],
        Old=[["hand"], ["aces == 4"]],
    )
    book["Mine"].merge_cells("A1:D1")
    book["Mine"].merge_cells("D4:D5")
    book["Old"].sheet_state = "hidden"
    book.save("mine.xlsx")
    found = [(each.name, each.bid) for each in read_classes("mine.xlsx")]
    assert found == [("55", 55), ("Void", 55), ("one-ace", 50), ("aces = 3", 70)]
    assert len(caplog.messages) == 3
    assert all(name in caplog.text for name in ('"Old"', '"Notes"', '"Friday"'))


@pytest.mark.parametrize(
    "content, due",
    [
        (
            "hand,contract\naces == 1,55\naces == 1,60\naces == 1,60\n",
            [("aces == 1", 55), ("aces == 1 (2)", 60)],
        ),
        ("hand,class\naces == 2,no-ace\nno-ace,\n", [("no-ace", None), ("no-ace (2)", None)]),
    ],
)
def test_a_column_with_an_unusual_heading_cannot_make_names_clash(folder, caplog, content, due):
    assert classes_in(folder, content) == due
    assert "is taken, so this class is called" in caplog.text
