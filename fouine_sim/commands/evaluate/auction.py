"""At a real table, is this bid better than passing? And how far should I fight?"""

from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.bid_tally import COULD_BID, bid_columns, tally_bids
from fouine_sim.analysis.choices import CEILINGS, PASSING, Trial, try_together
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.commands.evaluate.ceilings import ceiling_columns, ceiling_gain
from fouine_sim.commands.evaluate.declare import DeclareJob, histogram_of, may_read_the_bid
from fouine_sim.engine.bidding import auctions_until
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.scenario import NORTH, BidChoice, Scenario
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS
from fouine_sim.game.tricks import partner_of
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import Study

# With no chance to bid in this many deals, there is no gain to pin down.
GIVE_UP_AFTER = 200_000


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

    @property
    def trials(self) -> list[Trial]:
        """Each bid, a pass, then each ceiling. A pass is final, so it means passing throughout."""
        choices = (*(BidChoice(call=bid) for bid in self.bids), PASSING)
        trials = [Trial(self.scenario, choices + CEILINGS if self.ceilings else choices)]
        if self.declaring:
            trials.append(Trial(self.scenario, None))
        return trials

    def batch(self, numbers: Int64Array) -> Tally:
        scenario, passing = self.scenario, len(self.bids)
        deals = scenario.deals(self.seed, numbers)
        before = at_first_turn(deals, scenario)
        if scenario.north.raising:
            rows = np.flatnonzero(may_raise(before, scenario.north.raising))
            deals, before = deals[rows], before[rows]
        tally = {"deals": np.array([len(numbers), len(deals)])}
        if not self.ceilings and not self.declaring:
            # Only deals on which a bid can be made are worth a slow player's time.
            rows = np.flatnonzero(before["bid"] < max(self.bids))
            deals, before = deals[rows], before[rows]
        played, *declared = try_together(self.trials, deals)
        leads = played.ours[passing:] - played.theirs[passing:]
        if declared:
            tally["points"] = histogram_of(declared[0].taken[0])
        if self.bids:
            could_bid = np.array(self.bids, np.int8)[:, None] > before["bid"]
            tally |= tally_bids(played.first(passing), leads[0], could_bid)
        if self.ceilings:
            sittings = played.sittings[-len(CEILINGS) :]
            gains = Payoffs.of(leads[1:] - leads[0]).pick(sittings - sittings[0])
            tally |= {"fight": gains.sums, "fight_products": gains.products}
        return tally

    def is_known(self, tally: Tally, precision: float) -> bool:
        could = int(tally["events"][0, COULD_BID])
        if could == 0:
            return tally["deals"][0] >= GIVE_UP_AFTER
        return stats.is_within(stats.mean(tally["gain"][0], could), could, precision)

    def rows(self, tally: Tally) -> list[Row]:
        deals = int(tally["deals"][0])
        best = ceiling_columns(ceiling_payoffs(tally)) if self.ceilings else {}
        return [
            self.heading(bid)
            | {"deals": deals}
            | stats.rate(tally["events"][sitting, COULD_BID], deals).columns("can_bid_rate")
            | bid_columns(tally, sitting)
            | best
            for sitting, bid in enumerate(self.bids)
        ]

    def ceiling_rows(self, tally: Tally, opponents: str) -> list[Row]:
        heading, payoffs = self.names | {"opponents": opponents}, ceiling_payoffs(tally)
        best = ceiling_columns(payoffs)
        return [
            heading
            | {"up_to": bid, "deals": int(tally["deals"][0])}
            | ceiling_gain(payoffs, bid).columns("gain_over_pass")
            | best
            for bid in BIDS
        ]


def may_share_play(scenario: Scenario, study: Study) -> bool:
    """Whether an AuctionJob may be `declaring`. The first release kept the two tallies apart."""
    return not may_read_the_bid(scenario) and not study.checkpoint.keyed_by_name


def ceiling_payoffs(tally: Tally) -> Payoffs:
    """Of passing, then of each ceiling. The tally has gains over passing, so passing pays 0."""
    sums, products = np.pad(tally["fight"], (1, 0)), np.pad(tally["fight_products"], (1, 0))
    return Payoffs(int(tally["deals"][1]), sums, products)
