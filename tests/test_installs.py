"""The package as users install it, away from the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support import TESTS, run, tables

from fouine_sim import evaluate

QUESTION = [
    "evaluate",
    "one-ace",
    "--player",
    "expert",
    "--bidder",
    "tuned",
    "--deals",
    "2000",
    "--seed",
    "1",
    "--format",
    "json",
]
UV = [sys.executable, "-m", "uv"]


def call(*words, **options):
    finished = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert finished.returncode == 0, finished.stderr
    return finished


@pytest.fixture(scope="module")
def answer():
    return tables(evaluate("one-ace", player="expert", bidder="tuned", deals=2000, seed=1))


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A git URL for the working tree, and a wheel built from it."""
    repo = tmp_path_factory.mktemp("repo")
    shutil.copytree(TESTS.parent / "fouine_sim", repo / "fouine_sim")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(TESTS.parent / name, repo)
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "test"],
    ):
        call("git", *words, cwd=repo)
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=repo)
    return {"git": f"git+{repo.as_uri()}", "wheel": next((repo / "dist").glob("*.whl"))}


def install(source, tool, place):
    """Into a new environment that borrows this one's dependencies, so nothing is downloaded."""
    call(sys.executable, "-m", "venv", "--without-pip", place)
    packages = next(place.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    python, flags = place / "bin" / "python", ["--no-deps", "--no-build-isolation", "--no-index"]
    if tool == "uv":
        call(*UV, "pip", "install", "--python", python, "--no-cache", *flags, source)
    else:
        call(python, "-m", "pip", "install", "--ignore-installed", *flags, source)
    where = call(python, "-c", "import fouine_sim; print(fouine_sim.__file__)", cwd=place).stdout
    assert where.startswith(str(packages))
    return place / "bin" / "fouine-sim"


@pytest.mark.parametrize("tool", ["pip", "uv"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_with_its_weights_cards_and_page(folder, sources, answer, source, tool):
    command = install(sources[source], tool, folder / "env")
    assert json.loads(call(command, *QUESTION).stdout)["tables"] == answer
    call(command, "calibrate", "one-ace", "--deals", 50, "--out", "report")
    assert "<html" in (folder / "report" / "report.html").read_text()


def test_an_old_cpu_with_nowhere_to_keep_compiled_code_gives_the_same_tables(folder, answer):
    # Not even root can make a folder under a file.
    (folder / "file").touch()
    nowhere = dict.fromkeys(
        ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "FOUINE_SIM_CACHE"),
        str(folder / "file" / "home"),
    )
    old_cpu = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    with tempfile.TemporaryDirectory() as spare:
        env = nowhere | old_cpu | {"TMPDIR": spare}
        first = run(*QUESTION, env=env)
        assert json.loads(first.stdout)["tables"] == answer and "Compiling" in first.stderr
        later = run("calibrate", "one-ace", "--deals", 50, "--out", "report", "--seed", 1, env=env)
        assert later.returncode == 0 and later.stderr.strip().startswith("Open")
        assert list(Path(spare).glob(f"fouine-sim-{os.getuid()}/*.bin"))
