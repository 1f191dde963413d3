"""The examples in the docs run, the worked answers are true, and what the docs name exists."""

import re
import shlex

import pytest
from support import TESTS, run
from support.reports import draw_only
from support.searches import shorten

from fouine_sim import limits, load

ROOT, DOCS = TESTS.parent, TESTS.parent / "docs"
README, FRENCH_README, QUESTIONS = ROOT / "README.md", ROOT / "README.fr.md", DOCS / "questions.md"
MANUAL = sorted(DOCS.glob("*.md"))
PAGES = [README, FRENCH_README, *MANUAL, ROOT / "results" / "benchmarks.md"]
# A block whose first line is "# name.ext" is that file. Blocks marked `console` need a cluster, a
# shell or a long time, and other tests cover them.
BLOCK = re.compile(r"(?ms)^```(python|toml|csv|sh)\n(.*?)^```")
# Outside double quotes. cmd.exe has no comments, no single quotes, and no backslash to join lines.
NOT_IN_EVERY_SHELL = re.compile(r"""[#'"\\$%`<>|&;(){}]""")
# What marks a path as the project's own, rather than a file of the reader's.
SOURCE = re.compile(r"^(fouine_sim|scripts|tests|results|docs)/|\w(/|\.(py|js|css|npy|po|sh))$")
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


def figures_in(text):
    return re.findall(r"\d+(?:\.\d+)?", text)


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.mark.slow
@each_of([page for page in PAGES if page != QUESTIONS and BLOCK.search(text_of(page))])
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


@pytest.mark.parametrize(
    "question", text_of(QUESTIONS).split("\n## ")[1:], ids=lambda text: text.partition("\n")[0]
)
def test_a_worked_question_shows_what_its_command_prints(question):
    line, shown, answer = re.search(
        r"(?s)```sh\nfouine-sim (.*?)```\s+```text\n(.*?)```(.*)", question
    ).groups()
    finished = run(*shlex.split(line))
    assert finished.returncode == 0, finished.stderr
    pattern = r"(?:.*\n)+".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
    assert re.fullmatch(pattern, finished.stdout), f"It now prints:\n{finished.stdout}"
    assert set(figures_in(answer)) <= set(figures_in(shown))


@each_of(PAGES)
def test_examples_mean_the_same_in_cmd_and_powershell(page):
    for language, text in BLOCK.findall(text_of(page)):
        for line in text.splitlines() if language == "sh" else ():
            assert not NOT_IN_EVERY_SHELL.search(re.sub(r'"[^"$%`]*"', "", line)), line


def test_the_readme_lists_every_page():
    manual = text_of(README).partition("## Manual")[2]
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in manual] == []


@pytest.mark.parametrize(("page", "lang"), [(README, "en"), (FRENCH_README, "fr")])
def test_each_readme_leads_with_what_evaluate_prints(page, lang):
    shown = text_of(page).split("\n## ")[1].partition("<!-- end -->")[0].partition("-->")[2]
    printed = load(ROOT / "results" / "evaluate.json", lang=lang).text("markdown")
    assert all(part in printed for part in shown.strip().split("\n\n")) and len(shown) > 1000


def anchors_of(page):
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", text_of(page)))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each_of(PAGES)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", text_of(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


@pytest.fixture(scope="module")
def project_paths():
    folders = ("fouine_sim", "scripts", "tests", "results", "docs", ".ci")
    found = [*ROOT.iterdir(), *(path for name in folders for path in (ROOT / name).rglob("*"))]
    return [path for path in found if "__pycache__" not in path.parts]


@each_of(PAGES)
def test_the_source_files_that_a_page_names_exist(page, project_paths):
    """A page may leave out the first folders of a path."""
    named = {name for name in re.findall(r"`([\w./-]+)`", text_of(page)) if SOURCE.search(name)}
    assert [name for name in named if not any(path.match(name) for path in project_paths)] == []


def test_the_pages_that_the_code_names_exist(project_paths):
    sources = [path for path in project_paths if path.suffix in (".py", ".po", ".js", ".sh")]
    named = {name for path in sources for name in re.findall(r"docs/[\w-]+\.md", text_of(path))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_stated_limits_are_the_real_ones():
    stated = text_of(DOCS / "formats.md")
    for name in filter(str.isupper, dir(limits)):
        value = getattr(limits, name)
        assert (f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}") in stated, name
