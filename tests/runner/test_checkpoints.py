import json
import os
import subprocess
import sys
import time

import pytest
from support import DEAL, HAND, card, run, tables
from support.searches import shorten

from fouine_sim import InputError, advise, compare, evaluate, optimize, solve
from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.runner import checkpoint
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.strategy import PASS, bidder

KEPT = {"seed": 1, "checkpoint": "run.ckpt"}


def progress(path):
    return (
        sum(job["done"] for job in json.loads(path.read_text())["jobs"].values())
        if path.exists()
        else 0
    )


def up_to(limit, name="card"):
    return WrittenCard((WrittenRule("", "up_to", str(limit)),), name=name).bidder()


def test_a_run_stopped_at_many_moments_gives_the_tables_of_an_unbroken_one(folder, monkeypatch):
    def ask(**more):
        return evaluate("one-ace", "two-aces", deals=20_000, **more)

    def stopping(self, key, standing):
        record(self, key, standing)
        if not next(countdown):
            raise KeyboardInterrupt

    record, seen = Checkpoint.record, [0]
    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "record", stopping)
        for threads, chunks in ((1, 1), (3, 3), (1, 2)):
            countdown = iter(reversed(range(chunks)))
            with pytest.raises(KeyboardInterrupt):
                ask(threads=threads, checkpoint="run.ckpt")
            seen.append(progress(folder / "run.ckpt"))
    assert seen == sorted(set(seen)) and seen[-1] < 80_000
    resumed = ask(threads=2, checkpoint="run.ckpt")
    assert tables(resumed) == tables(ask(seed=resumed.run["seed"]))


@pytest.mark.slow
def test_a_second_run_is_refused_and_a_killed_one_leaves_its_tallies_and_no_lock(folder):
    # The command itself, but saving each chunk and then waiting, so that it is killed in mid-run.
    script = (
        "import time; from fouine_sim import cli; from fouine_sim.runner.checkpoint import *\n"
        "record = Checkpoint.record\n"
        "Checkpoint.record = lambda *a: (record(*a), a[0].save(), time.sleep(60)); cli.main()"
    )
    words = ["evaluate", "one-ace", "--deals", "5000", "--checkpoint", "run.ckpt"]
    with subprocess.Popen([sys.executable, "-c", script, *words]) as process:
        try:
            while not progress(folder / "run.ckpt"):
                assert process.poll() is None
                time.sleep(0.02)
            second = run(*words)
            assert second.returncode == 2 and "Another run is using run.ckpt" in second.stderr
        finally:
            process.kill()
    assert 0 < progress(folder / "run.ckpt") < 10_000
    resumed = json.loads(run(*words, "--format", "json").stdout)
    assert resumed["tables"] == tables(evaluate("one-ace", deals=5000, seed=resumed["run"]["seed"]))
    assert not list(folder.glob("*.lock"))


def test_no_lock_outlives_an_error(folder):
    evaluate("one-ace", deals=10, **KEPT)
    with pytest.raises(InputError, match="another question") as kept_alive:
        evaluate("two-aces", deals=10, **KEPT)
    assert evaluate("one-ace", deals=20, **KEPT).run["deals"] == 20 and kept_alive
    with Checkpoint.opened("run.ckpt"), pytest.raises(InputError, match="Another run"):
        evaluate("one-ace", deals=20, **KEPT)


@pytest.mark.parametrize(
    "ask",
    [
        lambda **more: evaluate("one-ace", **more),
        lambda **more: evaluate("one-ace", precision=2, **more),
        lambda **more: compare("bold", "fighter", matches=more["deals"] // 100, **more),
        lambda **more: advise(HAND, **more),
    ],
)
def test_asking_for_more_deals_extends_a_finished_run(folder, ask):
    ask(deals=2500, **KEPT)
    assert tables(ask(deals=6000, **KEPT)) == tables(ask(deals=6000, seed=1))


def test_solved_deals_are_kept(folder):
    first, again = (solve(f"{DEAL} S D", f"{DEAL} N C", checkpoint="run.ckpt") for _ in "12")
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
    assert "has changed since run.ckpt was saved: " in caplog.text and "mine.toml" in caplog.text
    saved = (folder / "run.ckpt").read_bytes()
    more = compare(path, "bold", deals=900, **KEPT)
    assert tables(more) == tables(before) and more.run["deals"] == 500
    assert "cannot be extended" in caplog.text and (folder / "run.ckpt").read_bytes() == saved


def test_another_engine_shows_its_tables_but_does_not_extend_them(folder, caplog, monkeypatch):
    before = evaluate("one-ace", deals=100, **KEPT)
    monkeypatch.setattr("fouine_sim.runner.shipping.edition", lambda: "9.9 (abcdef12)")
    after = evaluate("one-ace", deals=900, **KEPT)
    assert tables(after) == tables(before) and after.run["changed"] == ["engine"]
    assert "another version" in caplog.text


@pytest.mark.parametrize(
    "limits, changed", [((55, 100, 65), [2]), ((100, 60, 65), [1]), ((55, 65, 60), [2, 3])]
)
def test_strategies_with_one_name_never_share_or_swap_tallies(folder, limits, changed):
    before = compare(*map(up_to, (55, 60, 65)), deals=200, **KEPT)
    assert before.pairs.margin.nunique() == 3
    after = compare(*map(up_to, limits), deals=400, **KEPT)
    assert after.run["changed"] == [f"strategy {place}" for place in changed]
    assert tables(after) == tables(before)


@pytest.mark.slow
def test_three_lambdas_are_told_apart(folder):
    def bids_to(limit):
        return bidder(lambda view: view.min_bid if view.min_bid <= limit else PASS)

    low, high = bids_to(55), bids_to(65)
    compare(low, bids_to(60), high, deals=100, **KEPT)
    assert compare(low, high, high, deals=100, **KEPT).run["changed"] == ["strategy 2"]


def test_cards_that_trade_names_keep_their_own_tallies(folder):
    def ask(names, **more):
        pairs = zip((55, 60, 65), names, strict=True)
        paths = [
            card(folder / f"{n}.toml", f"up_to = {n}", heading=f'name = "{name}"')
            for n, name in pairs
        ]
        return compare(*paths, deals=200, **more).pairs[["a", "b", "margin"]]

    ask("xyz", **KEPT)
    assert ask("xzy", **KEPT).equals(ask("xzy", seed=1))


def test_who_bids_in_a_matchs_later_deals_is_part_of_the_identity(folder):
    advise(HAND, score="250,250", deals=4, **KEPT)
    named = advise(HAND, score="250,250", opponents="customary", deals=8, **KEPT)
    assert named.run["changed"] == ["later opponents", "their partner"]
    assert named.calls.deals[0] == 4
    assert named.run["assumptions"][0]["code"] == "even_match"


@pytest.mark.slow
def test_a_search_whose_target_has_changed_shows_the_card_that_it_found(folder, monkeypatch):
    shorten(monkeypatch)

    def ask(limit):
        return optimize(against=up_to(limit), max_rules=1, deals=8, **KEPT)

    before, after = ask(60), ask(65)
    assert after.run["changed"] == ["against"] and tables(after) == tables(before)
    roles = json.loads((folder / "run.ckpt").read_text())["code"]
    assert {"engine", "player", "habit customary", "habit fighter", "habit bold"} <= roles.keys()


def test_a_checkpoint_from_before_a_rule_existed_means_its_default(folder):
    before = evaluate("one-ace", deals=100, **KEPT)
    older = Checkpoint("run.ckpt")
    del older.question["rules"]["auction"]
    older.unsaved = True
    older.save()
    assert "auction" not in checkpoint._read(folder / "run.ckpt")["question"]["rules"]
    with pytest.raises(InputError, match='auction was "rounds"'):
        evaluate("one-ace", deals=100, auction="once", **KEPT)
    assert tables(evaluate("one-ace", deals=100, **KEPT)) == tables(before)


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
