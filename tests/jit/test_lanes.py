"""What runs in lanes, against the same source run by Python at one table.

`make arm` runs this file under emulation too.
"""

import numpy as np
import pytest

from fouine_sim import catalog
from fouine_sim.arrays import Int16Array, Int32Array, Int64Array
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.deal_state import DealState
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contract
from fouine_sim.engine.transcript import calls_of
from fouine_sim.game.rules import Rules
from fouine_sim.jit import kernel
from fouine_sim.jit.lanes.forms import in_lanes
from fouine_sim.jit.lanes.loops import for_tables

pytestmark = pytest.mark.slow


def sorted_out(a, b):
    if a > b or b == 3:
        return (a - b if a & 1 else 0), not a
    return max(a, b, 7) // 3, a >> 2 == -b


sorted_in_lanes = in_lanes(sorted_out)


@for_tables
def work_out(table: int, first: Int16Array, second: Int32Array, out: Int16Array) -> tuple[int, int]:
    out[table], is_so = sorted_in_lanes(first[table], second[table])
    return is_so, table


@for_tables
def swap_halves(table: int, words: Int64Array) -> None:
    a, b, c, d = (own := words[table]).quarters
    words[table] = type(own)([c, d, a, b])


@kernel
def run_both(size, first, second, out, words):
    swap_halves(0, size, words)
    return work_out(0, size, first, second, out)


@pytest.mark.parametrize("size", [0, 1, 16, 203])
def test_each_table_takes_its_own_branch_and_only_those_asked_are_added_up(size):
    chance, out = np.random.default_rng(1), np.zeros(208, np.int16)
    first, second = chance.integers(-9, 30, (2, 208))
    second[::9] = 100_000
    words = chance.integers(-(2**63), 2**63, 208)
    sums = run_both(
        size, first.astype(np.int16), second.astype(np.int32), out, found := words.copy()
    )
    due = list(map(sorted_out, first[:size].tolist(), second[:size].clip(max=32767).tolist()))
    assert out[:size].tolist() == [value for value, _ in due]
    assert sums == (sum(is_so for _, is_so in due), sum(range(size)))
    assert np.array_equal(found[:size], (words << 32 | words >> 32 & 2**32 - 1)[:size])


def test_a_step_that_stores_may_not_branch():
    @for_tables
    def step(table: int, numbers: Int16Array) -> None:
        if numbers[table]:
            numbers[table] = 1

    with pytest.raises(TypeError, match="step stores, so it may not branch"):
        kernel(lambda numbers: step(0, 16, numbers))(np.zeros(16, np.int16))


def states_of(deals, rules):
    columns = deals.hands, deals.dealer, deals.score.tolist(), deals.key
    return [
        DealState(hands, dealer, rules, tuple(score), key)
        for hands, dealer, score, key in zip(*columns, strict=True)
    ]


@pytest.mark.parametrize("name, size", [("club", 300), ("random", 300), ("expert", 35)])
def test_whole_deals_take_the_points_that_python_takes(name, size):
    player, deals, rules = catalog.player(name), deal(1, np.arange(size)), Rules()
    contracts, due = np.zeros((1, size), Contract.DTYPE), []
    contracts["declarer"], contracts["trump"] = deals.dealer + 1 & 3, deals.number & 3
    contracts["bid"] = 100
    for state, trump in zip(states_of(deals, rules), deals.number & 3, strict=True):
        state.move(100)
        state.move(trump)
        while state.stage == "card":
            state.move(player(state.view))
        due.append(state.result.points)
    assert play(deals, contracts, [player] * 4, rules)[0].tolist() == due


@pytest.mark.parametrize("rules", [Rules(), Rules("once", True, "under-100")])
def test_built_in_bidders_make_the_calls_that_python_makes(rules):
    bidders = [catalog.bidder(name) for name in ("customary", "tuned", "solved", "score-minded")]
    deals = deal(1, np.arange(300))
    deals.score[::2] = np.random.default_rng(1).integers(-20, 60, (150, 2)) * 5
    (contracts,) = auctions(deals, [bidders], rules)
    found = zip(contracts, calls_of(contracts, deals.dealer), strict=True)
    for state, (contract, calls) in zip(states_of(deals, rules), found, strict=True):
        while state.stage in ("call", "trump"):
            state.move(state.choice_of(bidders[state.seat], None))
        assert calls[calls >= 0].tolist() == [call for _, call in state.auction.calls]
        assert contract["trump"] == (state.play.trump if state.play else 0)
