"""Holding a result to one that a release gave. docs/formats.md says what may move."""

import json
from pathlib import Path

import pytest
from released.v0_1_0.questions import point_estimates

from support import TESTS

RELEASED = TESTS / "released"
# Columns of sentences, which may be reworded.
WORDING = ("feature", "problem", "then", "description")
CARDS_IN_WORDS = ("card", "reply", "pocket")
FREE_IN_A_RUN = (
    *("version", "seconds", "deals_per_second", "speed_ratio", "rules"),
    *("repeat", "assumed", "pocket_cards", "refused_in"),
)
# Intervals may be corrected. A bound that moves by more than this share of the width is a fault.
CORRECTION = 0.02


def stored(release, name):
    return json.loads((RELEASED / release / f"{name}.json").read_text(encoding="utf-8"))


def saved(name):
    """A result in the working directory, read without the package."""
    return json.loads(Path(f"{name}.json").read_text(encoding="utf-8"))


def assert_as_released(name, result):
    """Against release 0.1.0's answer to the question of this name."""
    answer = stored("v0_1_0", "answers")[name]
    assert set(answer["run"]) <= set(result["run"])
    for table, was in answer["tables"].items():
        now = point_estimates(name, result["tables"][table])
        assert {column: now.get(column, "missing") for column in was} == was, table


def columns(rows):
    return {column for row in rows for column in row}


def assert_same_columns(now, was):
    """Two results as JSON. The newer may have more tables, columns and keys in its run."""
    assert now["command"] == was["command"]
    assert set(was["run"]) <= set(now["run"])
    for table, rows in was["tables"].items():
        assert columns(rows) <= columns(now["tables"][table]), table


def assert_same_run(now, was):
    """The same was asked, and so every default is the same. There may be new house rules."""
    due = {key: value for key, value in was["run"].items() if key not in FREE_IN_A_RUN}
    assert {key: now["run"][key] for key in due} == due
    assert was["run"].get("rules", {}).items() <= now["run"].get("rules", {}).items()


def assert_same_tables(now, was):
    for table, rows in was["tables"].items():
        assert_same_rows(table, now["tables"][table], rows)


def assert_same_rows(table, now, was):
    assert len(now) == len(was), table
    for number, (new, old) in enumerate(zip(now, was, strict=True)):
        due = {
            column: _allowed(old, column)
            for column in old
            if column not in WORDING and not (column == "when" and table in CARDS_IN_WORDS)
        }
        assert {column: new.get(column, "missing") for column in due} == due, (table, number)


class _AtLeastAsWide:
    """With one contract, there is no interval."""

    def __init__(self, bound, value):
        self.bound, self.value = bound, value

    def __eq__(self, bound):
        if bound is None or self.bound is None:
            return bound is None and self.bound == self.value
        return abs(bound - self.value) >= abs(self.bound - self.value) - 1e-9


def _allowed(row, column):
    name, _, end = column.rpartition("_")
    if name == "mean_bid":  # The releases took z for Student's t, which is wider.
        return _AtLeastAsWide(row[column], row[name])
    if end in ("low", "high") and row[column] is not None and name != "best_ceiling":
        width = row[f"{name}_high"] - row[f"{name}_low"]
        return pytest.approx(row[column], abs=CORRECTION * width + 1e-9)
    if isinstance(row[column], float):  # whose last digit may differ from one machine to another
        return pytest.approx(row[column], rel=1e-12, abs=1e-12)
    return row[column]
