"""What a second thread gains, against what a second copy of playout.c gains."""

import time
from functools import partial

import numpy as np

import fouine_sim
from fouine_sim import catalog
from fouine_sim.catalog.cards import parse_card
from fouine_sim.commands.optimize import candidates, edits
from fouine_sim.commands.optimize.scorer import CardScorer, SearchDeals
from fouine_sim.commands.optimize.search import USUAL_RULES, CardSearch
from fouine_sim.commands.optimize.settings import DEALS
from fouine_sim.game.rules import Rules
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Block, Table
from fouine_sim.runner.study import runner_on
from scripts.bench.builds import cpus, playout, playout_rate
from scripts.bench.timing import declare_rate, in_turns, summary

ROUNDS = 6


def search_rate(threads: int) -> float:
    """Each kind of step of a default `optimize`, once, on its own number of deals."""
    card = parse_card(catalog.card_text(catalog.bidder("fighter")))
    # A real search has not met its cards before, but has played most of its deals.
    candidates._count.cache_clear()
    candidates._rule.cache_clear()
    with runner_on(Machine(threads=threads, progress=False)) as runner:
        scorer = CardScorer(runner, SearchDeals.of(catalog.player("club"), 1, DEALS), Rules())
        search, started = (
            CardSearch(scorer, USUAL_RULES, np.random.default_rng(1)),
            time.perf_counter(),
        )
        goal = search.beating(catalog.bidder("customary"))
        card = search.tune(card, goal)
        search.rewrite(search.best_of(card, edits.nudges(card), goal), goal)
    return 1 / (time.perf_counter() - started)


def match_rate(threads: int) -> float:
    asked = {"matches": 60_000, "deals": 100, "seed": 1, "threads": threads, "progress": False}
    return 1 / fouine_sim.compare("tuned", "fighter", **asked).run["seconds"]


def measure() -> list[Block]:
    work = {
        "evaluate, with random": lambda threads: declare_rate("random", 3_000_000, threads=threads),
        "optimize": search_rate,
        "Matches of tuned against fighter": match_rate,
    }
    with playout(cpus()[-1]) as program:
        trials = {}
        for name, rate in work.items():
            for count in (1, 2):
                trials[f"{name} {count}"] = partial(rate, count)
                trials[f"c {name} {count}"] = partial(playout_rate, program, 1_500_000, count)
        rates = in_turns(trials, ROUNDS, warm_up=True)
    rows = []
    for name, least in zip(work, (0.9, 0.85, 0.85), strict=True):
        ours, theirs = (np.divide(rates[f"{x} 2"], rates[f"{x} 1"]) for x in (name, f"c {name}"))
        rows.append([name, summary(ours), summary(theirs), summary(ours / theirs), least])
    return [Table(["Work", "Its speed-up", "That of playout.c", "Their ratio", "Must reach"], rows)]
