"""What `solved` calls by trump length and aces, in the commonest auctions of its own table."""

from collections import Counter
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

import fouine_sim
from fouine_sim.commands.calibrate.charts.grid import SHADES
from fouine_sim.files import writing
from fouine_sim.report.charts import export, style

DEALS, PANELS, LEAST = 600_000, 6, 100
TRUMPS, ACES = (3, 4, 5, 6), (0, 1, 2, 3)
SEATS = "NESW"

CallCounts = dict[tuple[int, int], Counter[str]]


def calls_by_auction(seed: int) -> dict[tuple[str, ...], CallCounts]:
    """Only a seat's first call is counted, since its earlier ones would narrow its hand."""
    asked = {"bidder": "solved", "deals": DEALS, "seed": seed, "measure": ["trumps", "aces"]}
    deals = fouine_sim.simulate(**asked).deals
    trumps, aces = (
        deals[[f"{seat}: {name}" for seat in SEATS]].to_numpy().clip(max=most).tolist()
        for name, most in (("trumps", TRUMPS[-1]), ("aces", ACES[-1]))
    )
    found: dict[tuple[str, ...], CallCounts] = {}
    for row, (dealer, text) in enumerate(zip(deals.dealer, deals.calls, strict=True)):
        for place, call in enumerate((calls := text.split())[:4]):
            seat = (SEATS.index(dealer) + 1 + place) % 4
            cells = found.setdefault(tuple(calls[:place]), {})
            cells.setdefault((trumps[row][seat], aces[row][seat]), Counter())[call] += 1
    return found


def heading(calls: tuple[str, ...]) -> str:
    who = ("Left", "Partner", "Right")[3 - len(calls) :]
    said = (
        f"{seat} {'passed' if call == 'pass' else f'bid {call}'}"
        for seat, call in zip(who, calls, strict=True)
    )
    return ", ".join(said).capitalize() or "You speak first"


def draw_panel(axes: Axes, cells: CallCounts) -> None:
    for (trumps, aces), calls in cells.items():
        if calls.total() < LEAST:
            continue
        (call, times), *others = calls.most_common(2)
        shade = 0 if call == "pass" else 0.15 + (int(call) - 50) / 30
        colour = style.PALE_ORANGE if call == "pass" else SHADES(shade)
        ink = "white" if shade > 0.55 else style.INK
        axes.add_patch(Rectangle((trumps - 0.48, aces - 0.47), 0.96, 0.94, color=colour))
        axes.text(trumps, aces + 0.12, call, ha="center", va="center", color=ink, weight="bold")
        if others and others[0][1] >= calls.total() / 4:
            note = f"or {others[0][0]}"
            axes.text(trumps, aces - 0.24, note, ha="center", va="center", color=ink, size=8)
    axes.set(xlim=(TRUMPS[0] - 0.5, TRUMPS[-1] + 0.5), ylim=(ACES[0] - 0.5, ACES[-1] + 0.5))
    for axis, values, name in ((axes.xaxis, TRUMPS, "Trumps"), (axes.yaxis, ACES, "Aces")):
        axis.set_ticks(values, [*map(str, values[:-1]), f"{values[-1]}+"])
        axis.set_label_text(name)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def draw(path: Path, seed: int) -> None:
    found = calls_by_auction(seed)
    turns = {calls: sum(each.total() for each in cells.values()) for calls, cells in found.items()}
    commonest = sorted(turns, key=lambda calls: -turns[calls])[:PANELS]
    with style.house_style():
        figure = Figure((10, 6.8), layout="constrained")
        figure.suptitle("What solved calls most often, at 0 to 0", weight="bold", size=15)
        panels = np.ravel(figure.subplots(2, PANELS // 2))
        for axes, calls in zip(panels, sorted(commonest, key=lambda c: (len(c), c)), strict=True):
            draw_panel(axes, found[calls])
            axes.set_title(heading(calls), loc="left", size=11, weight="bold")
        figure.supxlabel(
            'Trumps are your longest suit. "Or" is a call that it makes with at least a quarter '
            f"of such hands.\nA blank is too rare to show. From {DEALS:,} deals.",
            size=9,
            color=style.GREY,
        )
    writing.write(path, export.png(figure))
