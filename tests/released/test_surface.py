"""The commands, flags, names and keywords that each release offered are still there."""

import inspect

import pytest
from released.v0_2_0 import surface
from support.releases import stored

import fouine_sim
from fouine_sim import strategy

FIRST, SECOND = stored("v0_1_0", "surface"), stored("v0_2_0", "surface")
each_release = pytest.mark.parametrize("released", [FIRST, SECOND], ids=["0.1.0", "0.2.0"])


@each_release
def test_every_command_keeps_its_flags(released):
    commands = surface.commands()
    for command, options in released["commands"].items():
        for flag, was in options.items():
            now = commands[command][flag]
            assert set(was) <= set(now) if isinstance(was, list) else now == was, (command, flag)


@each_release
def test_every_name_is_still_there(released):
    assert set(released["library"]) <= set(fouine_sim.__all__)
    assert all(hasattr(fouine_sim, name) for name in released["library"])
    assert all(hasattr(strategy, name) for name in released["strategy"])
    assert {name: getattr(strategy, name) for name in released["constants"]} == released[
        "constants"
    ]


def test_a_star_import_gives_a_plug_in_the_names_that_it_gave():
    assert set(SECOND["strategy"]) <= set(strategy.__all__)


@pytest.mark.parametrize("name", FIRST["keywords"])
def test_every_function_takes_the_arguments_that_it_took(name):
    was = FIRST["keywords"][name]
    signature = inspect.signature(getattr(fouine_sim, name))
    signature.bind_partial(**dict.fromkeys(was["keywords"]))
    assert list(signature.parameters)[: len(was["positional"])] == was["positional"]


@pytest.mark.parametrize("name", SECOND["parameters"])
def test_every_argument_keeps_its_place_and_its_default(name):
    was, now = SECOND["parameters"][name], surface.parameters(name)
    assert {each: now.get(each) for each in was} == was
    positional = [each for each, (kind, _) in was.items() if "POSITIONAL" in kind]
    assert list(now)[: len(positional)] == positional
    added = [now[each] for each in now.keys() - was.keys()]
    assert all(default != "required" or kind.startswith("VAR") for kind, default in added)


def test_a_team_keeps_its_members_and_each_error_its_family():
    team = fouine_sim.Team("bold", "tuned", "ours")
    assert (team.first, team.second, team.name) == ("bold", "tuned", "ours")
    for error in (fouine_sim.InputError, fouine_sim.RunError):
        assert issubclass(error, fouine_sim.FouineError)


def test_a_deal_steps_as_it_did_and_shows_the_same_views():
    for now, was in zip(surface.steps(), SECOND["steps"], strict=True):
        assert now == was


def test_hands_measure_as_they_did():
    assert surface.measures() == SECOND["measures"]
