"""How soon a reply learns to beat `tuned`, and what `solved` costs at the table."""

import time
from functools import partial

from fouine_sim import catalog
from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.analysis.learning.reply import best_reply
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Side
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Block, Table
from fouine_sim.runner.study import runner_on
from scripts.bench.bidding import compare_rate
from scripts.bench.builds import cpus, playout, playout_rate
from scripts.bench.timing import HEADINGS, in_turns, ratio, summary

LEARNED, MEASURED, SEEDS = 400_000, 1_000_000, range(201, 205)


def learned(seed: int, deals: int = LEARNED) -> tuple[float, float]:
    """The seconds that it takes on one thread, its own play included, and its gain."""
    player = catalog.player("club")
    tuned = Side.of(catalog.bidder("tuned"), player)
    with runner_on(Machine(threads=1, progress=False)) as runner:
        started = time.perf_counter()
        found = best_reply(runner, seed, tuned.partners, player, Rules(), deals)
        taken = time.perf_counter() - started
        job = DuplicateJob(Side.of(*found.first), tuned, Rules(), seed)
        return taken, job.margin(runner.tallies([(job, MEASURED)])[0].tally)[0]


def measure() -> list[Block]:
    learned(0, 1)
    with playout(cpus()[0]) as program:
        runs = [(*learned(seed), playout_rate(program, 3_000_000)) for seed in SEEDS]
    trials = {name: partial(compare_rate, name, "club", "fighter") for name in ("solved", "tuned")}
    rates = in_turns(trials, 12, warm_up=True)
    rows = [
        [
            f"What a reply gains at least against tuned, learning on {LEARNED:,} deals",
            summary([gain for _, gain, _ in runs]),
            1.8,
            "",
        ],
        [
            "Its time on one thread, in millions of deals of playout.c",
            summary([taken * rate / 1e6 for taken, _, rate in runs], 0),
            "at most 400",
            100,
        ],
        ["A sitting with solved, against one with tuned", ratio(*rates.values()), 0.5, ""],
    ]
    return [Table(HEADINGS, rows)]
