"""How long fit takes, and how that grows."""

import tempfile
from pathlib import Path

from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import COMMAND, spawn
from scripts.measure_tables import FAR_TABLES, notebook


def measure() -> list[Block]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        card = Path(folder) / "table.toml"
        for deals, hands in ((2, 4), (200, 4), (2000, 4), (200, 1), (2000, 1)):
            path = notebook(Path(folder), FAR_TABLES[0], deals, hands, seed=1)
            seconds, memory = spawn(
                [*COMMAND, "fit", path, "--out", card, "--me", "N", "--threads", 2]
            )
            most = "60 s, 500 MB" if deals == 200 else "ten times that"
            rows.append(
                [
                    f"{deals:,} deals, {hands} in 4 hands known",
                    f"{seconds:.0f}",
                    f"{memory:.0f}",
                    most,
                ]
            )
    # The first run only compiles.
    return [Table(["Notebook", "Seconds", "Peak MB", "At most"], rows[1:])]
