"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex

import pytest
from reports import draw_only
from searches import shorten
from support import TESTS, run

from fouine_sim import limits

README, FRENCH_README = TESTS.parent / "README.md", TESTS.parent / "README.fr.md"
MANUAL = sorted((TESTS.parent / "docs").glob("*.md"))
PAGES = [README, FRENCH_README, *MANUAL]
# A block whose first line is "# name.ext" is that file. Blocks marked `console` need a cluster, a
# shell or a long time, and other tests cover them.
BLOCK = re.compile(r"(?ms)^```(python|toml|csv|sh)\n(.*?)^```")
# Outside double quotes. cmd.exe has no comments, no single quotes, and no backslash to join lines.
NOT_IN_EVERY_SHELL = re.compile(r"""[#'"\\$%`<>|&;(){}]""")
FEW_DEALS = {
    "evaluate": 20,
    "compare": 20,
    "calibrate": 20,
    "advise": 20,
    "review": 5,
    "coach": 20,
    "optimize": 16,
    "simulate": 20,
    "audit": 16,
}


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name
)
def test_examples_run(page, folder, monkeypatch):
    shorten(monkeypatch)
    draw_only(monkeypatch, "ceilings")
    names = {"__name__": "example"}
    for language, text in BLOCK.findall(text_of(page)):
        if file := re.match(r"# (\w+\.\w+)\n", text):
            (folder / file[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        else:
            assert language == "sh", "a file's block starts with its name"
            for line in text.splitlines():
                command, *words = shlex.split(line)
                assert command == "fouine-sim"
                small = words[0] in FEW_DEALS and not {"--from", "--example"} & {*words}
                finished = run(*words, *(["--deals", FEW_DEALS[words[0]]] if small else []))
                assert finished.returncode == 0, f"{line}\n{finished.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_mean_the_same_in_cmd_and_powershell(page):
    for language, text in BLOCK.findall(text_of(page)):
        for line in text.splitlines() if language == "sh" else ():
            assert not NOT_IN_EVERY_SHELL.search(re.sub(r'"[^"$%`]*"', "", line)), line


def test_the_readme_lists_every_page():
    manual = text_of(README).partition("## Manual")[2]
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in manual] == []


@pytest.mark.parametrize(("section", "start"), [("headline", ("- ", "  ")), ("pocket", "|")])
def test_the_french_readme_has_the_figures_of_the_english(section, start):
    def figures(page):
        text = text_of(page).partition(f"<!-- {section} -->")[2].partition("<!-- end -->")[0]
        lines = " ".join(line for line in text.splitlines() if line.startswith(start))
        return re.findall(r"\d+(?:\.\d+)?", lines.replace(",", "."))

    assert figures(FRENCH_README) == figures(README) != []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page)):
        assert (page.parent / target).exists(), target


def test_the_stated_limits_are_the_real_ones():
    stated = text_of(TESTS.parent / "docs" / "formats.md")
    for name in filter(str.isupper, dir(limits)):
        value = getattr(limits, name)
        assert (f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}") in stated, name
