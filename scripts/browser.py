"""The coach's page in Chromium, for measuring it."""

import contextlib
import os
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from scripts.publish import RESULTS

PUBLISHED = RESULTS / "coach.html"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as driver:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield driver.chromium.launch(executable_path=program, args=OFFLINE)
