"""A command is its folder, its function and its options, and nothing else lists it."""

import json

import pytest
from support import TESTS

import fouine_sim
from fouine_sim import InputError, commands, load
from fouine_sim.cli import cli


def test_each_folder_has_its_record_its_function_and_its_options():
    assert sorted(cli.commands) == commands.names()
    for name in commands.names():
        assert commands.named(name).name == name
        assert name in fouine_sim.__all__ and callable(getattr(fouine_sim, name))


def stacked(path, names):
    path.write_text("table,schema,x\n" + "".join(f"{name},1,1\n" for name in names))
    return path


@pytest.mark.parametrize("name", commands.names())
def test_a_csv_is_known_by_its_tables(tmp_path, name):
    tables = commands.named(name).tables
    assert load(stacked(tmp_path / "all.csv", tables)).command == name
    # Alone, the table deals is a simulate's.
    if name != "replay":
        assert load(stacked(tmp_path / "main.csv", tables[:1])).command == name


def test_tables_that_no_command_makes_are_refused(tmp_path):
    with pytest.raises(InputError, match="its command or run is missing"):
        load(stacked(tmp_path / "result.csv", ["jokers"]))


def test_the_tables_of_a_later_command_still_open(tmp_path):
    saved = json.loads((TESTS.parent / "results" / "evaluate.json").read_text(encoding="utf-8"))
    (tmp_path / "later.json").write_text(json.dumps(saved | {"command": "../later"}))
    found = load(tmp_path / "later.json")
    assert len(found.declare) == len(saved["tables"]["declare"])
    assert "Upgrade fouine-sim" in repr(found)
