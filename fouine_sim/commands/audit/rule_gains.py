"""What rules really gain. Only the deals in which they would change a call are bid again."""

import functools
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.audit.features import CALLS, FEATURES
from fouine_sim.commands.audit.leak import CHANGED, COVERED, GAIN, Leak
from fouine_sim.commands.audit.survey import place_of
from fouine_sim.commands.audit.table import TEAMS, AuditTable, Decisions, calls_in
from fouine_sim.engine.dealing import deal
from fouine_sim.findings import Row
from fouine_sim.game.calls import call_text
from fouine_sim.hands.notation.cards import hand_text
from fouine_sim.runner.jobs import Job, Tally, first_chunk, listed, listing
from fouine_sim.strategy.kinds import Bidder

RuleSet = tuple[Leak, ...]  # rules that are tried together, in order
MOST_VALUES = max(feature.size for feature in FEATURES)
# Examples come from so many of the first deals, which keeps the tally small.
EXAMPLE_DEALS = 2**17
# A habit is named by one bid if that is this share of the bids that its rule turns to a pass.
MOSTLY = 0.9


class Effect(NamedTuple):
    """What a trial did in one sitting of each deal."""

    turns: Decisions
    covered: Int64Array  # the decisions at which one of its rules applies
    changed: Int64Array  # those at which the rule makes another call
    firsts: Int64Array  # the first of those in each deal
    gains: Int64Array  # in the deal of each of the firsts


@dataclass
class RuleJob(Job):
    """Each trial's rules go under those that are `kept`, and its gain is what they add."""

    topic: ClassVar[str] = "trial"

    table: AuditTable
    seed: int
    first: int
    trials: Sequence[RuleSet]
    kept: RuleSet = ()
    batch_size = 8192

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*self.table.seating(0).players)

    @functools.cached_property
    def key(self) -> str:
        what = repr((self.first, self.kept, self.trials))
        return f"{self.topic} | {hashlib.sha256(what.encode()).hexdigest()[:20]}"

    @functools.cached_property
    def _bidders(self) -> list[list[list[Bidder]]]:
        return [self.table.bidders(self.kept + trial) for trial in ((), *self.trials)]

    def batch(self, numbers: Int64Array) -> Tally:
        table, deals = self.table, deal(self.seed, self.first + numbers)
        (usual, *mended), found, rebids = self._bidders, [], []
        for team in TEAMS:
            own = [table.rebid(deals, np.arange(len(deals)), usual[team])]
            turns = Decisions(deals, own[0].contracts, table.seats(team), table.rules)
            found.append([_reach(turns, trial) for trial in self.trials])
            for effect, bidders in zip(found[team], mended, strict=True):
                own.append(table.rebid(deals, turns.rows[effect.firsts], bidders[team]))
            rebids.append(own)
        gains = np.zeros((len(self.trials), len(deals)), np.int64)
        for team, (before, *after) in enumerate(table.leads(deals, rebids)):
            for place, (effect, leads) in enumerate(zip(found[team], after, strict=True)):
                rows = effect.turns.rows[effect.firsts]
                effect.gains[:] = leads - before[rows]
                gains[place, rows] += effect.gains
        effects = list(zip(*found, strict=True))
        return {"gains": stats.moments(gains)} | self.details(numbers, effects)

    def details(self, numbers: Int64Array, effects: Sequence[Sequence[Effect]]) -> Tally:
        """More to tally, from each trial's effect in each sitting."""
        return {}


def _reach(turns: Decisions, trial: RuleSet) -> Effect:
    covered = [turns.covered_by(leak) for leak in trial]
    changed = [turns.changed_by(leak, at) for leak, at in zip(trial, covered, strict=True)]
    every, other = (
        each[0] if len(trial) == 1 else np.unique(np.concatenate(each))
        for each in (covered, changed)
    )
    firsts = other[np.diff(turns.rows[other], prepend=-1) > 0]
    return Effect(turns, every, other, firsts, np.zeros(len(firsts), np.int64))


class ProfileJob(RuleJob):
    """It also splits each rule's sums by the value of each feature, to show where to narrow it."""

    topic = "profile"

    def details(self, numbers: Int64Array, effects: Sequence[Sequence[Effect]]) -> Tally:
        size = len(FEATURES) * MOST_VALUES
        starts, sums = np.arange(0, size, MOST_VALUES), np.zeros((len(effects), size, 3), np.int64)
        places = [(each.turns.values.T + starts).astype(np.uint8, "C") for each in effects[0]]
        for own, sittings in zip(sums, effects, strict=True):
            for at, effect in zip(places, sittings, strict=True):
                for column, which, amounts in (
                    (GAIN, effect.firsts, np.repeat(effect.gains.astype(float), len(FEATURES))),
                    (CHANGED, effect.changed, None),
                    (COVERED, effect.covered, None),
                ):
                    counted = np.bincount(at.take(which, axis=0).ravel(), amounts, size)
                    own[:, column] += counted.astype(np.int64)
        return {"profiles": sums.reshape(len(effects), len(FEATURES), MOST_VALUES, 3)}


class OverlapJob(RuleJob):
    """It also counts, for each two rules, the calls that both would change."""

    topic = "overlap"

    def details(self, numbers: Int64Array, effects: Sequence[Sequence[Effect]]) -> Tally:
        shared = np.zeros((len(effects), len(effects)), np.int64)
        for sitting in zip(*effects, strict=True):
            changes = np.zeros((len(effects), len(sitting[0].turns.rows)), bool)
            for own, effect in zip(changes, sitting, strict=True):
                own[effect.changed] = True
            shared += [changes[:, effect.changed].sum(axis=1) for effect in sitting]
        return {"shared": shared}


class ReportJob(RuleJob):
    """It also notes how often each rule changes a call, from what, and some examples."""

    topic = "report"

    def details(self, numbers: Int64Array, effects: Sequence[Sequence[Effect]]) -> Tally:
        shares = np.zeros((len(effects), 4), np.int64)
        covered, changed = np.zeros((2, len(effects), len(CALLS)), np.int64)
        examples = []
        for place, sittings in enumerate(effects):
            states = np.zeros(len(numbers), np.int64)
            for team, (turns, every, other, firsts, gains) in enumerate(sittings):
                states[turns.rows[firsts]] += 1 << team
                for counts, which in ((covered, every), (changed, other)):
                    counts[place] += np.bincount(place_of(turns.made[which]), minlength=len(CALLS))
                good = firsts[(gains > 0) & (numbers[turns.rows[firsts]] < EXAMPLE_DEALS)]
                for at in good[np.unique(turns.made[good], return_index=True)[1]]:
                    noted = numbers[turns.rows[at]], team, turns.hands[at], turns.before[at]
                    examples.append([place, int(turns.made[at]), *map(int, noted)])
            shares[place] = np.bincount(states, minlength=4)
        sums = {"shares": shares, "covered": covered, "changed": changed}
        return sums | listing("examples", examples)

    def row(self, tally: Tally, place: int, deals: int) -> Row:
        """For a trial of one rule."""
        (leak,), changed = self.trials[place], tally["changed"][place]
        usual = CALLS[changed.argmax()]
        habit, times = call_text(usual), changed.max()
        if leak.call == "pass" and times < MOSTLY * changed.sum():
            habit, times = "bid", changed.sum()
        share = stats.paired_rate(tally["shares"][place].reshape(2, 2), [0, 1], [1, 1])
        return (
            {"when": leak.when, "call": leak.call}
            | share.columns("share")
            | gain_of(tally, place, deals).columns("gain")
            | {"habit": habit, "habit_rate": int(times) / int(tally["covered"][place].sum())}
            | _example(tally, place, usual)
            | {"deals": deals}
        )


def _example(tally: Tally, place: int, usual: int) -> Row:
    """The first deal in which the rule took the place of the usual call, and gained."""
    own = [each[2:] for each in listed(tally, "examples", list) if each[:2] == [place, usual]]
    if not own:
        return {"hand": None, "calls": None}
    _number, _team, hand, before = min(own)
    return {"hand": hand_text(hand), "calls": ",".join(map(call_text, calls_in(before))) or "none"}


def gain_of(tally: Tally, place: int, deals: int) -> stats.Estimate:
    """What a trial adds to the margin."""
    return stats.gain(tally["gains"][place], deals, per=2)
