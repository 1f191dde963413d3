"""The hot loop, against tuned C and against OpenSpiel."""

import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import pyspiel

from fouine_sim.report.layout import Block, Table
from scripts.bench.timing import HEADINGS, declare_rate, in_turns, ratio, summary
from scripts.publish import PLAIN

DEALS, ROUNDS = 2_000_000, 12
RARE = "aces == 4 and longest == 7"


def playouts(program: Path, copies: int) -> float:
    running = [
        subprocess.Popen([program, str(DEALS)], stdout=subprocess.PIPE) for _ in range(copies)
    ]
    return sum(float(each.communicate()[0].split()[0]) for each in running)


def open_spiel(games: int = 10_000) -> float:
    shape = {"players": 4, "num_suits": 4, "num_cards_per_suit": 10, "num_tricks_fixed": 9}
    game = pyspiel.load_game("oh_hell", shape)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    started = time.perf_counter()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return games / (time.perf_counter() - started)


def measure() -> list[Block]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "playout"
        source = "tests/yardsticks/playout.c"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        trials = {
            "open spiel": open_spiel,
            "rare": partial(declare_rate, "random", DEALS, RARE),
            "random": partial(declare_rate, "random", DEALS),
            "c": partial(playouts, program, 1),
            "plain": partial(declare_rate, PLAIN, DEALS // 2),
            "club": partial(declare_rate, "club", DEALS // 2),
            "two threads": partial(declare_rate, "random", 2 * DEALS, threads=2),
            "two c": partial(playouts, program, 2),
        }
        rates = in_turns(trials, ROUNDS)
    ours, theirs = (
        [two / one for two, one in zip(rates[pair], rates[single], strict=True)]
        for pair, single in (("two threads", "random"), ("two c", "c"))
    )
    rows = [
        ["random, against playout.c", ratio(rates["random"], rates["c"]), 0.7, 1.0],
        ["plain as a plug-in, against playout.c", ratio(rates["plain"], rates["c"]), 0.33, 0.5],
        ["club, against playout.c", ratio(rates["club"], rates["c"]), 0.2, 0.4],
        ["random, against OpenSpiel", ratio(rates["random"], rates["open spiel"], 0), 70, 110],
        ["A rare class, against one-ace", ratio(rates["rare"], rates["random"]), 0.8, 1.0],
        ["Two threads' speed-up, against two copies of playout.c", ratio(ours, theirs), 0.9, ""],
    ]
    millions = (
        f"{name} {summary([each / 1e6 for each in rates[name]])}"
        for name in ("random", "plain", "club")
    )
    return [
        Table(HEADINGS, rows),
        f"Millions of deals a second on one thread: {'; '.join(millions)}.",
    ]
