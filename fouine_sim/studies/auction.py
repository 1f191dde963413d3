"""At a real table, is this bid better than passing? And how far should I fight?"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.bidders.scripted import calling, fighting
from fouine_sim.engine.bidding import auctions, auctions_until
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import NORTH, Scenario
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.scoring import is_made
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Bidder
from fouine_sim.studies import stats
from fouine_sim.studies.arrays import Contracts, Flags, Ints
from fouine_sim.studies.declare import ClassJob
from fouine_sim.studies.result import Row

COULD, DECLARED, MADE, TEAM_DECLARED, TEAM_MADE, RAISED = range(6)
# With no chance to bid in this many deals, there is no gain to pin down.
HOPELESS = 200_000


class Played(NamedTuple):
    """Each is indexed by sitting and deal."""

    contracts: Contracts
    taken: Ints
    ours: Ints
    theirs: Ints

    def first(self, size: int) -> "Played":
        return Played(
            self.contracts[:size], self.taken[:size], self.ours[:size], self.theirs[:size]
        )

    @property
    def lead(self) -> Ints:
        return self.ours - self.theirs


def bid_out(deals: Deals, norths: Sequence[Bidder], scenario: Scenario) -> Contracts:
    """A sitting for each way in which North may bid."""
    sittings = [scenario.with_north(north) for north in norths]
    return auctions(deals, sittings, scenario.rules, scenario.calls or ())


def play_out(deals: Deals, contracts: Contracts, scenario: Scenario) -> Played:
    taken = play(deals, contracts, scenario.seating.players, scenario.rules)
    return Played(contracts, taken, *settle(deals, contracts, taken, scenario.rules))


def tally_bids(bids: Sequence[int], played: Played, lead_passing: Ints, could: Flags) -> Tally:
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


@dataclass
class AuctionJob(ClassJob):
    """Each bid against passing, and each ceiling against passing throughout, on the same deals."""

    ceilings: bool = True
    batch_size = 8192

    @property
    def setting(self) -> str:
        return "auction with ceilings" if self.ceilings else "auction"

    @functools.cached_property
    def norths(self) -> list[Bidder]:
        """Each bid, a pass, then each ceiling. A pass is final, so it means passing throughout."""
        usual = self.scenario.north_bidder
        fights = [fighting(bid, usual) for bid in BIDS] if self.ceilings else []
        return [*(calling(call, usual) for call in (*self.bids, PASS)), *fights]

    def batch(self, numbers: Ints) -> Tally:
        scenario, cut = self.scenario, len(self.bids)
        deals = scenario.deals(self.seed, numbers)
        table = (scenario.seating.bidders, scenario.rules, scenario.calls or ())
        before = auctions_until(NORTH, deals, *table)
        if scenario.north.raising:
            partners = (before["declarer"] == partner_of(NORTH)) & (before["contested"] == 0)
            rows = np.flatnonzero(partners & (before["bid"] == scenario.north.raising))
            deals, before = deals[rows], before[rows]
        could = np.array(self.bids, np.int8)[:, None] > before["bid"]
        contracts = bid_out(deals, self.norths, scenario)
        if not self.ceilings:
            # Only deals on which a bid can be made are worth a slow player's time.
            contracts["bid"] *= could.any(axis=0)
        played = play_out(deals, contracts, scenario)
        leads = played.lead[cut:]
        tally = {"deals": np.array([len(numbers), len(deals)])}
        if self.bids:
            tally |= tally_bids(self.bids, played.first(cut), leads[0], could)
        if self.ceilings:
            gains = (leads[1:] - leads[0]).astype(np.int32)
            tally["fight"] = gains.sum(axis=1, dtype=np.int64)
            # A batch is small enough for 32 bits, which is twice as fast.
            tally["fight_products"] = np.einsum("ai,bi->ab", gains, gains).astype(np.int64)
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
            | (best_ceiling(tally).columns("best_ceiling") if self.ceilings else {})
            for sitting, bid in enumerate(self.bids)
        ]

    def ceiling_rows(self, tally: Tally, opponents: str) -> list[Row]:
        north, best = self.scenario.north, best_ceiling(tally).columns("best_ceiling")
        heading = {"name": north.name, "hand": north.hand}
        heading["opponents"] = opponents
        return [
            heading
            | {"up_to": bid, "deals": int(tally["deals"][0])}
            | ceiling_gain(tally, place).columns("gain_over_pass")
            | best
            for place, bid in enumerate(BIDS)
        ]


def ceiling_gain(tally: Tally, place: int) -> stats.Estimate:
    sums = tally["fight"][place], tally["fight_products"][place, place]
    return stats.gain(sums, tally["deals"][1])


def best_ceiling(tally: Tally) -> stats.Estimate:
    """The lowest ceiling with the greatest gain, between those that cannot be told from it."""
    ceilings: list[int | None] = [None, *BIDS]
    sums, products = np.pad(tally["fight"], (1, 0)), np.pad(tally["fight_products"], (1, 0))
    best = int(sums.argmax())

    def difference(a: int, b: int) -> tuple[int, int]:
        return sums[a] - sums[b], products[a, a] + products[b, b] - 2 * products[a, b]

    close = [
        ceilings[place]
        for place in range(len(ceilings))
        if place == best
        or (place == 0 or difference(place, place - 1)[1] > 0)
        and stats.sign(*stats.gain(difference(best, place), tally["deals"][1])[1:]) == 0
    ]
    return stats.Estimate(ceilings[best], close[0], close[-1])
