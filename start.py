"""Run fouine-sim from this folder with nothing but Python. It installs what it needs into .venv.

python start.py evaluate    any command of fouine-sim, with its options
python start.py test        the tests, with any options of pytest
python start.py tools       only install the tools that developers use
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROJECT, PINS = HERE / "pyproject.toml", HERE / "requirements-dev.txt"
# Each holds the requirements that were last installed.
PROGRAM, TOOLS = VENV / ".program", VENV / ".tools"


def set_up(*words: object) -> None:
    # Standard output is kept for the result.
    if subprocess.call(list(map(str, words)), stdout=sys.stderr):
        sys.exit(f"Error: Could not install into {VENV}. Mend the cause above, and run this again.")


def install(with_tools: bool) -> None:
    """Do nothing if the same requirements were installed from this very folder."""
    stamp = TOOLS if with_tools else PROGRAM
    program = bytes(HERE) + PROJECT.read_bytes()
    wanted = program + PINS.read_bytes() if with_tools else program
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}, which can take a few minutes.", file=sys.stderr)
    if not (PYTHON.exists() and PROGRAM.exists()):
        set_up(sys.executable, "-m", "venv", VENV)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pins = ["--requirement", PINS] if with_tools else []
    set_up(*pip, "--prefer-binary", *pins, "--editable", HERE)
    PROGRAM.write_bytes(program)
    stamp.write_bytes(wanted)


def become(*words: str) -> None:
    command = [str(PYTHON), "-P", "-m", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches both, and is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(first: str = "--help", *rest: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Error: fouine-sim needs Python 3.11 or later. Install one, and run this with it.")
    install(with_tools=first in ("test", "tools"))
    if first == "test":
        os.chdir(HERE)
        become("pytest", "-q", "-n", "2", "--dist", "loadfile", *rest)
    elif first != "tools":
        become("fouine_sim", first, *rest)


if __name__ == "__main__":
    main(*sys.argv[1:])
