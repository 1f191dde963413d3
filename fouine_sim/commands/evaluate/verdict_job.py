"""Is the usual bid the best call? And what is best for each length of trumps?"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import CEILINGS, PASSING, ChoiceSums, Trial, try_together
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.evaluate import verdict_deals
from fouine_sim.commands.evaluate.ceilings import NO_CEILING, ceiling_columns
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.engine.choice_loop import LEAD, MADE, STOOD, THEIR_HIGHEST_BID
from fouine_sim.engine.pairing import with_trump
from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS, HIGHEST_BID, PASS
from fouine_sim.game.calls import call_text
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.tricks import NORTH, partner_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.runner.jobs import Tally

# A bid that costs less than this, in points a deal, is right.
NEGLIGIBLE = 1
RIGHT, TOO_LOW, TOO_HIGH = "right", "too low", "too high"
VERDICTS, LENGTHS, DEFENDERS = "verdicts", "lengths", "defenders"
# With no deal that fits among this many numbers, there is no cost to pin down.
GIVE_UP_AFTER = 5000
PARTNER_HOLDS = {"partner_aces": Node("aces"), "partner_longest": Node("longest")}


class Case(NamedTuple):
    """One set of opponents and rules, under which a class is judged."""

    table: str  # VERDICTS, or DEFENDERS for the same again with defenders scoring
    opponents: str
    scenario: Scenario
    is_asked: bool = False  # the run's own opponents and rules


class TrialSums(NamedTuple):
    """A trial's tally over some lengths of trumps. Each is by choice."""

    payoffs: Payoffs
    stood: Int64Array
    made: Int64Array

    @classmethod
    def read(cls, tally: Tally, trial: str, lengths: Sequence[int]) -> "TrialSums":
        sums = np.sum([tally[f"{trial} {length}"] for length in lengths], axis=0)
        deals = int(tally["deals"][list(lengths)].sum())
        return cls(Payoffs(deals, sums[0], sums[3:]), stood=sums[1], made=sums[2])

    def make_rate(self, choice: int) -> stats.Estimate:
        return stats.rate(self.made[choice], self.stood[choice])


def surely_fails(make_rate: stats.Estimate) -> bool:
    """Whether a bid is expected to fail when it stands."""
    return make_rate.high is not None and make_rate.high < 0.5


def verdict_on(bid: int, best_call: int, cost: stats.Estimate) -> str:
    if (cost.value or 0) < NEGLIGIBLE or cost.sign == 0:
        return RIGHT
    return TOO_LOW if best_call > bid else TOO_HIGH


@dataclass
class VerdictJob(ClassJob):
    """Every legal call and every ceiling, in cases that share their deals and their play."""

    cases: tuple[Case, ...] = ()
    batch_size = 65536

    @property
    def setting(self) -> str:
        return "; ".join(f"{case.table} against {case.opponents}" for case in self.cases)

    @property
    def table_names(self) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(case.table for case in self.cases))
        return (*names, LENGTHS) if VERDICTS in names else names

    @functools.cached_property
    def calls(self) -> tuple[int, ...]:
        auction = self.scenario.auction
        high = max(auction.high_bid, self.scenario.north.raising)
        bids = tuple(bid for bid in BIDS if bid > high)
        return (PASS, *bids) if high or auction.lowest_call == PASS else bids

    @property
    def partner_bid(self) -> int | None:
        given = self.scenario.auction.bids_of(partner_of(NORTH))
        return max(given, default=self.scenario.north.raising or None)

    @property
    def partner_holds_it(self) -> bool:
        holder = self.scenario.auction.declarer
        return bool(self.scenario.north.raising) or holder == partner_of(NORTH)

    @functools.cached_property
    def trials(self) -> dict[str, Trial]:
        """By their names in the tally."""
        calls, trials = tuple(BidChoice(call=call) for call in self.calls), {}
        for place, case in enumerate(self.cases):
            speaks_first = verdict_deals.is_open(case.scenario)
            trials[f"{place} calls"] = Trial(case.scenario, calls, speaks_first)
            if case.table == VERDICTS and not self.partner_holds_it:
                trials[f"{place} ceilings"] = Trial(case.scenario, (PASSING, *CEILINGS))
        return trials

    def batch(self, numbers: Int64Array) -> Tally:
        scenario = self.scenario
        deals, *tries = verdict_deals.draw(
            scenario, self.seed, numbers, is_drawable=self.cases[0].is_asked
        )
        trumps = Node("trumps")
        trumps = trumps if scenario.trump is None else with_trump(trumps, scenario.trump)
        lengths = values(trumps, deals.hands[:, NORTH])
        sizes = np.bincount(lengths, minlength=HAND_SIZE + 1)
        tally = {"numbers": np.array([len(numbers), *tries]), "deals": sizes}
        if not len(deals):
            return tally
        if self.partner_bid:
            for name, word in PARTNER_HOLDS.items():
                tally[name] = stats.moments(values(word, deals.hands[:, partner_of(NORTH)]))
        found = try_together(list(self.trials.values()), deals, lengths, len(sizes))
        for name, played in zip(self.trials, found, strict=True):
            own = _tally_by_length(played)
            tally |= {f"{name} {part}": sums for part, sums in own.items()}
        return tally

    def is_known(self, tally: Tally, precision: float) -> bool:
        if not tally["deals"].any():
            return bool(tally["numbers"][0] >= GIVE_UP_AFTER)
        for place in range(len(self.cases)):
            calls = TrialSums.read(tally, f"{place} calls", _lengths(tally)).payoffs
            for choice in (self.calls.index(bid) for bid in self.bids if bid in self.calls):
                cost = stats.mean(calls.difference(calls.best, choice), calls.deals)
                if not stats.is_within(cost, calls.deals, precision):
                    return False
        return True

    def tables(self, tally: Tally) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {}
        for place, case in enumerate(self.cases):
            rows = [self._verdict_row(tally, place, bid) for bid in self.bids]
            found.setdefault(case.table, []).extend(rows)
            for trumps in _lengths(tally) if case.table == VERDICTS else ():
                found.setdefault(LENGTHS, []).append(self._length_row(tally, place, trumps))
        return found

    def _verdict_row(self, tally: Tally, place: int, bid: int) -> Row:
        deals, (_, tried, fitted) = int(tally["deals"].sum()), tally["numbers"]
        row = self.heading(bid) | {"opponents": self.cases[place].opponents, "deals": deals}
        row |= self._call_columns(tally, place, _lengths(tally), bid)
        row |= stats.rate(fitted, tried).columns("comes_up_rate")
        row["partner_bid"] = self.partner_bid
        for name in PARTNER_HOLDS:
            held = stats.mean(tally[name], deals) if name in tally else stats.Estimate()
            row |= held.columns(name)
        bought = [tally.get(f"{place} {kind} theirs", ()) for kind in ("calls", "ceilings")]
        highest = max(int(np.flatnonzero(each).max(initial=0)) for each in bought)
        return row | {"their_highest_bid": highest or None}

    def _length_row(self, tally: Tally, place: int, trumps: int) -> Row:
        usual = self.scenario.north.bid
        bid = usual if usual is not None and usual in self.bids else self.bids[0]
        row = self.heading(bid) | {"trumps": trumps, "opponents": self.cases[place].opponents}
        row["deals"] = int(tally["deals"][trumps])
        row |= stats.rate(tally["deals"][trumps], tally["deals"].sum()).columns("share")
        row |= self._call_columns(tally, place, [trumps], bid)
        row["partner_holds_bid"] = self.partner_holds_it
        if self.partner_holds_it:
            return row | NO_CEILING | {"ceiling_sacrifice": None}
        fights = TrialSums.read(tally, f"{place} ceilings", [trumps])
        best = fights.payoffs.best
        sacrifice = surely_fails(fights.make_rate(best)) if best else None
        return row | ceiling_columns(fights.payoffs) | {"ceiling_sacrifice": sacrifice}

    def _call_columns(self, tally: Tally, place: int, lengths: Sequence[int], bid: int) -> Row:
        figures = dict.fromkeys(
            ("cost", "make_rate", "gain_over_pass", "best_make_rate", "worth"), stats.Estimate()
        )
        row: Row = dict.fromkeys(("best_call", "verdict", "sacrifice"))
        if lengths:
            calls = TrialSums.read(tally, f"{place} calls", lengths)
            payoffs = calls.payoffs
            best, call = payoffs.best, self.calls[payoffs.best]
            figures["best_make_rate"] = calls.make_rate(best)
            figures["worth"] = payoffs.mean(best)
            row["best_call"] = call or call_text(call)
            row["sacrifice"] = surely_fails(figures["best_make_rate"])
            if bid in self.calls:
                own = self.calls.index(bid)
                figures |= {"cost": payoffs.gain(best, own), "make_rate": calls.make_rate(own)}
                # Where the dealer must bid, the first call is the 50 that a pass becomes.
                figures["gain_over_pass"] = payoffs.gain(own, 0)
                row["verdict"] = verdict_on(bid, call, figures["cost"])
        for name, figure in figures.items():
            row |= figure.columns(name)
        return row


def _lengths(tally: Tally) -> list[int]:
    return [int(length) for length in np.flatnonzero(tally["deals"])]


def _tally_by_length(played: ChoiceSums) -> Tally:
    tally = {"theirs": np.zeros(HIGHEST_BID + 1, np.int64)}
    tally["theirs"][played.sums[..., THEIR_HIGHEST_BID].max()] = 1
    sums = np.hstack([played.sums[..., [LEAD, STOOD, MADE]].swapaxes(1, 2), played.products])
    return tally | {str(length): sums[length] for length in np.flatnonzero(played.deals)}
