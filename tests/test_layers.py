"""Imports point down the list of rooms in docs/code.md."""

import ast

import pytest
from support import TESTS

ROOMS = (
    "cli api keywords stepping report studies runner catalog engine players bidders batches "
    "strategy solver hands game jit files limits lang_option errors language locale"
).split()


def statements(path):
    """errors.py names a view for the type checker alone."""
    body = ast.parse(path.read_text(encoding="utf-8")).body
    if path.name == "errors.py":
        body = [each for each in body if not ast.unparse(each).startswith("if TYPE_CHECKING")]
    return [node for each in body for node in ast.walk(each)]


def test_every_room_is_listed():
    names = {path.stem for path in (TESTS.parent / "fouine_sim").glob("[!_.]*")}
    assert names - {"py"} <= set(ROOMS)


@pytest.mark.parametrize("room", ROOMS)
def test_a_room_imports_only_from_those_below_it(room):
    package = TESTS.parent / "fouine_sim"
    paths = [*package.glob(f"{room}.py"), *(package / room).rglob("*.py")]
    assert paths
    for path in paths:
        for node in statements(path):
            if isinstance(node, ast.ImportFrom | ast.Import):
                for alias in node.names:
                    parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                    if parts[0] == "fouine_sim" and parts[1:]:
                        assert parts[1] not in ROOMS[: ROOMS.index(room)], path
                    assert parts[0] != "pandas" or room in ("report", "api"), path
