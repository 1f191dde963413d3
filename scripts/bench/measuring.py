"""Data for modelling: a million hands measured, and a million deals in a DataFrame."""

import sys
import time
from functools import partial

import fouine_sim
from fouine_sim.hands.notation.cards import hand_text, parse_hand
from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import HEADINGS, in_turns, spawn, summary

MILLION = 10**6
EXPRESSIONS = ("aces", "longest", "points + 5*voids")
IN_MEMORY = f"import fouine_sim; fouine_sim.simulate(deals={MILLION}, seed=1, threads=1).deals"


def _seconds(hands: list[str]) -> float:
    started = time.perf_counter()
    fouine_sim.measure(hands, *EXPRESSIONS)
    return time.perf_counter() - started


def measure() -> list[Block]:
    deals = fouine_sim.simulate(deals=MILLION // 4, seed=1, progress=False).deals.hands.tolist()
    hands = [hand for deal in deals for hand in deal[2:].split()]
    columns = {
        "hands in PBN": hands,
        "hands with suit symbols": [hand_text(parse_hand(hand)) for hand in hands[:10_000]] * 100,
        "hands, four to a deal": deals,
    }
    times = in_turns({name: partial(_seconds, column) for name, column in columns.items()}, 3)
    rows = [[f"measure a million {name}, in seconds", summary(times[name]), "3"] for name in times]
    taken, peak = spawn([sys.executable, "-c", IN_MEMORY])
    rows += [
        ["A million deals to a DataFrame on one thread, in seconds", f"{taken:.1f}", ""],
        ["Their peak resident MB", f"{peak:.0f}", "1,000"],
    ]
    return [Table([*HEADINGS[:2], "At most"], rows)]
