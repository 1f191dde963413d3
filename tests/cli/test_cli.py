"""The command, run as users run it."""

import json
import os
import signal
import subprocess
import time

import pytest
from support import COMMAND, HAND, plugin, posix_only, run, spawn, spawn_many, start, wait_for

from fouine_sim import __version__, evaluate
from fouine_sim.cli import cli
from fouine_sim.report.command_line import repeat_command


def test_help_and_version_import_neither_numba_nor_pandas():
    commands = [["--help"], ["--version"], *([name, "--help"] for name in cli.commands)]
    answers = spawn_many(*commands, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert [finished.returncode for finished in answers] == [0] * len(commands)
    imported = "".join(finished.stderr for finished in answers)
    assert "fouine_sim.cli" in imported
    assert "numba" not in imported and "pandas" not in imported
    assert answers[1].stdout.strip().endswith(__version__)


def test_results_go_to_standard_output_and_the_drawn_seed_to_standard_error(folder):
    finished = run("evaluate", "un as", "--deals", "2k", "--format", "json", "--out", "out.csv")
    seed = json.loads(finished.stdout)["run"]["seed"]
    assert f"--seed {seed}" in finished.stderr
    due = evaluate("one-ace", deals=2000, seed=seed).text("csv")
    assert (folder / "out.csv").read_text(encoding="utf-8-sig") == due


@pytest.mark.parametrize(
    "words, message",
    [
        (["evaluate", "one-aec"], 'Did you mean "one-ace"?'),
        (["evaluate", "--deals", "1G", "--out", "missing/out.csv"], "there is no folder missing"),
        (["evaluate", "--out", "out.docx"], "End its name in .json"),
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


@pytest.mark.slow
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


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("player", ["club", "open-cards", "search"])
def test_a_long_run_shows_its_time_and_ctrl_c_stops_it_cleanly(folder, player):
    with start(
        "evaluate", "--player", player, "--deals", "1G", "--threads", 1, "--out", "out.json"
    ) as process:
        wait_for(process, "This will take about")
        process.send_signal(signal.SIGINT)
        out, notices = process.communicate(timeout=30)
    assert (process.returncode, out, notices.strip()) == (130, "", "Stopped.")
    assert not list(folder.iterdir())


@posix_only
@pytest.mark.slow
def test_ctrl_c_stops_a_plugin_that_never_returns(folder):
    body = "@player\ndef stuck(view):\n  while random_below(view, 2**62): pass\n  return 1\n"
    with start("evaluate", "--player", plugin(folder / "stuck.py", body)) as process:
        wait_for(process, "Seed")
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


@posix_only
@pytest.mark.slow
def test_a_terminal_gets_a_progress_bar():
    import pty
    import termios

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


@pytest.mark.slow
def test_output_that_is_not_utf8_spells_the_suits():
    finished = spawn("evaluate", HAND, "--deals", 100, env={"PYTHONIOENCODING": "ascii"})
    assert (
        finished.returncode == 0 and "SAK1095 HA7" in finished.stdout and "+/-" in finished.stdout
    )


@pytest.mark.slow
def test_a_pipe_that_closes_early_is_no_error():
    with start("evaluate", "--deals", 100, "--seed", 1) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_printed_card_is_a_card(folder):
    (folder / "mine.toml").write_text(run("strategies", "cautious").stdout, encoding="utf-8")
    assert (
        "mine against cautious is too close to call: 0.00"
        in run("compare", "mine.toml", "cautious", "--deals", 1000).stdout
    )


@pytest.mark.slow
def test_shell_completion_offers_commands_and_strategies():
    def complete(line):
        asked = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return run(env={"_FOUINE_SIM_COMPLETE": "bash_complete"} | asked).stdout.split()

    assert complete("fouine-sim ev") == ["plain,evaluate"]
    assert complete("fouine-sim evaluate --player ex") == ["plain,expert"]


@pytest.mark.slow
def test_the_run_holds_all_that_repeats_it():
    asked = {"by": "voids", "partner": "aces >= 1", "after": "pass", "bid": [55, 60], "trump": "h"}
    first = evaluate("five-and-void", deals=500, dealer_must_bid=True, opponents="bold", **asked)
    # Through the system's own shell, since cmd.exe does not quote as sh does.
    words = repeat_command(first._findings).removeprefix("fouine-sim")
    line = f'"{COMMAND[0]}" -m fouine_sim {words} --format csv'
    again = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert again.stdout == first.text("csv"), again.stderr


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        (["coach"], "as in: --out coach.html"),
        (["calibrate"], "as in: --out report"),
        (["audit", "mine"], 'Did you mean "mine.toml"?'),
        (["advise", "AKT95.A7.Q86.", "--after", "50", "pass"], '"pass" is a call, not a card.'),
    ],
)
def test_a_newcomers_slip_is_met_with_its_fix(folder, words, fix):
    (folder / "mine.toml").touch()
    finished = run(*words)
    assert finished.returncode == 2 and fix in finished.stderr


def test_a_saved_result_is_announced(folder):
    finished = run("solve", "N:KJ..5. QT...T 5..A.9 97.9..", "--out", "ending.json")
    assert finished.stderr == "Wrote ending.json.\n"
