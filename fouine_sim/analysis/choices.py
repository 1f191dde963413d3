"""Trying every choice on the same deals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.settling import settle
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS
from fouine_sim.game.scoring import is_made
from fouine_sim.game.tricks import team_of
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Bidder

COULD, DECLARED, MADE, TEAM_DECLARED, TEAM_MADE, RAISED = range(6)


class Played(NamedTuple):
    """Each is indexed by sitting and deal."""

    contracts: Contracts
    taken: Int64Array
    ours: Int64Array
    theirs: Int64Array

    def first(self, size: int) -> "Played":
        return Played(
            self.contracts[:size], self.taken[:size], self.ours[:size], self.theirs[:size]
        )

    @property
    def lead(self) -> Int64Array:
        return self.ours - self.theirs


def bid_out(deals: Deals, norths: Sequence[Bidder], scenario: Scenario) -> Contracts:
    """A sitting for each way in which North may bid."""
    sittings = [scenario.with_north(north) for north in norths]
    return auctions(deals, sittings, scenario.rules, scenario.calls or ())


def fight_out(deals: Deals, norths: Sequence[Bidder], scenario: Scenario) -> Contracts:
    """As `bid_out`, where the last of `norths` are North fighting up to each of BIDS.

    An auction that ends within a ceiling goes as it would with none, so it is not bid again. The
    sittings stop at the first ceiling that no auction passes: `repeating_last` gives the rest.
    """
    first = len(norths) - len(BIDS)
    opening = bid_out(deals, [*norths[:first], norths[-1]], scenario)
    beyond = np.ascontiguousarray(opening[-1]["bid"]) > np.array(BIDS, np.int8)[:, None]
    sizes = [int(np.count_nonzero(each)) for each in beyond]
    # Picking deals out costs more than bidding them, unless they are few.
    often, ever = (sum(size > least for size in sizes) for least in (len(deals) // 2, 0))
    # As plain integers, contracts are copied many times faster.
    found = opening.view(np.int64)[repeating_last(len(opening), first + ever + 1)]
    if often:
        low = slice(first, first + often)
        found[low] = bid_out(deals, norths[low], scenario).view(np.int64)
    if ever > often:
        high, rows = slice(first + often, first + ever), np.flatnonzero(beyond[often])
        found[high, rows] = bid_out(deals[rows], norths[high], scenario).view(np.int64)
    return found.view(opening.dtype)


def repeating_last(have: int, wanted: int) -> Int64Array:
    """An index that stretches so many rows to those wanted."""
    return np.arange(wanted).clip(max=have - 1)


def stacked(parts: Sequence[Contracts]) -> Contracts:
    return np.vstack([each.view(np.int64) for each in parts]).view(parts[0].dtype)


def play_out(deals: Deals, contracts: Contracts, scenario: Scenario) -> Played:
    taken = play(deals, contracts, scenario.seating.players, scenario.rules)
    return Played(contracts, taken, *settle(deals, contracts, taken, scenario.rules))


def tally_bids(
    bids: Sequence[int], played: Played, lead_passing: Int64Array, could: BoolArray
) -> Tally:
    """What each forced bid led to, over the deals on which it could be made."""
    contracts = played.contracts
    declarer, bid = (np.ascontiguousarray(contracts[name]) for name in ("declarer", "bid"))
    made = is_made(bid, played.taken)
    declared = could & (declarer == 0) & (bid == np.array(bids, np.int8)[:, None]) & (bid > 0)
    team = could & (team_of(declarer) == 0) & (bid > 0)
    events = (could, declared, declared & made, team, team & made, team & (declarer != 0))
    return {
        "events": np.array(
            [[np.count_nonzero(sitting) for sitting in event] for event in events]
        ).T,
        "score": stats.moments(played.ours * could),
        "gain": stats.moments((played.lead - lead_passing) * could),
    }


def bid_columns(tally: Tally, sitting: int, *, is_pass: bool = False) -> Row:
    events = tally["events"][sitting]
    return (
        stats.rate(events[DECLARED], events[COULD]).columns("contract_rate")
        | stats.rate(events[MADE], events[DECLARED]).columns("make_rate")
        | stats.rate(events[TEAM_DECLARED], events[COULD]).columns("team_contract_rate")
        | stats.rate(events[TEAM_MADE], events[TEAM_DECLARED]).columns("team_make_rate")
        | stats.rate(events[RAISED], events[COULD]).columns("partner_contract_rate")
        | stats.mean(tally["score"][sitting], events[COULD]).columns("mean_score")
        | stats.gain(tally["gain"][sitting], events[COULD], exact=is_pass).columns("gain_over_pass")
    )


def products_of(leads: Int64Array) -> Int64Array:
    """Floats make this product quick, and hold a batch's sums exactly."""
    return np.einsum("ai,bi->ab", *[leads.astype(np.float64)] * 2).astype(np.int64)


def edge(
    sums: Int64Array, products: Int64Array, best: int, other: int, size: int
) -> stats.Estimate:
    """How far one choice is ahead of another, on the same layouts."""
    squares = products[best, best] + products[other, other] - 2 * products[best, other]
    return stats.gain((sums[best] - sums[other], squares), size, exact=best == other)
