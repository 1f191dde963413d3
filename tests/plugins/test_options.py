"""What a plug-in may do: take data, call other strategies, stay in Python, and be debugged."""

import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from support import plugin, start, wait_for
from support.probes import through_the_engine

from fouine_sim import Deal, InputError, RunError, catalog, compare, evaluate, find_strategy
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.strategy import PASS, Bidder, bidder, highest, lowest, player, random_below
from fouine_sim.strategy import random_card as any_of
from fouine_sim.strategy.views import BID_VIEW

pytestmark = pytest.mark.slow
FEW = {"deals": 200, "seed": 1}


def outcomes(bids="customary", plays="club", size=100):
    seats = [catalog.bidder(bids)] * 4, [catalog.player(plays)] * 4
    return through_the_engine(deal(1, np.arange(size)), *seats, Rules())


@player(data=np.array([[0.0, 1.0], [1.0, 0.0]]), reads_auction=False)
def with_data(view, table):
    heard = view.contract + view.call_count + view.calls[0]
    return highest(view.legal) if table[view.position % 2, 1] > heard else lowest(view.legal)


def test_a_plugin_that_only_calls_club_has_a_margin_of_exactly_zero():
    club = find_strategy("club")
    mine = player(lambda view: club(view), name="mine")
    pair = compare(mine, "club", card_play=True, deals=2000, seed=1).pairs.loc[0]
    assert (pair.a, pair.margin) == ("mine", 0)


@pytest.mark.parametrize("name", ["random", "expert", "search:2", with_data], ids=str)
def test_a_plugin_that_calls_a_player_plays_its_very_cards(name):
    other = find_strategy(name)
    assert outcomes(plays=player(lambda view: other(view)), size=20) == outcomes(
        plays=name, size=20
    )
    assert outcomes(plays=player(other, compile=False), size=1) == outcomes(plays=name, size=1)


def test_a_file_needs_no_function_named_for_what_it_only_looks_up(folder):
    body = (
        "from fouine_sim import find_strategy\n"
        "bold, card = find_strategy('bold'), find_strategy({'rule': [{'bid': 50}]})\n"
        "@bidder\ndef mine(view):\n    return max(bold(view), card(view))\n"
    )
    assert find_strategy(plugin(folder / "mine.py", body)).name == "mine"


def test_a_renamed_bidder_keeps_its_way_of_naming_trump():
    spades = bidder(find_strategy("bold"), trump=lambda view: 0, compile=False)
    renamed = bidder(spades, name="other", compile=False)
    assert outcomes(renamed, size=9) == outcomes(spades, size=9) != outcomes("bold", size=9)


@pytest.mark.parametrize(
    "other, message",
    [("open-cards", "needs all four hands"), (player(min, compile=False), "compile=False too")],
)
def test_what_compiled_code_cannot_call_is_refused(other, message):
    other = find_strategy(other)
    with pytest.raises(InputError, match=message):
        outcomes(plays=player(lambda view: other(view)))


def test_compile_false_changes_no_figure():
    def call(view, tops):
        return view.min_bid * (view.min_bid <= tops[random_below(view, 3)])

    def card(view):
        return any_of(view, view["legal"]) if view.played_by[1:3].sum() % 3 else lowest(view.legal)

    def made(tops, **how):
        bids = bidder(call, trump=lambda view: random_below(view, 4), data=tops, **how)
        return outcomes(bids, player(card, **how))

    assert made([0, 55, 70]) == made({0: 0, 1: 55, 2: 70}, compile=False)


@pytest.mark.parametrize("compiles", [True, False])
def test_a_failure_has_its_line_and_a_view_that_repeats_it(folder, compiles):
    body = (
        f"@player(compile={compiles})\ndef bad(view):\n"
        "    return lowest(view.legal) + 0 // (view.card_count - 17)\n"
    )
    path = plugin(folder / "bad.py", body)
    with pytest.raises(RunError, match=r"ZeroDivisionError.*\(bad.py, line 5\)") as caught:
        evaluate("one-ace", player=path, **FEW)
    assert caught.value.view.card_count == 17
    with pytest.raises(ZeroDivisionError):
        find_strategy(path)(caught.value.view)


@pytest.mark.parametrize("answer, message", [(None, "returned nothing"), ("50", "called '50'")])
def test_a_wrong_answer_from_python_is_named(answer, message):
    with pytest.raises(RunError, match=message):
        compare(bidder(lambda view: answer, compile=False), "bold", **FEW)


def test_the_form_with_data_and_scratch_still_runs():
    def call(view, data, scratch):
        scratch[0] = data[3]
        return view.min_bid if view.min_bid <= scratch[0] else PASS

    def trump(view, data, scratch):
        return data[0] + len(scratch)

    older = Bidder(call, trump=trump, data=np.array([[1, 0], [0, 60]]), scratch=2)
    due = bidder(find_strategy({"rule": [{"up_to": 60}]}), trump=lambda view: 3, compile=False)
    assert outcomes(older, size=20) == outcomes(due, size=20)


def test_a_strategy_can_be_called_on_any_stand_in_for_a_view():
    mine, record = bidder(lambda view: view.min_bid), np.zeros(1, BID_VIEW).view(np.recarray)[0]
    record.min_bid = 50
    assert mine(record) == mine(SimpleNamespace(min_bid=50)) == mine(Deal(seed=1).view) == 50


def test_a_plugin_that_loops_for_ever_is_named(folder):
    body = (
        "from fouine_sim.plugins import watchdog\nwatchdog.PATIENCE = 1\n"
        "@bidder\ndef stuck(view):\n    hand = view.hand\n"
        "    while hand:\n        hand = hand * 3 % 1000003 + 1\n    return PASS\n"
    )
    with start("compare", plugin(folder / "stuck.py", body), "bold", "--deals", 10) as process:
        assert wait_for(process, "has not answered").count("stuck") == 1


def test_a_plugin_that_calls_built_ins_has_one_fingerprint_cold_or_warm(tmp_path):
    program = (
        "from fouine_sim import find_strategy\nfrom fouine_sim.strategy import player\n"
        "from fouine_sim.plugins.compiling import fingerprint\n"
        "print(fingerprint(player(find_strategy('club'))))"
    )
    env = os.environ | {"FOUINE_SIM_CACHE": str(tmp_path)}
    cold, warm = (subprocess.check_output([sys.executable, "-c", program], env=env) for _ in "ab")
    assert cold == warm
