"""The package as users install it, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from support import TESTS, copy_compiled, posix_only, spawn, spawn_many, tables
from support.releases import assert_as_released

from fouine_sim import __version__, evaluate

QUESTION = "evaluate one-ace --player expert --bidder tuned --deals 2000 --seed 1 --format json"
REPORT = "calibrate one-ace --deals 50 --seed 1 --out report"
# Two of the release's questions, which between them take dealing, bidding, club and expert.
PINNED = {
    "evaluate": "evaluate --deals 600 --seed 7 --format json",
    "many with expert": "compare expert club --card-play --deals 10k --seed 7 --format json",
}
IN_FRENCH = {
    "evaluate un-as --deals 20 --seed 1": "Un as",
    "audit customary --deals 20 --seed 1": "tirage",
    "review carnet.csv --deals 2 --seed 1 --out revue.html": "tirage",
    "coach --bidder bold --deals 1 --seed 1 --out coach.html": "tirage",
}
NOTEBOOK = "donneur;sud;annonces\nS;D8.R96.V75.R9;50 passe 55 passe passe\n"
UV = [sys.executable, "-m", "uv"]
OLD_CPU = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}

pytestmark = pytest.mark.slow


def call(*words, **options):
    away = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    words = list(map(str, words))
    finished = subprocess.run(words, capture_output=True, text=True, env=away, **options)
    assert finished.returncode == 0, finished.stderr
    return finished


@pytest.fixture(scope="module")
def answer():
    return tables(evaluate("one-ace", player="expert", bidder="tuned", deals=2000, seed=1))


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A git URL for the working tree, and a wheel built from it."""
    repo = tmp_path_factory.mktemp("repo")
    clutter = shutil.ignore_patterns("__pycache__")
    shutil.copytree(TESTS.parent / "fouine_sim", repo / "fouine_sim", ignore=clutter)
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
    venv.create(place, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", {"base": str(place), "platbase": str(place)})
    packages, scripts = Path(paths["purelib"]), paths["scripts"]
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="locale")
    python = shutil.which("python", path=scripts)
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    if tool == "uv":
        call(*UV, "pip", "install", "--python", python, "--no-cache", *flags, source)
    else:
        call(python, "-m", "pip", "install", "--ignore-installed", *flags, source)
    where = call(python, "-c", "import fouine_sim; print(fouine_sim.__file__)", cwd=place).stdout
    assert where.startswith(str(packages))
    return shutil.which("fouine-sim", path=scripts), packages / "fouine_sim"


def contents(package):
    files = (file for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(package): file.read_bytes() for file in files}


@pytest.fixture(scope="module")
def from_a_wheel(sources, tmp_path_factory):
    return install(sources["wheel"], "pip", tmp_path_factory.mktemp("env"))


def assert_every_part_works_in_french(command):
    """It shares the tests' compiled code, which is known by its source and not by its place."""
    Path("carnet.csv").write_text(NOTEBOOK, encoding="utf-8")
    lines = [[*line.split(), "--lang", "fr"] for line in IN_FRENCH]
    # One process runs them all, with the install's own Python.
    python = shutil.which("python", path=Path(command).parent)
    answers = json.loads(
        call(python, TESTS / "support" / "in_process.py", input=json.dumps(lines)).stdout
    )
    for answer, words in zip(answers, IN_FRENCH.values(), strict=True):
        assert answer["returncode"] == 0 and words in answer["stdout"], answer
    assert "Utilisation" in call(command, "--help", "--lang", "fr", errors="replace").stdout
    for page in ("revue.html", "coach.html"):
        assert '<html lang="fr">' in Path(page).read_text(encoding="utf-8")


def test_an_install_runs_with_its_weights_cards_and_page(folder, from_a_wheel, answer):
    command, _ = from_a_wheel
    assert json.loads(call(command, *QUESTION.split()).stdout)["tables"] == answer
    call(command, *REPORT.split())
    assert "<html" in (folder / "report" / "report.html").read_text(encoding="utf-8")
    assert_every_part_works_in_french(command)


@pytest.mark.parametrize("source, tool", [("wheel", "uv"), ("git", "pip"), ("git", "uv")])
def test_every_other_way_installs_the_very_same_files(folder, sources, from_a_wheel, source, tool):
    command, package = install(sources[source], tool, folder / "env")
    assert contents(package) == contents(from_a_wheel[1])
    assert __version__ in call(command, "--version").stdout
    assert_every_part_works_in_french(command)


@pytest.fixture
def homeless(folder):
    """Settings with no home that can be written, and the spare folder for compiled code."""
    # Not even root can make a folder under a file.
    (folder / "file").touch()
    names = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "FOUINE_SIM_CACHE")
    env = dict.fromkeys(names, str(folder / "file" / "home")) | {"TMPDIR": str(folder)}
    return env, folder / f"fouine-sim-{os.getuid()}"


@posix_only
def test_with_no_home_compiled_code_is_kept_in_a_spare_folder(homeless, answer):
    env, spare = homeless
    copy_compiled(spare, but="deal")
    first = spawn(*QUESTION.split(), env=env)
    assert json.loads(first.stdout)["tables"] == answer and "Compiling" in first.stderr
    assert list(spare.glob("*deal*.bin"))
    later = spawn(*REPORT.split(), env=env)
    assert later.returncode == 0 and later.stderr.strip().startswith("Open")


@posix_only
def test_an_old_cpu_with_nowhere_to_keep_compiled_code_gives_the_same_tables(homeless, answer):
    env, spare = homeless
    spare.mkdir()
    spare.chmod(0o777)  # Others could write there, so it is not to be used.
    commands = (line.split() for line in (QUESTION, *PINNED.values()))
    finished, *pinned = spawn_many(*commands, env=env | OLD_CPU)
    assert json.loads(finished.stdout)["tables"] == answer and "Compiling" in finished.stderr
    for name, each in zip(PINNED, pinned, strict=True):
        assert_as_released(name, json.loads(each.stdout))
    assert not list(spare.iterdir())


def test_an_old_cpu_counts_and_packs_bits_as_python_does():
    test = "jit/test_instructions.py::test_bits_and_packing_match_their_python_bodies"
    # conftest.py would compile the whole program for that CPU.
    command = [sys.executable, "-m", "pytest", "--noconftest", "-p", "no:cacheprovider", test]
    subprocess.run(command, cwd=TESTS, env=os.environ | OLD_CPU, check=True)
