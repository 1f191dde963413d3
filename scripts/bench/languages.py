"""What French adds to the wait."""

import os
import re
import subprocess
from functools import partial

from fouine_sim.language import ENGLISH, FRENCH, LANGUAGES
from fouine_sim.report.blocks import Block, Table
from scripts.bench.runs import HAND
from scripts.bench.timing import COMMAND, HEADINGS, in_turns, ratio, seconds, summary

WARM = {
    "A warm run of 1,000 deals": ("evaluate", "--deals", 1000, "--seed", 1),
    "A warm advise": ("advise", HAND, "--after", "50,pass", "--seed", 1),
}


def heavy_imports(language: str) -> str:
    words, listing = [*COMMAND, "--help", "--lang", language], {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(
        words, capture_output=True, text=True, env=os.environ | listing, check=True
    )
    found = set(re.findall(r"\| +(numba|pandas)\b", done.stderr))
    return ", ".join(sorted(found)) or "neither"


def measure(rounds: int = 12) -> list[Block]:
    def timed(*words: object) -> dict[str, list[float]]:
        trials = {each: partial(seconds, *words, "--lang", each) for each in LANGUAGES}
        return in_turns(trials, rounds, warm_up=True)

    rows = []
    for name, words in WARM.items():
        times = timed(*words)
        rows.append(
            [f"{name}, French against English", ratio(times[FRENCH], times[ENGLISH]), "1.1"]
        )
    for language, taken in timed("--help").items():
        command = f"--help --lang {language}"
        rows.append([f"{command}, in seconds", summary(taken), ""])
        rows.append([f"{command} imports, of numba and pandas", heavy_imports(language), "neither"])
    return [Table([*HEADINGS[:2], "At most"], rows)]
