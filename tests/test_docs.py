"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex

import pytest
from support import TESTS, run

from fouine_sim import limits

PAGES = [TESTS.parent / "README.md", *sorted((TESTS.parent / "docs").glob("*.md"))]
# A block whose first line is "# name.ext" is that file. Blocks marked `console` need a cluster, a
# shell or a long time, and other tests cover them.
BLOCK = re.compile(r"(?ms)^```(python|toml|csv|sh)\n(.*?)^```")
FEW_DEALS = {
    "evaluate": 20,
    "compare": 20,
    "calibrate": 20,
    "advise": 20,
    "optimize": 16,
    "simulate": 20,
}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, folder):
    names = {"__name__": "example"}
    for language, text in BLOCK.findall(page.read_text()):
        if file := re.match(r"# (\w+\.\w+)\n", text):
            (folder / file[1]).write_text(text)
        elif language == "python":
            exec(text, names)
        else:
            assert language == "sh", "a file's block starts with its name"
            for line in text.replace("\\\n", " ").splitlines():
                command, *words = shlex.split(line, comments=True)
                assert command == "fouine-sim"
                small = words[0] in FEW_DEALS and "--from" not in words
                finished = run(*words, *(["--deals", FEW_DEALS[words[0]]] if small else []))
                assert finished.returncode == 0, f"{line}\n{finished.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


def test_the_stated_limits_are_the_real_ones():
    stated = (TESTS.parent / "docs" / "formats.md").read_text()
    for name in filter(str.isupper, dir(limits)):
        value = getattr(limits, name)
        assert (f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}") in stated, name
