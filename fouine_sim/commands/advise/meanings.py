"""What each seat's calls show, counted in the deals that were drawn to fit them."""

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import OTHERS, Scenario
from fouine_sim.findings import Row
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression

SEATS = {2: "partner", 1: "left", 3: "right"}
MEASURES = tuple(map(parse_expression, ("trumps", "aces", "voids")))
COUNTS = np.arange(HAND_SIZE + 1)
USUALLY = 0.8


def tally_holdings(deals: Deals) -> Int64Array:
    """By hidden seat and measure, how many hands have each value."""
    return np.array(
        [
            [
                np.bincount(values(each, deals.hands[:, seat]), None, len(COUNTS))
                for each in MEASURES
            ]
            for seat in OTHERS
        ]
    )


def meaning_rows(scenario: Scenario, holdings: Int64Array) -> list[Row]:
    """One for each seat that has called. `read_as` is None if any call was read by sense."""
    rows = []
    sensed = set(scenario.sense.places if scenario.sense else ())
    for seat, name in SEATS.items():
        if places := scenario.places_of(seat):
            trumps, aces, voids = holdings[OTHERS.index(seat)]
            bidder = None if sensed & set(places) else scenario.seating.bidders[seat].name
            rows.append(
                {"seat": name, "calls": ",".join(scenario.calls_of(seat)), "read_as": bidder}
                | _columns("trumps", trumps)
                | _columns("aces", aces)
                | stats.rate(voids[1:].sum(), voids.sum()).columns("void_rate")
            )
    return rows


def _columns(name: str, histogram: Int64Array) -> Row:
    """The mean, and the narrowest range that usually holds."""
    least = most = int(histogram.argmax())
    while histogram[least : most + 1].sum() < USUALLY * histogram.sum():
        if histogram[:least].sum() > histogram[most + 1 :].sum():
            least -= 1
        else:
            most += 1
    mean = stats.mean_of_counts(COUNTS, histogram).columns(f"mean_{name}")
    return mean | {f"least_{name}": least, f"most_{name}": most}
