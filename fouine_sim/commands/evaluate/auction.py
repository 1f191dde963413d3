"""At a real table, is this bid better than passing? And how far should I fight?"""

import functools
from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import (
    COULD,
    bid_columns,
    bid_out,
    fight_out,
    play_out,
    repeating_last,
    stacked,
    tally_bids,
)
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.bidders.scripted import calling, fighting
from fouine_sim.commands.evaluate.declare import DeclareJob, histogram_of, may_read_the_bid
from fouine_sim.engine.bidding import auctions_until, north_declares
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.scenario import NORTH, Scenario
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.tricks import partner_of
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import Study
from fouine_sim.strategy.kinds import Bidder

# With no chance to bid in this many deals, there is no gain to pin down.
HOPELESS = 200_000


def at_first_turn(deals: Deals, scenario: Scenario) -> Contracts:
    """How each auction stands when North first has a free call."""
    bidders = scenario.seating.bidders
    return auctions_until(NORTH, deals, bidders, scenario.rules, scenario.calls or ())


def may_raise(before: Contracts, bid: int) -> BoolArray:
    """Whether this bid of partner's is the only one so far."""
    partners = (before["declarer"] == partner_of(NORTH)) & (before["contested"] == 0)
    return np.logical_and(partners, before["bid"] == bid)


@dataclass
class AuctionJob(ClassJob):
    """Each bid against passing, and each ceiling against passing throughout, on the same deals."""

    ceilings: bool = True
    # A job on the same deals that is done along the way, since North's contracts are played anyway.
    declaring: DeclareJob | None = None
    batch_size = 8192

    @property
    def setting(self) -> str:
        return "auction with ceilings" if self.ceilings else "auction"

    @property
    def table_names(self) -> tuple[str, ...]:
        return ("declare", "auction") if self.declaring else ("auction",)

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        declared = self.declaring.tables(tally) if self.declaring else {}
        return declared | {"auction": self.rows(tally)}

    @functools.cached_property
    def norths(self) -> list[Bidder]:
        """Each bid, a pass, then each ceiling. A pass is final, so it means passing throughout."""
        usual = self.scenario.north_bidder
        fights = [fighting(bid, usual) for bid in BIDS] if self.ceilings else []
        return [*(calling(call, usual) for call in (*self.bids, PASS)), *fights]

    def batch(self, numbers: Int64Array) -> Tally:
        scenario, cut = self.scenario, len(self.bids)
        deals = scenario.deals(self.seed, numbers)
        before = at_first_turn(deals, scenario)
        if scenario.north.raising:
            rows = np.flatnonzero(may_raise(before, scenario.north.raising))
            deals, before = deals[rows], before[rows]
        could = np.array(self.bids, np.int8)[:, None] > before["bid"]
        contracts = (fight_out if self.ceilings else bid_out)(deals, self.norths, scenario)
        if not self.ceilings:
            # Only deals on which a bid can be made are worth a slow player's time.
            contracts["bid"] *= could.any(axis=0)
        sittings = len(contracts)
        if self.declaring:
            declared = north_declares(deals, scenario.north_bidder, scenario.rules)
            contracts = stacked([contracts, declared])
        played = play_out(deals, contracts, scenario)
        leads = played.ours[cut:sittings] - played.theirs[cut:sittings]
        tally = {"deals": np.array([len(numbers), len(deals)])}
        if self.declaring:
            tally["points"] = histogram_of(played.taken[-1])
        if self.bids:
            tally |= tally_bids(self.bids, played.first(cut), leads[0], could)
        if self.ceilings:
            gains = (leads[1:] - leads[0]).astype(np.int32)
            every = repeating_last(len(gains), len(BIDS))
            tally["fight"] = gains.sum(axis=1, dtype=np.int64)[every]
            # A batch is small enough for 32 bits, which is twice as fast.
            products = np.einsum("ai,bi->ab", gains, gains).astype(np.int64)
            tally["fight_products"] = products[np.ix_(every, every)]
        return tally

    def is_known(self, tally: Tally, precision: float) -> bool:
        could = int(tally["events"][0, COULD])
        if could == 0:
            return tally["deals"][0] >= HOPELESS
        return stats.is_within(stats.mean(tally["gain"][0], could), could, precision)

    def rows(self, tally: Tally) -> list[Row]:
        deals = int(tally["deals"][0])
        return [
            self.heading(bid)
            | {"deals": deals}
            | stats.rate(tally["events"][sitting, COULD], deals).columns("can_bid_rate")
            | bid_columns(tally, sitting)
            | (best_ceiling(tally) if self.ceilings else {})
            for sitting, bid in enumerate(self.bids)
        ]

    def ceiling_rows(self, tally: Tally, opponents: str) -> list[Row]:
        heading, best = self.names | {"opponents": opponents}, best_ceiling(tally)
        return [
            heading
            | {"up_to": bid, "deals": int(tally["deals"][0])}
            | ceiling_gain(tally, place).columns("gain_over_pass")
            | best
            for place, bid in enumerate(BIDS)
        ]


def may_share_play(scenario: Scenario, study: Study) -> bool:
    """Whether an AuctionJob may be `declaring`. The first release kept the two tallies apart."""
    return not may_read_the_bid(scenario) and not study.checkpoint.keyed_by_name


def ceiling_gain(tally: Tally, place: int) -> stats.Estimate:
    sums = tally["fight"][place], tally["fight_products"][place, place]
    return stats.gain(sums, tally["deals"][1])


def best_ceiling(tally: Tally) -> Row:
    sums, products = np.pad(tally["fight"], (1, 0)), np.pad(tally["fight_products"], (1, 0))
    return ceiling_columns(sums, products, int(tally["deals"][1]))


def ceiling_columns(sums: Int64Array, products: Int64Array, deals: int) -> Row:
    """The lowest ceiling with the greatest gain, between those that cannot be told from it.

    The sums and their products are of the leads when passing throughout, then at each ceiling.
    """
    ceilings: list[int | None] = [None, *BIDS]
    best = int(sums.argmax())

    def difference(a: int, b: int) -> tuple[int, int]:
        return sums[a] - sums[b], products[a, a] + products[b, b] - 2 * products[a, b]

    close = [
        ceilings[place]
        for place in range(len(ceilings))
        if place == best
        or (place == 0 or difference(place, place - 1)[1] > 0)
        and stats.sign(*stats.gain(difference(best, place), deals)[1:]) == 0
    ]
    tested = best == len(BIDS) or bool((sums[best:] != sums[best]).any())
    columns = stats.Estimate(ceilings[best], close[0], close[-1]).columns("best_ceiling")
    return {**columns, "ceiling_tested": tested if best else None}


NO_CEILING: Row = {**stats.Estimate().columns("best_ceiling"), "ceiling_tested": None}
