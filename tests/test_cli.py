"""The command, run as users run it."""

import json
import os
import pty
import signal
import subprocess
import sys
import termios
import time

import pytest
from support import COMMAND, DEAL, HAND, card, plugin, run, spawn, start, wait_for

from fouine_sim import __version__, evaluate
from fouine_sim.cli import cli
from fouine_sim.report.context import repeat_command


def test_help_and_version_import_neither_numba_nor_pandas():
    for words in (["--help"], ["--version"], *([name, "--help"] for name in cli.commands)):
        finished = run(*words, env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert finished.returncode == 0
        assert "numba" not in finished.stderr and "pandas" not in finished.stderr
    assert run("--version").stdout.strip().endswith(__version__)


def test_results_go_to_standard_output_and_the_drawn_seed_to_standard_error(folder):
    finished = run("evaluate", "un as", "--deals", "2k", "--format", "json", "--out", "out.csv")
    seed = json.loads(finished.stdout)["run"]["seed"]
    assert f"--seed {seed}" in finished.stderr
    assert (folder / "out.csv").read_text() == evaluate("one-ace", deals=2000, seed=seed).text(
        "csv"
    )


@pytest.mark.parametrize(
    "words, message",
    [
        (["evaluate", "one-aec"], 'Did you mean "one-ace"?'),
        (["evaluate", "--deals", "1G", "--out", "missing/out.csv"], "there is no folder missing"),
        (["evaluate", "--out", "out.xlsx"], "End its name in .json"),
        (["evaluate", "--out", "."], "is a folder"),
        (["evaluate", "--classes", "mine.csv", "--out", "mine.csv"], "would overwrite"),
        (["evaluate", "--checkpoint", "run.json", "--out", "run.json"], "would overwrite"),
        (["evaluate", "--deels", "5"], "--deals"),
        (["compare", "missing.toml", "bold"], "Cannot read missing.toml"),
        (["solve"], "Give a deal"),
        (["simulate", "--out", "log.txt"], "End its name in .parquet"),
        (["optimize", "--out", "card.json"], "End its name in .toml"),
        (["calibrate", "--out", "report", "--from", "missing.json"], "Cannot read"),
        (["strategies", "club"], "is not a bidding card"),
    ],
)
def test_bad_input_exits_with_two_and_no_traceback(folder, words, message):
    finished = run(*words)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert message in finished.stderr and "Traceback" not in finished.stderr
    assert not list(folder.iterdir())


def test_a_failed_run_exits_with_one(folder):
    finished = run(
        "evaluate",
        "--bidder",
        plugin(folder / "bad.py", "@bidder\ndef bad(view):\n    return 52\n"),
    )
    assert (
        finished.returncode == 1
        and "called 52" in finished.stderr
        and "Traceback" not in finished.stderr
    )


@pytest.mark.parametrize("player", ["club", "open-cards", "search"])
def test_a_long_run_shows_its_time_and_ctrl_c_stops_it_cleanly(folder, player):
    with start("evaluate", "--player", player, "--deals", "1G", "--out", "out.json") as process:
        wait_for(process, "This will take about")
        process.send_signal(signal.SIGINT)
        out, notices = process.communicate(timeout=30)
    assert (process.returncode, out, notices.strip()) == (130, "", "Stopped.")
    assert not list(folder.iterdir())


def test_ctrl_c_stops_a_plugin_that_never_returns(folder):
    body = "@player\ndef stuck(view):\n  while random_below(view, 2**62): pass\n  return 1\n"
    with start("evaluate", "--player", plugin(folder / "stuck.py", body)) as process:
        wait_for(process, "Seed")
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


def test_a_terminal_gets_a_progress_bar():
    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with subprocess.Popen([*COMMAND, "evaluate", "--deals", "1G"], stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"% |" not in shown:
                shown += os.read(reader, 1000)
        finally:
            process.kill()
    assert b"Playing" in shown


def test_later_runs_compile_nothing_whatever_the_options(folder):
    mine = card(folder / "new.toml", 'up_to = "41 + 3*kings + 4*trumps"')
    for words in (
        [
            "evaluate",
            "fives > tens",
            "--partner",
            "trumps > 1",
            "--by",
            "voids",
            "--trump",
            "H",
            "--after",
            "50",
        ],
        [
            "evaluate",
            "one-ace",
            "--player",
            "search",
            "--effort",
            3,
            "--auction",
            "once",
            "--dealer-must-bid",
        ],
        [
            "compare",
            mine,
            "tuned",
            "--matches",
            10,
            "--defenders-score",
            "always",
            "--player",
            "expert",
        ],
        ["compare", "open-cards", "random", "--card-play"],
        ["advise", HAND, "--score", "10,-50"],
        ["simulate", "--out", "log.csv"],
    ):
        finished = spawn(*words, "--deals", 3, "--seed", 1)
        assert (finished.returncode, finished.stderr) == (0, "")
    assert spawn("solve", DEAL, "--leads").stderr == ""


def test_output_that_is_not_utf8_spells_the_suits():
    finished = run("evaluate", HAND, "--deals", 100, env={"PYTHONIOENCODING": "ascii"})
    assert (
        finished.returncode == 0 and "SAK1095 HA7" in finished.stdout and "+/-" in finished.stdout
    )


def test_a_pipe_that_closes_early_is_no_error():
    with start("evaluate", "--deals", 100, "--seed", 1) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_printed_card_is_a_card(folder):
    (folder / "mine.toml").write_text(run("strategies", "cautious").stdout)
    assert (
        "mine against cautious is too close to call: 0.00"
        in run("compare", "mine.toml", "cautious", "--deals", 1000).stdout
    )


def test_shell_completion_offers_commands_and_strategies():
    def complete(line):
        asked = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return run(env={"_FOUINE_SIM_COMPLETE": "bash_complete"} | asked).stdout.split()

    assert complete("fouine-sim ev") == ["plain,evaluate"]
    assert complete("fouine-sim evaluate --player ex") == ["plain,expert"]


def test_the_run_holds_all_that_repeats_it():
    asked = {"by": "voids", "partner": "aces >= 1", "after": "pass", "bid": [55, 60], "trump": "h"}
    first = evaluate("five-and-void", deals=500, dealer_must_bid=True, opponents="bold", **asked)
    command = repeat_command(first._findings).replace(
        "fouine-sim", f"{sys.executable} -m fouine_sim"
    )
    again = subprocess.run(f"{command} --format csv", shell=True, capture_output=True, text=True)
    assert again.stdout == first.text("csv")
