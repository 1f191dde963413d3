"""From suspects to leaks. Each step has deals of its own, so that no luck is carried forward."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.audit.features import FEATURES, HIGH_BID, PLACES
from fouine_sim.commands.audit.leak import CHANGED, GAIN, Leak, best_test, merit
from fouine_sim.commands.audit.rule_gains import OverlapJob, ProfileJob, ReportJob, RuleJob, gain_of
from fouine_sim.commands.audit.survey import SurveyJob, suspects
from fouine_sim.commands.audit.table import AuditTable
from fouine_sim.findings import Row
from fouine_sim.language import tr
from fouine_sim.runner.runner import Runner

MOST_LEAKS = 6
LEAST_GAIN = 0.05  # in points a deal
# The most that the chance may be of choosing any rule that gains nothing.
FALSE_ALARM = 0.01
# A rule is no repeat if it keeps this share of its gain under those above it, or if they would
# change hardly any of the calls that it does.
OWN_SHARE, HARDLY_ANY = 0.5, 0.05
# At its own table, a rule that keeps less than this share of its gain against sound opponents is
# a trick.
SOUND_SHARE = 0.25
REFINING_ROUNDS, MOST_REFINED = 3, 10


class SearchStep(NamedTuple):
    first: int  # deal number
    one_in: int  # its share of --deals


SURVEY, REFINING, CHOICE = SearchStep(1 << 44, 4), SearchStep(2 << 44, 20), SearchStep(3 << 44, 8)
# On the deals that `compare` plays with the same seed.
REPORT, ELSEWHERE = SearchStep(0, 2), SearchStep(0, 20)
SOUND_OFFSET = 1 << 48  # added to the numbers of the deals that are bid against sound opponents


class Gain(NamedTuple):
    estimate: stats.Estimate
    shared: dict[Leak, int]  # how many of the calls that a rule changes each rule changes too


@dataclass
class Audited:
    leaks: list[Leak]  # costliest first
    rows: list[Row]
    mended: Row


@dataclass
class LeakSearch:
    runner: Runner
    table: AuditTable
    seed: int
    deals: int
    first: int = 0
    as_released: bool = False  # to retrace the search that an earlier release's checkpoint holds

    def run(self) -> Audited:
        """At its own table, the opponents share the bidder's flaws, so a rule may gain by preying
        on one rather than by mending it. Sound opponents tell the two apart, and show the flaw.
        """
        tell, searches = self.runner.progress.stage, [self]
        if sound := self.table.with_sound_opponents():
            half = replace(self, deals=-(-self.deals // 2))
            searches = [half, replace(half, table=sound, first=SOUND_OFFSET)]
        tell(tr("Trying every other call"))
        found = [search.surveyed() for search in searches]
        tell(tr("Trying rules"))
        found = [search.refined(leaks) for search, leaks in zip(searches, found, strict=True)]
        leaks = list({leak.written: leak for leak in itertools.chain(*found)}.values())
        chosen = self._chosen(leaks, searches[1] if sound else None)
        tell(tr("Measuring the rules on fresh deals"))
        return self._reported(chosen)

    def _deals_of(self, step: SearchStep) -> tuple[int, int]:
        return self.first + step.first, -(-self.deals // step.one_in)

    def surveyed(self) -> list[Leak]:
        first, deals = self._deals_of(SURVEY)
        tally = self.runner.whole_tally(SurveyJob(self.table, self.seed, first), deals)
        return suspects(tally, _least_points(deals))

    def refined(self, leaks: list[Leak]) -> list[Leak]:
        """Each rule gives way to a neighbour, or to a narrower one, that does better."""
        (first, deals), known = self._deals_of(REFINING), dict[Leak, Int64Array]()
        families = [[leak] for leak in leaks]
        for _ in range(1 + REFINING_ROUNDS):
            tried = dict.fromkeys(leak for family in families for leak in family)
            if new := [leak for leak in tried if leak not in known]:
                job = ProfileJob(self.table, self.seed, first, [(leak,) for leak in new])
                profiles = self.runner.whole_tally(job, deals)["profiles"]
                known.update(zip(new, profiles, strict=True))
            sums = {leak: known[leak][0].sum(axis=0) for leak in tried}
            merits = {leak: float(merit(sums[leak], leak.size)) for leak in tried}
            best = dict.fromkeys(max(family, key=merits.__getitem__) for family in families)
            leaks = [leak for leak in best if sums[leak][GAIN] >= _least_points(deals)]
            leaks = sorted(leaks, key=lambda leak: -merits[leak])[:MOST_REFINED]
            families = [[leak, _narrowed(leak, known[leak]), *leak.neighbours()] for leak in leaks]
        if self.as_released:
            return leaks
        by_bid = (known[leak][PLACES[HIGH_BID], : HIGH_BID.size, CHANGED] for leak in leaks)
        return list(map(Leak.within_tested, leaks, by_bid))

    def gains(self, leaks: list[Leak], kept: Sequence[Leak] = ()) -> dict[Leak, Gain]:
        """What each rule adds, under those that are kept."""
        if not leaks:
            return {}
        first, deals = self._deals_of(CHOICE)
        job = OverlapJob(self.table, self.seed, first, [(leak,) for leak in leaks], tuple(kept))
        tally = self.runner.whole_tally(job, deals)
        return {
            leak: Gain(gain_of(tally, place, deals), dict(zip(leaks, shared, strict=True)))
            for place, (leak, shared) in enumerate(zip(leaks, tally["shared"], strict=True))
        }

    def _chosen(self, leaks: list[Leak], sound: "LeakSearch | None") -> dict[Leak, bool]:
        """The best rule, then the next that is no repeat, and so on. True marks a trick."""
        widening = NormalDist().inv_cdf(1 - FALSE_ALARM / max(len(leaks), 1)) / stats.Z
        found = self.gains(leaks)
        alone = {leak: _if_clear(gain.estimate, widening) for leak, gain in found.items()}
        leaks, kept = [leak for leak in leaks if alone[leak]], list[Leak]()
        worth = {leak: alone[leak] for leak in leaks}
        for leak, gain in sound.gains(leaks).items() if sound else ():
            worth[leak] = min(alone[leak], gain.estimate.value or 0)
        tricks = {leak: worth[leak] < SOUND_SHARE * alone[leak] for leak in leaks}
        leaks.sort(key=lambda leak: (tricks[leak], -(alone if tricks[leak] else worth)[leak]))

        def is_another(leak: Leak, added: stats.Estimate) -> bool:
            is_less, shared = alone[leak] <= alone[kept[0]], found[leak].shared
            if _if_clear(added, widening) > OWN_SHARE * alone[leak]:
                # A trick must not stand above the flaw that it preys on.
                return is_less or not tricks[leak]
            # The rules above it may leave it no occasion, and yet be about other calls.
            is_apart = sum(shared[each] for each in kept) < HARDLY_ANY * shared[leak]
            return is_apart and is_less and (added.value or 0) >= 0

        while leaks:
            kept.append(leaks.pop(0))
            added = self.gains(leaks if len(kept) < MOST_LEAKS else [], kept)
            leaks = [leak for leak, gain in added.items() if is_another(leak, gain.estimate)]
        return {leak: tricks[leak] for leak in kept}

    def _reported(self, chosen: dict[Leak, bool]) -> Audited:
        """A rule that these deals do not bear out is dropped, as is one that spoils the rest."""
        (first, deals), rows = self._deals_of(REPORT), dict[Leak, Row]()
        if chosen:
            job = ReportJob(self.table, self.seed, first, [(leak,) for leak in chosen])
            tally = self.runner.whole_tally(job, deals)
            rows = {
                leak: job.row(tally, place, deals) | {"trick": trick}
                for place, (leak, trick) in enumerate(chosen.items())
                if _if_clear(gain_of(tally, place, deals), 1)
            }
        leaks = sorted(rows, key=lambda leak: -rows[leak]["gain"])
        leaks, gain = self._together(leaks, [rows[leak] for leak in leaks])
        mended: Row = {"rules": len(leaks), **gain.columns("gain"), "deals": deals}
        return Audited(leaks, [rows[leak] for leak in leaks], mended)

    def elsewhere(self, leaks: list[Leak]) -> list[Row]:
        """What the rules add at each standard table that they were not made for."""
        (first, deals), rows = self._deals_of(ELSEWHERE), []
        for name in catalog.TABLES if leaks else ():
            if (table := self.table.moved_to(catalog.built_in_bidder(name))) != self.table:
                job = RuleJob(table, self.seed, first, [tuple(leaks)], place=name)
                gain = gain_of(self.runner.whole_tally(job, deals), 0, deals)
                rows.append({"table": name, **gain.columns("gain"), "deals": deals})
        return rows

    def _together(
        self, leaks: list[Leak], rows: Sequence[Row]
    ) -> tuple[list[Leak], stats.Estimate]:
        first, deals = self._deals_of(REPORT)
        for size in range(len(leaks), 1, -1):
            job = RuleJob(self.table, self.seed, first, [tuple(leaks[:size])])
            gain = gain_of(self.runner.whole_tally(job, deals), 0, deals)
            if (gain.value or 0) >= rows[0]["gain"]:
                return leaks[:size], gain
        ends = (rows[0][f"gain{end}"] if rows else 0.0 for end in ("", "_low", "_high"))
        return leaks[:1], stats.Estimate(*ends)


def _least_points(deals: int) -> float:
    """The points that keep a suspect in play: half the least gain, over both sittings."""
    return LEAST_GAIN * deals


def _narrowed(leak: Leak, profile: Int64Array) -> Leak:
    """With the one test that helps most.

    A profile credits a deal's gain to the first call that changed, so it misjudges the high bid,
    which rises within a deal. That is left to the rule's neighbours.
    """
    own = (
        best_test(leak, feature, profile[place, : feature.size])
        for place, feature in enumerate(FEATURES)
        if feature is not HIGH_BID
    )
    return max(own, key=lambda found: found[0])[1]


def _if_clear(gain: stats.Estimate, widening: float) -> float:
    """A gain that is worth a rule, and above 0 with its interval so much wider; or else 0."""
    value, low, _ = gain
    if value is None or low is None or value < LEAST_GAIN or value <= widening * (value - low):
        return 0
    return value
