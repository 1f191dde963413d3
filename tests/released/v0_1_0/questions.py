"""What was asked of release 7bb4c14. Its answers stand beside this file, and never change."""

from support import BLIND, COUNT, DEAL, HAND, PLAIN

import fouine_sim
from fouine_sim import advise, calibrate, compare, evaluate, optimize, replay, simulate, solve

CARDS = "bold cautious fighter score-minded seldom-raises tuned tuned-defenders".split()
HOUSE = {"auction": "once", "dealer_must_bid": True, "defenders_score": "under-100", "target": 200}
WHERE = {"threads": 2, "scheduler": None, "checkpoint": None, "progress": False}
FEW = {"deals": 600, "seed": 7} | WHERE
TABLE = {"bidder": "tuned", "opponents": "fighter"}


def logged(**options):
    simulate("log.csv", first=5, deals=40, seed=7, **options)
    return replay("log.csv", deal=[5, 44], progress=False)


QUESTIONS = {
    "evaluate": lambda: evaluate(**FEW),
    "evaluate with expert": lambda: evaluate("one-ace", "raise-to-55", player="expert", **FEW),
    "evaluate with plain": lambda: evaluate("five-and-void", player=PLAIN, **TABLE, **HOUSE, **FEW),
    "evaluate by voids": lambda: evaluate(
        "trump_has(K) and points >= 25", by="voids", bid=[65], setting="declare", **FEW
    ),
    "evaluate after calls": lambda: evaluate(
        HAND, partner="trumps >= 2", trump="S", after="pass,pass,55", bid="60,70", **FEW
    ),
    "evaluate to a precision": lambda: evaluate("two-aces", precision=2, seed=7),
    **{
        f"compare {name}": lambda name=name: compare(name, "customary", matches=40, **FEW)
        for name in CARDS
    },
    "compare three": lambda: compare(COUNT, BLIND, "tuned", matches=20, **HOUSE, **FEW),
    "compare players": lambda: compare(
        "club", "expert", PLAIN, card_play=True, bidder="tuned", matches=10, **FEW
    ),
    "many deals": lambda: compare("club", PLAIN, card_play=True, deals="200k", seed=7),
    "many with expert": lambda: compare("expert", "club", card_play=True, deals="10k", seed=7),
    "advise": lambda: advise(HAND, after="50,pass", **FEW),
    "advise at a score": lambda: advise(HAND, after=[60], score=(150, 200), **TABLE, **FEW),
    "calibrate": lambda: calibrate("two-aces", out=None, **FEW),
    "solve": lambda: solve(DEAL, declarer="S", trump="D", leads=True, **WHERE),
    "solve tricks": lambda: solve(DEAL, tricks=True),
    "simulate": lambda: simulate("log.jsonl", deals=3, seed=7),
    "replay": lambda: logged(**TABLE),
    "replay expert": lambda: logged(player="expert", **HOUSE),
    "strategies": lambda: fouine_sim.strategies(),
    "check": lambda: fouine_sim.strategies(check="bold", **FEW | {"checkpoint": None}),
    "optimize": lambda: optimize(against="bold", start="fighter", max_rules=1, deals=8, seed=7),
}
# Only their columns are held: a search may improve, and the list of built-ins may grow.
COLUMNS_ONLY = ("optimize", "strategies")
# Verdicts that are drawn from intervals, which may be corrected.
VERDICTS = ("better", "rank", "beats", "loses_to", "too_close")
USE_CHANCE = ("random", "search")


def point_estimates(name, rows):
    """A table's columns, each with its values if a seed must keep them."""
    rows = [row for row in rows if row.get("player") not in USE_CHANCE]
    columns = dict.fromkeys(column for row in rows for column in row)
    return {
        column: None
        if name in COLUMNS_ONLY or column in VERDICTS or column.endswith(("_low", "_high"))
        else [row.get(column) for row in rows]
        for column in columns
    }


def flags(command):
    """Each way to spell an option, with its choices, or whether it stands alone."""
    return {
        spelling: list(getattr(option.type, "choices", ())) or getattr(option, "is_flag", False)
        for option in command.params
        for spelling in option.opts
        if spelling.startswith("-")
    }
