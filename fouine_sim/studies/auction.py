"""At a real table, is this bid better than passing? And how far should I fight?"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.bidders.scripted import calling, fighting
from fouine_sim.engine.bidding import auctions, auctions_until, north_declares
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
from fouine_sim.studies.declare import ClassJob, DeclareJob, histogram_of, may_read_the_bid
from fouine_sim.studies.result import Row
from fouine_sim.studies.study import Study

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


def repeating_last(have: int, wanted: int) -> Ints:
    """An index that stretches so many rows to those wanted."""
    return np.arange(wanted).clip(max=have - 1)


def stacked(parts: Sequence[Contracts]) -> Contracts:
    return np.vstack([each.view(np.int64) for each in parts]).view(parts[0].dtype)


def at_first_turn(deals: Deals, scenario: Scenario) -> Contracts:
    """How each auction stands when North first has a free call."""
    bidders = scenario.seating.bidders
    return auctions_until(NORTH, deals, bidders, scenario.rules, scenario.calls or ())


def may_raise(before: Contracts, bid: int) -> Flags:
    """Whether this bid of partner's is the only one so far."""
    partners = (before["declarer"] == partner_of(NORTH)) & (before["contested"] == 0)
    return np.logical_and(partners, before["bid"] == bid)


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

    def batch(self, numbers: Ints) -> Tally:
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


def ceiling_columns(sums: Ints, products: Ints, deals: int) -> Row:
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
