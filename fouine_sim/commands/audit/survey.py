"""A first look for leaks: what each other call would have gained, in each kind of situation."""

import math
from dataclasses import dataclass

import numpy as np

from fouine_sim.arrays import BoolArray, FloatArray, Int64Array
from fouine_sim.bidders.auction_states import call_of
from fouine_sim.bidders.overruling import replaying
from fouine_sim.commands.audit import features
from fouine_sim.commands.audit.decisions import OTHER_CALL, Decisions
from fouine_sim.commands.audit.features import (
    ANY,
    CALLS,
    HIGH_BID,
    PARTNER,
    PLACES,
    TRUMPS,
    RuleFeature,
)
from fouine_sim.commands.audit.leak import ACTIONS, GAIN, ILLEGAL, Leak, best_test, calls_of, merit
from fouine_sim.commands.audit.table import TEAMS, AuditTable
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.stored_play import StoredPlay
from fouine_sim.game.auction import BID_STEP, PASS, min_bid
from fouine_sim.game.history import with_call
from fouine_sim.jit import kernel
from fouine_sim.runner.jobs import Job, Tally, first_chunk

# A cell is one value of each of these. The other features can only narrow a rule later.
AXES = (PARTNER, HIGH_BID, features.TURN, features.OPPONENTS, TRUMPS, features.ACES, features.VOIDS)
SHAPE = tuple(feature.size for feature in AXES)
CELLS = math.prod(SHAPE)
# How many parts of the cells are searched in turn, and from how many starts each.
PARTS, STARTS = 12, 10


def place_of(calls: Int64Array) -> Int64Array:
    """Where these stand in CALLS."""
    return np.maximum((calls - min_bid(PASS)) // BID_STEP + 1, 0)


@dataclass
class SurveyJob(Job):
    """At each decision, every other legal call is made in turn. Later calls are the bidders'."""

    table: AuditTable
    seed: int
    first: int
    batch_size = 8192
    # Each chunk brings back every cell.
    least_seconds = 0.2

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*self.table.seating(0).players)

    @property
    def key(self) -> str:
        return f"survey | {self.first}"

    def batch(self, numbers: Int64Array) -> Tally:
        deals = deal(self.seed, self.first + numbers)
        gains, made_counts = np.zeros((2, CELLS * len(CALLS)), np.int64)
        players = [self.table.seating(team).players for team in TEAMS]
        stored = {each: StoredPlay(deals, each, self.table.rules) for each in players}
        for team in TEAMS:
            contracts, rows, tried, made = self._try_calls(deals, team)
            (leads,) = self.table.lead(
                team, contracts, stored[players[team]].points(contracts, rows)
            )
            _add_up(leads, rows[len(deals) :], tried, made, gains, made_counts)
        return {"gain": gains, "made": made_counts}

    def _try_calls(
        self, deals: Deals, team: int
    ) -> tuple[Contracts, Int64Array, Int64Array, Int64Array]:
        """The usual contracts and then the others, with their deals' rows; and the cell and call
        of each try and decision."""
        table, bidders = self.table, self.table.seating(team).bidders
        usual = auctions(deals, [bidders], table.rules)
        turns = Decisions(deals, usual[0], table.seats(team), table.rules)
        cells = len(CALLS) * np.ravel_multi_index(
            tuple(turns.values[PLACES[feature]] for feature in AXES), SHAPE
        )
        # By decision first, so that a deal's tries lie together.
        changes = turns.effects([(Leak(call),) for call in CALLS]).T == OTHER_CALL
        at, levels = np.divmod(np.flatnonzero(changes), len(CALLS))
        rows, histories = turns.rows[at], np.empty(len(at), np.int64)
        _add_calls(turns.before, at, levels, histories)
        forced = {bidder: replaying(histories, bidder) for bidder in set(bidders)}
        others = auctions(deals[rows], [[forced[bidder] for bidder in bidders]], table.rules)
        # As plain integers, contracts are copied many times faster.
        both = np.hstack([usual.view(np.int64), others.view(np.int64)]).view(usual.dtype)
        rows = np.concatenate([np.arange(len(deals)), rows])
        return both, rows, cells[at] + levels, cells + place_of(turns.made)


@kernel
def _add_calls(
    before: Int64Array, at: Int64Array, levels: Int64Array, histories: Int64Array
) -> None:
    for number in range(len(at)):
        histories[number] = with_call(before[at[number]], call_of(levels[number]))


@kernel
def _add_up(
    leads: Int64Array,
    rows: Int64Array,
    tried: Int64Array,
    made: Int64Array,
    gains: Int64Array,
    made_counts: Int64Array,
) -> None:
    """`leads` has each deal's usual one, and then each try's."""
    for number, place in enumerate(tried):
        gains[place] += leads[len(leads) - len(tried) + number] - leads[rows[number]]
    for place in made:
        made_counts[place] += 1


class Cells:
    """The cells that came up, with each action's gain, changes and decisions in each."""

    def __init__(self, tally: Tally) -> None:
        gain, made = (tally[name].reshape(CELLS, -1) for name in ("gain", "made"))
        seen = np.flatnonzero(made.any(axis=1))
        self.values = dict(zip(AXES, np.unravel_index(seen, SHAPE), strict=True))
        self.sums: dict[int, FloatArray] = {}
        decisions = made[seen].sum(axis=1)
        for action in ACTIONS:
            calls = calls_of(action)[self.values[HIGH_BID]]
            at = seen, place_of(calls)
            sums = np.stack([gain[at], decisions - made[at], decisions], axis=1)
            self.sums[action] = (sums * (calls != ILLEGAL)[:, None]).astype(float)

    def inside(self, leak: Leak) -> BoolArray:
        found = np.ones(len(self.values[HIGH_BID]), bool)
        for feature, values in self.values.items():
            if (test := leak.test_of(feature)) != ANY:
                found &= feature.fits[test].take(values)
        return found

    def total(self, leak: Leak) -> FloatArray:
        return self.inside(leak) @ self.sums[leak.action]

    def merit(self, leak: Leak) -> float:
        return float(merit(self.total(leak), leak.size))

    def starts(self) -> list[Leak]:
        """The most promising of the rules for one high bid, state of partner and trump length."""
        coarse = (PARTNER, HIGH_BID, TRUMPS)
        shape = tuple(feature.size for feature in coarse)
        groups = np.ravel_multi_index(tuple(self.values[feature] for feature in coarse), shape)
        # Only what is gained counts, as further tests may shut the losses out.
        promise = np.array(
            [
                np.bincount(groups, np.maximum(sums[:, GAIN], 0), math.prod(shape))
                + np.bincount(groups, sums[:, GAIN], math.prod(shape)).clip(0)
                for sums in self.sums.values()
            ]
        )
        found = []
        for group in np.argsort(-promise.max(axis=0), kind="stable")[:STARTS]:
            leak = Leak(ACTIONS[promise[:, group].argmax()])
            for feature, value in zip(coarse, np.unravel_index(group, shape), strict=True):
                narrowest = next(test for test, fits in feature.fits.items() if fits[value])
                leak = leak.testing(feature, narrowest)
            found.append(leak)
        return found

    def grown(self, leak: Leak) -> Leak:
        """Change one test or the call at a time, for as long as that makes a better rule."""
        while True:
            inside = self.inside(leak)
            merits = merit(np.array([inside @ sums for sums in self.sums.values()]), leak.size)
            changes = [(float(merits.max()), Leak(ACTIONS[merits.argmax()], leak.tests))]
            changes += [self._retested(leak, feature) for feature in AXES]
            best, better = max(changes, key=lambda change: change[0])
            if best <= merits[ACTIONS.index(leak.action)] * (1 + 1e-9):
                return leak
            leak = better

    def _retested(self, leak: Leak, feature: RuleFeature) -> tuple[float, Leak]:
        inside = np.flatnonzero(self.inside(leak.testing(feature, ANY)))
        each_value = np.arange(feature.size)[:, None] == self.values[feature][inside]
        return best_test(leak, feature, each_value @ self.sums[leak.action][inside])

    def use_up(self, leak: Leak) -> None:
        """Take away all that can be gained where a rule applies, so that the next is another."""
        applies = self.inside(leak) & leak.high_bids[self.values[HIGH_BID]]
        for sums in self.sums.values():
            sums[applies, GAIN] = np.minimum(sums[applies, GAIN], 0)


def suspects(tally: Tally, least: float) -> list[Leak]:
    """Rules that seem to gain this many points or more, over the survey's deals."""
    cells, found = Cells(tally), list[Leak]()
    for _ in range(PARTS):
        grown = {leak: cells.merit(leak) for leak in map(cells.grown, cells.starts())}
        ranked = sorted(grown, key=lambda leak: -grown[leak])
        ranked = [leak for leak in ranked if grown[leak] and cells.total(leak)[GAIN] >= least]
        if not ranked:
            break
        # The cells know nothing of a rule that applies twice in a deal, so a second gets a trial.
        found += [ranked[0], *[leak for leak in ranked if leak.action != ranked[0].action][:1]]
        cells.use_up(ranked[0])
    return list(dict.fromkeys(found))
