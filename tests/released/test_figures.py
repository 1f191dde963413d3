"""A seed gives the figures that it gave in each release, as far as docs/formats.md promises."""

import json

import pytest
from released.v0_1_0 import questions as first
from released.v0_2_0 import questions as second
from support.releases import (
    assert_as_released,
    assert_same_columns,
    assert_same_rows,
    assert_same_run,
    saved,
)

SLOW = {
    *("evaluate with plain", "compare players", "many deals", "check", "calibrate", "optimize"),
    *("audit", "coach", "review"),
}
# Their figures may change, so only their columns are held.
MAY_CHANGE = ("audit", "optimize", "coach", "strategies", "compare-solved", "advise-by-sense")
STRATEGIES_THAT_MAY_CHANGE = {"random", "search", "solved"}
# Their figures may move within their intervals.
MAY_MOVE = ("review", "review-log", "advise-played", "advise-lead")
# What follows from those figures, or from how many layouts were drawn for them.
FOLLOWING = (
    *("best", "best_trump", "mistake", "mistakes", "bidding_rank", "play_rank", "too_close"),
    "relaxed",
)


def cases(names):
    return [pytest.param(name, marks=pytest.mark.slow if name in SLOW else ()) for name in names]


def ask_again(name):
    """Today's answer and the release's, which have the same columns and ask the same."""
    now, was = json.loads(second.QUESTIONS[name]().text("json")), saved(name)
    assert_same_columns(now, was)
    return now, was


@pytest.mark.parametrize("name", cases(first.QUESTIONS))
def test_a_seed_gives_the_tables_of_0_1_0(name, folder):
    assert_as_released(name, json.loads(first.QUESTIONS[name]().text("json")))


def kept(rows):
    return [
        row
        for row in rows
        if not {row.get("player"), row.get("opponents")} & STRATEGIES_THAT_MAY_CHANGE
    ]


EXACT = [name for name in second.QUESTIONS if name not in (*MAY_CHANGE, *MAY_MOVE)]


@pytest.mark.parametrize("name", cases(EXACT))
def test_a_seed_gives_the_tables_of_0_2_0(name, released_files):
    now, was = ask_again(name)
    assert_same_run(now, was)
    for table, rows in was["tables"].items():
        assert_same_rows(table, kept(now["tables"][table]), kept(rows))


@pytest.mark.parametrize("name", cases(name for name in MAY_CHANGE if name != "optimize"))
def test_figures_that_may_change_keep_their_tables_and_columns(name, released_files):
    """A search is too dear to make twice. The one of 0.1.0, above, has the same columns."""
    now, was = ask_again(name)
    assert all(now["tables"][table] for table, rows in was["tables"].items() if rows)


def estimates(row):
    return [column.removesuffix("_low") for column in row if column.endswith("_low")]


def overlap(new, old, name):
    ends = [row[f"{name}_{end}"] for row in (new, old) for end in ("low", "high")]
    if None in ends:
        return (new[name] is None) == (old[name] is None)
    return max(ends[::2]) <= min(ends[1::2])


@pytest.mark.parametrize("name", cases(MAY_MOVE))
def test_judged_choices_stay_within_their_intervals(name, released_files):
    now, was = ask_again(name)
    assert_same_run(now, was)
    overlaps = []
    for table, rows in was["tables"].items():
        pair = now["tables"][table], rows
        if table == "cards":  # which are in order of merit
            pair = [sorted(each, key=lambda row: row["card"]) for each in pair]
        for new, old in zip(*pair, strict=True):
            moving = estimates(old)
            overlaps += [overlap(new, old, each) for each in moving]
            free = (*FOLLOWING, *(each + end for each in moving for end in ("", "_low", "_high")))
            if table == "cards":
                free += ("deals",)
            fixed = {column: value for column, value in old.items() if column not in free}
            assert_same_rows(table, [new], [fixed])
    # Two honest intervals now and then miss each other.
    assert overlaps.count(False) <= len(overlaps) // 10
