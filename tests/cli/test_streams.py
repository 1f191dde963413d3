"""The answer comes, and nothing is lost, whatever happens to the streams or the process."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND, plugin, run, start, tables

from fouine_sim import InputError, cli, evaluate
from fouine_sim.cli import streams
from fouine_sim.commands.calibrate import folder as report_folder
from fouine_sim.errors import RunError
from fouine_sim.files import writing
from fouine_sim.report.blocks import Table
from fouine_sim.report.terminal import as_text
from fouine_sim.runner.progress import Progress

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and descriptors")


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@posix
@pytest.mark.slow
def test_sigterm_leaves_no_draft_and_the_earlier_log_whole(folder):
    (folder / "log.csv").write_text("earlier")
    with start("simulate", "--deals", "1G", "--seed", 1, "--out", "log.csv") as process:
        try:
            while not any(path.stat().st_size for path in folder.glob(".log.csv.*")):
                assert process.poll() is None
                time.sleep(0.02)
        finally:
            process.terminate()
        assert process.communicate(timeout=60)[1].endswith("Stopped.\n")
    assert process.returncode == 130
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("log.csv", "earlier")]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGBREAK" if os.name == "nt" else "SIGHUP"])
def test_a_signal_to_end_saves_the_checkpoint_even_if_it_comes_twice(folder, monkeypatch, name):
    number, close = getattr(signal, name), Progress.close
    if signal.getsignal(number) != signal.SIG_DFL:
        pytest.skip("this process was told to leave that signal alone")
    seen = []

    def update(self, done, seconds_left):
        seen.append(round(done * 10**9))
        if len(set(seen) - {0}) == 3:
            signal.raise_signal(number)

    monkeypatch.setattr(Progress, "update", update)
    monkeypatch.setattr(Progress, "close", lambda self: (signal.raise_signal(number), close(self)))
    asked = "evaluate one-ace --setting declare --deals 1G --seed 1 --checkpoint run.ckpt"
    finished = run(*asked.split())
    assert (finished.returncode, finished.stderr.strip()) == (130, "Stopped.")
    (job,) = json.loads((folder / "run.ckpt").read_text())["jobs"].values()
    assert job["done"] == seen[-1]


def test_ctrl_c_that_cannot_be_raised_still_takes_the_draft_away(folder, monkeypatch):
    class Callback:
        def __del__(self):
            raise KeyboardInterrupt

    left = []
    monkeypatch.setattr(sys, "unraisablehook", cli._unraisable)
    monkeypatch.setattr(sys, "__unraisablehook__", lambda problem: None)
    monkeypatch.setattr(os, "_exit", lambda status: left.append((status, os.listdir())))
    with writing.replacing("log.csv") as draft:
        draft.write_text("half")
        Callback()
        draft.touch()
    assert left == [(130, [])]


@posix
@pytest.mark.slow
@pytest.mark.parametrize("how", ["closed", "broken"])
def test_without_standard_error_the_result_still_comes(how):
    reader, writer = os.pipe()
    os.close(reader)
    shell = ["sh", "-c", 'exec "$@" 2>&-', "sh"] if how == "closed" else []
    words = [*shell, *COMMAND, "evaluate", "one-ace", "--deals", "100", "--format", "json"]
    finished = subprocess.run(words, stdout=subprocess.PIPE, stderr=writer, timeout=600)
    os.close(writer)
    assert finished.returncode == 0
    assert json.loads(finished.stdout)["tables"]["declare"][0]["deals"] == 100


@pytest.mark.parametrize("progress", [None, True])
def test_the_library_needs_no_standard_error(monkeypatch, progress):
    expected, closed = tables(evaluate("one-ace", deals=100, seed=1)), io.StringIO()
    closed.close()
    for stream in (None, closed, Failing(errno.EPIPE)):
        monkeypatch.setattr(sys, "stderr", stream)
        assert tables(evaluate("one-ace", deals=100, seed=1, progress=progress)) == expected
        bar = Progress(progress)
        bar.count(5)
        bar.close()
        assert not bar.shown


def test_a_closed_pipe_is_no_error_on_windows_either_but_a_full_disk_is(monkeypatch):
    def show_on(number):
        monkeypatch.setattr(sys, "stdout", streams._guarded(Failing(number), must_work=True))
        streams.show("The answer.")

    show_on(errno.EINVAL)
    with pytest.raises(RunError, match="Could not write the output"):
        show_on(errno.ENOSPC)


@pytest.mark.slow
def test_what_a_plugin_prints_goes_to_standard_error(folder):
    body = "print('loading')\n@bidder\ndef talks(view):\n    print('thinking')\n    return 0\n"
    talks = plugin(folder / "talks.py", body)
    finished = run("compare", talks, "bold", "--deals", 2, "--format", "json")
    assert json.loads(finished.stdout)["tables"]["pairs"][0]["deals"] == 2
    assert "loading" in finished.stderr and "thinking" in finished.stderr
    assert run("compare", "--help").stdout.startswith("Usage")


@pytest.mark.parametrize(
    "encoding, expected",
    [
        ("cp1252", ["Hand             Gain", "-----------   -------", "aces >= 2     12 ±0.5"]),
        (
            "ascii",
            ["Hand               Gain", "-----------   ---------", "aces >= 2     12 +/-0.5"],
        ),
    ],
)
def test_a_table_stays_in_line_in_a_narrow_encoding(monkeypatch, encoding, expected):
    rows = [["aces ≥ 2", "12 ±0.5"], ["♠A≥1,≤3,x", "7"]]
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", out)
    streams.show(as_text(["If ≥ 2:", Table(["Hand", "Gain"], rows)], streams.spelled) + "\n")
    lines = out.buffer.getvalue().decode(encoding).splitlines()
    assert lines == ["If >= 2:", "", *expected, "SA>=1,<=3,x".ljust(len(expected[0]) - 1) + "7"]


def test_a_forbidden_folder_is_tried_once(folder, monkeypatch):
    tried, mkdir = [], os.mkdir

    def forbidden(path, *rest):
        if Path(path).parent.name != "report":
            return mkdir(path, *rest)
        tried.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "mkdir", forbidden)
    with pytest.raises(InputError, match="Cannot write in report: Access is denied"):
        report_folder.check("report")
    assert len(tried) == 1 and not os.listdir()
