import json
import os
import random
import time

import pytest
from support import HAND, TESTS, card, run, start, tables

from fouine_sim import InputError, advise, compare, evaluate, solve

KEPT = {"seed": 1, "checkpoint": "run.ckpt"}


def progress(path):
    return (
        sum(job["done"] for job in json.loads(path.read_text())["jobs"].values())
        if path.exists()
        else 0
    )


def test_a_run_killed_at_random_moments_gives_the_tables_of_an_unbroken_one(folder):
    words = [
        "evaluate",
        "one-ace",
        "two-aces",
        "--deals",
        "1500k",
        "--checkpoint",
        "run.ckpt",
        "--format",
        "json",
    ]
    chance, path, seen = random.Random(1), folder / "run.ckpt", [0]
    for threads in (1, 3, 1):
        with start(*words, "--threads", threads) as process:
            while progress(path) == seen[-1] and process.poll() is None:
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 1.1))
            process.kill()
        seen.append(progress(path))
    assert 0 < seen[1] < 6_000_000
    resumed = json.loads(run(*words, "--threads", 2).stdout)
    assert resumed["tables"] == tables(
        evaluate("one-ace", "two-aces", deals="1500k", seed=resumed["run"]["seed"])
    )


@pytest.mark.parametrize(
    "ask",
    [
        lambda **more: evaluate("one-ace", **more),
        lambda **more: evaluate("one-ace", precision=1.3, **more),
        lambda **more: compare("bold", "fighter", matches=more["deals"] // 10, **more),
        lambda **more: advise(HAND, **more),
    ],
)
def test_asking_for_more_deals_extends_a_finished_run(folder, ask):
    ask(deals=3500, **KEPT)
    assert tables(ask(deals=20_000, **KEPT)) == tables(ask(deals=20_000, seed=1))


def test_solved_deals_are_kept(folder):
    first, again = (
        solve(file=TESTS / "reference" / "solved.txt", checkpoint="run.ckpt") for _ in "12"
    )
    assert tables(first) == tables(again) and again.run["seconds"] == 0


@pytest.mark.parametrize(
    "change, message",
    [
        ({"seed": 2}, "seed was 1, and is now 2"),
        ({"player": "random"}, 'player was "club", and is now "random"'),
        ({"auction": "once"}, 'auction was "rounds"'),
        ({"bid": 60}, "bid was not given"),
        ({"deals": 10}, "cannot go back"),
    ],
)
def test_another_question_is_refused_and_the_file_left_untouched(folder, change, message):
    evaluate("one-ace", deals=100, **KEPT)
    before = (folder / "run.ckpt").read_bytes()
    with pytest.raises(InputError, match=message):
        evaluate("one-ace", **{"deals": 100} | KEPT | change)
    assert (folder / "run.ckpt").read_bytes() == before


def test_a_changed_strategy_shows_its_tables_but_cannot_be_extended(folder, caplog):
    before = compare(card(folder / "mine.toml", "up_to = 60"), "bold", deals=500, **KEPT)
    path = card(folder / "mine.toml", "up_to = 65")
    assert tables(compare(path, "bold", deals=500, **KEPT)) == tables(before)
    assert "has changed since" in caplog.text
    with pytest.raises(InputError, match="cannot be extended"):
        compare(path, "bold", deals=900, **KEPT)


@pytest.mark.parametrize("length", [0, 10, 400])
def test_a_truncated_checkpoint_loses_nothing(folder, caplog, length):
    before = evaluate("one-ace", deals=500, **KEPT)
    os.truncate("run.ckpt", length)
    after = evaluate("one-ace", deals=500, **KEPT)
    assert tables(after) == tables(before) and after.run["seconds"] == 0
    assert "cut short" in caplog.text


def test_a_file_that_cannot_be_recovered_or_is_not_ours_is_left_alone(folder):
    evaluate("one-ace", deals=500, **KEPT)
    for path in ("run.ckpt", "run.ckpt.spare"):
        os.truncate(path, 400)
    with pytest.raises(InputError, match="no whole copy"):
        evaluate("one-ace", deals=500, **KEPT)
    (folder / "run.ckpt").write_text("my notes")
    with pytest.raises(InputError, match="not a checkpoint"):
        evaluate("one-ace", deals=500, **KEPT)
    assert (folder / "run.ckpt").read_text() == "my notes"


def test_a_full_disk_loses_neither_the_checkpoint_nor_the_run(folder, caplog, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    evaluate("one-ace", deals=500, **KEPT)
    before = (folder / "run.ckpt").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert evaluate("one-ace", deals=5000, **KEPT).declare.deals[0] == 5000
    assert "No space left on device" in caplog.text
    assert (folder / "run.ckpt").read_bytes() == before
