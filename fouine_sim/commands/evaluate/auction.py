"""At a real table, is this bid better than passing? And how far should I fight?"""

from dataclasses import dataclass, field

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.bid_tally import COULD_BID, bid_columns, tally_bids
from fouine_sim.analysis.choices import CEILINGS, PASSING, Trial, try_together
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.commands.evaluate.ceilings import ceiling_columns, ceiling_gain
from fouine_sim.commands.evaluate.declare import DeclareJob, may_read_the_bid
from fouine_sim.engine.auction_loop import NONE
from fouine_sim.engine.bidding import BidChoice, auctions_until
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Row
from fouine_sim.game.auction import BID_STEP, BIDS, HIGHEST_BID
from fouine_sim.game.tricks import NORTH, partner_of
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

    ceilings: bool = True  # without them, it takes one bid, and finds only its gain over a pass
    # A job on the same deals that is done along the way, since North's contracts are played anyway.
    declaring: DeclareJob | None = None
    # Other opponents, by name, against whom the ceilings are tried along the way too.
    rivals: dict[str, Scenario] = field(default_factory=dict)
    batch_size = 65536

    @property
    def setting(self) -> str:
        return "auction with ceilings" if self.ceilings else "auction"

    @property
    def table_names(self) -> tuple[str, ...]:
        return ("declare", "auction") if self.declaring else ("auction",)

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        declared = self.declaring.tables(tally) if self.declaring else {}
        return declared | {"auction": self.rows(tally)}

    def may_declare(self, other: DeclareJob, study: Study) -> bool:
        """Whether that job, on the same deals, may be this one's `declaring`."""
        is_apart = self._saved_apart(other, "points", study)
        return not (is_apart or may_read_the_bid(other.scenario))

    def _saved_apart(self, other: ClassJob, its_part: str, study: Study) -> bool:
        """Whether an earlier release's checkpoint has a tally for either job alone."""
        saved = study.checkpoint.jobs
        is_without = self.key in saved and its_part not in saved[self.key].tally
        return study.checkpoint.keyed_by_name or other.key in saved or is_without

    def taking_along(self, other: "AuctionJob", name: str, study: Study) -> "AuctionJob":
        """The job that tries the ceilings of one with other opponents: this one, if it can."""
        own = self.scenario
        same_deals = not own.calls and not own.north.raising
        same_play = own.seating.players == other.scenario.seating.players
        is_apart = other is self or self._saved_apart(other, f"fight{name}", study)
        if is_apart or not (same_deals and same_play):
            return other
        self.rivals[name] = other.scenario
        return self

    @property
    def trials(self) -> list[Trial]:
        """Each bid, a pass, then each ceiling. A pass is final, so it means passing throughout."""
        choices = (*(BidChoice(call=bid) for bid in self.bids), PASSING)
        own = Trial(self.scenario, choices + CEILINGS * self.ceilings, gain_only=not self.ceilings)
        found = [own, *(Trial(each, (PASSING, *CEILINGS)) for each in self.rivals.values())]
        return [Trial(self.scenario, None), *found] if self.declaring else found

    def batch(self, numbers: Int64Array) -> Tally:
        scenario, passing = self.scenario, len(self.bids)
        deals = scenario.deals(self.seed, numbers)
        # A deal's group is how many of the bids are shut out by the high bid that North meets.
        shut_out = np.searchsorted(sorted(self.bids), np.arange(HIGHEST_BID + 1), side="right")
        groups, met = np.zeros(len(deals), np.int64), len(deals)
        if self.bids or scenario.north.raising:
            before = at_first_turn(deals, scenario)
            groups = shut_out.take(before["bid"])
            if scenario.north.raising:
                raises = may_raise(before, scenario.north.raising)
                groups, met = np.where(raises, groups, NONE), int(np.count_nonzero(raises))
        played = try_together(self.trials, deals, groups, passing + 1)
        tally = {"deals": np.array([len(numbers), met])}
        if self.declaring:
            tally["points"] = played.pop(0).points.sum(axis=(0, 1))[::BID_STEP].copy()
        if self.bids:
            could_bid = np.arange(passing + 1)[:, None] < shut_out[list(self.bids)]
            tally |= tally_bids(played[0], np.full(passing, passing), could_bid)
        for name, sums in zip(["", *self.rivals], played, strict=True) if self.ceilings else ():
            gains = sums.payoffs().over(-1 - len(CEILINGS)).pick(np.arange(-len(CEILINGS), 0))
            tally |= {f"fight{name}": gains.sums, f"fight_products{name}": gains.products}
        return tally

    def is_known(self, tally: Tally, precision: float) -> bool:
        could = int(tally["events"][0, COULD_BID])
        if could == 0:
            return tally["deals"][0] >= GIVE_UP_AFTER
        return stats.is_within(stats.mean(tally["gain"][0], could), could, precision)

    def rows(self, tally: Tally) -> list[Row]:
        deals = int(tally["deals"][0])
        best = ceiling_columns(self.ceiling_payoffs(tally)) if self.ceilings else {}
        return [
            self.heading(bid)
            | {"deals": deals}
            | stats.rate(tally["events"][sitting, COULD_BID], deals).columns("can_bid_rate")
            | bid_columns(tally, sitting)
            | best
            for sitting, bid in enumerate(self.bids)
        ]

    def ceiling_payoffs(self, tally: Tally, opponents: str = "") -> Payoffs:
        """Of passing, then of each ceiling. The tally has gains over passing, so passing pays 0."""
        rival = opponents if opponents in self.rivals else ""
        sums, products = (
            np.pad(tally[name + rival], (1, 0)) for name in ("fight", "fight_products")
        )
        return Payoffs(int(tally["deals"][1]), sums, products)

    def ceiling_rows(self, tally: Tally, opponents: str) -> list[Row]:
        heading = self.names | {"opponents": opponents}
        payoffs = self.ceiling_payoffs(tally, opponents)
        best = ceiling_columns(payoffs)
        return [
            heading
            | {"up_to": bid, "deals": int(tally["deals"][0])}
            | ceiling_gain(payoffs, bid).columns("gain_over_pass")
            | best
            for bid in BIDS
        ]
