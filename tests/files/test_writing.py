"""Replacing a file never loses the earlier one, nor a finished new one."""

import logging
import os
from pathlib import Path

import pytest

from fouine_sim.errors import InputError, RunError
from fouine_sim.files import exits, writing


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def save_log(text):
    with writing.replacing("log.csv", keep_old=True) as draft:
        draft.write_text(text)


def hold_open(monkeypatch, name):
    """As Excel does on Windows: the file can be neither renamed nor replaced."""
    replace = os.replace

    def refusing(source, target):
        if name in (Path(source).name, Path(target).name):
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def test_each_earlier_file_that_differs_is_renamed_with_a_notice(folder, caplog):
    caplog.set_level(logging.INFO, "fouine_sim")
    save_log("one")
    save_log("one")
    assert contents(folder) == {"log.csv": "one"} and not caplog.messages
    number = (folder / "log.csv").stat().st_ino
    save_log("two")
    assert caplog.messages == ["The earlier log.csv is kept as log.csv.1.bak."]
    assert (folder / "log.csv.1.bak").stat().st_ino == number
    save_log("one")
    save_log("six")
    assert contents(folder) == {"log.csv": "six", "log.csv.1.bak": "one", "log.csv.2.bak": "two"}


def test_the_earlier_file_stays_in_place_until_the_new_one_is_whole(folder):
    save_log("one")
    with pytest.raises(KeyboardInterrupt), writing.replacing("log.csv", keep_old=True) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert contents(folder) == {"log.csv": "one"}


def test_ctrl_c_between_the_two_renamings_puts_the_earlier_file_back(folder, monkeypatch):
    save_log("one")
    replace = os.replace

    def interrupted(source, target):
        if source.suffix == ".tmp":
            raise KeyboardInterrupt
        replace(source, target)

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_log("two")
    assert contents(folder) == {"log.csv": "one"}


def test_leaving_at_once_takes_the_draft_away(folder):
    with pytest.raises(SystemExit), writing.replacing("log.csv") as draft:
        draft.write_text("half")
        exits.tidy()
        left = contents(folder)
        raise SystemExit
    assert left == {}


def test_a_file_open_in_excel_is_refused_before_the_run(folder, monkeypatch):
    save_log("one")
    monkeypatch.setattr(writing, "WINDOWS", True)
    assert writing.check_writable("log.csv").name == "log.csv"
    hold_open(monkeypatch, "log.csv")
    with pytest.raises(InputError, match="log.csv: it is open in another program"):
        writing.check_writable("log.csv")
    assert contents(folder) == {"log.csv": "one"}


def test_a_file_opened_during_the_run_leaves_the_new_one_named(folder, monkeypatch):
    save_log("one")
    hold_open(monkeypatch, "log.csv")
    with pytest.raises(RunError, match=r"kept as .*log\.new-1\.csv"):
        save_log("two")
    for text in ("a save", "a later save"):
        with pytest.raises(RunError, match=r"kept as .*log\.new-2\.csv"):
            writing.write("log.csv", text)
    expected = {"log.csv": "one", "log.new-1.csv": "two", "log.new-2.csv": "a later save"}
    assert contents(folder) == expected
