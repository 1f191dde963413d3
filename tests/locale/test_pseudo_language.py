"""In a language with no Latin letter, any word that is left was never marked."""

import html
import json
import re
import string

import pytest
from babel.messages.catalog import Message
from support import run
from support.bilingual import CHARTED, FEW, QUESTIONS, saved
from support.charts import texts
from support.messages import SCRIPT, translations

from fouine_sim import catalog, coach, load, simulate
from fouine_sim.cli import cli
from fouine_sim.commands.calibrate import page
from fouine_sim.commands.calibrate.charts import CHARTS, describe
from fouine_sim.commands.calibrate.svg_panels import Cutting
from fouine_sim.commands.fit.card import Numbers
from fouine_sim.language import speaking
from fouine_sim.locale.translator import translator
from fouine_sim.report import charts
from fouine_sim.runner.progress import Progress

pytestmark = pytest.mark.slow
CYRILLIC = str.maketrans(string.ascii_letters, "абвгдежзийклмнопрстуфхцчшщ" * 2)
# What is typed is the same in every language: options, files, commands and rules.
TYPED = re.compile(
    r"fouine-sim[^\n<]*|--defenders-score\s+always|--[\w-]+|[\w/\\:.-]*\.(?:csv|toml|html|png|json|txt|py)\b"
    r"|\b(?:quand|annonce|jusqu_a|compte|format) = .*|\[\[?\w+\]\]?|\[[\w|-]+\]|en\|fr"
)
NAMES = {*catalog.BIDDERS, *catalog.PLAYERS, *cli.commands, "mine", "base", "absences"}
FRENCH_CARDS = re.compile(r"[ARDV]+|[ARDV]?(?:P|Co|Ca|T)|[NESO]")
ENGLISH_FIGURES = re.compile(r"(?<![\w.:])\d+\.\d+(?![\w.]*\.)|\d%|[♠♥♦♣][A0-9]*[KQJ]")


def disguised(english):
    return "".join(
        text.translate(CYRILLIC)
        .replace("{", "{{")
        .replace("}", "}}")
        .replace("%", "")
        .replace(".", "·")
        + ("" if name is None else f"{{{name}{f'!{how}' if how else ''}:{spec}}}")
        for text, name, spec, how in string.Formatter().parse(english)
    )


@pytest.fixture(scope="module")
def messages():
    return translations(
        Message(
            english,
            disguised(english) if isinstance(english, str) else tuple(map(disguised, english)),
            context=context,
        )
        for _, english, context in SCRIPT["in_the_code"]()
    )


@pytest.fixture(autouse=True)
def pseudo(messages, monkeypatch):
    monkeypatch.setattr(translator("fr"), "messages", messages)


def english_in(text, *allowed):
    text = TYPED.sub(" ", text)
    words = set(re.findall(r"[A-Za-z]+(?:[-_][A-Za-z]+)*", text)) - NAMES - set(allowed)
    left = {word for word in words if not FRENCH_CARDS.fullmatch(word)}
    return left | set(ENGLISH_FIGURES.findall(text))


def read_in(page):
    """All that a page shows or speaks."""
    body = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", page)
    labels = re.findall(r'\b(?:alt|aria-label|title)="([^"]*)"', body)
    return html.unescape("\n".join([re.sub(r"<[^>]*>", "\n", body), *labels]))


def shown(name):
    # These word their refusals as they read, so they are run here.
    if name in ("review", "fit"):
        return QUESTIONS[name]("fr")
    # The coach writes its page in both languages, and other tests open that one.
    if name == "coach":
        return coach("coach.html", **FEW | {"deals": 1}, bidder="bold", lang="fr")
    return load(saved(name, "en"), lang="fr")


def test_the_check_finds_words_figures_and_cards():
    assert english_in("ап 12.5 at 3% ♠AK ♠AR 1,5 tuned --deals") == {
        "12.5",
        "at",
        "3%",
        "♠AK",
        "AK",
    }


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_report(folder, name):
    # compare calls its sides A and B, a refusal names its column, and fit its card's numbers.
    assert not english_in(shown(name).text(), "B", "H", "play", *Numbers._fields)


def test_a_simulation_with_no_file():
    found = simulate(**FEW, lang="fr")
    assert (
        not english_in(found.text(), "deals", *found.deals.columns) and "pass" not in found.text()
    )


@pytest.mark.parametrize("name", CHARTED)
def test_a_chart(name):
    for figure in shown(name).figures().values():
        # Those of a pane with no axes are matplotlib's own, and are not drawn.
        unseen = {
            id(each)
            for axes in figure.axes
            if not axes.axison
            for each in texts(axes.xaxis) + texts(axes.yaxis)
        }
        said = [each.get_text() for each in texts(figure) if id(each) not in unseen]
        assert len(said) > 8 and not english_in("\n".join(said), "fouine", "sim", "B", "C")


def test_the_report_page(monkeypatch):
    monkeypatch.setattr(page, "cut_out", lambda _, areas: [Cutting(b"", 1, 1)] * len(areas))
    found = load(saved("calibrate", "en"))._findings
    with speaking("fr"):
        described = describe(found).items()
        sections = {n: page.section(each, charts.draw(each, found), b"") for n, each in described}
        text = page.render(found, sections)
    assert '<html lang="fr">' in text
    assert not english_in(read_in(re.sub(r"(?s)<pre>.*?</pre>", "", text)), *CHARTS)


def test_the_review_page(folder):
    shown("review").save("review.html")
    text = (folder / "review.html").read_text(encoding="utf-8")
    assert '<html lang="fr">' in text and "R\xa010\xa06\xa05" in text
    assert not english_in(read_in(text), "H", "play")


def test_the_coach(folder):
    shown("coach")
    text = (folder / "coach.html").read_text(encoding="utf-8")
    words = json.loads(re.search(r'id="words">(.*?)</script>', text)[1])["fr"]
    del words["notebook"]["headings"]  # they are the format's own, and in no catalog

    def said(part):
        parts = part.values() if isinstance(part, dict) else part
        return part if isinstance(part, str) else "\n".join(map(said, parts))

    assert not english_in(re.sub(r"\{\w+\}", "", read_in(said(words))), "Fran", "ais")


def test_the_comments_of_a_card():
    assert not english_in(run("strategies", "tuned", "--lang", "fr").stdout, "description")


@pytest.mark.parametrize("command", ["", *cli.commands])
def test_the_help(command):
    text = run(*command.split(), "--help", "--lang", "fr").stdout.replace("fouine-sim", "")
    assert not english_in(text, "h", "OPTIONS", "EXPR", "X", "B", "toml", "html")


@pytest.mark.parametrize(
    "words, typed",
    [
        (["evalute"], "evalute"),
        (["evaluate", "--deal"], ""),
        (["evaluate", "--deals"], ""),
        (["evaluate", "--full=1"], ""),
        (["evaluate", "--setting", "z"], "z declare auction both"),
        (["evaluate", "--deals", "z"], "z"),
        (["evaluate", "acs > 1"], "acs aces"),
        (["evaluate", "♠ARD"], ""),
        (["evaluate", "--after", "60,55"], ""),
        (["evaluate", "--bidder", "club"], ""),
        (["evaluate", "--out", "no/such/folder.csv"], "no such"),
        (["calibrate"], "report"),
        (["calibrate", "--from", "none.json", "--out", "z"], ""),
        (["compare", "bold"], ""),
        (["advise"], ""),
        (
            [
                "advise",
                "RP DP VP 10P 9P 8P 7P 6P 5P 5T",
                "--after",
                "60",
                "--trump",
                "P",
                "--played",
                "RP",
            ],
            "",
        ),
        (["optimize", "--out", "z.txt"], ""),
        (["audit", "bold", "z"], "z"),
        (["audit", "none.toml"], ""),
        (["strategies", "z"], "z"),
        (["solve", "N:R... R... D... V..."], ""),
        (["simulate", "--out", "z.txt"], "parquet jsonl xlsx csv"),
        (["replay", "none.csv"], ""),
        (["review", "none.csv"], ""),
        (["coach", "--out", "z.txt"], ""),
    ],
)
def test_an_error(folder, words, typed):
    finished = run("--lang", "fr", *words)
    assert finished.returncode == 2 and "Traceback" not in finished.stderr
    assert not english_in(finished.stderr, *typed.split())


def test_the_notices_and_the_progress_of_a_run(capsys):
    said = run(
        "evaluate",
        "one-ace",
        "--setting",
        "declare",
        "--opponents",
        "bold",
        "--deals",
        "9",
        "--lang",
        "fr",
    ).stderr
    with speaking("fr"):
        for draw in (lambda bar: bar.update(0.5, 9), lambda bar: bar.count(1500)):
            progress = Progress(True)
            progress.started -= 1
            draw(progress)
            progress.bar.refresh()
            progress.close()
    bars = capsys.readouterr().err
    assert said.count("\n") == 2 and "50\xa0%" in bars and "1\xa0500" in bars
    assert not english_in(said + bars, "declare")
