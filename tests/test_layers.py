"""Imports point down the list of rooms in docs/code.md."""

import ast

import pytest
from support import TESTS

ROOMS = (
    "cli api report studies runner catalog engine players bidders strategy solver hands game jit "
    "files limits errors language"
).split()


@pytest.mark.parametrize("room", ROOMS)
def test_a_room_imports_only_from_those_below_it(room):
    package = TESTS.parent / "fouine_sim"
    paths = [*package.glob(f"{room}.py"), *(package / room).rglob("*.py")]
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom | ast.Import):
                for alias in node.names:
                    parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                    if parts[0] == "fouine_sim" and parts[1:]:
                        assert parts[1] not in ROOMS[: ROOMS.index(room)], path
                    assert parts[0] != "pandas" or room == "report", path
