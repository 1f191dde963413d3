"""Over hundreds of seeds, about 95% of intervals hold the long-run value."""

import numpy as np
import pytest
from support import card

from fouine_sim import catalog, compare, evaluate
from fouine_sim.analysis import stats
from fouine_sim.commands.evaluate.auction import AuctionJob
from fouine_sim.report.blocks import Table
from fouine_sim.report.numbers import percent
from fouine_sim.report.terminal import as_text
from fouine_sim.runner.runner import Runner

SEEDS = 1200
# Three standard errors either side of 95%, for this many seeds.
LOW, HIGH = 0.931, 0.969
MATCHES_PLAYED = {}


@pytest.fixture(autouse=True)
def only_what_is_read(monkeypatch):
    """Each job in one piece, without ceilings or verdicts, and a seed's matches played once."""

    def whole(self, spans, final):
        for span in spans:
            job, piece = (
                span.job,
                (span.job.key, getattr(span.job, "seed", None), span.first, span.size),
            )
            tally = MATCHES_PLAYED.get(piece) or job.run(span.first, span.size)[0]
            if "ends" in tally:
                MATCHES_PLAYED[piece] = tally
            yield job, span.size, tally

    def without_ceilings(job, set_up=AuctionJob.__post_init__):
        job.ceilings = False
        set_up(job)

    monkeypatch.setattr(Runner, "stream", whole)
    monkeypatch.setattr(AuctionJob, "__post_init__", without_ceilings)
    monkeypatch.setattr("fouine_sim.commands.evaluate.verdicts.jobs", lambda *_: ())


def rows(result):
    return result._findings.rows


def coverage(ask, long_run, figures):
    truth = [rows(long_run)[table][row][name] for table, row, name in figures]
    held = np.zeros(len(figures))
    for found in (rows(ask(seed)) for seed in range(1, SEEDS + 1)):
        held += [
            found[table][row][f"{name}_low"] <= value <= found[table][row][f"{name}_high"]
            for (table, row, name), value in zip(figures, truth, strict=True)
        ]
    return [(name, count / SEEDS) for (_, _, name), count in zip(figures, held, strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize("size", [{"deals": 1500}, {"precision": 2}], ids=str)
def test_evaluate(size):
    long_run = evaluate("two-aces", deals="2M", seed=0, player="random")
    figures = [("declare", 0, name) for name in ("mean_points", "make_rate", "mean_score")]
    figures += [("auction", 0, name) for name in ("make_rate", "gain_over_pass")]
    ask = lambda seed: evaluate("two-aces", seed=seed, player="random", threads=1, **size)  # noqa: E731
    for name, share in coverage(ask, long_run, figures):
        assert LOW <= share <= HIGH, name


@pytest.mark.slow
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
            lose_at=100,  # or a few matches would go on for hundreds of deals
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


@pytest.mark.slow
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
        return rows(evaluate("one-ace", deals=deals, seed=seed, **asked))["auction"][0]

    truth, runs = gain(0, "500k")["gain_over_pass"], [gain(seed, 20) for seed in range(1, 201)]
    ends = [[row["gain_over_pass_low"], row["gain_over_pass_high"]] for row in runs]
    lows, highs = np.array(ends, float).T
    missed = (highs < truth) | (truth < lows)
    assert np.mean(missed) <= 0.05


SWINGS = {
    "alike": [100],
    "widest": [-200],
    "either way": [-100, 100],
    "mostly small": [-80, -10, 5, 5, 10, 10, 15, 70, 80, 100],
}


@pytest.mark.parametrize("expected, widest", [(1, 7), (3, 4), (10, 2), (100, 1.1)])
@pytest.mark.parametrize("kind", SWINGS)
def test_a_gain_is_covered_however_rare_its_swings(kind, expected, widest):
    """`widest` is against the interval of one who knew the true spread."""
    sizes, n = np.array(SWINGS[kind]), 1000
    counts = np.random.default_rng(1).poisson(expected / len(sizes), (2000, len(sizes)))
    found = [stats.gain((2 * each @ sizes, 4 * each @ sizes**2), n, per=2) for each in counts]
    values, lows, highs = np.array(found).T
    truth, spread = expected * sizes.mean() / n, np.sqrt(expected * np.mean(sizes**2)) / n
    assert np.mean((lows <= truth) & (truth <= highs)) > LOW
    assert np.mean(highs - values) < widest * stats.Z * spread
    assert np.array_equal(values, counts @ sizes / n)


@pytest.mark.slow
def test_two_cards_that_seldom_differ(folder):
    """They swing on about 2 deals in 300, so some runs meet no swing at all."""
    usual = 'up_to = "40 + 5*aces + 3*trumps"'
    wild = catalog.bidder(card(folder / "wild.toml", 'when = "aces == 4"\nbid = 100', usual))
    calm = catalog.bidder(card(folder / "calm.toml", usual))

    def pair(seed, deals=300):
        return rows(compare(wild, calm, deals=deals, seed=seed, player="random"))["pairs"][0]

    truth, runs = pair(0, "300k")["margin"], [pair(seed) for seed in range(1, 201)]
    assert any(row["margin"] == 0 for row in runs)
    held = np.mean([row["margin_low"] <= truth <= row["margin_high"] for row in runs])
    assert held >= LOW


def test_no_swing_is_not_certainty_unless_the_sides_are_the_same():
    assert stats.gain((0, 0), 1000, per=2) == (0, -0.6, 0.6)
    assert stats.gain((0, 0), 1000, widest=1) == (0, -0.003, 0.003)
    assert stats.gain((0, 0), 1000, per=2, exact=True) == (0, 0, 0)


def test_many_swings_give_the_plain_interval():
    sums = stats.moments(np.random.default_rng(1).integers(-200, 201, 1000))
    assert stats.gain(sums, 1000) == stats.mean(sums, 1000)


@pytest.mark.parametrize("unsplit", [1, 3, 10, 30])
@pytest.mark.parametrize("ours", [0.5, 0.8, 1])
def test_a_win_rate_is_covered_when_nearly_every_pair_is_split(unsplit, ours):
    share = unsplit / 1000
    chances = [share * ours, (1 - share) / 2, (1 - share) / 2, share * (1 - ours)]
    runs = np.random.default_rng(1).multinomial(1000, chances, 1000).reshape(-1, 2, 2)
    _, lows, highs = np.array([stats.paired_rate(each, [1, 0], [1, 1]) for each in runs]).T
    truth = 0.5 + share * (ours - 0.5)
    assert np.mean((lows <= truth) & (truth <= highs)) > LOW
    assert np.mean(highs - lows) < 2 * stats.Z * np.sqrt(unsplit + 3) / 2000 * 1.1


@pytest.mark.parametrize(
    "hits, n, said",
    [
        (5000, 5000, "100.0% (99.9-100)"),
        (0, 10, "0.0% (0-27.8)"),
        (9999, 10_000, ">99.9% (99.9-100)"),
        (9, 10, "90.0% (59.5-99.5)"),
        (10, 1000, "1.0% ±0.8"),
        (500, 1000, "50.0% ±3.1"),
    ],
)
def test_a_rate_near_a_bound_does_not_reach_past_it(hits, n, said):
    assert percent(stats.rate(hits, n).columns("rate"), "rate") == said


def test_such_a_rate_stands_above_its_interval_in_a_wide_table():
    lines = as_text([Table(["a"] * 7, [["x"] + ["100.0% (99.9-100)"] * 6])]).splitlines()
    assert [line.split() for line in lines[2:]] == [["x"] + ["100.0%"] * 6, ["(99.9-100)"] * 6]


def test_pairs_that_always_agree_count_as_one_trial_each():
    paired = stats.paired_rate(np.array([[300, 0], [0, 700]]), [1, 0], [1, 1])
    assert paired == pytest.approx(stats.rate(300, 1000))


@pytest.mark.parametrize(
    "freedom, quantile",
    [(1, 12.70620), (2, 4.30265), (5, 2.57058), (10, 2.22814), (100, 1.98397), (120, 1.97993)],
)
def test_few_deals_use_students_t(freedom, quantile):
    assert stats.t_quantile(freedom) == pytest.approx(quantile, abs=1e-5)
