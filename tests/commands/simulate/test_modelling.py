"""Data for modelling: simulate's extra columns, its table in memory, and measure."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEAL, HAND, TESTS, run

from fouine_sim import Deal, InputError, evaluate, limits, load, measure, replay, simulate
from fouine_sim.commands.simulate import bulk
from fouine_sim.hands.notation.cards import card_code, hand_text, parse_hand, pbn_hand
from fouine_sim.strategy import lowest, player

ASKED = {
    "deals": 60,
    "seed": 4,
    "hand": "-aces >= -1",
    "measure": ["aces", "-points", "longest ≥ 5"],
    "all_contracts": True,
    "bidder": "cautious@random+customary",
    "opponents": "cautious",
}
PBN = "AKT95.A7.Q86."


@pytest.fixture(scope="module")
def result():
    return simulate(**ASKED)


def plain(frame):
    return json.loads(frame.to_json(orient="records"))


def test_north_holds_the_hand_and_each_seat_is_measured(result):
    for row in plain(result.deals):
        for seat, hand in zip("NESW", row["hands"][2:].split(), strict=True):
            assert row[f"{seat}: aces"] == hand.count("A")
            assert row[f"{seat}: longest ≥ 5"] == (max(map(len, hand.split("."))) >= 5)
    assert set(result.deals["N: aces"]) == {0, 1} and result.deals["E: aces"].max() > 1
    assert simulate(hand=HAND, deals=5).deals.hands.str.startswith(f"N:{PBN} ").all()


def test_the_points_of_every_contract_are_those_of_the_deal_and_of_evaluate():
    deals = simulate(hand="one-ace", all_contracts=True, deals=300, seed=1).deals
    assert deals.filter(like="points_").shape == (300, 16)
    for row in plain(deals.dropna()):
        assert row[f"points_{row['declarer']}_{row['trump']}"] == row["points"]
    declared = evaluate("one-ace", trump="H", setting="declare", deals=300, seed=1).declare
    assert deals.points_N_H.mean() == pytest.approx(declared.mean_points[0])


@pytest.mark.slow
def test_a_player_is_shown_a_contract_of_50_and_no_calls():
    shown = set()

    @player(compile=False)
    def watcher(view):
        if not view.call_count:
            shown.add((view.declarer, view.trump, view.dealer, view.contract, sum(view.last_bid)))
        return lowest(view.legal)

    simulate(all_contracts=True, player=watcher, deals=1, seed=1)
    assert shown == {(seat, suit, (seat - 1) % 4, 50, 0) for seat in range(4) for suit in range(4)}


@pytest.mark.parametrize("kind", ["parquet", "csv", "jsonl", "xlsx"])
def test_a_log_has_the_same_columns_and_replays_without_a_notice(folder, caplog, result, kind):
    simulate(path := f"log.{kind}", **ASKED)
    readers = {"parquet": pd.read_parquet, "csv": pd.read_csv, "xlsx": pd.read_excel}
    log = readers[kind](path) if kind in readers else pd.read_json(path, lines=True)
    assert log.north_class[0] == "'" * (kind == "csv") + ASKED["hand"]
    assert plain(log.assign(north_class=ASKED["hand"])) == plain(result.deals)
    assert replay(path).run["checked"] == 60 and not caplog.messages


def test_a_checkpoint_extends_the_table_and_knows_its_columns(folder, result):
    simulate("log.parquet", **ASKED | {"deals": 25}, checkpoint="saved")
    assert simulate(**ASKED, checkpoint="saved").deals.equals(result.deals)
    for change in ({"measure": "aces"}, {"hand": None}, {"all_contracts": False}):
        with pytest.raises(InputError, match="another question"):
            simulate(**ASKED | change, checkpoint="saved")


@pytest.mark.slow
def test_a_cluster_gives_the_same_table(result):
    from distributed import Client

    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with Client(processes=False, n_workers=1, threads_per_worker=1, **local) as client:
        assert simulate(**ASKED, scheduler=client).deals.equals(result.deals)


def test_the_repeat_command_writes_the_same_deals(folder, result):
    assert run(*result.run["repeat"][1:]).returncode == 0
    assert plain(pd.read_parquet("deals.parquet")) == plain(result.deals)


def test_the_table_prints_displays_and_can_be_changed():
    result = simulate(deals=200, seed=1, bidder="cautious")
    assert "Played 200 deals" in str(result) and result._repr_html_().count("<tr>") == 6
    deals = result.deals
    assert "deals" in dir(result) and list(result.tables) == ["deals"]
    assert (deals.bid.dtype, deals.made.dtype) == ("Int64", "boolean") and deals.bid.hasnans
    deals.loc[0, ["ns_score", "bid"]] = 7
    assert (deals.ns_score[0], deals.bid[0]) == (7, 7)


@pytest.mark.parametrize("kind", ["json", "parquet", "xlsx", "csv"])
def test_the_table_is_saved_and_loaded(folder, result, kind):
    result.save(f"r.{kind}")
    again = load(f"r.{kind}")
    assert again.command == "simulate"
    if kind == "csv":
        assert again.deals.equals(result.deals.drop(columns="schema"))
        assert pd.read_csv("r.csv").north_class[0] == "'-aces >= -1"
    else:
        assert again.deals.equals(result.deals) and again.text() == result.text()


def test_too_many_deals_for_memory_or_for_json_are_refused(folder, result, monkeypatch):
    with pytest.raises(InputError, match="of 20 columns .* 10,000,000 at most, or write them"):
        simulate(deals=10_000_001)
    monkeypatch.setattr(limits, "DEALS_AS_ROWS", 59)
    for name in ("r.json", "r.xlsx"):
        with pytest.raises(InputError, match="Save it as .parquet or .csv"):
            result.save(name)


@pytest.mark.parametrize(
    "asked, message",
    [
        ({"hand": "aces == 5"}, "--hand: No hand fits"),
        ({"hand": ["one-ace"]}, "--hand: give one hand"),
        ({"measure": "ace"}, '--measure: .*Did you mean "aces"'),
        ({"measure": ["aces", 3]}, "is not an expression"),
        ({"measure": "high_bid"}, "not part of a hand"),
        ({"measure": ["aces"] * 101}, "Up to 100"),
    ],
)
def test_a_bad_hand_or_measure_is_refused(asked, message):
    with pytest.raises(InputError, match=message):
        simulate(**asked)


def test_a_raise_stands_for_its_cards(caplog):
    simulate(hand="raise-to-55", deals=1, seed=1)
    assert caplog.text.count("raise-to-55 stands for its cards alone") == 1


def test_measure_keeps_the_index_and_the_gaps_in_any_notation():
    hands = [PBN, HAND, None, "AS KS 10S 9S 5S AH 7H QD 8D 6D", np.nan, "SAK1095 HA7 DQ86 C-", " "]
    found = measure(pd.Series(hands, index=list("abcdefg")), "aces", ["spades", "one-ace"])
    assert list(found.index) == list("abcdefg") and list(found) == ["aces", "spades", "one-ace"]
    assert found.dropna().values.tolist() == [[2, 5, 0]] * 4
    assert list(found.index[found.aces.isna()]) == ["c", "e", "g"]


@pytest.mark.parametrize(
    "wrap", [list, iter, np.array, pa.array, pd.Categorical, pd.Index, pd.Series, "".join, set]
)
def test_measure_takes_any_column(wrap):
    assert measure(wrap([PBN]), "aces").equals(pd.DataFrame({"aces": [2]}))


def test_measure_of_nothing_has_its_columns():
    assert measure([], "aces").shape == (0, 1) and measure([None], "aces").aces.isna().all()


def test_whole_deals_get_a_column_for_each_seat(result):
    found = measure(result.deals.hands, *ASKED["measure"])
    assert found.equals(result.deals.filter(like=": "))
    assert measure([DEAL, DEAL.replace("N:", "E:")], "clubs")["E: clubs"].tolist() == [3, 4]


@pytest.mark.parametrize(
    "hands, message",
    [
        ([PBN, None, "AKT95.A7.Q8."], "position 2.* 9 cards"),
        ([PBN, "AAT95.A7.Q86."], "position 1.* twice"),
        ([PBN, 7], "position 1.* is not a hand"),
        ([PBN, DEAL], "position 1.* whole deal"),
        ([DEAL, DEAL.replace("Q97", "K97")], "position 1.* dealt twice"),
        (pd.DataFrame({"hand": [PBN]}), "Give one column"),
    ],
)
def test_measure_names_a_bad_hand(hands, message):
    with pytest.raises(InputError, match=message):
        measure(hands, "aces")


def test_the_common_notations_are_read_in_bulk():
    hands = [hand for number in range(50) for hand in Deal(seed=1, number=number).hands]

    def listed(hand):
        return " ".join(card_code(1 << n) for n in range(64) if hand >> n & 1)

    texts = [write(hand) for hand in hands for write in (pbn_hand, hand_text, listed)]
    column = pa.array(["odd", *texts], pa.large_string())[1:]
    assert bulk.hands_of(column).tolist() == np.repeat(hands, 3).tolist()


@settings(max_examples=100)
@given(
    st.sampled_from([PBN, HAND, "AS,KS,10S,9S,5S,AH,7H,QD,8D,6D"]),
    st.integers(0, 29),
    st.integers(0, 1),
    st.text("AKqT1059x. -♠♥SD\n", max_size=2),
)
@pytest.mark.slow
def test_whatever_is_read_in_bulk_is_read_the_same_alone(text, place, cut, added):
    text = text[:place] + added + text[place + cut :]
    found = bulk.hands_of(pa.array([text, PBN], pa.large_string()))
    assert found[1] == parse_hand(PBN) and (found[0] == 0 or found[0] == parse_hand(text))


@pytest.mark.slow
def test_the_example_notebook_runs(folder):
    import nbformat

    book = nbformat.read(TESTS.parent / "docs" / "example.ipynb", 4)
    nbformat.validate(book)
    names = {"__name__": "example"}
    for cell in book.cells:
        if cell.cell_type == "code":
            assert not cell.outputs
            exec(cell.source, names)
    assert names["result"].pairs.margin_low[0] > 0
