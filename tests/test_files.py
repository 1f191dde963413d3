"""Files as people really save them give the same result as clean ones."""

import unicodedata

import pytest
from support import DEAL

from fouine_sim import InputError, RunError
from fouine_sim.catalog.cards import read_card
from fouine_sim.files import writing
from fouine_sim.hands.class_files import read_classes
from fouine_sim.hands.deals import read_problems

CARD = 'name = "prudent à Québec"\n\n[[rule]]\nwhen = "aces >= 2 and my_bid == 0"\nbid = 55\n'
CLASS_TOML = '[[class]]\nname = "Élan"\nhand = "aces >= 2"\nbid = 55\n\n[[class]]\nhand = "un as"\n'
CLASS_CSV = "name,hand,bid\nÉlan,aces >= 2,55\n,un as,\n"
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
        ("classes.toml", "Mes mains\n" + CLASS_TOML),
        ("classes.csv", CLASS_CSV.replace(",", ";")),
        ("classes.csv", CLASS_CSV.replace(",", "\t")),
        (
            "classes.csv",
            "sep=;\nMes mains;;\n;;\nNOM;Main;Mise;\nÉlan;Aces ≥ 2;55,0;\n;;\n;Un As;;\n",
        ),
        ("classes.csv", 'Bid,Notes,Hand,Name\n55.0,"mine, really","aces >= 2",Élan\n,,one-ace\n'),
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
