import re

import openpyxl
import pandas as pd
import pytest
from support import TESTS, card
from support.logs import READERS

from fouine_sim import InputError, compare, replay, simulate
from fouine_sim.commands.simulate import log_parts
from fouine_sim.formats.logs import log_writing as log_format
from fouine_sim.formats.old_releases import logs as old_logs

ASKED = {"deals": 600, "seed": 2, "bidder": "cautious", "defenders_score": "under-100"}


@pytest.mark.parametrize("kind", [*list(READERS)[:3], pytest.param("xlsx", marks=pytest.mark.slow)])
def test_pandas_opens_a_log_and_replay_accepts_it(folder, kind):
    simulate(f"log.{kind}", **ASKED)
    log = READERS[kind](f"log.{kind}")
    assert log.deal.tolist() == list(range(600))
    passed_out = log[log.calls == "pass pass pass pass"]
    assert len(passed_out) and passed_out[["declarer", "bid", "points", "play"]].isna().all(
        axis=None
    )
    assert replay(f"log.{kind}").run["checked"] == 600
    assert "All four pass" in replay(f"log.{kind}", deal=passed_out.deal.iloc[0]).text()


@pytest.mark.slow
def test_a_log_is_the_same_on_any_threads_and_any_deal_can_be_made_alone(folder):
    for threads in (1, 7):
        simulate(f"{threads}.csv", deals=40_000, seed=1, threads=threads)
    assert (folder / "1.csv").read_bytes() == (folder / "7.csv").read_bytes()
    simulate("one.csv", first=39_999, deals=1, seed=1)
    assert (folder / "one.csv").read_text().splitlines()[1] == (
        folder / "1.csv"
    ).read_text().splitlines()[-1]


def test_a_checkpoint_resumes_and_extends_a_log(folder, monkeypatch):
    monkeypatch.setattr(log_parts, "MOST_RECORDS", 6500)
    monkeypatch.setattr(log_format, "GROUP", 3300)
    simulate("whole.csv", deals=15_000, seed=3)
    simulate("log.csv", deals=7000, seed=3, checkpoint="saved")
    simulate("log.csv", deals=15_000, checkpoint="saved", threads=3)
    assert (folder / "log.csv").read_bytes() == (folder / "whole.csv").read_bytes()
    assert simulate("again.csv", deals=15_000, checkpoint="saved").run["seconds"] == 0
    (folder / "saved.parts" / "1.parquet").write_bytes(b"cut")
    with pytest.raises(InputError, match="1.parquet is missing or damaged"):
        simulate("log.csv", deals=15_000, checkpoint="saved")
    assert (folder / "log.csv").read_bytes() == (folder / "whole.csv").read_bytes()


def test_two_logs_with_the_sides_swapped_give_the_margin_of_compare(folder):
    leads = []
    for ours, theirs in (("bold", "cautious"), ("cautious", "bold")):
        simulate("log.parquet", bidder=ours, opponents=theirs, deals=3000, seed=1)
        leads.append(pd.read_parquet("log.parquet").eval("ns_score - ew_score").mean())
    assert (leads[0] - leads[1]) / 2 == pytest.approx(
        compare("bold", "cautious", deals=3000, seed=1).pairs.margin[0]
    )


def test_a_log_saved_again_by_a_spreadsheet_still_replays(folder):
    simulate("log.csv", **ASKED)
    pd.read_csv("log.csv").to_csv("again.csv", sep=";", index=False, encoding="utf-16")
    assert replay("again.csv").run["checked"] == 600


@pytest.mark.parametrize("kind", READERS)
def test_a_file_that_is_no_log_is_refused(folder, kind):
    (folder / f"other.{kind}").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="Name a log that simulate wrote"):
        replay(f"other.{kind}")


def test_a_bidders_name_cannot_become_a_formula(folder):
    simulate(
        "log.csv", deals=2, bidder=card(folder / "c.toml", "bid = 50", heading='name = "=1+1"')
    )
    assert pd.read_csv("log.csv").bidder[0] == "'=1+1"


@pytest.mark.parametrize("kind, line", [("csv", 6), ("jsonl", 5)])
def test_a_log_cut_anywhere_in_a_row_names_the_line(folder, five_deals, kind, line):
    whole = five_deals[kind]
    start = whole.rindex(b"\n", 0, -1) + 1
    for stop in (*range(start + 2, len(whole) - 12, 11), *range(len(whole) - 12, len(whole) - 2)):
        (folder / f"cut.{kind}").write_bytes(whole[:stop])
        with pytest.raises(InputError, match=f"line {line}: the log stops in the middle"):
            replay(f"cut.{kind}")
    assert replay(f"cut.{kind}", deal=3).run["checked"] == 1


@pytest.mark.parametrize("kind", ["parquet", "xlsx"])
def test_a_packed_log_that_is_cut_says_so(folder, five_deals, kind):
    (folder / f"cut.{kind}").write_bytes(five_deals[kind][:-100])
    with pytest.raises(InputError, match="cut short"):
        replay(f"cut.{kind}")


def test_an_open_quote_in_a_column_of_notes_swallows_no_deal(folder, five_deals, caplog):
    lines = five_deals["csv"].decode().splitlines()

    def with_note(note):
        notes = ["notes", "", note, "", "", ""]
        text = "".join(f"{line},{note}\n" for line, note in zip(lines, notes, strict=True))
        (folder / "log.csv").write_text("Friday\n" + text)
        return replay("log.csv")

    assert with_note('"two\nlines"').run["checked"] == 5
    assert '"Friday" is taken for a title' in caplog.text and '"notes" is not used' in caplog.text
    with pytest.raises(InputError, match="line 4: a quote is opened and never closed"):
        with_note('"open')


def test_a_workbook_keeps_a_long_seed_and_a_name_like_a_formula(folder):
    bidder = card(folder / "c.toml", "bid = 50", heading='name = "=1+1"')
    simulate("log.xlsx", deals=2, seed=2**63 - 1, bidder=bidder)
    shown = replay("log.xlsx").deals
    assert (shown.seed[0], shown.bidder[0]) == (2**63 - 1, "=1+1")
    cells = {cell.value: cell.data_type for cell in openpyxl.load_workbook("log.xlsx")["log"][2]}
    assert cells["=1+1"] == cells[str(2**63 - 1)] == "s"


def test_more_deals_than_excel_has_rows_are_refused():
    log_format.check_size("log.xlsx", 1_048_575)
    log_format.check_size("log.csv", 10**9)
    with pytest.raises(InputError, match="1,048,576 rows do not fit"):
        log_format.check_size("log.xlsx", 1_048_576)


def test_another_log_under_the_same_name_keeps_the_first(folder, short_log, five_deals):
    simulate("log.csv", deals=5, seed=1, first=5)
    assert [path.read_bytes() for path in folder.glob("*.bak")] == [five_deals["csv"]]


TEAMS = {"bidder": "bold@random+cautious", "opponents": "customary+fighter@expert"}


def test_a_log_names_four_different_seats_in_format_2(folder):
    simulate("log.csv", deals=12, seed=1, **TEAMS)
    for path in ("log.csv", TESTS / "samples" / "log-teams.csv"):
        log, shown = pd.read_csv(path), replay(path)
        assert set(log.schema) == {2} and shown.run["checked"] == 12
        assert (
            log.filter(like="_bidder").iloc[0].tolist() == "bold customary cautious fighter".split()
        )
        assert log.filter(like="_player").iloc[0].tolist() == "random club club expert".split()
        assert re.search(r"West .* fighter +expert", shown.text())


def test_an_ordinary_log_stays_in_format_1(folder):
    simulate("log.csv", deals=2, seed=1, bidder="bold+bold", opponents="cautious", target=500)
    log = pd.read_csv("log.csv")
    assert list(log) == list(pd.read_csv(TESTS / "samples" / "log.csv")) and log.schema[0] == 1
    assert "Bidder" not in replay("log.csv").text()


def test_a_log_that_lacks_a_newer_rule_means_its_default(short_log, monkeypatch):
    monkeypatch.setattr(old_logs, "FIRST_RULES", ("auction", "dealer_must_bid"))
    pd.read_csv("log.csv").drop(columns="defenders_score").to_csv("old.csv", index=False)
    assert replay("old.csv").run["checked"] == 5
    simulate("new.csv", deals=1, seed=1, defenders_score="always")
    assert pd.read_csv("new.csv").schema[0] == 2
