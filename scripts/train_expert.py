"""Train the networks of `expert` and `search` from nothing. See docs/built-ins.md."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from training import beliefs, card_play
from training.tables import Pupil

from fouine_sim.players.network.weights import FOLDER

FIRST_SEED = 1000  # those below are kept for measuring
PLAY_ROUNDS, BELIEF_ROUNDS = 880, 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--play-rounds", type=int, default=PLAY_ROUNDS, help="0 keeps play.npy")
    parser.add_argument("--belief-rounds", type=int, default=BELIEF_ROUNDS)
    parser.add_argument("--out", type=Path, default=FOLDER, help="where the weights go")
    options = parser.parse_args()
    if options.seed < FIRST_SEED:
        parser.error(f"seeds below {FIRST_SEED} are kept for measuring the players")
    options.out.mkdir(parents=True, exist_ok=True)

    pupil = Pupil()
    if options.play_rounds:
        follow("play", card_play.train(pupil, options.seed, options.play_rounds))
        np.save(options.out / "play.npy", pupil.rows)
    else:
        pupil.rows[:] = np.load(FOLDER / "play.npy")
    rows = np.zeros_like(pupil.rows[0])
    follow("beliefs", beliefs.train(pupil, rows, options.seed + 1, options.belief_rounds))
    np.save(options.out / "beliefs.npy", rows)


def follow(name: str, rounds: Iterator[int]) -> None:
    start = time.monotonic()
    for number in rounds:
        if number % 20 == 0:
            print(f"{name}: round {number}, {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
