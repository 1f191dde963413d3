"""What the page keeps in a browser, and the notebooks that it gives out."""

import csv
import json
import re
import zipfile

import pytest
from support import HAND, TESTS
from support.matches import deal_now, my_turn, play_on, start_playing
from support.releases import RELEASED

import fouine_sim

pytestmark = pytest.mark.slow
NAME = '=1+1 <img src=x>, "é" | a/b'


def storing(items):
    """A script that stores these before the page first opens."""
    return f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(items)});"


def figures(text):
    return re.findall(r"\d+(?:,\d+)?", text)


def test_the_language_table_and_averages_of_0_2_0_are_read_and_left_alone(open_on_phone):
    with zipfile.ZipFile(RELEASED / "v0_2_0" / "files.zip") as file:
        was = json.loads(file.read("browser.json"))
    phone = open_on_phone(first=storing(was["localStorage"]))
    assert phone.run("[document.documentElement.lang, byId('tables').value]") == ["fr", "well"]
    phone.tap("Exercice")
    for table, average in zip(("custom", "well"), was["averages"], strict=True):
        phone.page.select_option("#tables", table)
        assert figures(phone.text("#average")) == figures(average)
    assert was["localStorage"].items() <= phone.run("({ ...localStorage })").items()


def test_version_1_opens_whole(open_on_phone):
    kept = json.loads((TESTS / "samples" / "coach-storage-1.json").read_text(encoding="utf-8"))
    phone = open_on_phone(first=storing(kept))
    phone.tap("Deals")
    assert figures(phone.text("#played-count") + phone.text("#real-count")) == ["2", "1"]
    assert not phone.text("#troubles") and all('"version":1' in each for each in kept.values())
    phone.tap("Play")
    assert my_turn(phone) == "card"


def test_what_a_later_page_stored_is_left_alone(open_on_phone):
    phone, later = open_on_phone(), '{"version":2,"value":"anything"}'
    key = phone.run("PREFIX + 'match'")
    phone.run("([key, text]) => localStorage[key] = text", [key, later])
    phone.reload()
    play_on(start_playing(phone))
    assert "A newer coach" in phone.text("#troubles")
    assert phone.run("key => localStorage[key]", key) == later


def test_a_second_tab_loses_nothing(open_on_phone):
    first = open_on_phone()
    first.tap("Drill")
    second = open_on_phone(beside=first)
    for number, phone in enumerate((first, second, first), 1):
        phone.wait_for("#drill-keys")
        phone.tap("100", "Next hand")
        for each in (first, second):
            each.wait(f"byId('average').textContent.startsWith('Hands: {number}.')")
            each.wait_for("#drill-keys")
    play_on(start_playing(first))
    second.wait_for("#next-deal:enabled")
    assert deal_now(second) == deal_now(first)
    second.tap("Deals")
    assert second.text("#played-count").endswith(": 1")


def test_with_no_worker_the_game_goes_on_and_says_so(open_on_phone):
    phone = start_playing(open_on_phone(first="delete window.Worker"), tutor=True)
    play_on(phone)
    assert "only calls are judged" in phone.text("#troubles")


def saved(phone, kind, folder):
    with phone.page.expect_download() as download:
        phone.touch(f"#save-{kind}")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.mark.parametrize("locale", ["en-CA", "fr-CA"])
def test_its_notebooks_are_reviewed_and_fitted_and_a_name_stays_text(
    open_on_phone, tmp_path, caplog, locale
):
    phone, played = open_on_phone(locale=locale), []
    phone.hold(HAND)
    phone.touch("#first button", 3)
    for call in (1, 3, 0, 0, 0):
        phone.touch("#keys button", call)
    start_playing(phone)
    for switch in (True, False):
        play_on(phone)
        played.append(phone.run("table.result.scores"))
        if switch:
            phone.touch("#scoring")
            phone.touch("#next-deal")
    phone.touch("#views button", 3)
    phone.page.fill("#name", NAME)
    paths = [saved(phone, kind, tmp_path) for kind in ("played", "real")]
    phone.reload()
    assert phone.run("byId('name').value") == NAME and not phone.sees("img")
    here, real = (fouine_sim.review(path, deals=20, seed=1) for path in paths)
    assert here.refused.empty and real.refused.empty and str(tmp_path) not in caplog.text
    assert here.deals[["ns_score", "ew_score"]].to_numpy().tolist() == played
    assert here.deals.defenders_score.tolist() == ["never", "always"]
    assert NAME in here.people.name.tolist() and real.people.name.tolist() == [NAME]
    assert real.deals[["dealer", "calls", "declarer"]].iloc[0].tolist() == [
        *("N", "50 60 pass pass pass", "S")
    ]
    assert fouine_sim.fit(paths[1], seed=1).tables["tables"].calls.max() == 4
    with paths[0].open(encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file, delimiter=";" if "fr" in locale else ",")
        assert not [cell for row in rows for cell in row if re.match(r"[=+@]|-\D", cell)]
    phone.page.once("dialog", lambda asking: asking.accept())
    phone.touch("#forget-real")
    assert figures(phone.text("#played-count") + phone.text("#real-count")) == ["2", "0"]
