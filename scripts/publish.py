"""Putting measured figures into results/ and the docs, so that none is typed by hand."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from llvmlite import binding

from fouine_sim.files import writing
from fouine_sim.report.blocks import Block
from fouine_sim.report.markdown import as_markdown

ROOT = Path(__file__).resolve().parent.parent
RESULTS, DOCS = ROOT / "results", ROOT / "docs"
CARDS = Path("results/cards")
# Relative to the root, where the scripts run, so that no result records a machine's paths.
PLAIN = "tests/yardsticks/plain.py:plain"
COUNT, BLIND = "tests/yardsticks/count.toml", "tests/yardsticks/blind.toml"
TRUMPS = "tests/yardsticks/trumps.toml"
os.chdir(ROOT)


def section(path: Path, name: str, blocks: list[Block]) -> None:
    """Replace what stands between a page's <!-- name --> and <!-- end --> marks."""
    text, marks = path.read_text(encoding="utf-8"), rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)"
    body = as_markdown(blocks)
    text, found = re.subn(marks, lambda match: f"{match[1]}\n{body}\n\n{match[2]}", text)
    if not found:
        raise SystemExit(f"{path} has no <!-- {name} --> mark.")
    writing.write(path, text)
    print(f"\n{path.relative_to(ROOT)}: {name}\n\n{body}", flush=True)


def instruction_set() -> str:
    features = binding.get_host_cpu_features()
    names = {"avx512f": "AVX-512", "avx2": "AVX2", "neon": "NEON"}
    return next((name for key, name in names.items() if features.get(key)), platform.machine())


def machine() -> str:
    cpus = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpus.read_text()) if cpus.exists() else None
    name = model[1] if model else platform.machine()
    return (
        f"Measured on {os.cpu_count()} cores ({name}, {instruction_set()}), "
        f"with Python {platform.python_version()} and numba {version('numba')}."
    )
