"""The deals that compare shows as typical."""

import shlex

import pytest
from support import run, tables

from fouine_sim import compare, replay, simulate


@pytest.mark.parametrize(
    "sides, options",
    [
        (("pocket",), {"table": "stubborn"}),
        (("customary", "tuned"), {"defenders_score": "always"}),
        (("random", "club"), {"card_play": True}),
    ],
)
def test_each_example_is_a_deal_of_the_run_and_the_first_goes_the_margins_way(sides, options):
    found = compare(*sides, deals=3000, seed=4, **options)
    rows = tables(found)["examples"]
    assert len(rows) in (4, 6)
    assert (rows[0]["lead"] + rows[1]["lead"]) * found.pairs.margin[0] > 0
    assert rows[0]["part_code"] == found.parts.part_code[found.parts.margin.abs().idxmax()]
    for row in rows:
        seats = {name: row[name] for name in ("bidder", "opponents")}
        again = simulate(first=row["deal"], deals=1, seed=4, **seats, **found.run["rules"]).deals
        assert [again[name][0] for name in ("hands", "calls")] == [row["hands"], row["calls"]]
        lead = again.ns_score[0] - again.ew_score[0]
        assert row["lead"] == (lead if row["north_south"] == "a" else -lead)


def test_the_commands_that_it_prints_replay_the_first(folder):
    found = compare("bold", "customary", deals=500, seed=2, auction="once")
    for line in found.text().splitlines():
        if line.startswith("fouine-sim "):
            assert run(*shlex.split(line)[1:]).returncode == 0
    assert replay("deal.csv").deals.calls[0] == found.examples.calls[0]


def test_a_margin_at_the_same_price_is_explained_where_it_counts():
    def is_explained(*sides):
        return "At the same price" in compare(*sides, deals=20_000, seed=1).text()

    assert is_explained("customary@random", "customary") and not is_explained("pocket", "customary")
