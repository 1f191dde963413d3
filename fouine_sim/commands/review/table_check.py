"""Whether a notebook's auctions fit the table that its review assumes."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.foretelling import (
    FULL_MARKS,
    ForetellingJob,
    Foretold,
    HeardDeal,
    foretold,
)
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Row
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.runner.study import Study

MOST_DEALS = 300
# It is a misfit if so many calls, and such a share of them, are ones that the table would not make.
# More are let pass for a card of one's own, since none foretells all that people do.
ODD_CALLS, ODD_SHARE, ODD_SHARE_OF_OWN = 3, 0.1, 0.25
# Or if a standard table surely earns this much more of the marks a deal.
CLEARLY_BETTER = 0.05

ByDeal = list[list[Foretold]]


def misfit(study: Study, deals: Sequence[NotedDeal], seating: Seating) -> Row | None:
    """Nothing if they fit, or if partner and the opponents were not taken to bid alike."""
    table, *others = seating.bidders[1:]
    heard = [each for each in map(HeardDeal.of, deals[:MOST_DEALS]) if each.turns()]
    if not heard or study.checkpoint.frozen or any(each != table for each in others):
        return None
    standard = {name: catalog.built_in_bidder(name) for name in catalog.TABLES}
    jobs = [
        ForetellingJob(name, heard, [bidder], study.seed)
        for name, bidder in {"": table, **standard}.items()
    ]
    found = foretold(study.runner, jobs)
    reader = _likeliest_reader(heard, found[0])
    assumed, *rivals = (_without(reader, heard, each) for each in found)
    odd, calls = sum(call.is_odd for deal in assumed for call in deal), sum(map(len, assumed))
    share = ODD_SHARE if table in standard.values() else ODD_SHARE_OF_OWN
    if odd >= max(ODD_CALLS, share * calls):
        return {"calls": calls, "odd": odd}
    leads = {name: _lead(each, assumed) for name, each in zip(standard, rivals, strict=True)}
    nearest = max(leads, key=lambda name: leads[name].value or 0)
    return (
        {"calls": calls, "nearer": nearest} if (leads[nearest].low or 0) > CLEARLY_BETTER else None
    )


def _person(deal: NotedDeal, seat: int) -> tuple[str, int | None]:
    """In a log, one name may fill several seats."""
    name = deal.names[seat]
    return name, seat if deal.names.count(name) > 1 else None


def _likeliest_reader(heard: list[HeardDeal], found: ByDeal) -> object:
    """One person may bid unlike the table, since the table is the other three."""
    odd = Counter(
        _person(each.deal, call.seat)
        for each, calls in zip(heard, found, strict=True)
        for call in calls
        if call.is_odd and len(each.seats) == len(each.deal.hands)
    )
    return max(odd, key=odd.__getitem__, default=None)


def _without(reader: object, heard: list[HeardDeal], found: ByDeal) -> ByDeal:
    return [
        [call for call in calls if _person(each.deal, call.seat) != reader]
        for each, calls in zip(heard, found, strict=True)
    ]


def _lead(one: ByDeal, other: ByDeal) -> stats.Estimate:
    marks = np.array([[sum(call.marks for call in deal) for deal in each] for each in (one, other)])
    return stats.mean(stats.moments(marks[0] - marks[1]), len(one), FULL_MARKS)
