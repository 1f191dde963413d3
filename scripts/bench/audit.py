"""The default audit, as a user waits for it."""

from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import COMMAND, HEADINGS, spawn


def measure(*more: str) -> list[Block]:
    words = [*COMMAND, "audit", "tuned", "--seed", "1", "--threads", "2"]
    spawn([*words, "--deals", "1000"])  # so that compiling is not timed
    taken, peak = spawn([*words, *more])
    rows = [
        ["The default audit of tuned, in seconds", f"{taken:.0f}", "about 180"],
        ["Its peak resident MB", f"{peak:.0f}", "1,500"],
    ]
    return [Table([*HEADINGS[:2], "At most"], rows)]
