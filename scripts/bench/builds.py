"""This code and playout.c, each in a process of its own, built for one instruction set."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from llvmlite import binding

from scripts.publish import ROOT, instruction_set

HASWELL = "+avx,+avx2,+bmi,+bmi2,+cmov,+cx16,+f16c,+fma,+lzcnt,+movbe,+popcnt,+sse4.2,+xsave"


class Cpu(NamedTuple):
    name: str
    march: str  # for the C compiler
    environment: dict[str, str]  # for numba


def cpus() -> list[Cpu]:
    """AVX2 first, as most laptops have no more."""
    own = Cpu(instruction_set(), "native", {})
    if not binding.get_host_cpu_features().get("avx512f"):
        return [own]
    narrowed = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": HASWELL}
    return [Cpu("AVX2", "haswell", narrowed), own]


@contextlib.contextmanager
def playout(cpu: Cpu) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder) / "playout", "tests/yardsticks/playout.c"
        subprocess.run(["cc", "-O3", f"-march={cpu.march}", source, "-o", program], check=True)
        yield program


def playout_rate(program: Path, deals: int, copies: int = 1) -> float:
    words = [str(program), str(deals)]
    running = [subprocess.Popen(words, stdout=subprocess.PIPE) for _ in range(copies)]
    return sum(float(each.communicate()[0].split()[0]) for each in running)


class Seconds(NamedTuple):
    simulating: float  # on the clock
    cpu: float  # of the whole call


class Build(subprocess.Popen[str]):
    def __init__(self, cpu: Cpu, source: Path = ROOT) -> None:
        super().__init__(
            [sys.executable, "-P", Path(__file__).with_name("server.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | cpu.environment | {"PYTHONPATH": str(source)},
        )

    def ask(self, command: str, *arguments: str, **options: object) -> None:
        """Start a library call, on one thread."""
        print(json.dumps([command, arguments, options]), file=self.stdin, flush=True)

    def answer(self) -> Seconds:
        assert self.stdout
        if not (line := self.stdout.readline()):
            raise SystemExit("A library call failed: see above.")
        return Seconds(*map(float, line.split()))

    def rate(self, command: str, *arguments: str, deals: int, **options: object) -> float:
        """Deals a second."""
        self.ask(command, *arguments, deals=deals, **options)
        return deals / self.answer().simulating

    def declare_rate(self, player: str, deals: int) -> float:
        return self.rate("evaluate", "one-ace", setting="declare", player=player, deals=deals)
