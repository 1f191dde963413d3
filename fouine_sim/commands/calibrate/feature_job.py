"""What each feature of a hand adds, other things equal: a least-squares fit over all hands."""

import math

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import PASSING, try_choices
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.calibrate.feature_names import feature_columns
from fouine_sim.commands.evaluate.declare import declared_points
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.findings import Row
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.runner.jobs import Tally

# The gain is that of fighting to here, the least that shuts out a customary table.
FIGHT_TO = 65
FIGHTING = BidChoice(ceiling=FIGHT_TO)
# Each feature's code, its expression, and how many values it has.
FEATURES = {
    "side_ace": ("aces - trump_has(A)", 4),
    "trump": ("trumps - 3", 8),
    "trump_ace": ("trump_has(A)", 2),
    "trump_king": ("trump_has(K)", 2),
    "void": ("voids", 4),
    "ten": ("tens", 5),
    "five": ("fives", 5),
}
SHAPE = tuple(size for _, size in FEATURES.values())
CELLS = math.prod(SHAPE)
CELL = parse_expression(
    " + ".join(
        f"{math.prod(SHAPE[place + 1 :])}*({text})"
        for place, (text, _) in enumerate(FEATURES.values())
    )
)
OUTCOMES = ("points", "gain_over_pass")


class FeatureJob(ClassJob):
    """Tallies each mix of features apart, which is all that a fit and its errors need."""

    setting = "features"

    def batch(self, numbers: Int64Array) -> Tally:
        scenario = self.scenario
        deals = scenario.deals(self.seed, numbers)
        played = try_choices(scenario, [PASSING, FIGHTING], deals, by_deal=True)
        passing, fighting = played.ours - played.theirs
        cell = values(CELL, deals.hands[:, 0])
        tally = {"hands": np.bincount(cell, minlength=CELLS)}
        found = (declared_points(deals, scenario), fighting - passing)
        for name, amounts in zip(OUTCOMES, found, strict=True):
            sums = [np.bincount(cell, each, CELLS) for each in (amounts, amounts * amounts)]
            tally[name] = np.array(sums, np.int64)
        return tally

    def rows(self, tally: Tally) -> list[Row]:
        fits = {name: _fit(tally["hands"], *tally[name]) for name in OUTCOMES}
        rows: list[Row] = []
        for place, code in enumerate(FEATURES):
            deals = int(tally["hands"].sum())
            rows.append(feature_columns(code) | {"up_to": FIGHT_TO, "deals": deals})
            for name in OUTCOMES:
                rows[-1] |= fits[name][place].columns(name)
        return rows


def _fit(hands: Int64Array, sums: Int64Array, squares: Int64Array) -> list[stats.Estimate]:
    """Slopes with sandwich errors, which hold although the spread differs from hand to hand."""
    design = np.column_stack([np.ones(CELLS, np.int64), np.indices(SHAPE).reshape(-1, CELLS).T])
    normal = design.T @ (design * hands[:, None])
    if hands.sum() < 10 * len(normal) or np.linalg.matrix_rank(normal) < len(normal):
        return [stats.Estimate()] * len(FEATURES)
    inverse = np.linalg.inv(normal)
    slopes = inverse @ (design.T @ sums)
    fitted = np.einsum("ci,i->c", design, slopes)
    misses = squares - 2 * fitted * sums + hands * fitted**2
    spread = inverse @ np.einsum("ci,c,cj->ij", design, misses, design) @ inverse
    halves = stats.Z * np.sqrt(np.diag(spread).clip(0))
    # Rounded, as the last digits of a matrix inverse depend on the CPU.
    return [
        stats.Estimate(*(round(float(end), 6) for end in (slope, slope - half, slope + half)))
        for slope, half in zip(slopes[1:], halves[1:], strict=True)
    ]
