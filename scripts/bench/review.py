"""Advice on a card and reviews: how long they take, and whether losses order the strategies."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import fouine_sim
from fouine_sim.commands.review.settings import LAYOUTS
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.numbers import amount
from scripts.bench.runs import HAND
from scripts.bench.timing import COMMAND, HEADINGS, in_turns, ratio, seconds, spawn
from scripts.publish import PLAIN

# The first cards are the slowest to judge, with most choices and most of the deal to play.
QUESTIONS = {
    "The opening lead": {"after": "70,pass,pass,pass", "trump": "S", "played": "none"},
    "A discard at the first trick": {"after": "55,pass,60,pass,pass", "trump": "C", "played": "AC"},
}


def measure_cards(rounds: int = 6) -> list[Block]:
    trials = {"import": lambda: spawn([sys.executable, "-c", "import numba, pandas"])[0]}
    for name, options in QUESTIONS.items():
        words = [word for key, value in options.items() for word in (f"--{key}", value)]
        trials[name] = partial(seconds, "advise", HAND, *words)
    times, rows = in_turns(trials, rounds, warm_up=True), []
    for name, options in QUESTIONS.items():
        cards = fouine_sim.advise(HAND, seed=1, **options).cards
        widest = max((cards[f"{n}_high"] - cards[n]).max() for n in ("mean_score", "behind_best"))
        rows += [
            [
                f"{name}, against importing numba and pandas",
                ratio(times[name], times["import"]),
                "6",
            ],
            ["Its widest interval, in points", f"±{widest:.2f}", "about ±1.5"],
        ]
    return [Table([*HEADINGS[:2], "At most"], rows)]


def measure_review(deals: int = 30, layouts: int = LAYOUTS) -> list[Block]:
    with tempfile.TemporaryDirectory() as folder:

        def timed(size: int, effort: int) -> tuple[float, float]:
            log = Path(folder) / f"{size}.csv"
            fouine_sim.simulate(log, deals=size, seed=1, bidder="tuned", opponents="customary")
            return spawn([*COMMAND, "review", log, "--deals", effort, "--seed", 1, "--threads", 2])

        start = min(timed(1, 1)[0] for _ in range(2))
        usual = timed(deals, layouts)
        few, many = (timed(size, layouts // 20) for size in (deals, 10 * deals))
    rows = [
        [f"{deals} whole deals on two threads, in seconds", f"{usual[0]:.0f}", "about 120"],
        ["Their peak resident MB", f"{usual[1]:.0f}", ""],
        ["Ten times the deals: time", f"{(many[0] - start) / (few[0] - start):.1f}", "about 10"],
        ["Ten times the deals: peak memory", f"{many[1] / few[1]:.2f}", "about 1"],
    ]
    return [Table([*HEADINGS[:2], "At most"], rows)]


def measure_judging(deals: int = 150, layouts: int = 500) -> list[Block]:
    seats = [("customary", "random"), ("tuned", PLAIN), ("customary", "club"), ("tuned", "expert")]
    sides = {"bidder": fouine_sim.Team(*seats[::2]), "opponents": fouine_sim.Team(*seats[1::2])}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.parquet"
        fouine_sim.simulate(log, deals=deals, seed=1, **sides)
        found = fouine_sim.review(log, deals=layouts, seed=1)
    names = found.decisions.groupby("seat").name.first()
    people = found.people.set_index("name")
    rows = [
        [bidder, player.rpartition(":")[2]]
        + [
            amount(dict(people.loc[names[seat]]), f"{n}_loss", signed=False)
            for n in ("bidding", "play")
        ]
        for seat, (bidder, player) in zip("NESW", seats, strict=True)
    ]
    return [Table(["Bidder", "Player", "Bidding loss a deal", "Play loss a deal"], rows, 2)]
