"""The report, opened in a real browser."""

import os
import re
import shutil

import pytest
import reports
from playwright.sync_api import sync_playwright
from support import AWKWARD_NAMES

pytestmark = pytest.mark.slow
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
A4_TEXT_WIDTH = 688


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Install Chromium (sudo apt-get install chromium), or set CHROMIUM to its path."
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Each alone in a folder, as when it is passed round."""
    place = tmp_path_factory.mktemp("pages")
    both = {"usual": reports.written("usual", deals=2000, seed=1), "awkward": reports.awkward()}
    return {
        name: (shutil.copy(report.folder / "report.html", place / f"{name}.html"), report.result)
        for name, report in both.items()
    }


def opened(browser, path, width=1280):
    page, seen = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda message: seen.append(message.text))
    page.on("pageerror", lambda error: seen.append(str(error)))
    page.goto(path.as_uri())
    return page, [each for each in seen if not each.startswith("data:") and each != path.as_uri()]


@pytest.mark.parametrize("width", [1280, 375, 320])
@pytest.mark.parametrize("name", ["usual", "awkward"])
def test_it_opens_with_no_request_no_error_and_no_sideways_scrolling(browser, pages, name, width):
    page, troubles = opened(browser, pages[name][0], width)
    assert not troubles
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    images = page.evaluate("[...document.images].map(each => [each.naturalWidth, each.alt])")
    assert len(images) > 20 and all(size > 0 and len(alt) > 15 for size, alt in images)


def test_it_opens_with_the_verdicts_and_ends_with_the_pocket_table_and_the_command(browser, pages):
    page, _ = opened(browser, pages["usual"][0])
    sections = page.evaluate("[...document.querySelectorAll('section')].map(each => each.id)")
    assert (sections[0], sections[-2:]) == ("verdicts", ["pocket", "method"])
    gain = pages["usual"][1].auction.set_index("name").gain_over_pass["two-aces"]
    assert f"It gains {gain:.1f}" in page.locator(".verdict", has_text="Two aces").inner_text()
    assert "Raise to 60" in page.inner_text("#verdicts") and "tuned" in page.inner_text("#pocket")
    assert page.inner_text("pre").startswith("fouine-sim calibrate --deals 2000 --seed 1")


def test_a_name_stays_text(browser, pages):
    page, _ = opened(browser, pages["awkward"][0])
    for part in ("#verdicts", "#pocket"):
        assert all(name in page.inner_text(part) for name in AWKWARD_NAMES)
    assert page.locator("h3 b, th b, script").count() == 0


def test_it_prints_on_a_few_pages_with_nothing_past_the_margin(browser, pages):
    page, _ = opened(browser, pages["usual"][0], A4_TEXT_WIDTH)
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH
    assert not page.is_visible("nav")
    assert 4 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 11
