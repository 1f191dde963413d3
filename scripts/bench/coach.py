"""The coach's page: how good its first choice is, its size, and how long it takes to make."""

import tempfile
import time
from pathlib import Path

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
from scripts.bench.timing import HEADINGS

PAGE_SEED, CHECK_SEED = 1, 2
POSITIONS, CHECK_DEALS, TRIES = 200, 20_000, 100


def measure(deals: int = DEALS, count: int = POSITIONS) -> list[Block]:
    with tempfile.TemporaryDirectory() as folder:
        path, started = Path(folder) / "coach.html", time.perf_counter()
        settings = CoachSettings.read(
            path, LineupOptions(), Rules(), Machine(threads=2), deals, PAGE_SEED
        )
        found = coach(settings)
        path.write_text(render(found), encoding="utf-8")
        building, size = time.perf_counter() - started, path.stat().st_size
    with runner_on(settings.machine) as runner:
        rows = [row for table in found.tables for row in _losses(runner, table, count)]
    rows += [
        ["Size, in MB", f"{size / 1e6:.2f}", "5"],
        ["Seconds to build it", f"{building:.0f}", ""],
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
