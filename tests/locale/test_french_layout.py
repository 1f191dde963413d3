"""French is longer than English, and must still fit a chart and a phone."""

import itertools
from pathlib import Path

import pytest
from support import HAND
from support.bilingual import CHARTED, HOME, result, saved
from support.charts import assert_tidy
from support.pages import opened
from support.phones import MISFITS

from fouine_sim import load, redraw
from fouine_sim.report.charts import export

pytestmark = pytest.mark.slow
# Text that runs out of its own box.
SPILLS = """() => [...document.querySelectorAll("h1, h2, h3, p, li, th, td, a")].filter(each =>
  each.clientWidth && each.scrollWidth > each.clientWidth + 1).map(each => each.textContent)"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Saved in English, and drawn again in French: the page, and the figures."""
    place, figures = tmp_path_factory.mktemp("rapport"), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "png", lambda figure: figures.append(figure) or b"")
        redraw(saved("calibrate", "en"), place, lang="fr")
    return place / "report.html", figures


@pytest.mark.parametrize("name", CHARTED)
def test_no_label_is_cut_off_or_overlaps(name, report):
    french = load(saved(name, "en"), lang="fr")
    for figure in report[1] if name == "calibrate" else french.figures().values():
        assert_tidy(figure)


def test_a_result_saved_in_french_is_drawn_as_the_english_one(folder):
    load(saved("compare", "fr")).save("again.svg")
    result("compare", "en").save("first.svg")
    assert (folder / "again.svg").read_bytes() == (folder / "first.svg").read_bytes()


def test_the_report_and_the_review_fit_a_phone(browser, report, folder):
    result("review", "en").save("revue.html", lang="fr")
    for path, words in ((report[0], "Ouvrez si personne"), (folder / "revue.html", "doit fournir")):
        page, troubles = opened(browser, path)
        assert not troubles and page.get_attribute("html", "lang") == "fr"
        assert words in page.inner_text("body")
        for width in (375, 320):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(SPILLS) == []
        page.close()


def test_the_coach_switches_language_and_keeps_the_hand(open_on_phone):
    result("coach", "en")
    phone = open_on_phone(Path(HOME.name) / "coach-en.html")
    phone.hold(HAND)
    english = phone.text("#app")
    phone.tap("Français")
    assert phone.page.get_attribute("html", "lang") == "fr" and "A R 10 9 5" in phone.text("#hand")
    assert "Passe" in phone.text("#keys") and "Undo" not in phone.text("#app")
    phone.tap("English")
    assert phone.text("#app") == english
    phone.tap("Français")
    phone.page.reload()
    phone.page.wait_for_selector("html[lang=fr] #app")


@pytest.mark.parametrize("size", [(320, 568), (667, 375)])
def test_the_french_coach_fits_a_small_screen(open_on_phone, size):
    result("coach", "fr")
    phone = open_on_phone(Path(HOME.name) / "coach-fr.html", *size)
    assert phone.page.get_attribute("html", "lang") == "fr"
    phone.hold(HAND)
    steps = ("#to-calls", "#to-cards", "#to-score")
    views = (f"#views :nth-child({n})" for n in (1, 4, 5, 6, 3))
    for key in itertools.chain(steps, views, ["#drill-keys :last-child"]):
        phone.touch(key)
        assert phone.page.evaluate(MISFITS) == []
