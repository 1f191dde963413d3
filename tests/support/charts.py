"""What a figure holds, and whether it all fits."""

import numpy as np
from matplotlib.text import Text


def panels(figure):
    return [axes for axes in figure.axes if axes.get_gid().startswith("panel")]


def marks(axes, name):
    (found,) = (each for each in axes.collections if each.get_gid() == f"{axes.get_gid()}-{name}")
    return [path.vertices for path in found.get_paths()]


def dots(axes):
    """From the top down."""
    own = [line for line in axes.lines if "estimates" in (line.get_gid() or "")]
    points = [point for line in own for point in line.get_xydata()]
    return [x for x, _ in sorted(points, key=lambda point: point[1])]


def texts(figure):
    return [each for each in figure.findobj(Text) if each.get_visible() and each.get_text()]


def assert_tidy(figure):
    figure.draw_without_rendering()
    hidden = [axes for axes in figure.axes if not axes.axison]
    unseen = {id(each) for axes in hidden for each in (*texts(axes.xaxis), *texts(axes.yaxis))}
    shown = [each for each in texts(figure) if id(each) not in unseen]
    boxes = [(each.get_window_extent().padded(-1), each.get_text()) for each in shown]
    for box, text in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
    lows, highs = np.array([[box.min, box.max] for box, _ in boxes]).swapaxes(0, 1)
    reaches = (lows[:, None] <= highs).all(axis=2)
    overlaps = np.argwhere(np.triu(reaches & reaches.T, 1))
    assert not [(boxes[a][1], boxes[b][1]) for a, b in overlaps]
    assert all(panel.get_xlabel() for panel in panels(figure))
