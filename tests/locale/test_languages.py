"""How a language is chosen, and what stays the same in both."""

import ctypes
import io
import json
import logging
import pickle
import plistlib
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DEAL, HAND, TESTS, run, spawn, tables
from support.bilingual import ENDING, QUESTIONS, result, saved

from fouine_sim import InputError, RunError, evaluate, load, solve
from fouine_sim.catalog.cards import parse_card as parse_bidding_card
from fouine_sim.cli import languages
from fouine_sim.commands.calibrate.page import pocket_cards
from fouine_sim.errors import quoted
from fouine_sim.hands.notation import cards as notation
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import marked_as, numerals, speaking, spoken, tr, tr_n
from fouine_sim.report.terminal import as_text
from fouine_sim.runner.cluster import _remote_functions
from fouine_sim.runner.shipping import edition
from fouine_sim.runner.threads import Threads

slow = pytest.mark.slow
FEW = {"deals": 50, "seed": 1, "setting": "declare", "threads": 1}
VARIABLES = ("FOUINE_SIM_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
CARDS = [1 << 16 * suit + rank for suit in range(4) for rank in range(10)]


# Choosing


@pytest.fixture
def chosen(monkeypatch):
    def choose(*words, terminal=True, system="linux", **variables):
        with monkeypatch.context() as patch:
            for name in VARIABLES:
                patch.setenv(name, variables.get(name, ""))
            patch.setattr(sys, "stdout", SimpleNamespace(isatty=lambda: terminal))
            patch.setattr(sys, "platform", system)
            with languages.as_asked(words):
                return spoken()

    return choose


@pytest.mark.parametrize(
    "variables, language",
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "en_CA", "LC_MESSAGES": "fr_FR@euro"}, "fr"),
        ({"LANG": "fr_CA", "LC_ALL": "en_US"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "de:fr:en"}, "fr"),
        ({"LC_ALL": "C.UTF-8", "LANGUAGE": "fr"}, "en"),
    ],
)
def test_a_terminal_follows_the_locale_and_a_pipe_does_not(chosen, variables, language):
    assert chosen(**variables) == language and chosen(terminal=False, **variables) == "en"


def test_the_option_beats_the_variable_which_beats_the_locale(chosen):
    assert chosen(FOUINE_SIM_LANG="fr", terminal=False) == "fr"
    assert chosen(FOUINE_SIM_LANG="en", LANG="fr_CA") == "en"
    assert chosen("--lang", "en", "solve", FOUINE_SIM_LANG="fr") == "en"
    assert chosen("--lang", "en", "solve", "--lang=Français", terminal=False) == "fr"
    assert chosen("solve", "--", "--lang", "fr") == "en"


@pytest.mark.parametrize("number, language", [(0x0C0C, "fr"), (0x040C, "fr"), (0x1009, "en")])
def test_windows_is_asked_for_its_language(chosen, monkeypatch, number, language):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert chosen(system="win32") == language


def test_a_mac_is_asked_for_its_languages(chosen, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert chosen(system="darwin") == "en"
    (place := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["fr-CA", "en-CA"]}, fmt=plistlib.FMT_BINARY)
    (place / ".GlobalPreferences.plist").write_bytes(settings)
    assert chosen(system="darwin") == "fr" and chosen(system="darwin", LANG="en_CA") == "en"


def test_the_library_takes_lang_and_then_the_variable(monkeypatch):
    monkeypatch.setenv("LANG", "fr_CA.UTF-8")
    english = solve(DEAL)
    monkeypatch.setenv("FOUINE_SIM_LANG", "fr")
    french = solve(DEAL)
    assert "North" in english.text() and "Nord" in french.text() and "Nord" in repr(french)
    assert solve(DEAL, lang="en").text() == english.text() == french.text(lang="en")
    monkeypatch.delenv("FOUINE_SIM_LANG")
    assert "Nord" in pickle.loads(pickle.dumps(french))._repr_html_()


def test_a_language_that_we_lack_is_refused(monkeypatch):
    finished = run("solve", DEAL, "--lang", "de")
    assert finished.returncode == 2 and 'no language "de". Choose from: en, fr' in finished.stderr
    monkeypatch.setenv("FOUINE_SIM_LANG", "klingon")
    with pytest.raises(InputError, match='FOUINE_SIM_LANG: There is no language "klingon"'):
        solve(DEAL)
    assert "Nord" in solve(DEAL, lang="fr").text()


def test_french_help_imports_neither_numba_nor_pandas_and_english_no_babel():
    def imported(lang):
        finished = spawn("advise", "-h", "--lang", lang, env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert finished.returncode == 0
        return set(re.findall(r"\| +(\w+)", finished.stderr)) & {"numba", "pandas", "babel"}

    assert imported("fr") == {"babel"} and not imported("en")


def test_french_survives_an_old_windows_console():
    text = spawn("-h", "--lang", "fr", env={"PYTHONIOENCODING": "cp437"}, encoding="cp437").stdout
    assert "Étudier" in text and "'" in text and "?" not in text


# Figures and words


def test_figures_plurals_and_contexts():
    with speaking("fr"):
        assert numerals("12,345.6 ±0.2") == "12\xa0345,6 ±0,2"
        said = tr("{n:,} {x:+.2f} {p:.1%} {s}", n=10**6, x=-0.125, p=0.5, s="a.b,c")
        assert said == "1\xa0000\xa0000 -0,12 50,0\xa0% a.b,c"
        deals = [tr_n("{n:,} deal", "{n:,} deals", n) for n in (0, 1, 2, 10**6)]
        assert [each.endswith("s") for each in deals] == [False, False, True, True]
        assert tr(marked_as("seat", "Right")) not in (tr("Right"), "Right")
        assert as_text(["x" * 95 + numerals(" 1,000,000")]).endswith("\n1\xa0000\xa0000")
    assert tr(marked_as("seat", "Right")) == "Right" and numerals("1,000.5%") == "1,000.5%"


def test_an_error_keeps_its_language_wherever_it_is_shown():
    with pytest.raises(InputError) as caught:
        evaluate("AS KS QS QS", lang="fr")
    assert "»\xa0: " in str(caught.value) and "♠D" in str(caught.value)


@given(st.permutations(CARDS))
def test_cards_hands_and_deals_in_french_read_back(deck):
    hands = tuple(sum(deck[seat::4]) for seat in range(4))
    with speaking("fr"):
        hand, deal = (
            shown.cards(notation.hand_text(hands[0])),
            shown.ranks(notation.pbn_deal(hands)),
        )
        symbols = [notation.cards_shown(card) for card in deck]
        codes = [shown.code(notation.card_code(card)) for card in deck]
    assert not re.search("[KQJ]", "".join([hand, deal, *symbols, *codes]))
    assert notation.parse_hand(hand) == hands[0] and parse_deal(deal) == hands
    for written in (symbols, codes):
        assert notation.parse_in_order(" ".join(written)) == deck


@pytest.mark.parametrize("format", ["table", "markdown"])
@pytest.mark.parametrize("leads", [False, True])
@pytest.mark.parametrize("deals", [[f"{DEAL} W D"], [ENDING], [f"{DEAL} W H", ENDING]])
def test_what_solve_prints_in_french_reads_back(folder, deals, leads, format):
    first = solve(deals, leads=leads, lang="fr")
    (folder / "printed.txt").write_text(first.text(format), encoding="utf-8")
    assert solve(file="printed.txt").solutions.equals(first.solutions)


def test_what_replay_prints_in_french_reads_back(folder):
    for lang in ("en", "fr"):
        result("replay", "en").save(f"{lang}.txt", lang=lang)
    assert tables(solve(file="fr.txt")) == tables(solve(file="en.txt"))


def test_a_card_in_french_differs_only_in_its_words():
    english, french = (run("strategies", "tuned", "--lang", lang).stdout for lang in ("en", "fr"))
    assert "# Si votre partenaire" in french and "If " not in french
    cards = [parse_bidding_card(text) for text in (english, french)]
    assert cards[0].rules == cards[1].rules and cards[0].count == cards[1].count


# The same in both


@slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_result_is_the_same_and_prints_in_the_other_language(name):
    english, french = (json.loads(saved(name, lang).read_bytes()) for lang in ("en", "fr"))
    assert english["tables"] == french["tables"]
    differ = {key for key, value in english["run"].items() if french["run"][key] != value}
    assert differ <= {"seconds", "card", "repeat", *["out"] * (name == "coach")}
    if "repeat" in english["run"] and name != "coach":
        assert french["run"]["repeat"] == [*english["run"]["repeat"], "--lang", "fr"]
    for made, read in (("en", "fr"), ("fr", "en")):
        printed = load(saved(name, made), lang=read).text().replace(f"-{made}.", f"-{read}.")
        assert printed == result(name, read).text() != result(name, made).text()


@slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_french_fits_100_columns(name):
    lines = result(name, "fr").text().splitlines()
    # A command to paste is never broken.
    assert max(len(line) for line in lines if not line.startswith("fouine-sim ")) <= 100


def test_the_widest_figures_fit_100_columns():
    found = evaluate("points >= 25 and trumps >= 4", deals=3, seed=1, full=True, lang="fr")
    assert re.search(r"\(\d+,\d-\s", found.text())
    assert max(map(len, found.text().splitlines())) <= 100


@pytest.mark.parametrize("name", ["advise", "calibrate", "compare", "evaluate"])
def test_a_result_of_the_first_release_fits_in_french(name):
    text = load(TESTS / "samples" / f"{name}.json", lang="fr").text()
    assert "tirage" in text and max(map(len, text.splitlines())) <= 100


@slow
def test_a_pocket_card_with_no_text_is_reworded_only_if_it_is_still_a_built_in():
    today, older = load(saved("calibrate", "en")), load(TESTS / "samples" / "calibrate.json")
    del today.run["pocket_cards"]
    with speaking("fr"):
        reworded, kept = (pocket_cards(each._findings)[0] for each in (today, older))
    assert reworded.rules[-1].when == "Sinon" and kept.counting[0] == ("Start from", "35")


def test_a_checkpoint_goes_on_in_the_other_language(folder):
    asked = {"after": "pass", "seed": 1, "threads": 1}
    evaluate(HAND, deals=30, checkpoint="run", lang="fr", **asked)
    resumed = evaluate(HAND, deals=60, checkpoint="run", **asked)
    assert tables(resumed) == tables(evaluate(HAND, deals=60, **asked))


# Threads


def test_two_threads_use_two_languages():
    together, notices = threading.Barrier(2, timeout=60), io.StringIO()

    class InStep(logging.StreamHandler):
        def handle(self, record):
            together.wait()  # so each is inside its own call while the other speaks
            return super().handle(record)

    def ask(lang):
        return evaluate("one-ace", opponents="bold", lang=lang, **FEW).text()

    alone, log = [ask("en"), ask("fr")], logging.getLogger("fouine_sim")
    log.addHandler(handler := InStep(notices))
    try:
        with ThreadPoolExecutor(2) as threads:
            assert list(threads.map(ask, ["en", "fr"])) == alone
    finally:
        log.removeHandler(handler)
    assert "One ace" in alone[0] and "Un as" in alone[1] and spoken() == "en"
    assert len(set(notices.getvalue().splitlines())) == 2


class Failing:
    def run(self, first, count):
        raise RunError(quoted("x"))


def test_a_worker_fails_in_its_callers_language():
    with speaking("fr"):
        pool = Threads(1)
        pending = pool.submit(Failing(), 0, 1)
    with pytest.raises(RunError, match="«"):
        pool.result(pending, 60)
    pool.close()
    _, chunk = _remote_functions()
    assert "«" in str(chunk(pickle.dumps(Failing()), edition(), "fr", 0, 1))
