"""start.py installs once, again after a change, and never takes a failure for a success."""

import importlib.util
import shutil
from unittest import mock

import pytest
from support import TESTS


@pytest.fixture
def start(tmp_path, monkeypatch):
    """The script in a clone of its own, noting what it would have run."""
    monkeypatch.chdir(tmp_path)
    for name in ("start.py", "pyproject.toml", "requirements-dev.txt"):
        shutil.copy(TESTS.parent / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.PYTHON.parent.mkdir(parents=True)
    script.PYTHON.touch()
    script.become = mock.Mock()
    script.subprocess = mock.Mock(**{"call.return_value": 0})
    return script


def steps(start, *words):
    start.subprocess.call.reset_mock()
    start.main(*words)
    commands = (call.args[0] for call in start.subprocess.call.call_args_list)
    return ["pins" if str(start.PINS) in command else command[2] for command in commands]


def test_it_installs_only_what_is_missing_or_changed(start):
    assert steps(start, "evaluate", "one-ace") == ["venv", "pip"]
    start.become.assert_called_once_with("fouine_sim", "evaluate", "one-ace")
    assert steps(start, "evaluate") == []
    assert steps(start, "test", "-x") == ["pins"]
    assert start.become.call_args.args[0] == "pytest" and start.become.call_args.args[-1] == "-x"
    assert steps(start, "tools") == steps(start, "evaluate") == []
    start.PINS.write_bytes(b"pytest")
    assert (steps(start, "evaluate"), steps(start, "tools")) == ([], ["pins"])
    start.PROJECT.write_bytes(b"[project]")
    assert steps(start, "evaluate") == ["pip"]


def test_a_failed_install_is_reported_and_tried_again(start):
    start.subprocess.call.side_effect = [0, 1]
    with pytest.raises(SystemExit, match="Could not install"):
        start.main("evaluate")
    start.become.assert_not_called()
    start.subprocess.call.side_effect = None
    assert steps(start, "evaluate") == ["venv", "pip"]
