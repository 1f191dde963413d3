"""What is drawn is what the CSV says, and it all fits on the sheet."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from support import AWKWARD_NAMES, reports
from support.charts import assert_tidy, dots, marks, panels, texts

from fouine_sim import calibrate, compare, evaluate
from fouine_sim.commands.calibrate.charts import describe

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def drawn():
    """For each chart: its panels, and its CSV."""
    report = reports.written("two", "one-ace", "five-and-void", deals=5000, seed=2)
    return {
        name: (panels(figure), pd.read_csv(report.folder / f"{name}.csv"))
        for name, figure in report.figures.items()
    }


@pytest.fixture(scope="module")
def crowded():
    return reports.awkward()


def test_the_bars_of_points_are_the_csv(drawn):
    axes, rows = drawn["points"]
    for panel, (_, own) in zip(axes, rows.groupby("name", sort=False), strict=True):
        assert np.allclose([bar[:, 1].max() for bar in marks(panel, "bars")], own.share)
        ends = [tick[:, 1] for tick in marks(panel, "intervals")]
        assert np.allclose(ends, own[["share_low", "share_high"]])


@pytest.mark.parametrize(
    "chart, x, y",
    [
        ("make_rate", "bid", "make_rate"),
        ("mean_score", "bid", "mean_score"),
        ("ceilings", "up_to", "gain_over_pass"),
    ],
)
def test_the_curves_and_their_bands_are_the_csv(drawn, chart, x, y):
    axes, rows = drawn[chart]
    curves = [line.get_xydata() for each in axes for line in each.lines if line.get_label() == y]
    assert np.allclose(np.concatenate(curves), rows[[x, y]])
    bands = [band for each in axes for band in each.collections if not band.get_gid()]
    edges = np.concatenate([band.get_paths()[0].vertices[:, 1] for band in bands])
    assert set(edges.round(6)) == set(rows[[f"{y}_low", f"{y}_high"]].values.ravel().round(6))


def test_the_features_the_contracts_and_the_players_are_the_csv(drawn):
    axes, rows = drawn["features"]
    rows = rows.sort_values("points", ascending=False)
    for panel, name in zip(axes, ("points", "gain_over_pass"), strict=True):
        assert np.allclose(dots(panel), rows[name])
        ends = [line[:, 0] for line in marks(panel, "intervals")]
        assert np.allclose(ends, rows[[f"{name}_low", f"{name}_high"]])
    axes, rows = drawn["contracts"]
    for panel, (_, own) in zip(axes, rows.groupby("bidder", sort=False), strict=True):
        lengths = [bar[:, 0].max() for bar in marks(panel, "bars")]
        own = own[: len(lengths) // 2].fillna(0)
        assert own.share.sum() == pytest.approx(1) and np.allclose(lengths[::2], own.share)
        assert np.allclose(lengths[1::2], own.share * own.make_rate)
    axes, rows = drawn["players"]
    for panel, (_, own) in zip(axes, rows.groupby("name", sort=False), strict=True):
        shown = own.gain_over_pass_high.notna() & (own.auction_deals >= 15)
        assert np.allclose(dots(panel), own.gain_over_pass[shown])


def test_the_calibration_curves_are_the_csv(drawn):
    axes, rows = drawn["calibration"]
    bids, counts = rows[rows.contracts >= 30], rows[rows.hands >= 30]
    due = (
        bids[["bid", "mean_points"]],
        bids[["bid", "make_rate"]],
        counts[["count", "mean_points"]],
    )
    for panel, own in zip(axes, due, strict=True):
        curves = [line.get_xydata() for line in panel.lines if line.get_label() == own.columns[1]]
        assert np.allclose(np.concatenate(curves), own)


def test_a_level_that_is_seldom_bought_gets_no_make_rate(drawn):
    axes, rows = drawn["contracts"]
    said = [text.get_text() for text in axes[0].figure.findobj(Text)]
    assert said.count("too few") == rows.contracts.between(1, 29).sum() > 0


def test_the_grid_is_the_csv_and_says_what_cannot_be_dealt(drawn):
    axes, rows = drawn["grid"]
    # Custom stops too soon to have a grid.
    for panel, own in zip(axes, [rows.query("opponents == 'tuned'")], strict=True):
        large = [each.get_text().rstrip("?+") for each in panel.texts if each.get_size() == 12]
        due = own[own.frequency > 0].best_ceiling.fillna(0)
        assert large == [f"{bid:.0f}" if bid else "pass" for bid in due]
        assert "cannot" in [each.get_text() for each in panel.texts]


def test_a_way_of_bidding_has_one_colour_and_one_name_in_every_chart():
    charts = describe(calibrate("one-ace", deals=400, seed=1)._findings)
    ours, theirs = (charts[name].key for name in ("calibration", "ceilings"))
    assert list(ours) == ["Custom", "A count of trumps"]
    assert list(theirs) == [
        "Against a table that bids by custom",
        "Against a table that counts its trumps",
    ]
    assert [look["color"] for look in ours.values()] == [look["color"] for look in theirs.values()]


def test_a_thin_cell_says_so(crowded):
    assert any("too few" in each.get_text() for each in texts(crowded.figures["grid"]))


def test_nothing_overlaps_or_is_cut_off_with_twelve_long_names(crowded):
    for figure in crowded.figures.values():
        assert_tidy(figure)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: calibrate("one-ace", deals=5000, seed=1),
        lambda: calibrate("AKQJT98765...", deals=1, seed=1),
        lambda: evaluate(deals=500, seed=1),
        lambda: compare("bold", "cautious", "tuned", "customary", deals=500, seed=1),
    ],
    ids=["one class", "one deal", "evaluate", "round robin"],
)
def test_nothing_overlaps_or_is_cut_off(ask):
    for figure in ask().figures().values():
        assert_tidy(figure)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_the_chart_and_the_csv(crowded, name):
    svg = ElementTree.parse(crowded.folder / "points.svg")
    assert name in [each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")]
    cell = "'" + name if name.startswith("=") else name
    assert cell in set(pd.read_csv(crowded.folder / "points.csv").name)
