"""The page of a review, opened in a real browser, and the names in its saved tables."""

import csv
import itertools
import re

import openpyxl
import pytest
from support.pages import opened

from fouine_sim import load, review

pytestmark = pytest.mark.slow
NAMES = ("=1+1", "<b>Bo</b> & {{ co }}", '"><img src=x>', "W" * 60)
HANDS = ("KQ.KT65.A5.J5", "76.87.8.KT976", "AJ9.Q9.K97.AQ", "T85.AJ.QJT6.8")
NOTED = [
    ("dealer", "north", "east", "south", "west", "calls", "trump", "play", "names"),
    ("N", *HANDS, "pass 55 pass 60 pass", "H", "6H 7H QH JH 9H AH KH 8H 8C", "/".join(NAMES)),
    ("N", HANDS[0], "", "", "", "pass 55 60 65 70 75 100", "", "", "/".join(NAMES)),
    ("W", "", HANDS[1], "", "", "pass pass pass pass", "", "", "/".join(NAMES)),
    ("N", HANDS[0], "", "", "", "<i>50</i>", "", "", ""),
]


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    place = tmp_path_factory.mktemp("review")
    with open(place / "book.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(NOTED)
    result = review(place / "book.csv", deals=1500, seed=1, threads=1)
    result.save(place / "review.html")
    return place / "review.html", result


@pytest.fixture(scope="module")
def page(browser, reviewed):
    page, troubles = opened(browser, reviewed[0])
    assert not troubles
    return page


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


@pytest.mark.parametrize("width", [1280, 375, 320])
def test_nothing_overlaps_or_scrolls_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    boxes = page.eval_on_selector_all(
        ".hand, .move, .mistakes > li",
        "all => all.map(each => each.getBoundingClientRect().toJSON())",
    )
    assert len(boxes) > 30
    for one, other in itertools.combinations(boxes, 2):
        assert any(
            min(one[end], other[end]) - max(one[start], other[start]) < 1
            for start, end in (("left", "right"), ("top", "bottom"))
        )


def test_tricks_are_in_the_order_played(page):
    assert texts(page, "#deal-1 .tricks .what") == "♥6 ♥7 ♥Q ♥J ♥9 ♥A ♥K ♥8 ♣8".split()
    seats = [NAMES[seat] for seat in (0, 1, 2, 3, 2, 3, 0, 1, 3)]
    assert texts(page, "#deal-1 .tricks small") == seats
    assert texts(page, "#deal-1 .wins .what") == ["♥Q", "♥A"]


def test_each_call_stands_under_its_seat(page):
    assert texts(page, "#deal-2 .calls th") == [*NAMES[1:], NAMES[0]]
    calls = [text.split(" ")[0] for text in texts(page, "#deal-2 .calls td")]
    assert calls == ["pass", "55", "60", "65", "", "70", "75", "100"]
    assert texts(page, "#deal-3 h2") == ["Deal 3: All four pass"]


def test_every_mistake_is_marked_in_words_where_it_was_made(page, reviewed):
    mistakes = reviewed[1].decisions.query("mistake")
    assert len(mistakes) > 1
    assert len(texts(page, ".move .mark")) == len(texts(page, ".mistakes > li")) == len(mistakes)
    wild = mistakes.query("deal == 2 and chosen == '100'").iloc[0]
    link = page.locator("#deal-2 a.move", has_text="100")
    assert "✗" in link.inner_text() and "Mistake" in link.text_content()
    lesson = page.inner_text(link.get_attribute("href"))
    assert f"Chose 100, which cost {wild.loss:.1f}" in lesson and "Better: a pass." in lesson
    assert page.evaluate("[...document.links].every(each => document.querySelector(each.hash))")


def test_a_mistake_shows_its_moment_and_its_reason(page, reviewed):
    moment = page.locator("#deal-2 .mistakes > li", has_text="Chose 100")
    assert texts(moment, ".held li") == ["♠ K Q", "♥ K 10 6 5", "♦ A 5", "♣ J 5"]
    assert texts(moment, "dd b") == ["pass", "55", "60", "65", "70", "75"]
    assert "With 100, your side fails its contract" in moment.inner_text()
    step = reviewed[1].decisions.query("mistake and kind == 'card'").step.iloc[0] - 1
    card = page.locator(".mistakes > li", has_text="The trick so far").first
    assert len(re.findall(r"\w+", " ".join(texts(card, ".held li")))) == 10 - step // 4
    assert len(texts(card, "dd b")) == step % 4 and "of the time" in card.inner_text()


def test_names_and_cells_stay_text_in_the_page(page):
    assert sorted(texts(page, "#people tbody th")) == sorted(NAMES)
    for deal in (1, 2, 3):
        seated = texts(page, f"#deal-{deal} .hand h3")
        assert [text.split(" ", 1)[1] for text in seated] == list(NAMES)
    assert "Deal 4, line 5, column F (calls)" in page.inner_text("#refused")
    assert page.locator("th b, h3 b, b b, i, img, script").count() == 0


def test_names_stay_text_in_saved_tables(reviewed, folder):
    for kind in ("csv", "xlsx"):
        reviewed[1].save(f"saved.{kind}")
        assert sorted(load(f"saved.{kind}").people.name) == sorted(NAMES)
    with open("saved.csv", newline="", encoding="utf-8-sig") as file:
        assert not any(cell.startswith("=") for row in csv.reader(file) for cell in row)
    cells = [
        cell for sheet in openpyxl.load_workbook("saved.xlsx") for row in sheet for cell in row
    ]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}


@pytest.mark.parametrize("kind", ["json", "xlsx", "parquet"])
def test_a_saved_review_gives_the_same_page(reviewed, folder, kind):
    reviewed[1].save(f"saved.{kind}")
    load(f"saved.{kind}").save("again.html")
    assert (folder / "again.html").read_bytes() == reviewed[0].read_bytes()
