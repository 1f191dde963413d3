"""The coach's page: how good its first choice is, its size, and how soon it answers."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from fouine_sim.commands.coach.checking import AccuracyJob, check
from fouine_sim.commands.coach.page import render
from fouine_sim.commands.coach.positions import positions
from fouine_sim.commands.coach.settings import DEALS, CoachSettings
from fouine_sim.commands.coach.study import Coached, coach
from fouine_sim.commands.coach.text import TABLES
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.options.lineup import LineupOptions
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.numbers import amount
from fouine_sim.runner.runner import Runner
from fouine_sim.runner.study import runner_on
from scripts.bench.timing import HEADINGS, summary

PAGE_SEED, CHECK_SEED = 1, 2
POSITIONS, CHECK_DEALS, TRIES = 200, 20_000, 100
ROUNDS, SLOWER = 5, 4
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NOTE_OPENING = """new MutationObserver(() => {
  if (document.getElementById("app")?.hidden === false) window.openedAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["hidden"] })"""
# The tenth card brings the advice. Reading a height makes the browser lay it out.
TENTH_CARD = """() => {
  const cards = document.querySelectorAll("#cards button");
  for (let n = 0; n < 9; n++) cards[4 * n].click();
  document.body.offsetHeight;
  const started = performance.now();
  cards[39].click();
  if (!document.getElementById("options").offsetHeight) throw Error("no advice");
  return performance.now() - started;
}"""


def measure(deals: int = DEALS, count: int = POSITIONS) -> list[Block]:
    with tempfile.TemporaryDirectory() as folder:
        path, started = Path(folder) / "coach.html", time.perf_counter()
        settings = CoachSettings.read(
            path, LineupOptions(), Rules(), Machine(threads=2), deals, PAGE_SEED
        )
        found = coach(settings)
        path.write_text(render(found), encoding="utf-8")
        building, size = time.perf_counter() - started, path.stat().st_size
        opening, answering = _waits(path)
    with runner_on(settings.machine) as runner:
        rows = [row for table in found.tables for row in _losses(runner, table, count)]
    rows += [
        ["Size, in MB", f"{size / 1e6:.2f}", "3"],
        ["Seconds to build it", f"{building:.0f}", ""],
        ["Milliseconds to open it", summary(opening, 0), ""],
        ["Milliseconds from the tenth card to the advice", summary(answering, 0), "100"],
    ]
    return [Table([*HEADINGS[:2], "At most"], rows)]


def _losses(runner: Runner, table: Coached, count: int) -> list[list[str]]:
    guide, name = table.guide, TABLES[table.code]
    seating = table.lineup.seating.with_bidder(NORTH, guide.reader())
    tried = positions(CHECK_SEED, count, seating, guide.rules)
    job = AccuracyJob(tried, seating, guide.rules, CHECK_SEED, CHECK_DEALS, TRIES)
    row = check(runner, job, [guide.options(each) for each in tried])
    return [
        [
            f"{name}: points that the first choice loses",
            amount(row, "loss", signed=False, digits=2),
            "1",
        ],
        ["The same, erring high", amount(row, "loss_at_most", signed=False, digits=2), "1"],
    ]


def _waits(path: Path) -> tuple[list[float], list[float]]:
    opening, answering = [], []
    with sync_playwright() as driver:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=program, args=OFFLINE)
        for _ in range(ROUNDS):
            page = browser.new_page(viewport={"width": 375, "height": 667}, offline=True)
            page.context.new_cdp_session(page).send(
                "Emulation.setCPUThrottlingRate", {"rate": SLOWER}
            )
            page.add_init_script(NOTE_OPENING)
            page.goto(path.as_uri())
            page.wait_for_selector("#app")
            opening.append(page.evaluate("window.openedAt"))
            answering.append(page.evaluate(TENTH_CARD))
            page.close()
    return opening, answering
