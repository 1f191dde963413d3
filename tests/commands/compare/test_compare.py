import re

import numpy as np
import pytest
from support import BLIND, COUNT, card, tables

from fouine_sim import InputError, catalog, compare, evaluate
from fouine_sim.analysis import duplicate
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.compare.ranking import ranking
from fouine_sim.options.lineup import distinct_names

SMALL = {"deals": 10_000, "seed": 1}


@pytest.fixture(scope="module")
def duel():
    return compare(COUNT, "customary", matches=400, **SMALL)


@pytest.mark.parametrize(
    "rules", [{}, {"auction": "once", "dealer_must_bid": True, "defenders_score": "always"}]
)
@pytest.mark.slow
def test_customary_as_a_card_gives_the_very_same_tables(folder, rules):
    (folder / "twin.toml").write_text(catalog.card_text(catalog.bidder("customary")))
    for ask in (
        lambda name: evaluate(bidder=name, deals=5000, seed=1, **rules),
        lambda name: compare(name, "fighter", matches=200, **SMALL, **rules),
    ):
        twin, own = (tables(ask(name)) for name in ("twin.toml", "customary"))
        # These name the file, or have a pocket card that is searched for it.
        for name in own.keys() - {"examples", "pocket_gains", "against_card"}:
            assert twin[name] == own[name]


@pytest.mark.parametrize("names, card_play", [(["fighter"] * 2, False), (["club"] * 2, True)])
def test_a_strategy_against_itself_has_a_margin_of_exactly_zero(names, card_play):
    found = compare(*names, card_play=card_play, matches=100, **SMALL)
    assert found.pairs.loc[0, ["margin", "card_points", "win_rate"]].tolist() == [0, 0, 0.5]
    assert found.pairs.margin_high[0] == 0 == found.parts.margin_high.max()
    assert "too close to call" in found.text()


def test_two_strategies_that_never_differed_still_get_an_interval():
    found = compare("score-minded", "fighter", deals=1000, matches=0, seed=1)
    assert found.pairs.margin[0] == 0 < found.pairs.margin_high[0]
    assert found.pairs.card_points_high[0] > 0
    assert (found.parts.margin_high > 0).all() and (found.kinds.margin_high > 0).all()


def test_a_win_rate_beside_unfinished_matches_is_said_truly():
    found = compare("bold", "fighter", deals=10, matches=2, seed=1)
    rate = {"win_rate": 1.0, "win_rate_low": 0.98, "win_rate_high": 1.0}
    found._findings.rows["pairs"][0] |= {"matches": 600, "unfinished": 368} | rate
    text = " ".join(found.text().split())
    assert "Of 600 matches, bold won 232, fighter won 0, and 368 were unfinished" in text
    assert "bold won 38.7% of all matches" in text


def test_names_are_never_shared():
    cards = [WrittenCard((), name=name).bidder() for name in ("x", "x", "x (2)")]
    assert distinct_names(cards) == ["x", "x (3)", "x (2)"]


def test_swapping_the_sides_negates_the_margin(duel):
    swapped = compare("customary", COUNT, matches=400, **SMALL).pairs
    assert swapped.margin[0] == -duel.pairs.margin[0]
    assert swapped.margin_low[0] == -duel.pairs.margin_high[0]
    assert swapped.win_rate[0] == pytest.approx(1 - duel.pairs.win_rate[0])


def test_the_parts_and_the_kinds_add_up_to_the_margin(duel):
    assert duel.parts.margin.sum() == pytest.approx(duel.pairs.margin[0])
    assert duel.kinds.margin.sum() == pytest.approx(duel.pairs.margin[0])
    assert duel.parts.share.sum() == pytest.approx(1)
    assert duel.levels.groupby("side").share.sum().tolist() == pytest.approx([1, 1])


def test_the_parts_name_who_bought_it_and_at_what_price(folder):
    low, high = (
        card(folder / f"{bid}.toml", f'when = "turn == 1 and my_bid == 0"\nbid = {bid}')
        for bid in (50, 70)
    )
    assert (
        compare(low, high, **SMALL).parts.set_index("part").share["both bought it, a for less"] == 1
    )
    silent = card(folder / "silent.toml", heading='name = "silent"')
    found = compare(silent, BLIND, **SMALL)
    assert found.parts.set_index("part").share["b bought it where a did not"] == 1
    assert found.parts.set_index("part_code").share["b_only"] == 1
    assert "blind bought it where silent did not" in found.text()
    assert found.sides.declare_rate.tolist() == [0, 1] and found.sides.mean_bid[1] == 50


@pytest.mark.slow
def test_threads_change_nothing():
    found = [
        tables(compare("bold", "fighter", "cautious", matches=40, precision=1, seed=1, threads=n))
        for n in (1, 2, 7)
    ]
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("rules", [[], ["bid = 100"]], ids=["always pass", "sink for ever"])
def test_matches_that_never_end_are_unfinished_not_won(folder, rules):
    path = card(folder / "endless.toml", *rules, heading='name = "endless"')
    found = compare(path, path, matches=10, deals=100, player="random", seed=1)
    row = tables(found)["pairs"][0]
    assert (row["matches"], row["unfinished"], row["win_rate"]) == (10, 10, None)
    assert "neither side won any" in " ".join(found.text().split())


def test_a_floor_ends_the_matches_of_bidders_who_outbid_for_ever():
    reckless = {"name": "reckless", "rule": [{"bid": 100}]}
    found = compare(reckless, "customary", matches=20, deals=10, seed=1, lose_at=300)
    assert (found.pairs.unfinished[0], found.pairs.win_rate[0]) == (0, 0)
    assert found.run["rules"]["lose_at"] == 300
    assert "a team loses at -300" in str(found)


@pytest.mark.slow
def test_the_score_reaches_a_card_only_in_matches():
    row = compare("score-minded", "fighter", matches=4000, **SMALL).pairs
    assert row.margin[0] == 0 and row.win_rate[0] != 0.5


@pytest.mark.parametrize(
    "results, ranks",
    [
        ("xy:a xz:a yz:a", {"x": 1, "y": 2, "z": 3}),
        ("xy:b xz:b yz:-", {"y": 1, "z": 1, "x": 3}),
        ("xy:- xz:a yz:-", {"x": 1, "y": 1, "z": 1}),
        ("xy:a xz:b yz:a", {"x": 1, "y": 1, "z": 1}),
    ],
    ids=["clear", "tie", "chain of ties", "circle"],
)
def test_a_ranking_claims_only_what_the_intervals_support(results, ranks):
    pairs = [{"a": each[0], "b": each[1], "better": each[3]} for each in results.split()]
    assert {row["name"]: row["rank"] for row in ranking(list("xyz"), pairs)} == ranks


@pytest.mark.parametrize(
    "names, options, message",
    [
        (["fighter"], {}, "Name from 2"),
        (["club", "random"], {}, "add --card-play"),
        (["club", "random"], {"card_play": True, "player": "club"}, "Drop --player"),
        (["fighter", "bold"], {"matches": -1}, "--matches cannot be"),
    ],
)
def test_a_muddled_question_is_refused(names, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        compare(*names, **options)


def test_card_points_allow_for_unseen_swings_of_their_own_size(folder):
    twins = [card(folder / name, "up_to = 55") for name in ("a.toml", "b.toml")]
    row = compare(*twins, deals=1000, seed=1).pairs
    assert (row.margin_high[0], row.card_points_high[0]) == pytest.approx((0.6, 0.15))


def test_the_mean_bid_of_a_few_contracts_has_students_t():
    states, own = np.zeros((len(duplicate.LEVEL),) * 2, np.int64), duplicate.LEVEL > 0
    none = int(np.flatnonzero(~own)[0])
    for bid in (50, 55, 60):
        states[np.flatnonzero(duplicate.LEVEL == bid)[0], none] += 1
    value, low, high = duplicate._mean_bid(states, own)
    assert (value, high - value) == (55, pytest.approx(4.3027 * 5 / 3**0.5, abs=1e-3))
