"""What the charts of every command share."""

import threading
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb

from fouine_sim import compare
from fouine_sim.report.charts import style

pytestmark = pytest.mark.slow


def test_two_threads_save_the_same_chart_and_leave_the_settings_alone(folder, monkeypatch):
    found = compare("fighter", "bold", deals=200, seed=1)
    monkeypatch.setitem(matplotlib.rcParams, "font.size", 17)
    found.save("alone.svg")
    before, together = dict.copy(matplotlib.rcParams), threading.Barrier(2)

    def save(name):
        together.wait()
        found.save(name)
        return (folder / name).read_bytes()

    with ThreadPoolExecutor(2) as threads:
        saved = set(threads.map(save, [f"{number}.svg" for number in range(4)]))
    assert saved == {(folder / "alone.svg").read_bytes()}
    assert dict.copy(matplotlib.rcParams) == before


def test_fills_that_must_be_told_apart_differ_in_grey():
    def grey(colour):
        return np.dot(np.power(to_rgb(colour), 2.2), [0.2126, 0.7152, 0.0722]) + 0.05

    assert grey(style.PALE_ORANGE) / grey(style.BLUE) > 3
    assert all(grey("white") / grey(ink) > 4.5 for ink in (style.BLUE, style.ORANGE, style.GREY))
