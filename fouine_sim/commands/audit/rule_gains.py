"""What rules really gain. Only the deals in which they would change a call are bid again."""

import functools
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.arrays import Int64Array, UInt8Array
from fouine_sim.bidders.auction_states import level_of
from fouine_sim.commands.audit.decisions import OTHER_CALL, Decisions
from fouine_sim.commands.audit.features import CALLS, FEATURES
from fouine_sim.commands.audit.leak import CHANGED, COVERED, GAIN, Leak
from fouine_sim.commands.audit.table import TEAMS, AuditTable
from fouine_sim.engine.auction_loop import NONE
from fouine_sim.engine.bidding import auctions, bid_again
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.findings import Row
from fouine_sim.game.calls import call_text
from fouine_sim.game.history import MOST_CALLS, spell_out
from fouine_sim.hands.notation.cards import hand_text
from fouine_sim.jit import kernel
from fouine_sim.runner.jobs import Job, Tally, first_chunk, listed, listing
from fouine_sim.strategy.kinds import Bidder

RuleSet = tuple[Leak, ...]  # rules that are tried together, in order
MOST_VALUES = max(feature.size for feature in FEATURES)
# Examples come from so many of the first deals, which keeps the tally small.
EXAMPLE_DEALS = 2**17
# A habit is named by one bid if that is this share of the bids that its rule turns to a pass.
MOSTLY = 0.9
CONTRACTS_AT_ONCE = 2**19


class Effects(NamedTuple):
    """What the trials did in one sitting of each deal."""

    turns: Decisions
    by_turn: UInt8Array  # by trial and decision: NOTHING, SAME_CALL or OTHER_CALL
    firsts: Int64Array  # by trial and deal: the first decision with another call, or NONE
    gains: Int64Array  # likewise


@dataclass
class RuleJob(Job):
    """Each trial's rules go under those that are `kept`, and its gain is what they add."""

    topic: ClassVar[str] = "trial"

    table: AuditTable
    seed: int
    first: int
    trials: Sequence[RuleSet]
    kept: RuleSet = ()
    place: str = ""  # the name of the table, if it is not the audit's own

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*self.table.seating(0).players)
        self.batch_size = CONTRACTS_AT_ONCE // (len(self.trials) + 6)

    @functools.cached_property
    def key(self) -> str:
        what = repr((self.first, self.kept, self.trials))
        return f"{self.topic}{self.place} | {hashlib.sha256(what.encode()).hexdigest()[:20]}"

    @functools.cached_property
    def _bidders(self) -> list[list[list[Bidder]]]:
        return [self.table.bidders(self.kept + trial) for trial in ((), *self.trials)]

    def batch(self, numbers: Int64Array) -> Tally:
        table, deals = self.table, deal(self.seed, self.first + numbers)
        contracts, turns, by_turn, firsts = zip(
            *(self._bid(deals, team) for team in TEAMS), strict=True
        )
        gains = [leads[1:] - leads[0] for leads in table.leads(deals, contracts)]
        effects = list(map(Effects, turns, by_turn, firsts, gains))
        return {"gains": stats.moments(gains[0] + gains[1])} | self.details(numbers, effects)

    def _bid(self, deals: Deals, team: int) -> tuple[Contracts, Decisions, UInt8Array, Int64Array]:
        """The contracts without a trial and then with each, and where each trial has an effect."""
        rules, (usual, *mended) = self.table.rules, (each[team] for each in self._bidders)
        before = auctions(deals, [usual], rules)
        turns = Decisions(deals, before[0], self.table.seats(team), rules)
        by_turn, firsts = turns.effects(self.trials), np.full((len(mended), len(deals)), NONE)
        _find_firsts(turns.rows, by_turn, firsts)
        contracts = before.view(np.int64).repeat(1 + len(mended), axis=0).view(before.dtype)
        bid_again(deals, mended, rules, firsts != NONE, contracts[1:])
        return contracts, turns, by_turn, firsts

    def details(self, numbers: Int64Array, sittings: Sequence[Effects]) -> Tally:
        """More to tally."""
        return {}


@kernel
def _find_firsts(rows: Int64Array, by_turn: UInt8Array, firsts: Int64Array) -> None:
    for trial in range(len(by_turn)):
        for turn in range(len(rows) - 1, -1, -1):
            if by_turn[trial, turn] == OTHER_CALL:
                firsts[trial, rows[turn]] = turn


class ProfileJob(RuleJob):
    """It also splits each rule's sums by the value of each feature, to show where to narrow it."""

    topic = "profile"

    def details(self, numbers: Int64Array, sittings: Sequence[Effects]) -> Tally:
        sums = np.zeros((len(self.trials), len(FEATURES), MOST_VALUES, 3), np.int64)
        for turns, by_turn, firsts, gains in sittings:
            _add_to_profiles(turns.values, turns.rows, by_turn, firsts, gains, sums)
        return {"profiles": sums}


@kernel
def _add_to_profiles(
    values: UInt8Array,
    rows: Int64Array,
    by_turn: UInt8Array,
    firsts: Int64Array,
    gains: Int64Array,
    sums: Int64Array,
) -> None:
    for trial in range(len(by_turn)):
        for turn in range(len(rows)):
            effect, row = by_turn[trial, turn], rows[turn]
            if effect:
                gain = gains[trial, row] * (firsts[trial, row] == turn)
                for feature in range(len(values)):
                    own = sums[trial, feature, values[feature, turn]]
                    own[GAIN] += gain
                    own[CHANGED] += effect == OTHER_CALL
                    own[COVERED] += 1


class OverlapJob(RuleJob):
    """It also counts, for each two rules, the calls that both would change."""

    topic = "overlap"

    def details(self, numbers: Int64Array, sittings: Sequence[Effects]) -> Tally:
        changes = np.hstack([np.packbits(each.by_turn == OTHER_CALL, axis=1) for each in sittings])
        return {"shared": np.bitwise_count(changes[:, None] & changes).sum(axis=2, dtype=np.int64)}


class ReportJob(RuleJob):
    """It also notes how often each rule changes a call, from what, and some examples."""

    topic = "report"

    def details(self, numbers: Int64Array, sittings: Sequence[Effects]) -> Tally:
        covered, changed = np.zeros((2, len(self.trials), len(CALLS)), np.int64)
        examples = []
        for team, (turns, by_turn, firsts, gains) in enumerate(sittings):
            _count_calls(turns.made, by_turn, covered, changed)
            for place in range(len(self.trials) if numbers[0] < EXAMPLE_DEALS else 0):
                good = firsts[place, (gains[place] > 0) & (numbers < EXAMPLE_DEALS)]
                for at in good[np.unique(turns.made[good], return_index=True)[1]]:
                    noted = numbers[turns.rows[at]], team, turns.hands[at], turns.before[at]
                    examples.append([place, int(turns.made[at]), *map(int, noted)])
        first, second = (each.firsts != NONE for each in sittings)
        states = ~(first | second), first & ~second, second & ~first, first & second
        shares = np.array([[np.count_nonzero(own) for own in state] for state in states]).T
        sums = {"shares": shares, "covered": covered, "changed": changed}
        return sums | listing("examples", examples)

    def row(self, tally: Tally, place: int, deals: int) -> Row:
        """For a trial of one rule."""
        (leak,), changed = self.trials[place], tally["changed"][place]
        usual = CALLS[changed.argmax()]
        habit, times = call_text(usual), changed.max()
        if leak.call == "pass" and times < MOSTLY * changed.sum():
            habit, times = "bid", changed.sum()
        others = [
            call_text(call)
            for call, count in zip(CALLS, changed, strict=True)
            if count and call != usual and habit != "bid"
        ]
        share = stats.paired_rate(tally["shares"][place].reshape(2, 2), [0, 1], [1, 1])
        return (
            {"when": leak.when, "call": leak.call}
            | share.columns("share")
            | gain_of(tally, place, deals).columns("gain")
            | {"habit": habit, "habit_rate": int(times) / int(tally["covered"][place].sum())}
            | _example(tally, place, usual)
            | {"deals": deals, "also_replaces": " ".join(others) or None}
            | {"any_hand": not leak.reads_the_hand, "outbids_partner": leak.outbids_partner}
        )


@kernel
def _count_calls(
    made: Int64Array, by_turn: UInt8Array, covered: Int64Array, changed: Int64Array
) -> None:
    for trial in range(len(by_turn)):
        for turn in range(len(made)):
            if by_turn[trial, turn]:
                covered[trial, level_of(made[turn])] += 1
                changed[trial, level_of(made[turn])] += by_turn[trial, turn] == OTHER_CALL


def _example(tally: Tally, place: int, usual: int) -> Row:
    """The first deal in which the rule took the place of the usual call, and gained."""
    own = [each[2:] for each in listed(tally, "examples", list) if each[:2] == [place, usual]]
    if not own:
        return {"hand": None, "calls": None}
    _number, _team, hand, before = min(own)
    calls, callers = np.zeros((2, MOST_CALLS), np.int64)
    so_far = calls[: spell_out(before, 0, calls, callers)].tolist()
    return {"hand": hand_text(hand), "calls": ",".join(map(call_text, so_far)) or "none"}


def gain_of(tally: Tally, place: int, deals: int) -> stats.Estimate:
    """What a trial adds to the margin."""
    return stats.gain(tally["gains"][place], deals, per=2)
