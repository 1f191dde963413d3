"""What many tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parent
PLAIN = f"{TESTS / 'yardsticks' / 'plain.py'}:plain"
COUNT = str(TESTS / "yardsticks" / "count.toml")
BLIND = str(TESTS / "yardsticks" / "blind.toml")
HAND = "♠AK1095 ♥A7 ♦Q86 ♣-"
DEAL = "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"
COMMAND = [sys.executable, "-m", "fouine_sim"]
Z = 1.959964


def run(*words, env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        capture_output=True,
        text=True,
        timeout=600,
        env=os.environ | (env or {}),
        **options,
    )


def start(*words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, words)], **pipes)


def wait_for(process, words):
    """Read a process's notices until one has these words."""
    while words not in (line := process.stderr.readline()):
        assert line, f"it ended without saying {words!r}"
    return line


def tables(result):
    return json.loads(result.text("json"))["tables"]


def error_of(row, name):
    return (row[f"{name}_high"] - row[f"{name}_low"]) / (2 * Z)


def card(path, *rules, heading=""):
    path.write_text(heading + "".join(f"\n[[rule]]\n{rule}\n" for rule in rules), encoding="utf-8")
    return str(path)


def plugin(path, body):
    path.write_text("from numba import njit\nfrom fouine_sim.strategy import *\n" + body)
    return str(path)


AWKWARD_NAMES = ("<b>$5 & up</b>", "=1+1", "_$x^2$")


def awkward_classes(place):
    """A file of twelve classes, with names that look like code or are very long."""
    long = [f"A very long name that somebody gave to class number {n} of theirs" for n in range(8)]
    names = [*AWKWARD_NAMES, "W" * 70, *long]
    rows = [f"{name},points >= {5 * n},{50 + 5 * (n % 11)}\n" for n, name in enumerate(names)]
    (place / "classes.csv").write_text("name,hand,bid\n" + "".join(rows))
    return place / "classes.csv"
