import re
import subprocess
import sys

import pytest
from support import plugin, run, tables

from fouine_sim import InputError, RunError, catalog, compare, evaluate, strategies
from fouine_sim.strategy import Bidder

SMALL = {"deals": 2000, "seed": 5}


@pytest.mark.slow
def test_a_plugin_loads_from_a_file_or_a_module(folder):
    body = "@bidder\ndef mine(view):\n    return view.min_bid if view.min_bid <= 65 else PASS\n"
    plugin(folder / "my_bidders.py", body)
    found = [
        tables(compare(name, "bold", **SMALL)) | {"examples": "These name its file."}
        for name in ("my_bidders.py:mine", "my_bidders:mine", "my_bidders.py")
    ]
    assert found[0] == found[1] == found[2]


@pytest.mark.slow
def test_an_edit_to_a_helper_in_another_file_is_never_missed(folder):
    plugin(
        folder / "main.py",
        "from aide import most\n@bidder\ndef mine(view):\n"
        "    return view.min_bid * (view.min_bid <= most())\n",
    )
    outputs = []
    for limit in ("50", "70 # edited", "70 # edited"):
        plugin(folder / "aide.py", f"LIMIT = {limit}\n@njit\ndef most():\n    return LIMIT\n")
        outputs.append(run("compare", "main.py", "bold", "--deals", 500, "--seed", 1))
    assert outputs[0].stdout != outputs[1].stdout == outputs[2].stdout
    assert "Compiling" not in outputs[2].stderr


OUT_OF_RANGE = """
import numpy as np
from numba import vectorize
BY_ACES = np.array([50, 55, 60])
@{decorator}
def top(hand):
    return BY_ACES[count(hand & ACES)]
@bidder
def mine(view):
    return view.min_bid if view.min_bid <= top(view.hand) else PASS
"""


@pytest.mark.parametrize("decorator", ["njit", "njit('int64(int64)')", "vectorize"])
@pytest.mark.slow
def test_an_index_out_of_range_in_a_helper_is_named_with_its_line(folder, decorator):
    path = plugin(folder / "wide.py", OUT_OF_RANGE.format(decorator=decorator))
    with pytest.raises(RunError, match=r"IndexError.*\(wide.py, line 9\)"):
        strategies(check=path, **SMALL)


@pytest.mark.slow
def test_endless_recursion_is_named_and_deep_recursion_runs(folder):
    body = (
        "@njit\ndef deep(n):\n    return 1 if n == 0 else deep(n - 1) % 7 + deep(0)\n"
        "@bidder\ndef mine(view):\n    return PASS * deep({depth})\n"
    )
    assert len(compare(plugin(folder / "a.py", body.format(depth=1000)), "bold", **SMALL).pairs)
    with pytest.raises(RunError, match=r"mine raised RecursionError.*\(a.py, line 5\)"):
        compare(plugin(folder / "a.py", body.format(depth=-1)), "bold", **SMALL)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only there does the limit size a thread")
def test_endless_recursion_is_named_on_a_small_stack(folder):
    """A thread has 2 MB under `ulimit -s unlimited` too, which is usual on clusters."""
    body = (
        "@njit\ndef deep(n):\n    return 1 if n == 0 else deep(n - 1) % 7 + deep(0)\n"
        "@bidder\ndef mine(view):\n    return PASS * deep(-1)\n"
    )
    shell = ["sh", "-c", 'ulimit -s 2048 && exec "$@"', "sh", sys.executable, "-m", "fouine_sim"]
    words = ["compare", plugin(folder / "a.py", body), "bold", "--deals", "10"]
    finished = subprocess.run([*shell, *words], capture_output=True, text=True)
    assert finished.returncode == 1 and "mine raised RecursionError" in finished.stderr


UFUNCS = """
import numpy as np
from numba import guvectorize, vectorize
TOPS = np.array([50, 55, 60])
@vectorize
def top(aces):
    return TOPS[aces]
@guvectorize(["void(int64[:], int64[:])"], "(n)->(n)")
def fill(aces, tops):
    tops[0] = TOPS[aces[0]]
@bidder
def mine(view):
    aces = np.full(1, count(view.hand & ACES))
    {line}
    return view.min_bid if view.min_bid <= aces[0] else PASS
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "line, number", [("aces = top(aces) + 0", 9), ("fill(aces, aces)", 12)], ids=["each", "whole"]
)
def test_an_error_in_a_ufunc_over_an_array_is_not_dropped(folder, line, number):
    path = plugin(folder / "wide.py", UFUNCS.format(line=line))
    with pytest.raises(RunError, match=rf"IndexError.*\(wide.py, line {number}\)"):
        compare(path, "bold", **SMALL)


@pytest.mark.slow
def test_a_bidder_with_data_that_makes_no_bid_is_named():
    def mine(view, data, scratch):
        return data[0]

    with pytest.raises(RunError, match="The bidder mine called 52"):
        compare(Bidder(mine, data=[52]), "bold", **SMALL)


@pytest.mark.parametrize(
    "kind, line, message",
    [
        ("player", "return lowest(view.hand)", "but must follow suit"),
        ("player", "return lowest(unseen(view))", "but does not hold it"),
        ("player", "return view.legal", "which is not one card"),
        ("player", "return 0", "returned 0"),
        ("player", "return view.void_in[view.seat + 4]", "raised IndexError"),
        (
            "player",
            "if view.position == 2: raise ValueError('oops')\n    return lowest(view.legal)",
            "raised ValueError: oops (bad.py, line 5)",
        ),
        ("player", "if view.position < 2: return lowest(view.legal)", "returned nothing"),
        ("bidder", "if view.high_bid == 0: return 50", "returned nothing"),
        ("bidder", "return 52", "called 52"),
        ("bidder", "return 50", "called 50"),
        ("bidder", "return 2**32 + 100", "called 4294967396"),
        ("bidder", "return 50 // view.high_bid", "raised ZeroDivisionError"),
        ("bidder(trump=lambda view: 7)", "return 100", "named trump 7"),
    ],
)
def test_a_fault_stops_the_run_with_the_seed_the_deal_and_the_position(folder, kind, line, message):
    path = plugin(folder / "bad.py", f"@{kind}\ndef bad(view):\n    {line}\n")
    with pytest.raises(RunError, match=re.escape(message)) as caught:
        evaluate("one-ace", **{kind[:6]: path}, **SMALL)
    assert re.search(rf"The {kind[:6]} bad .*\nSeed 5, deal \d+: \w+ holds ♠", str(caught.value))


@pytest.mark.parametrize(
    "body, message",
    [
        (
            "@player\ndef bad(view):\n    return view.other_hands",
            "(?s)does not compile.*other_hands.*line 5",
        ),
        ("@player\ndef bad(view):\n    return open('x')", "does not compile"),
        ("@player\ndef bad(view, more):\n    return 1", "takes one argument"),
        ("@player\ndef bad(view):\n    return view.legal / 1", "returns float64"),
        ("@player\ndef bad(view):\n    pass", "returns none"),
        ("def bad(view):\n    return 1", "Put @bidder or @player"),
        ("@player\ndef bade(view):\n    return 1", 'Did you mean "bade"'),
        ("def bad(view)", "SyntaxError.*line 3"),
        ("import no_such_thing", "bad.py, line 3: ModuleNotFoundError"),
        ("@player(open_cards=True)\ndef bad(view):\n    return 1", "open_cards"),
    ],
)
def test_a_plugin_that_cannot_run_is_refused_with_what_to_mend(folder, body, message):
    plugin(folder / "bad.py", body)
    with pytest.raises(InputError, match=message):
        evaluate("one-ace", player="bad.py:bad", **SMALL)


@pytest.mark.parametrize(
    "name", [*catalog.BIDDERS, "random", "club", "expert", "search:2", "open-cards"]
)
@pytest.mark.slow
def test_every_built_in_is_legal_and_repeatable(name):
    deals = 24 if name in ("search:2", "open-cards") else 3000
    assert strategies(check=name, deals=deals, seed=1).checks.loc[0, ["legal", "repeatable"]].all()


def test_the_check_catches_chance_from_elsewhere(folder):
    body = "import random\n@bidder\ndef dice(view):\n    return view.min_bid * random.randint(0, 1)"
    with pytest.raises(RunError, match="Take chance only from random_below"):
        strategies(check=plugin(folder / "dice.py", body), **SMALL)


def test_the_check_tries_scores_that_only_a_match_would_reach(folder):
    body = "@bidder\ndef late(view):\n    return 52 if view.their_score > 250 else PASS\n"
    with pytest.raises(RunError, match="called 52"):
        strategies(check=plugin(folder / "late.py", body), **SMALL)


def test_every_built_in_is_listed_with_one_line():
    listed = strategies().strategies
    assert listed.name.tolist() == [*catalog.BIDDERS, *catalog.PLAYERS]
    assert listed.description.str.len().between(20, 100).all()


@pytest.mark.slow
def test_threads_that_fail_together_name_the_error(folder):
    body = (
        "@njit\ndef share(n):\n    return 1 // n\n"
        "@bidder\ndef mine(view):\n    return PASS * share(view.high_bid)\n"
    )
    with pytest.raises(RunError, match=r"ZeroDivisionError.*\(a.py, line 5\)"):
        compare(plugin(folder / "a.py", body), "bold", deals=10**6, seed=1, threads=4)
