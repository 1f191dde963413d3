"""Imports point down the map in docs/code.md, and none runs in a circle."""

import ast
import graphlib

import pytest
from support import TESTS

PACKAGE = TESTS.parent / "fouine_sim"
LAYERS = (
    "cli api keywords deal_by_steps commands report analysis runner formats options catalog engine "
    "plugins players bidders batches strategy solver hands game jit files findings arrays limits "
    "errors language locale version"
).split()
PATHS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imported_by(path):
    """Those inside a function, and those for the type checker, count too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in PATHS else node.module for name in names)


@pytest.fixture(scope="module")
def imports():
    return {module: set(imported_by(path)) for module, path in PATHS.items()}


def part(module, depth):
    return "".join(module.split(".")[depth : depth + 1])


def test_every_layer_is_listed():
    assert {part(module, 1) for module in PATHS} - {"", "__main__"} == set(LAYERS)


def test_no_import_runs_in_a_circle(imports):
    assert set(graphlib.TopologicalSorter(imports).static_order()) >= set(PATHS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_below_it(imports, layer):
    above = LAYERS[: LAYERS.index(layer)]
    for module in (each for each in PATHS if part(each, 1) == layer):
        assert not [each for each in imports[module] & set(PATHS) if part(each, 1) in above], module


def test_a_command_stands_alone_but_for_calibrate_which_builds_on_evaluate(imports):
    pairs = {
        (part(module, 2), part(other, 2))
        for module, others in imports.items()
        for other in others
        if part(module, 1) == part(other, 1) == "commands"
    }
    assert {(one, other) for one, other in pairs if one != other} == {("calibrate", "evaluate")}


def test_only_the_making_of_results_needs_pandas(imports):
    users = {module for module, others in imports.items() if "pandas" in others}
    assert users
    allowed = ("api", "report.", "formats.results.", "commands.simulate.measuring")
    assert [each for each in users if not each.partition(".")[2].startswith(allowed)] == []
