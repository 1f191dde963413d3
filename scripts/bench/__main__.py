"""Measure speed, memory and strength: python -m scripts.bench [PART]...

Each part rewrites its own section of results/benchmarks.md or docs/ladder.md.
"""

import sys

from scripts.bench import (
    audit,
    bidding,
    classes,
    coach,
    languages,
    learning,
    loop,
    measuring,
    players,
    review,
    runs,
    scale,
    threads,
)
from scripts.publish import DOCS, RESULTS, machine, section

PARTS = {
    "loop": loop.measure,
    "threads": threads.measure,
    "bidding": bidding.measure,
    "learning": learning.measure,
    "audit": audit.measure,
    "solver": players.measure_solver,
    "ladder": players.measure_ladder,
    "waiting": runs.measure_waiting,
    "languages": languages.measure,
    "verdicts": runs.measure_verdicts,
    "memory": runs.measure_memory,
    "classes": classes.measure,
    "measuring": measuring.measure,
    "scale": scale.measure,
    "cards": review.measure_cards,
    "review": review.measure_review,
    "judging": review.measure_judging,
    "coach": coach.measure,
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    raise SystemExit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    page = DOCS / "ladder.md" if name == "ladder" else RESULTS / "benchmarks.md"
    section(page, name, [*PARTS[name](), machine()])
