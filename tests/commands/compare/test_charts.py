"""What is drawn is what compare's tables say."""

import numpy as np
import pytest
from support.charts import assert_tidy, dots, marks, panels

from fouine_sim import compare

pytestmark = pytest.mark.slow


def test_the_chart_of_compare_is_its_margins(folder):
    found = compare("fighter", "bold", deals=2000, seed=1)
    by_kind = panels(found.figures()["margins"])[-1]
    assert np.allclose(dots(by_kind), [found.pairs.margin[0], *found.kinds.margin])
    for kind, start in (("png", b"\x89PNG"), ("svg", b"<?xml")):
        found.save(f"margins.{kind}")
        assert (folder / f"margins.{kind}").read_bytes().startswith(start)


NAMED = {
    "name": "mine",
    "numbers": {"base": 35},
    "rule": [{"when": "partner_bid < high_bid or high_bid == 0", "up_to": "base + 6*trumps"}],
}


def test_the_chart_of_a_sweep_is_margin_against_value():
    found = compare(NAMED, "bold", "tuned", vary="base=30:45:3", deals=500, seed=1)
    (figure,) = found.figures().values()
    for panel, (_, own) in zip(panels(figure), found.pairs.groupby("b"), strict=True):
        (curve,) = (line for line in panel.lines if line.get_label() == "margin")
        assert np.allclose(curve.get_xydata(), own[["value", "margin"]])
        ends = [tick[:, 1] for tick in marks(panel, "intervals")]
        assert np.allclose(ends, own[["margin_low", "margin_high"]])
    assert_tidy(figure)


def test_a_sweep_of_one_value_on_one_deal_is_drawn():
    found = compare(NAMED, "tuned", against="bold", vary="base=35", deals=1, seed=1)
    assert_tidy(found.figures()["margins"])


def test_the_chart_against_one_rival_is_its_margins_highest_first():
    found = compare("cautious", "tuned", "bold", against="customary", deals=500, seed=1)
    (figure,) = found.figures().values()
    assert np.allclose(dots(*panels(figure)), sorted(found.pairs.margin, reverse=True))
    assert_tidy(figure)
