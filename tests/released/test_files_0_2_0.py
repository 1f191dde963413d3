"""Each kind of file that release 0.2.0 wrote still opens whole."""

import json
import re
import tomllib
from pathlib import Path

import pandas as pd
import pytest
from released.v0_2_0.questions import (
    CHECKPOINTED,
    CUT_SHORT,
    IN_EVERY_FORMAT,
    LOG_FORMATS,
    LOGS,
    NOTEBOOKS,
    QUESTIONS,
)
from support import tables
from support.logs import READERS
from support.releases import assert_same_columns, assert_same_rows, assert_same_tables, saved

from fouine_sim import load, redraw, replay, review

pytestmark = pytest.mark.usefixtures("released_files")


def shown_by(checkpoint, ask):
    """What a checkpoint shows, with no deal played and no byte of it changed."""
    before = Path(checkpoint).read_bytes()
    result = ask(checkpoint=checkpoint)
    assert result.run["seconds"] == 0 and result.text()
    assert Path(checkpoint).read_bytes() == before
    return json.loads(result.text("json"))


@pytest.mark.parametrize("name", CHECKPOINTED)
def test_a_checkpoint_shows_the_tables_that_it_showed(name):
    now = shown_by(f"{name}.ckpt", CHECKPOINTED[name])
    assert_same_columns(now, saved(name))
    assert_same_tables(now, saved(name))
    assert not now["run"].get("lacks")


@pytest.mark.parametrize("name", CUT_SHORT)
def test_one_that_was_cut_short_shows_as_much_as_it_did(name):
    now, was = shown_by(f"{name}-cut.ckpt", CHECKPOINTED[name]), saved(f"{name}-cut")
    assert_same_tables(now, was)
    assert now["run"]["lacks"] == was["run"]["lacks"]


def test_a_logs_checkpoint_writes_the_log_that_it_wrote():
    shown_by("simulate.ckpt", CHECKPOINTED["simulate"])
    was = pd.read_csv("simulated.csv")
    assert pd.read_csv("again.csv")[was.columns].equals(was)


def test_a_searchs_checkpoint_gives_the_card_that_it_found():
    card = shown_by("optimize.ckpt", CHECKPOINTED["optimize"])["run"]["card"]
    now, was = (tomllib.loads(each) for each in (card, Path("found.toml").read_text("utf-8")))
    assert (now["rule"], now["count"]) == (was["rule"], was["count"])


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_result_opens_whole_and_prints_in_both_languages(name):
    result, was = load(f"{name}.json"), saved(name)
    assert (result.command, result.run) == (was["command"], was["run"])
    assert tables(result) == was["tables"] and result.tables.keys() == was["tables"].keys()
    assert result.text() != result.text(lang="fr") and result.text("markdown")


@pytest.mark.parametrize("kind", ["parquet", "xlsx", "csv"])
@pytest.mark.parametrize("name", IN_EVERY_FORMAT)
def test_a_result_is_the_same_in_every_format(name, kind):
    result, was = load(f"{name}.{kind}"), load(f"{name}.json")
    now = tables(result)
    for table, rows in tables(was).items():
        if kind == "csv":  # which cannot tell a table's empty column, or its `schema`, for its own
            rows = [
                {k: v for k, v in row.items() if v is not None and k != "schema"} for row in rows
            ]
        assert_same_rows(table, now.get(table, []), rows)
    if kind != "csv":  # which holds no run
        assert result.run == was.run and result.text() == was.text()


@pytest.mark.parametrize("kind", LOG_FORMATS)
@pytest.mark.parametrize("name", LOGS)
def test_a_log_replays_and_is_written_as_it_was(name, kind):
    assert replay(f"{name}.{kind}").run["checked"] == 8
    LOGS[name](out=f"again.{kind}")
    now, was = (READERS[kind](f"{each}.{kind}") for each in ("again", name))
    assert now[was.columns].equals(was)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_an_example_notebook_holds_the_deals_that_it_held(name):
    now, was = tables(review(name, deals=2, seed=1)), saved(name)["tables"]
    assert_same_rows("deals", now["deals"], was["deals"])
    assert not now["refused"] and len(now["decisions"]) == len(was["decisions"])


def test_a_saved_review_gives_its_page(folder):
    load("review.json").save("review.html")
    assert "Benoit" in (folder / "review.html").read_text("utf-8")


@pytest.mark.slow
def test_a_report_is_drawn_again_in_its_own_folder(folder):
    """Its checksums.txt must be known for ours, or it would be in the way."""
    written = re.findall(r"  (\S+)$", Path("report/checksums.txt").read_text("utf-8"), re.MULTILINE)
    redraw("report/run.json", "report")
    assert len(written) == 29 and all((folder / "report" / name).stat().st_size for name in written)
    assert saved("report/run")["tables"] == saved("calibrate")["tables"]
