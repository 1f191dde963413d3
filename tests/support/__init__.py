"""What many tests share."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fouine_sim.jit import cache
from support.in_process import run_here

TESTS = Path(__file__).parents[1]
PLAIN = f"{TESTS / 'yardsticks' / 'plain.py'}:plain"
COUNT = str(TESTS / "yardsticks" / "count.toml")
BLIND = str(TESTS / "yardsticks" / "blind.toml")
HAND = "♠AK1095 ♥A7 ♦Q86 ♣-"
DEAL = "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT"
COMMAND = [sys.executable, "-m", "fouine_sim"]
UTF8 = {"PYTHONIOENCODING": "utf-8"}
Z = 1.959964

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def run(*words, env=None, **options):
    """The command's status and output. It runs in this process, unless given what needs its own."""
    if env or options:
        return spawn(*words, env=env, **options)
    return run_here(list(map(str, words)))


def spawn(*words, env=None, **options):
    """As `run`, in a new process: a second or two dearer, and it remembers nothing."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        env=os.environ | UTF8 | (env or {}),
        **pipes | {"timeout": 600} | options,
    )


def spawn_many(*commands, env=None):
    """As `spawn` for each list of words, but one new process runs them all in turn."""
    finished = subprocess.run(
        [sys.executable, TESTS / "support" / "in_process.py"],
        input=json.dumps([list(map(str, words)) for words in commands]),
        capture_output=True,
        text=True,
        timeout=600,
        env=os.environ | (env or {}),
    )
    assert finished.returncode == 0, finished.stderr
    answers = [subprocess.CompletedProcess(**each) for each in json.loads(finished.stdout)]
    answers[0].stderr += finished.stderr  # whatever was said on the way in or out
    return answers


def copy_compiled(place, but=""):
    """A cache of the test's own, as warm as the usual one, which other tests add to."""
    place.mkdir(mode=0o700)
    for file in cache.folder().glob("*.bin"):
        if not (but and but in file.name):
            shutil.copy(file, place)
    return place


@contextlib.contextmanager
def start(*words):
    """The command, left running. It is killed at the end, so that a failed test cannot hang."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, *map(str, words)], env=os.environ | UTF8, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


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
    path.write_text(
        "from numba import njit\nfrom fouine_sim.strategy import *\n" + body, encoding="utf-8"
    )
    return str(path)


AWKWARD_NAMES = ("<b>$5 & up</b>", "=1+1", "_$x^2$")


def awkward_classes(place):
    """A file of twelve classes, with names that look like code or are very long."""
    long = [f"A very long name that somebody gave to class number {n} of theirs" for n in range(8)]
    names = [*AWKWARD_NAMES, "W" * 70, *long]
    rows = [f"{name},points >= {5 * n},{50 + 5 * (n % 11)}\n" for n, name in enumerate(names)]
    (place / "classes.csv").write_text("name,hand,bid\n" + "".join(rows), encoding="utf-8")
    return place / "classes.csv"
