"""review: each row by its own rules, whatever the others hold, and again from a saved review."""

import json

import pytest
from support import card, run, tables

from fouine_sim import InputError, load, review, simulate

pytestmark = pytest.mark.usefixtures("folder")
FEW = {"deals": 30, "seed": 1}
HEADINGS = "dealer,south,calls,trump,play,names,ns_total,defenders_score"
ROWS = [
    "N,Q8.K96.J75.K9,55 pass pass pass,,,a/b | B | =C | D,350,always",
    "N,Q8.K96,55 pass pass pass,,,,,",
    "E,KQT95.A7.Q86.,50 55 pass pass pass,,,,,never",
    "E,AKT95.A7.Q86.,60 pass pass pass,S,AS 6S 7S 8S / KS,A/B/C/D,,",
    "E,AKT95.A7.Q86.,50 55 pase,S,,,,under-100",
    "E,AKT95.A7.Q86.,55,ceour,,,,toujours",
]


def reviewed(*rows, **options):
    with open("book.csv", "w", encoding="utf-8") as file:
        file.write("\n".join([HEADINGS, *rows]))
    return review("book.csv", **FEW | {"target": 500} | options)


def decisions(result):
    return tables(result)["decisions"]


def test_a_deal_is_judged_alike_whatever_the_other_rows_hold():
    together = decisions(reviewed(*ROWS))
    for number in (1, 3, 4, 5, 6):
        alone = [row | {"deal": number} for row in decisions(reviewed(ROWS[number - 1]))]
        assert alone and alone == [row for row in together if row["deal"] == number]


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx", "parquet"])
def test_a_saved_review_is_reviewed_alike(kind):
    first = reviewed(*ROWS)
    first.save(f"saved.{kind}")
    again = review(f"saved.{kind}", **FEW)
    assert decisions(again) == decisions(first) and tables(again)["deals"] == tables(first)["deals"]


def test_a_review_that_kept_its_rules_only_in_its_run_still_has_them():
    first = reviewed(ROWS[0])
    saved = json.loads(first.text("json"))
    saved["tables"]["deals"] = [
        {name: value for name, value in row.items() if name not in first.run["rules"]}
        for row in saved["tables"]["deals"]
    ]
    with open("saved.json", "w", encoding="utf-8") as file:
        json.dump(saved, file)
    assert decisions(review("saved.json", **FEW)) == decisions(first)


def test_the_repeat_of_mixed_rules_imposes_none():
    first = reviewed(*ROWS)
    again = json.loads(run(*first.run["repeat"][1:], "--format", "json").stdout)
    assert again["tables"]["decisions"] == decisions(first)
    assert first.run["other_bidders"] == ["tuned-defenders"]
    assert "house rules of their own" in " ".join(first.text().split())


def test_rows_and_cells_that_are_left_out_are_told_apart():
    reviewed(*ROWS).save("saved.json")
    load("saved.json").save("page.html")
    with open("page.html", encoding="utf-8") as file:
        page = file.read()
    for said in (" ".join(load("saved.json").text().split()), page):
        assert "1 row was left out. 2 cells were left out" in said
        assert "Rows left out" in said and "Cells left out of a deal" in said
    assert "Deal 5: The calls are cut short" in page


def test_a_repeated_deal_adds_no_certainty():
    once, often = reviewed(ROWS[2]), reviewed(*[ROWS[2]] * 10)
    assert tables(often)["people"] == tables(once)["people"]
    assert often.text() == once.text()
    assert [row["repeats"] for row in tables(often)["deals"]] == [None, *[1] * 9]


def test_only_the_calls_or_only_the_cards():
    whole = decisions(reviewed(*ROWS))
    for only, is_card in (("calls", False), ("cartes", True)):
        due = [row for row in whole if (row["kind"] == "card") == is_card]
        assert decisions(reviewed(*ROWS, only=only)) == due
    finished = run("review", "book.csv", "--only", "cards", "--deals", 4)
    assert "Only the cards are judged." in " ".join(finished.stdout.split())
    with pytest.raises(InputError, match="has no play to judge"):
        reviewed(ROWS[2], only="cards")


def test_two_cards_of_one_name_are_two_people(folder):
    for name, most in (("a.toml", 55), ("b.toml", 70)):
        card(folder / name, f"up_to = {most}", heading='name = "mine"')
    for ours, theirs in (("a.toml", "b.toml"), ("a.toml+b.toml", "a.toml+b.toml")):
        simulate("log.csv", bidder=ours, opponents=theirs, deals=2, seed=1)
        people = review("log.csv", only="calls", **FEW).people
        assert sorted(people.name) == ["a.toml@club", "b.toml@club"]
