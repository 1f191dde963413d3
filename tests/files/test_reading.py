"""Files as people really save them give the same result as clean ones."""

import re
import unicodedata
import zipfile

import pytest
from support import DEAL
from support.files import CARD, classes_in, workbook

from fouine_sim import InputError, RunError, limits
from fouine_sim.catalog.cards import read_card
from fouine_sim.files import writing
from fouine_sim.formats.class_files import read_classes
from fouine_sim.formats.deal_files.problems import read_problems

CLASS_TOML = (
    '[[class]]\nname = "Élan préféré"\nhand = "aces >= 2"\nbid = 55\n\n[[class]]\nhand = "un as"\n'
)
CLASS_CSV = "name,hand,bid\nÉlan préféré,aces >= 2,55\n,un as,\n"
DEALS = f"# donnes à résoudre\n{DEAL} S D\n{DEAL} N H\n"


def card_of(path):
    found = read_card(path)
    return found.name, found.data.tolist()


def classes_of(path):
    return [(each.name, each.test, each.bid) for each in read_classes(path)]


def deals_of(path):
    return read_problems(path, None, None)


SAMPLES = {
    "card.toml": (CARD, card_of),
    "classes.toml": (CLASS_TOML, classes_of),
    "classes.csv": (CLASS_CSV, classes_of),
    "deals.txt": (DEALS, deals_of),
}
SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Mac Roman": lambda text: text.replace("\n", "\r").encode("mac-roman"),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "stray spaces": lambda text: text.replace("\n", "  \n ").replace(",", " , ").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly quotes": lambda text: text.replace('= "', "= “").replace('"', "”").encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_however_it_was_saved(folder, name, saving):
    text, read = SAMPLES[name]
    (folder / name).write_text(text, encoding="utf-8")
    clean = read(name)
    (folder / name).write_bytes(SAVINGS[saving](text))
    assert read(name) == clean


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "card.toml",
            'Name = "prudent à Québec"\n[[Rule]]\nWHEN = "ACES ≥ 2 AND My_Bid = 0"\nBid = "55"',
        ),
        ("card.toml", "Ma carte de mises\n\n" + CARD),
        ("card.toml", "Card: Friday\n2026 season [draft]\n" + CARD),
        ("classes.csv", "Main\n" + CLASS_CSV.replace(",", ";").replace("55", "5,5E+01")),
        ("classes.csv", CLASS_CSV.replace("name,hand,bid", "Classe,Mains,Mise (habituelle)")),
        ("deals.txt", f"Trump,Deal,Declarer\nD,{DEAL},S\n# a remark, or two\nH,{DEAL},N\n"),
        ("deals.txt", f"deal,declarer,trump\n{DEAL} S D\n{DEAL.replace(' ', ',')},N,H\n"),
        ("deals.txt", f"Deal,deal,trump\nof Friday\n{DEAL} S D\n{DEAL} N H\n"),
        ("deals.txt", f"deal,by,suit,points\n{DEAL},S,D,65\n{DEAL},N,H,40\n"),
        ("classes.toml", "Mes mains\n" + CLASS_TOML),
        ("classes.csv", CLASS_CSV.replace(",", ";")),
        ("classes.csv", CLASS_CSV.replace(",", "\t")),
        (
            "classes.csv",
            "sep=;\nMes mains;;\n;;\nNOM;Main;Mise;\nÉlan préféré;Aces ≥ 2;55,0;\n;;\n;Un As;;\n",
        ),
        (
            "classes.csv",
            'Bid,Notes,Hand,Name\n55.0,"mine, really","aces >= 2",Élan préféré\n,,one-ace\n',
        ),
        (
            "deals.txt",
            f"My deals\ndeal;declarer;trump\n{DEAL};S;D\n;;\n{DEAL.lower()};north;hearts\n",
        ),
        ("deals.txt", f'"{DEAL}","S","♦️",65\n{DEAL.replace("T", "10")}\tN\tH # a remark\n'),
    ],
)
def test_however_it_was_laid_out(folder, name, text):
    clean, read = SAMPLES[name]
    (folder / name).write_text(clean, encoding="utf-8")
    due = read(name)
    (folder / name).write_text(text, encoding="utf-8")
    assert read(name) == due


@pytest.mark.parametrize(
    "content, message",
    [
        (b"name,hand,bid\nx,aces == 5,50\n", "line 2: No hand fits"),
        (b"name,hand,bid\nx,aces == 1,52\n", "line 2: There is no bid of 52"),
        (
            b"name,hand,bid\nx,AS,KS,QS,JS,TS,9S,8S,7S,6S,5S,50\n",
            "Put quotes round text with commas",
        ),
        (b"name,hand,bids\nx,aces == 1,55\n", 'Did you mean "bid"'),
        (b"name,hand\nx,aces == 1\nx,aces == 2\n", 'line 3: the name "x" is taken'),
        (b"name,hand,format\nx,aces == 1,2\n", "Upgrade fouine-sim"),
        (b"x,aces == 1,55\n", "no row of headings"),
        (b"name,hand\nx\0,aces == 1\n", "not text that can be read"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(folder, content, message):
    (folder / "classes.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_classes("classes.csv")


def test_a_failed_write_leaves_the_earlier_file_and_no_draft(folder):
    writing.write("kept.txt", "before")
    with pytest.raises(RunError, match="No space left"), writing.replacing("kept.txt") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("kept.txt", "before")]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
@pytest.mark.parametrize(
    "name", ["Québec", "Élan", "l’as", "maître", "à Lévis", "Noël", "“sûr”", "« trèfle »", "CARRÉ"]
)
def test_windows_and_an_old_mac_give_the_same_hands_with_a_notice(folder, caplog, name, encoding):
    hands = [
        "trèfles >= 4",
        "CŒURS\xa0>= 4",
        "TRÈFLES >= 4",
        "pas d’as",
        "2 à 3 as",
        "AK1095.A7.Q86.–",
    ]
    for hand in hands + (["aces≥kings", "aces ≠ 1"] if encoding == "mac-roman" else []):
        text = f"nom;main;enchère\n{name};{hand};55\n"
        (folder / "unicode.csv").write_bytes(text.encode())
        (folder / "old.csv").write_bytes(text.encode(encoding))
        caplog.clear()
        assert classes_of("old.csv")[0][1:] == classes_of("unicode.csv")[0][1:]
        said = caplog.messages[0]
        assert re.match("old.csv: it is read as (Mac Roman|Windows-1252).* save it as UTF-8", said)


@pytest.mark.parametrize("saved, shown", [("cp1252", "mac-roman"), ("mac-roman", "cp1252")])
@pytest.mark.parametrize("quotes", ['""', "“”", ("«\xa0", "\xa0»")])
@pytest.mark.parametrize("hand", ["pas d’as", "CŒURS\xa0>= 4", "zéro as", "2 à 3 as", "2–3 aces"])
def test_a_hand_is_the_same_in_the_other_old_encoding(folder, saved, shown, quotes, hand):
    text = f"[[class]]\nhand = {hand.join(quotes)}\n"
    (folder / "meant.toml").write_bytes(text.encode())
    (folder / "shown.toml").write_bytes(text.encode(saved).decode(shown).encode())
    assert classes_of("shown.toml") == classes_of("meant.toml")


def test_a_name_keeps_the_letters_that_a_hand_would_take_for_signs(folder):
    (folder / "card.toml").write_bytes('name = "ó † x² 2"\n[[rule]]\nbid = 50\n'.encode())
    assert read_card("card.toml").name == "ó † x² 2"


@pytest.mark.parametrize("end", ["", "\n\x1a"])
def test_a_last_accent_is_not_taken_for_half_a_letter(folder, end):
    assert classes_in(folder, f"main;nom\nun as;carré{end}".encode("cp1252")) == [("carré", 50)]


def test_a_formula_gives_its_saved_value_and_is_refused_without_one(folder):
    workbook(S=[["hand", "bid"], ["aces >= 2", "=60+5"]]).save("new.xlsx")
    with pytest.raises(InputError, match="row 2: the formula in B2 has never been worked out"):
        read_classes("new.xlsx")
    with zipfile.ZipFile("new.xlsx") as new, zipfile.ZipFile("saved.xlsx", "w") as saved:
        for name in new.namelist():
            saved.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>65</v>", new.read(name)))
    assert read_classes("saved.xlsx")[0].bid == 65
    workbook(S=[["name", "hand"], ["#REF!", "aces >= 2"]]).save("error.xlsx")
    with pytest.raises(InputError, match="A2 shows the error"):
        read_classes("error.xlsx")


def test_a_workbook_is_bounded_once_unpacked(folder, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 100_000)
    far = workbook(S=[["hand"], ["aces >= 2"]])
    far["S"]["XFD3"] = "far away"
    for book in (far, workbook(S=[["x" * 30_000 + str(n)] for n in range(4)])):
        book.save("big.xlsx")
        with pytest.raises(InputError, match="unpacked, it is over"):
            read_classes("big.xlsx")


def test_a_workbook_of_deals(folder):
    (folder / "deals.txt").write_text(DEALS, encoding="utf-8")
    hands = DEAL[2:].split()
    seats = [
        ["Board", "North", "East", "South", "West", "Declarer", "Trump"],
        [1, *hands, "S", "D"],
    ]
    workbook(Seats=seats, Bare=[[DEAL, "N", "H", 40]]).save("deals.xlsx")
    assert deals_of("deals.xlsx") == deals_of("deals.txt")
