"""Two strategies on duplicate deals: each deal played twice, with the teams swapped."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fouine_sim.analysis import margin_parts, stats
from fouine_sim.analysis.margin_parts import part_columns
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.settling import settle
from fouine_sim.findings import Row
from fouine_sim.formats.old_releases import job_keys
from fouine_sim.game.auction import BID_STEP, BIDS, LOWEST_BID
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import is_made
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.options.lineup import Side
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.runner.gathering import RowSource
from fouine_sim.runner.jobs import Job, Tally, first_chunk

# How a sitting ended: passed out, then each side's contracts by level, failed or made.
SIDE = np.array([-1, *np.repeat([0, 1], 2 * len(BIDS))])
LEVEL = np.array([0, *np.tile(np.repeat(BIDS, 2), 2)])
IS_MADE = np.array([0, *np.tile([0, 1], 2 * len(BIDS))]) == 1
STATES = len(SIDE)

PARTS = tuple(margin_parts.PARTS)
# Each hand is of the last kind that fits it.
KINDS = ("no-ace", "one-ace", "two-aces", "three-aces", "five-and-void")
KIND = parse_expression(
    "4*(longest >= 5 and voids >= 1) + (longest < 5 or voids == 0)*(aces - (aces == 4))"
)
TABLES = ("pairs", "sides", "levels", "parts", "kinds")
BETTER = {1: "a", -1: "b", 0: "too close to call"}


def _part(first: int, second: int) -> str:
    """Side a holds North-South in the first sitting, so a and b buying means the same cards did."""
    buyers = {SIDE[first], SIDE[second]} - {-1}
    if not buyers:
        return "passed_out"
    if len(buyers) == 1:
        return "a_only" if buyers == {0} else "b_only"
    if LEVEL[first] == LEVEL[second]:
        return "same_price"
    cheaper = first if LEVEL[first] < LEVEL[second] else second
    return "a_cheaper" if SIDE[cheaper] == 0 else "b_cheaper"


PART_OF = np.array([PARTS.index(_part(*ends)) for ends in np.ndindex(STATES, STATES)])


def sit(
    deals: Deals, sittings: Sequence[Seating], rules: Rules
) -> tuple[Contracts, Int64Array, Int64Array]:
    """For each sitting and deal: the contract, the declarers' points, and our lead.

    We are North-South in the first half of the sittings, and East-West in the second.
    """
    contracts = auctions(deals, [each.bidders for each in sittings], rules)
    played, first = [], 0
    for players, alike in itertools.groupby(each.players for each in sittings):
        last = first + len(list(alike))
        played.append(play(deals, contracts[first:last], players, rules))
        first = last
    taken = played[0] if len(played) == 1 else np.vstack(played)
    lead, theirs = settle(deals.score, contracts, taken, rules)
    lead -= theirs
    lead[len(sittings) // 2 :] *= -1
    return contracts, taken, lead


def both_states(contracts: Contracts, taken: Int64Array) -> Int64Array:
    """How the two sittings of each deal ended, as a place in PART_OF."""
    declarer, bid = (contracts[name].astype(np.int16) for name in ("declarer", "bid"))
    side = team_of(declarer) ^ np.array([[0], [1]], np.int16)
    level = (bid - LOWEST_BID) // BID_STEP
    state = (1 + 2 * (side * len(BIDS) + level) + is_made(bid, taken)) * (bid > 0)
    return np.asarray(state[0] * STATES + state[1], np.intp)


def card_points(contracts: Contracts, taken: Int64Array) -> Int64Array:
    """Our card points over half, in both sittings together, for each pair of sittings and deal."""
    half, declarer, bid = len(contracts) // 2, contracts["declarer"].copy(), contracts["bid"].copy()
    north_south = (
        (taken.astype(np.int8) - ALL_POINTS // 2) * (1 - 2 * team_of(declarer)) * (bid > 0)
    )
    return (north_south[:half] - north_south[half:]).astype(np.int64)


def pair_row(leads: stats.Moments, points: Int64Array, deals: int, *, exact: bool) -> Row:
    """From the moments of the lead and of the card points. `exact` is for a side against itself."""
    margin = stats.gain(leads, deals, per=2, exact=exact)
    cards = stats.gain(points, deals, per=2, exact=exact, widest=ALL_POINTS // 2)
    verdict = BETTER[margin.sign]
    figures = margin.columns("margin") | cards.columns("card_points")
    return {"deals": deals, **figures, "better": verdict}


def margin_is_known(leads: stats.Moments, deals: int, precision: float) -> bool:
    return stats.is_within(stats.mean(leads, deals, 2), deals, precision)


@dataclass
class PairJob(Job):
    topic: ClassVar[str]

    a: Side
    b: Side
    rules: Rules
    seed: int

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*self.sittings[0].players)

    @property
    def key(self) -> str:
        return f"{self.topic} | {self.a.role or self.a.name} | {self.b.role or self.b.name}"

    def find_in(self, checkpoint: Checkpoint) -> None:
        """Have a checkpoint of 0.1.0 give this job's tally, which it holds under another key."""
        checkpoint.also_known_as(self.key, job_keys.pair_key(self.topic, self.a, self.b))

    @property
    def names(self) -> Row:
        return {"a": self.a.name, "b": self.b.name}

    @property
    def sittings(self) -> list[Seating]:
        a, b = self.a.partners, self.b.partners
        return [Seating.of(a, b), Seating.of(b, a)]


class DuplicateJob(PairJob):
    topic = "duplicate"

    def source(self, deals: int) -> RowSource:
        return RowSource(self, deals, TABLES, [f"{self.a.name} / {self.b.name}"], self.tables)

    def batch(self, numbers: Int64Array) -> Tally:
        deals = deal(self.seed, numbers)
        contracts, taken, lead = sit(deals, self.sittings, self.rules)
        pair = both_states(contracts, taken)
        hands = deals.hands.ravel().take(4 * np.arange(len(deals)) + contracts["declarer"])
        kinds = values(KIND, hands.ravel()).reshape(2, -1)
        # Where one kind of hand declares both times, the deal counts as one value for that kind.
        both, moved = lead[0] + lead[1], lead[1] * (kinds[0] == kinds[1])
        lead[0] += moved
        lead[1] -= moved
        return {
            "states": np.bincount(pair, minlength=STATES**2).reshape(STATES, STATES),
            "card_points": stats.moments(card_points(contracts, taken)[0]),
            "parts": _moments_by(PART_OF.take(pair), both, len(PARTS)),
            "kinds": _moments_by(kinds.ravel(), lead.ravel(), len(KINDS)),
        }

    def margin(self, tally: Tally) -> stats.Estimate:
        return self._difference(tally["parts"].sum(axis=0), tally["states"].sum())

    def _difference(self, sums: Int64Array, deals: int) -> stats.Estimate:
        """For each sitting. A strategy against itself is the only pair that cannot differ."""
        return stats.gain(sums, deals, per=2, exact=self.a == self.b)

    def is_known(self, tally: Tally, precision: float) -> bool:
        return margin_is_known(tally["parts"].sum(axis=0), int(tally["states"].sum()), precision)

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        states, deals = tally["states"], int(tally["states"].sum())
        leads = tally["parts"].sum(axis=0)
        pair = pair_row(leads, tally["card_points"], deals, exact=self.a == self.b)
        parts = [
            part_columns(code)
            | stats.rate(states.ravel()[PART_OF == place].sum(), deals).columns("share")
            | self._difference(tally["parts"][place], deals).columns("margin")
            for place, code in enumerate(PARTS)
        ]
        kinds = [
            {"kind": name} | self._difference(tally["kinds"][place], deals).columns("margin")
            for place, name in enumerate(KINDS)
        ]
        found: dict[str, list[Row]]
        found = {"pairs": [pair], "sides": [], "levels": [], "parts": parts, "kinds": kinds}
        for side, name in enumerate((self.a.name, self.b.name)):
            own, (declares, makes) = SIDE == side, rates_of(states, side)
            found["sides"].append(
                {"side": name}
                | declares.columns("declare_rate")
                | _mean_bid(states, own).columns("mean_bid")
                | makes.columns("make_rate")
            )
            for bid in BIDS:
                at = own & (LEVEL == bid)
                found["levels"].append(
                    {"side": name, "bid": bid}
                    | {"contracts": int(states[at].sum() + states[:, at].sum())}
                    | stats.paired_rate(states, at, own).columns("share")
                    | stats.paired_rate(states, at & IS_MADE, at).columns("make_rate")
                )
        return {table: [self.names | row for row in rows] for table, rows in found.items()}


def rates_of(states: Int64Array, side: int) -> tuple[stats.Estimate, stats.Estimate]:
    """How often a side declares, and how often it then makes its contract."""
    own, every = SIDE == side, np.ones(STATES, bool)
    return stats.paired_rate(states, own, every), stats.paired_rate(states, own & IS_MADE, own)


def _moments_by(groups: Int64Array, amounts: Int64Array, size: int) -> Int64Array:
    """Counting each (group, amount) is one pass, where weighted sums would be two, in floats."""
    most = 4 * ALL_POINTS
    counts = np.bincount(
        groups * (2 * most + 1) + (amounts + most), minlength=size * (2 * most + 1)
    )
    steps = np.arange(-most, most + 1)
    return counts.reshape(size, -1) @ np.stack([steps, steps**2], axis=1)


def _mean_bid(states: Int64Array, own: BoolArray) -> stats.Estimate:
    bids, contracts = (np.add.outer(each, each) for each in (LEVEL * own, own.astype(int)))
    total = int((states * contracts).sum())
    if not total:
        return stats.Estimate()
    mean = int((states * bids).sum()) / total
    # The unit is the pair of sittings, of those in which this side had a contract.
    if (pairs := int(states[contracts > 0].sum())) < 2:
        return stats.Estimate(mean)
    squares = float((states * (bids - mean * contracts) ** 2).sum()) * pairs / (pairs - 1)
    half = stats.t_quantile(pairs - 1) * squares**0.5 / total
    return stats.Estimate(mean, mean - half, mean + half)
