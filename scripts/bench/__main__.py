"""Measure speed, memory and strength: python -m scripts.bench [PART]...

Each part rewrites its own section of results/benchmarks.md or docs/ladder.md.
`python -m scripts.bench release --help` describes a check that writes nothing.
"""

import sys

from scripts.bench import (
    audit,
    bidding,
    classes,
    coach,
    coach_page,
    commands,
    fit,
    languages,
    learning,
    loop,
    measuring,
    players,
    release,
    review,
    runs,
    scale,
    threads,
)
from scripts.publish import DOCS, RESULTS, machine, section

PARTS = {
    "loop": loop.measure,
    "commands": commands.measure,
    "variants": loop.measure_variants,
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
    "fit": fit.measure,
    "coach": coach.measure,
    "page": coach_page.measure,
}

if sys.argv[1:2] == ["release"]:
    raise SystemExit(release.main(sys.argv[2:]))
if unknown := set(sys.argv[1:]) - PARTS.keys():
    choices = f"Choose from {', '.join(PARTS)}; or put release first."
    raise SystemExit(f"No such part: {', '.join(unknown)}. {choices}")
for name in sys.argv[1:] or PARTS:
    page = DOCS / "ladder.md" if name == "ladder" else RESULTS / "benchmarks.md"
    section(page, name, [*PARTS[name](), machine()])
