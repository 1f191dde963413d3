"""A small run of every command, made once in each language that a test asks for."""

import contextlib
import functools
import tempfile
from pathlib import Path

import fouine_sim as f
from support import DEAL, HAND

HOME = tempfile.TemporaryDirectory(prefix="fouine-languages-")
ENDING = "W:KJ..5. QT...T 5..A.9 97.9.. W C E"
NOTEBOOK = """dealer,north,east,south,west,calls,trump,play
N,KQ.KT65.A5.J5,76.87.8.KT976,AJ9.Q9.K97.AQ,T85.AJ.QJT6.8,pass 55 pass 90 pass,C,6H 7H QH JH
W,,AK987.AKQ.A.A,,,pass pass pass pass,,
N,KQ.KT65.A5.J5,76.87.8.KT976,AJ9.Q9.K97.AQ,T85.AJ.QJT6.8,pass 55 pass 60 pass,H,6H KC
"""
CARD = {"name": "mine", "numbers": {"base": 35}, "rule": [{"up_to": "base + 6*trumps"}]}
FEW = {"deals": 200, "seed": 1, "threads": 1}


def _review(lang):
    Path("book.csv").write_text(NOTEBOOK, encoding="utf-8")
    return f.review("book.csv", **FEW | {"deals": 40}, lang=lang)


def _fit(lang):
    Path("book.csv").write_text(NOTEBOOK, encoding="utf-8")
    return f.fit("book.csv", seed=1, lang=lang)


def _replay(lang):
    result("simulate", lang)
    return f.replay("log.csv", deal=[0, 1], lang=lang)


QUESTIONS = {
    "evaluate": lambda lang: f.evaluate("one-ace", "raise-to-55", HAND, **FEW, lang=lang),
    "evaluate in full": lambda lang: f.evaluate(
        "five-and-void", after="pass", by="voids", trump="H", full=True, **FEW, lang=lang
    ),
    "calibrate": lambda lang: f.calibrate("one-ace", "five-and-void", HAND, **FEW, lang=lang),
    "compare": lambda lang: f.compare("fighter", "customary", matches=20, **FEW, lang=lang),
    "compare many": lambda lang: f.compare(
        "bold", "tuned", "cautious", matches=4, **FEW, lang=lang
    ),
    "compare a sweep": lambda lang: f.compare(
        CARD, against="bold", vary="base=30,35,40", **FEW, lang=lang
    ),
    "advise": lambda lang: f.advise(HAND, after="70,pass", score=(250, 0), **FEW, lang=lang),
    "advise a card": lambda lang: f.advise(
        HAND, after="60,pass,pass,pass", trump="D", played="KH", **FEW, lang=lang
    ),
    # The second language takes its search from the first one's checkpoint.
    "optimize": lambda lang: f.optimize(
        against="customary", max_rules=1, checkpoint="search", **FEW | {"deals": 8}, lang=lang
    ),
    "audit": lambda lang: f.audit("customary", **FEW | {"deals": 2000}, lang=lang),
    "strategies": lambda lang: f.strategies(lang=lang),
    "solve": lambda lang: f.solve(DEAL, declarer="W", leader="E", leads=True, lang=lang),
    "solve many": lambda lang: f.solve(f"{DEAL} W D", ENDING, leads=True, lang=lang),
    "simulate": lambda lang: f.simulate("log.csv", hand=HAND, **FEW, lang=lang),
    "replay": _replay,
    "review": _review,
    "fit": _fit,
    "coach": lambda lang: f.coach(f"coach-{lang}.html", **FEW, lang=lang),
}
CHARTED = [name for name in QUESTIONS if name.startswith(("evaluate", "ca", "compare", "audit"))]


@functools.cache
def result(name, lang):
    with contextlib.chdir(HOME.name):
        return QUESTIONS[name](lang)


@functools.cache
def saved(name, lang):
    result(name, lang).save(path := Path(HOME.name) / f"{name}-{lang}.json")
    return path
