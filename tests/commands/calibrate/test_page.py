"""The report, opened in a real browser."""

import re
import shutil

import pytest
from support import AWKWARD_NAMES, card, reports
from support.pages import opened

from fouine_sim import calibrate
from fouine_sim.commands.calibrate.page import render

pytestmark = pytest.mark.slow
A4_TEXT_WIDTH = 688


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Each alone in a folder, as when it is passed round."""
    place = tmp_path_factory.mktemp("pages")
    both = {"usual": reports.written("usual", deals=2000, seed=1), "awkward": reports.awkward()}
    return {
        name: (shutil.copy(report.folder / "report.html", place / f"{name}.html"), report.result)
        for name, report in both.items()
    }


@pytest.mark.parametrize("width", [1280, 375, 320])
@pytest.mark.parametrize("name", ["usual", "awkward"])
def test_it_opens_with_no_request_no_error_and_no_sideways_scrolling(browser, pages, name, width):
    page, troubles = opened(browser, pages[name][0], width)
    assert not troubles
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    images = page.evaluate("[...document.images].map(each => [each.naturalWidth, each.alt])")
    assert len(images) >= 10 and all(size > 0 and len(alt) > 15 for size, alt in images)


def test_it_tells_the_story_of_evaluate_in_the_same_order(browser, pages):
    path, result = pages["usual"]
    page, _ = opened(browser, path)
    sections = page.evaluate("[...document.querySelectorAll('section')].map(each => each.id)")
    assert sections == ["points", "figures", "verdicts", "card", "make_rate", "method"]
    assert result.text().startswith(page.inner_text("h1"))
    one_ace = result.against_card.query("name == 'one-ace' and trumps == 4").gain.iloc[0]
    assert f"costs {one_ace:.0f}" in page.locator("#verdicts tr", has_text="One ace").inner_text()
    assert page.evaluate("[...document.links].every(each => document.querySelector(each.hash))")
    prose = page.inner_text("body").partition("To repeat it")[0]
    assert not re.search(r"\b(customary|tuned|solved|club)\b", prose)
    assert page.inner_text("pre").startswith("fouine-sim calibrate --deals 2000 --seed 1")


@pytest.mark.parametrize("rules", [6, 100])
def test_the_pocket_card_prints_on_one_page(browser, folder, rules):
    lines = (
        f'when = "aces >= 1 and points > {n} and voids == 0"\nup_to = 70' for n in range(rules)
    )
    mine = card(folder / "mine.toml", *lines)
    found = calibrate("one-ace", bidder=mine, setting="declare", deals=1, seed=1)
    (folder / "page.html").write_text(render(found._findings, {}), encoding="utf-8")
    page, _ = opened(browser, folder / "page.html", A4_TEXT_WIDTH)
    assert page.locator("#pocket li").count() > rules
    page.click("text=Show the card alone")
    alone = page.inner_text("body")
    assert "Rules:" in alone and "For example" in alone and "What this assumes" not in alone
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_a_name_stays_text(browser, pages):
    page, _ = opened(browser, pages["awkward"][0])
    for part in ("#figures", "#verdicts"):
        assert all(name in page.inner_text(part) for name in AWKWARD_NAMES)
    assert page.locator("h3 b, th b, script").count() == 0


def test_it_prints_on_a_few_pages_with_nothing_past_the_margin(browser, pages):
    page, _ = opened(browser, pages["usual"][0], A4_TEXT_WIDTH)
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH
    assert not page.locator(".link:visible").count()
    assert 2 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 6
