"""What release 7bb4c14 offered, and the figures that its seeds gave, still hold."""

import inspect
import json

import pytest
from released.questions import QUESTIONS, flags, point_estimates
from support import TESTS

import fouine_sim
from fouine_sim import strategy
from fouine_sim.cli import cli

SURFACE = json.loads((TESTS / "released" / "surface.json").read_text(encoding="utf-8"))
ANSWERS = json.loads((TESTS / "released" / "answers.json").read_text(encoding="utf-8"))
SLOW = ("evaluate with plain", "compare players", "many deals", "calibrate", "check", "optimize")


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_every_command_keeps_its_flags(command):
    now = flags(cli.commands[command])
    for flag, was in SURFACE["commands"][command].items():
        assert set(was) <= set(now[flag]) if isinstance(was, list) else now[flag] == was, flag


def test_every_name_is_still_there():
    assert set(SURFACE["library"]) <= set(fouine_sim.__all__)
    assert all(hasattr(fouine_sim, name) for name in SURFACE["library"])
    assert all(hasattr(strategy, name) for name in SURFACE["strategy"])
    assert {name: getattr(strategy, name) for name in SURFACE["constants"]} == SURFACE["constants"]


@pytest.mark.parametrize("name", SURFACE["keywords"])
def test_every_function_takes_the_arguments_that_it_took(name):
    was = SURFACE["keywords"][name]
    signature = inspect.signature(getattr(fouine_sim, name))
    signature.bind_partial(**dict.fromkeys(was["keywords"]))
    assert list(signature.parameters)[: len(was["positional"])] == was["positional"]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in QUESTIONS]
)
def test_a_seed_gives_the_tables_that_it_gave(name, folder):
    assert_as_released(name, json.loads(QUESTIONS[name]().text("json")))


def assert_as_released(name, result):
    assert set(ANSWERS[name]["run"]) <= set(result["run"])
    for table, was in ANSWERS[name]["tables"].items():
        now = point_estimates(name, result["tables"][table])
        assert {column: now.get(column, "missing") for column in was} == was, table
