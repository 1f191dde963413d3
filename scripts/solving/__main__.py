"""Learn the weights of `solved` again: python -m scripts.solving --help"""

import io
import logging
from pathlib import Path

import click
import numpy as np

from fouine_sim.bidders.solved import MODELS_FILE
from fouine_sim.files import writing
from fouine_sim.options.settings import Machine
from fouine_sim.runner.study import runner_on
from scripts.solving.self_play import solved_models


@click.command()
@click.option("--seed", default=1)
@click.option("--effort", default=1.0, help="The share of the usual deals and rounds.")
@click.option("--threads", type=int)
@click.option("--out", default=MODELS_FILE, type=Path)
def main(seed: int, effort: float, threads: int | None, out: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    with runner_on(Machine.read(threads, None, None)) as runner:
        rows = solved_models(runner, seed, effort)
    np.save(content := io.BytesIO(), rows)
    writing.write(out, content.getvalue())
    print(f"Wrote {out}: {rows.nbytes / 1e6:.2f} MB.")


main()
