"""What release 0.2.0's page kept in a browser. It stands here since it needs Chromium."""

import json
import re
import zipfile

import pytest
from support.releases import RELEASED

from fouine_sim import coach


def figures(text):
    return re.findall(r"\d+(?:,\d+)?", text)


@pytest.mark.slow
def test_the_page_reads_the_language_table_and_averages_that_were_kept(folder, open_on_phone):
    with zipfile.ZipFile(RELEASED / "v0_2_0" / "files.zip") as file:
        was = json.loads(file.read("browser.json"))
    [kept] = was["localStorage"].values()
    coach("coach.html", deals=1, seed=1)
    phone = open_on_phone(folder / "coach.html")
    phone.tap("Drill")
    # The key names the page's own figures, which may change.
    [key] = phone.page.evaluate("Object.keys(localStorage)")
    assert re.fullmatch("fouine-coach-[0-9a-f]{12}-en", key)
    phone.page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [key, kept])
    phone.page.reload()
    phone.page.wait_for_selector("#app")
    choices = phone.page.locator("#tables button")
    assert phone.page.get_attribute("html", "lang") == "fr"
    assert choices.nth(1).get_attribute("aria-pressed") == "true"
    phone.touch(phone.page.locator("#views button").nth(1))
    for table, average in enumerate(was["averages"]):
        phone.touch(choices.nth(table))
        assert figures(phone.text("#average")) == figures(average)
    now = json.loads(phone.page.evaluate("key => localStorage.getItem(key)", key))
    assert json.loads(kept).items() <= now.items()
