"""Over hundreds of seeds, about 95% of intervals hold the long-run value."""

import numpy as np
import pytest
from support import tables

from fouine_sim import compare, evaluate
from fouine_sim.studies import stats

SEEDS = 1200
# Three standard errors either side of 95%, for this many seeds.
LOW, HIGH = 0.931, 0.969


def coverage(ask, long_run, figures):
    runs = [tables(ask(seed)) for seed in range(1, SEEDS + 1)]
    truth = tables(long_run)
    for table, row, name in figures:
        value = truth[table][row][name]
        rows = [each[table][row] for each in runs]
        yield name, np.mean([each[f"{name}_low"] <= value <= each[f"{name}_high"] for each in rows])


@pytest.mark.parametrize("size", [{"deals": 1500}, {"precision": 2}], ids=str)
def test_evaluate(size):
    long_run = evaluate("two-aces", deals="2M", seed=0, player="random")
    figures = [("declare", 0, name) for name in ("mean_points", "make_rate", "mean_score")]
    figures += [("auction", 0, name) for name in ("make_rate", "gain_over_pass")]
    ask = lambda seed: evaluate("two-aces", seed=seed, player="random", threads=1, **size)  # noqa: E731
    for name, share in coverage(ask, long_run, figures):
        assert LOW <= share <= HIGH, name


@pytest.mark.parametrize("size", [{"deals": 1500}, {"precision": 1.2}], ids=str)
def test_compare(size):
    def ask(seed, matches=200, **size):
        return compare(
            "fighter",
            "bold",
            seed=seed,
            player="random",
            matches=matches,
            target=100,
            threads=1,
            **size,
        )

    figures = [("pairs", 0, name) for name in ("margin", "card_points", "win_rate")]
    figures += [("sides", 0, name) for name in ("declare_rate", "mean_bid", "make_rate")]
    figures += [("kinds", 1, "margin"), ("parts", 0, "margin")]
    for name, share in coverage(
        lambda seed: ask(seed, **size), ask(0, "200k", deals="2M"), figures
    ):
        assert LOW <= share <= HIGH, name


def test_simulated_rates_near_zero_and_one():
    def ask(seed, deals=2000):
        hands = ["aces == 0 and longest == 3", "aces == 4 and longest >= 6"]
        return evaluate(
            *hands,
            bid="50,100",
            setting="declare",
            deals=deals,
            seed=seed,
            player="random",
            threads=1,
        )

    long_run = ask(0, "2M")
    assert long_run.declare.make_rate[1] < 0.005 and long_run.declare.make_rate[2] > 0.995
    for _, share in coverage(
        ask, long_run, [("declare", 1, "make_rate"), ("declare", 2, "make_rate")]
    ):
        assert share >= LOW


@pytest.mark.parametrize("expected", [0.1, 0.17, 0.5, 1, 2, 5, 20])
def test_a_rate_is_covered_however_rare(expected):
    chance, n = expected / 10_000, 10_000
    hits = np.random.default_rng(1).binomial(n, chance, 4000)
    assert (
        np.mean([low <= chance <= high for _, low, high in (stats.rate(k, n) for k in hits)]) > 0.93
    )
    assert stats.rate(n - 2, n).high == pytest.approx(1 - stats.rate(2, n).low)


def test_a_handful_of_deals_never_looks_sure_of_a_gain():
    def gain(seed, deals):
        asked = {"setting": "auction", "player": "random", "threads": 1}
        return evaluate("one-ace", deals=deals, seed=seed, **asked).auction.iloc[0]

    truth, rows = gain(0, "500k").gain_over_pass, [gain(seed, 20) for seed in range(1, 201)]
    missed = [row.gain_over_pass_high < truth or truth < row.gain_over_pass_low for row in rows]
    assert np.mean(missed) <= 0.05


def test_pairs_that_always_agree_count_as_one_trial_each():
    paired = stats.paired_rate(np.array([[300, 0], [0, 700]]), [1, 0], [1, 1])
    assert paired == pytest.approx(stats.rate(300, 1000))


@pytest.mark.parametrize("freedom, quantile", [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_few_deals_use_students_t(freedom, quantile):
    assert stats.t_quantile(freedom) == pytest.approx(quantile, rel=0.01)
