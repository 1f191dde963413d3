"""The hot loop, against tuned C and against OpenSpiel."""

import time
from functools import partial

import pyspiel

from fouine_sim.report.blocks import Block, Table
from scripts.bench.builds import Build, Cpu, cpus, playout, playout_rate
from scripts.bench.timing import HEADINGS, declare_rate, in_turns, ratio, summary
from scripts.publish import PLAIN

ROUNDS = 24
# Each takes about a fifth of a second, or as few deals as give a steady figure.
DEALS = {"random": 1_000_000, PLAIN: 500_000, "club": 800_000, "expert": 20_000}
SLOW = {"search": 3, "open-cards": 12}
BIDDERS = ("customary", "tuned")
MARKS = {"random": (1.2, 2.5), PLAIN: (0.56, 1.0), "club": (0.8, 1.5), "expert": (0.023, 0.04)}
RARE = "aces == 4 and longest == 7"


def on(cpu: Cpu) -> Table:
    with Build(cpu) as build, playout(cpu) as program:
        trials = {}
        for name, deals in (DEALS | SLOW).items():
            if name in DEALS:
                trials[f"c {name}"] = partial(playout_rate, program, DEALS["random"] // 2)
            trials[name] = partial(build.declare_rate, name, deals)
        for name in BIDDERS:
            duel = partial(build.rate, "compare", name, "fighter", player="club")
            trials[name] = partial(duel, deals=100_000)
        rates = in_turns(trials, ROUNDS, warm_up=True)
    rows = []
    for name in (*DEALS, *SLOW, *BIDDERS):
        against_c: list[object] = [""] * 3
        if name in MARKS:
            digits = 3 if name == "expert" else 2
            against_c = [ratio(rates[name], rates[f"c {name}"], digits), *MARKS[name]]
        label = "plain, as a plug-in" if name == PLAIN else name
        rows.append([label, *against_c, summary(rates[name], 0)])
    return Table([f"With {cpu.name}", "Against C", *HEADINGS[2:], "Deals a second"], rows)


def open_spiel(games: int = 5_000) -> float:
    shape = {"players": 4, "num_suits": 4, "num_cards_per_suit": 10, "num_tricks_fixed": 9}
    game = pyspiel.load_game("oh_hell", shape)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    started = time.perf_counter()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return games / (time.perf_counter() - started)


def measure() -> list[Block]:
    return [on(cpu) for cpu in cpus()]


def measure_variants() -> list[Block]:
    club = partial(declare_rate, "club", DEALS["club"])
    expert = partial(declare_rate, "expert", DEALS["expert"])
    trials = {
        "open spiel": open_spiel,
        "random": partial(declare_rate, "random", DEALS["random"]),
        "rare": partial(declare_rate, "random", DEALS["random"], RARE),
        "teams": partial(club, opponents="customary@random"),
        "club": club,
        "one seat": partial(club, opponents="customary@random+customary"),
        "expert": expert,
        "one expert": partial(expert, opponents="customary@club+customary"),
    }
    rates = in_turns(trials, ROUNDS, warm_up=True)
    rows = [
        ["random, against OpenSpiel", ratio(rates["random"], rates["open spiel"], 0), 70, 110],
        ["A rare class, against one-ace", ratio(rates["rare"], rates["random"]), 0.8, 1.0],
    ]
    for label, mixed, slowest in (
        ("Two club and two random seats, against four club", "teams", "club"),
        ("Three club seats and one random, against four club", "one seat", "club"),
        ("Three expert seats and one club, against four expert", "one expert", "expert"),
    ):
        rows.append([label, ratio(rates[mixed], rates[slowest]), 0.8, ""])
    return [Table(HEADINGS, rows)]
