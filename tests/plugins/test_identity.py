"""The strategy that runs is the one that is written, and a checkpoint never blends two."""

import importlib
import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from numba import njit
from support import card, plugin

from fouine_sim import catalog, compare
from fouine_sim.plugins.compiling import fingerprint
from fouine_sim.strategy import PASS, bidder

SMALL = {"deals": 300, "seed": 1}
# The ceiling is 50, plus 5 for each of these that is 1. Each is one way to edit a plug-in.
EDITS = (
    "a_global an_array a_large_array a_closure a_helper a_cached_helper a_module_value "
    "a_module_helper a_vectorize an_overload a_jitable a_signature a_decorator"
).split()
AIDE = """
from numba import njit
VALUE = {a_module_value}
INNER = {a_cached_helper}
@njit
def far():
    return {a_module_helper}
"""
MINE = """
import numpy as np
from numba import vectorize
from numba.extending import overload, register_jitable
import aide
from aide import INNER

VALUE, SPREAD, PICKED, JITABLE = {a_global}, {a_vectorize}, {an_overload}, {a_jitable}
TABLE, LARGE = np.array([0, {an_array}]), np.zeros(200_000, np.int64)
LARGE[-1] = {a_large_array}

def make(value):
    return njit(lambda: value)
enclosed = make({a_closure})

@njit
def near():
    return {a_helper} + aide.VALUE + aide.far()

@njit(cache=True)
def cached():
    return INNER

@vectorize(["int64(int64)"])
def spread(x):
    return x + SPREAD

def picked(): ...
@overload(picked)
def _picked():
    value = PICKED
    return lambda: value

@register_jitable
def jitable():
    return JITABLE

@njit("int" + ("64", "8")[{a_signature}] + "(int64)")
def narrowed(x):
    return x

@njit(error_model=("python", "numpy")[{a_decorator}])
def lenient(zero):
    return 1 // zero

@njit
def survives(zero):
    try:
        return lenient(zero) + 1
    except Exception:
        return 0

@bidder
def mine(view):
    one = view.seat // 4 + 1
    steps = VALUE + TABLE[one] + LARGE[-one] + enclosed() + near() + cached() + spread(0)
    steps += picked() + jitable() + (narrowed(256) == 0) + survives(one - 1)
    return view.min_bid if view.min_bid <= 50 + 5 * steps else PASS
"""
ASK = """
import json, fouine_sim
from fouine_sim import catalog
from fouine_sim.plugins.compiling import fingerprint
mine = catalog.bidder("mine.py")
margin = fouine_sim.compare(mine, "bold", deals=300, seed=1).pairs.margin[0]
print(json.dumps([margin, fingerprint(mine)]))
"""


def write(folder, edited):
    """Every text has the same size and time, which is all that a .pyc or numba's cache checks."""
    values = {name: int(name in edited) for name in EDITS}
    (folder / "aide.py").write_text(AIDE.format(**values))
    plugin(folder / "mine.py", MINE.format(**values))
    for name in ("aide.py", "mine.py"):
        os.utime(folder / name, (10**9, 10**9))


def due(folder, ceiling):
    """A card needs no compiling, so no cache can have touched its margin."""
    return margin(card(folder / "due.toml", f"up_to = {ceiling}"))


def margin(strategy, **options):
    return compare(strategy, "bold", **SMALL | options).pairs.margin[0]


def assert_not_extended(folder, strategy):
    shown = compare(strategy, "bold", deals=600, checkpoint="run.ckpt")
    assert shown.run["changed"] == ["strategy 1"] and shown.run["deals"] == 300
    assert shown.pairs.margin[0] == due(folder, 50)


def in_a_new_process(salt):
    env = os.environ | {"PYTHONHASHSEED": str(salt)}
    return json.loads(subprocess.check_output([sys.executable, "-c", ASK], env=env))


def edits(seed):
    """Each way in turn, in a seeded order. Up to four stand at once."""
    order, edited = random.Random(seed).sample(EDITS, len(EDITS)), []
    for name in order:
        edited = [*edited, name] if len(edited) < 4 else [name]
        yield edited


@pytest.mark.slow
def test_each_edit_to_the_files_is_what_runs_and_extends_no_checkpoint(folder):
    write(folder, [])
    first = catalog.bidder("mine.py")
    assert margin(first, checkpoint="run.ckpt") == due(folder, 50)
    steps_of = {fingerprint(first): 0}
    for step, edited in enumerate(edits(seed=1)):
        write(folder, edited)
        mine = catalog.bidder("mine.py")
        assert margin(mine) == due(folder, 50 + 5 * len(edited)), edited
        assert_not_extended(folder, mine)
        assert steps_of.setdefault(fingerprint(mine), len(edited)) == len(edited)
        if step % 6 == 5:
            assert in_a_new_process(step) == [margin(mine), fingerprint(mine)]
    write(folder, [])
    (folder / "mine.py").write_text("# A remark.\n" + (folder / "mine.py").read_text())
    again = catalog.bidder("mine.py")
    assert margin(again, checkpoint="run.ckpt", deals=600) == margin(again, deals=600)


@pytest.mark.slow
def test_each_edit_in_a_notebook_is_what_runs_and_extends_no_checkpoint(folder, monkeypatch):
    write(folder, [])
    monkeypatch.syspath_prepend(folder)
    cells = vars(importlib.import_module("mine"))
    aide = sys.modules.pop("aide")
    del sys.modules["mine"]
    changes = [
        *(lambda name=name: cells.update({name: 1}) for name in ("VALUE", "SPREAD", "PICKED")),
        lambda: cells.update(JITABLE=1, INNER=1) or 2,
        lambda: cells["TABLE"].put(1, 1),
        lambda: cells["LARGE"].put(-1, 1),
        lambda: setattr(cells["enclosed"].py_func.__closure__[0], "cell_contents", 1),
        lambda: setattr(aide, "VALUE", 1),
        lambda: setattr(aide, "far", njit(lambda: 1)),
    ]
    random.Random(2).shuffle(changes)
    ceiling = 50
    assert margin(cells["mine"], checkpoint="run.ckpt") == due(folder, ceiling)
    for change in changes:
        ceiling += 5 * (change() or 1)
        mine = catalog.bidder(cells["mine"])
        assert margin(mine) == due(folder, ceiling)
        assert_not_extended(folder, mine)


@njit
def top():
    return TOP


@bidder
def reads_a_global(view):
    return view.min_bid if view.min_bid <= top() else PASS


TOP = 0


@pytest.mark.slow
def test_a_global_that_a_helper_reads_is_read_at_each_run(monkeypatch):
    for ceiling, expected in ((55, 0.98), (70, -20.24)):
        monkeypatch.setitem(globals(), "TOP", ceiling)
        found = compare(reads_a_global, "customary", deals=2000, seed=1).pairs.margin[0]
        assert found == pytest.approx(expected, abs=0.005)


USES_HELPER = (
    "from helper import TOP\n@bidder\ndef mine(view):\n"
    "    return view.min_bid if view.min_bid <= TOP else PASS\n"
)


@pytest.mark.slow
def test_two_plugins_each_use_their_own_helper(folder):
    for name, ceiling in (("v1", 55), ("v2", 70)):
        (folder / name).mkdir()
        (folder / name / "helper.py").write_text(f"TOP = {ceiling}\n")
        plugin(folder / name / "mine.py", USES_HELPER)
    cards = [card(folder / f"{ceiling}.toml", f"up_to = {ceiling}") for ceiling in (55, 70)]
    found = compare("v1/mine.py", "v2/mine.py", **SMALL).pairs.margin[0]
    assert found == compare(*cards, **SMALL).pairs.margin[0] != 0


def test_a_helper_that_the_caller_imported_is_shared_until_its_file_changes(folder, monkeypatch):
    def ceiling():
        return catalog.bidder("mine.py").function.__globals__["TOP"]

    (folder / "helper.py").write_text("TOP = 55\n")
    plugin(folder / "mine.py", USES_HELPER)
    monkeypatch.syspath_prepend(folder)
    helper = importlib.import_module("helper")
    try:
        helper.TOP = 60
        assert ceiling() == 60
        (folder / "helper.py").write_text("TOP = 70\n")
        assert ceiling() == 70 and sys.modules["helper"] is helper
    finally:
        del sys.modules["helper"]


@pytest.mark.slow
def test_strategies_of_one_name_never_share_a_checkpoint(folder, caplog):
    def up_to(limit):
        return catalog.bidder(bidder(lambda view: view.min_bid * (view.min_bid <= limit)))

    low, middle, high, other = map(up_to, (55, 60, 65, 100))
    saved = compare(low, middle, high, checkpoint="run.ckpt", **SMALL)
    shown = compare(low, other, high, checkpoint="run.ckpt", deals=600)
    assert shown.run["changed"] == ["strategy 2"] and shown.pairs.equals(saved.pairs)
    assert "cannot be extended" in caplog.text


def test_chance_that_no_seed_repeats_gets_a_notice(caplog):
    margin(bidder(lambda view: view.min_bid * (view.min_bid < 70) * np.random.randint(2)))
    assert "a seed will not repeat its figures" in caplog.text


RARER_HELPERS = {
    "cfunc": "@cfunc('int64()')\ndef top():\n    return TOP",
    "guvectorize": "@guvectorize(['void(int64[:], int64[:])'], '(n)->(n)')\n"
    "def fill(a, out):\n    out[0] = TOP\n"
    "@njit\ndef top():\n    a = np.zeros(1, np.int64)\n    fill(a, a)\n    return a[0]",
    "jitclass": "@jitclass([('a', int64)])\nclass Box:\n"
    "    def __init__(self):\n        self.a = TOP\n"
    "    def top(self):\n        return (self.a + TOP) // 2\n"
    "top = njit(lambda: Box().top())",
    "intrinsic": "@intrinsic\ndef top(typing):\n    value = TOP\n"
    "    return int64(), lambda context, *_: context.get_constant(int64, value)",
    "overload_method": "@overload_method(types.Integer, 'ceiling')\ndef _ceiling(n):\n"
    "    value = TOP\n    return lambda n: value\ntop = njit(lambda: int64(1).ceiling())",
    "tuple": "HELPERS = (njit(lambda: 0), njit(lambda: TOP))\ntop = njit(lambda: HELPERS[1]())",
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", RARER_HELPERS)
def test_rarer_kinds_of_helper_are_read_at_each_run(folder, kind):
    cells = {"__name__": "notebook", "TOP": 55, "np": np, "bidder": bidder}
    imports = (
        "from numba import cfunc, guvectorize, int64, njit, types\n"
        "from numba.experimental import jitclass\n"
        "from numba.extending import intrinsic, overload_method\n"
    )
    mine = "\nmine = bidder(lambda view: view.min_bid * (view.min_bid <= top()))"
    exec(imports + RARER_HELPERS[kind] + mine, cells)
    for cells["TOP"] in (55, 70):
        assert margin(cells["mine"]) == due(folder, cells["TOP"])
    # The cell is edited, and run again.
    exec(RARER_HELPERS[kind].replace("TOP", "60") + mine, cells)
    assert margin(cells["mine"]) == due(folder, 60)
