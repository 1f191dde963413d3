"""Is the usual bid the best call? And what is best for each length of trumps?"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import bid_out, fight_out, repeating_last, stacked
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.arrays import Int64Array
from fouine_sim.bidders.card import CardBidder
from fouine_sim.bidders.scripted import calling, fighting
from fouine_sim.commands.evaluate import verdict_deals
from fouine_sim.commands.evaluate.auction import NO_CEILING, ceiling_columns
from fouine_sim.commands.evaluate.declare import WEST
from fouine_sim.commands.evaluate.hand_question import HandSettings
from fouine_sim.engine.play import play, reads_auction
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.scenario import NORTH, Scenario, with_trump
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.settling import settle
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS, HIGHEST_BID, PASS, call_that_counts
from fouine_sim.game.calls import call_text
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.scoring import is_made
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.tree import Node
from fouine_sim.options.lineup import Side, labelled
from fouine_sim.runner.jobs import Tally, first_chunk
from fouine_sim.runner.study import Study
from fouine_sim.strategy.kinds import Bidder, Strategy

STRONG = "solved"
# The verdicts get one in so many of --deals, but all of them up to FEWEST, unless players search.
SHARE, FEWEST, FEWEST_IF_SLOW = 10, 10_000, 2
# A bid that costs less than this, in points a deal, is right.
NEGLIGIBLE = 1
RIGHT, TOO_LOW, TOO_HIGH = "right", "too low", "too high"
VERDICTS, LENGTHS, DEFENDERS = "verdicts", "lengths", "defenders"
# With no deal that fits among this many numbers, there is no cost to pin down.
HOPELESS = 5000
PARTNER_HOLDS = {"partner_aces": Node("aces"), "partner_longest": Node("longest")}


class Case(NamedTuple):
    """One set of opponents and rules, under which a class is judged."""

    table: str  # VERDICTS, or DEFENDERS for the same again with defenders scoring
    opponents: str
    scenario: Scenario
    is_asked: bool = False  # the run's own opponents and rules


class Trial(NamedTuple):
    """North's ways of bidding in one case, each with the level at which its contracts count."""

    scenario: Scenario
    norths: list[Bidder]
    levels: tuple[int, ...]
    speaks_first: bool = False
    fights: bool = False

    @property
    def bidding(self) -> object:
        """Trials for which this is equal have the same auctions."""
        return self.fights, _auctions_depend_on(self.scenario)


def _auctions_depend_on(scenario: Scenario) -> object:
    bidders, custom = scenario.seating.bidders, catalog.bidder("customary")
    # No word of a card reads the house rules, and the cases differ only in scoring.
    blind = all(isinstance(each, CardBidder) or each == custom for each in bidders)
    return bidders, None if blind else scenario.rules


class Outcomes(NamedTuple):
    """A trial's tally over some lengths of trumps. Each array is indexed by sitting."""

    deals: int
    leads: Int64Array
    products: Int64Array
    stood: Int64Array
    made: Int64Array

    def edge(self, sitting: int, other: int) -> tuple[int, int]:
        """The moments of one sitting's lead less another's."""
        products = self.products
        squares = products[sitting, sitting] + products[other, other] - 2 * products[sitting, other]
        return self.leads[sitting] - self.leads[other], squares

    def gain(self, sitting: int, other: int) -> stats.Estimate:
        return stats.gain(self.edge(sitting, other), self.deals, exact=sitting == other)

    def make_rate(self, sitting: int) -> stats.Estimate:
        return stats.rate(self.made[sitting], self.stood[sitting])

    @property
    def best(self) -> int:
        """The lowest of the calls that lead by most."""
        return int(self.leads.argmax())


def is_sacrifice(make_rate: stats.Estimate) -> bool:
    """Whether a bid is expected to fail when it stands."""
    return make_rate.high is not None and make_rate.high < 0.5


def verdict_on(bid: int, best_call: int, cost: stats.Estimate) -> str:
    if (cost.value or 0) < NEGLIGIBLE or stats.sign(cost.low, cost.high) == 0:
        return RIGHT
    return TOO_LOW if best_call > bid else TOO_HIGH


@dataclass
class VerdictJob(ClassJob):
    """Every legal call and every ceiling, in cases that share their deals and their play."""

    cases: tuple[Case, ...] = ()
    batch_size = 4096

    @property
    def setting(self) -> str:
        return "; ".join(f"{case.table} against {case.opponents}" for case in self.cases)

    @property
    def table_names(self) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(case.table for case in self.cases))
        return (*names, LENGTHS) if VERDICTS in names else names

    @functools.cached_property
    def calls(self) -> tuple[int, ...]:
        auction, rules = self.scenario.auction, self.scenario.rules
        high = max(auction.high_bid, self.scenario.north.raising)
        stuck = call_that_counts(PASS, high, auction.step, rules.dealer_must_bid)
        return (*[PASS] * (not stuck), *(bid for bid in BIDS if bid > high))

    @property
    def partner_bid(self) -> int | None:
        given = self.scenario.auction.bids_of(partner_of(NORTH))
        return max(given, default=self.scenario.north.raising or None)

    @property
    def partner_holds_it(self) -> bool:
        return bool(self.scenario.north.raising) or self.scenario.auction.declarer == partner_of(
            NORTH
        )

    @functools.cached_property
    def trials(self) -> dict[str, Trial]:
        usual, trials = self.scenario.north_bidder, {}
        callers = [calling(call, usual) for call in self.calls]
        fighters = [calling(PASS, usual), *(fighting(bid, usual) for bid in BIDS)]
        for place, case in enumerate(self.cases):
            first = verdict_deals.is_open(case.scenario)
            trials[f"{place} calls"] = Trial(case.scenario, callers, self.calls, first)
            if case.table == VERDICTS and not self.partner_holds_it:
                trials[f"{place} ceilings"] = Trial(
                    case.scenario, fighters, (PASS, *BIDS), fights=True
                )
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
        deals = deals[np.argsort(lengths.astype(np.int8), kind="stable")]
        if self.partner_bid:
            for name, word in PARTNER_HOLDS.items():
                tally[name] = stats.moments(values(word, deals.hands[:, partner_of(NORTH)]))
        for (name, trial), (contracts, taken) in zip(
            self.trials.items(), self._play(deals), strict=True
        ):
            own = _tally_trial(trial, deals, contracts, taken, sizes)
            tally |= {f"{name} {part}": sums for part, sums in own.items()}
        return tally

    def _play(self, deals: Deals) -> list[tuple[Contracts, Int64Array]]:
        players, rules = self.scenario.seating.players, self.scenario.rules
        first = replace(deals, dealer=np.full(len(deals), WEST))
        seated, bought = {}, {}
        for trial in self.trials.values():
            if (key := trial.bidding) not in bought:
                seated[key] = first if trial.speaks_first else deals
                bid = fight_out if trial.fights else bid_out
                bought[key] = bid(seated[key], trial.norths, trial.scenario)
        if reads_auction(players):
            taken = [play(seated[key], bought[key], players, rules) for key in bought]
        else:
            ends = list(itertools.accumulate(map(len, bought.values())))[:-1]
            taken = np.split(play(deals, stacked(list(bought.values())), players, rules), ends)
        points = dict(zip(bought, taken, strict=True))
        return [(bought[each.bidding], points[each.bidding]) for each in self.trials.values()]

    def is_known(self, tally: Tally, precision: float) -> bool:
        if not tally["deals"].any():
            return bool(tally["numbers"][0] >= HOPELESS)
        for place in range(len(self.cases)):
            calls = _outcomes(tally, f"{place} calls", _lengths(tally))
            for sitting in (self.calls.index(bid) for bid in self.bids if bid in self.calls):
                cost = stats.mean(calls.edge(calls.best, sitting), calls.deals)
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
        fights = _outcomes(tally, f"{place} ceilings", [trumps])
        row |= ceiling_columns(fights.leads, fights.products, fights.deals)
        sacrifice = is_sacrifice(fights.make_rate(fights.best)) if fights.best else None
        return row | {"ceiling_sacrifice": sacrifice}

    def _call_columns(self, tally: Tally, place: int, lengths: Sequence[int], bid: int) -> Row:
        figures = dict.fromkeys(
            ("cost", "make_rate", "gain_over_pass", "best_make_rate", "worth"), stats.Estimate()
        )
        row: Row = dict.fromkeys(("best_call", "verdict", "sacrifice"))
        if lengths:
            calls = _outcomes(tally, f"{place} calls", lengths)
            best, call = calls.best, self.calls[calls.best]
            figures["best_make_rate"] = calls.make_rate(best)
            figures["worth"] = stats.mean(
                (calls.leads[best], calls.products[best, best]), calls.deals
            )
            row["best_call"] = call or call_text(call)
            row["sacrifice"] = is_sacrifice(figures["best_make_rate"])
            if bid in self.calls:
                own = self.calls.index(bid)
                figures |= {"cost": calls.gain(best, own), "make_rate": calls.make_rate(own)}
                # Where the dealer must bid, the first call is the 50 that a pass becomes.
                figures["gain_over_pass"] = calls.gain(own, 0)
                row["verdict"] = verdict_on(bid, call, figures["cost"])
        for name, figure in figures.items():
            row |= figure.columns(name)
        return row


def _lengths(tally: Tally) -> list[int]:
    return [int(length) for length in np.flatnonzero(tally["deals"])]


def _tally_trial(
    trial: Trial, deals: Deals, contracts: Contracts, taken: Int64Array, sizes: Int64Array
) -> Tally:
    """The deals are in order of length, and `sizes` says how many there are of each."""
    ours, theirs = settle(deals, contracts, taken, trial.scenario.rules)
    # A batch is small enough for 32 bits, which is twice as fast.
    lead = np.subtract(ours, theirs, dtype=np.int32)
    declarer, bid = (np.ascontiguousarray(contracts[name]) for name in ("declarer", "bid"))
    levels = np.array(trial.levels[: len(bid)], np.int8)[:, None]
    stood = (declarer == NORTH) & (bid == levels) & (bid > 0)
    made = stood & is_made(bid, taken)
    tally = {"theirs": np.zeros(HIGHEST_BID + 1, np.int64)}
    tally["theirs"][(bid * team_of(declarer)).max()] = 1
    every = repeating_last(len(bid), len(trial.levels))
    for length, (start, end) in enumerate(itertools.pairwise([0, *sizes.cumsum()])):
        if start < end:
            leads = lead[:, start:end]
            sums = [each[:, start:end].sum(axis=1, dtype=np.int32) for each in (lead, stood, made)]
            products = np.einsum("ai,bi->ab", leads, leads)
            found = np.vstack([*sums, products[every]])[:, every].astype(np.int64)
            # No contract stands at a ceiling that no auction reached.
            found[1:3, len(bid) :] = 0
            tally[str(length)] = found
    return tally


def _outcomes(tally: Tally, trial: str, lengths: Sequence[int]) -> Outcomes:
    sums = np.sum([tally[f"{trial} {length}"] for length in lengths], axis=0)
    deals = int(tally["deals"][list(lengths)].sum())
    return Outcomes(deals, sums[0], sums[3:], stood=sums[1], made=sums[2])


def strategies_by_role(settings: HandSettings) -> dict[str, Strategy]:
    return {"strong opponents": catalog.bidder(STRONG)} if settings.question.at_a_table else {}


def deals_for(settings: HandSettings) -> int:
    asked, is_slow = settings.sample.deals, first_chunk(*settings.lineup.seating.players) == 1
    return min(asked, max(FEWEST_IF_SLOW if is_slow else FEWEST, asked // SHARE))


def facing(scenario: Scenario, theirs: Side) -> Scenario:
    return replace(scenario, seating=Seating.of(scenario.seating.partners(0), theirs.partners))


def jobs(
    settings: HandSettings, scenarios: Sequence[Scenario], study: Study
) -> Iterator[VerdictJob]:
    # A checkpoint of the first release is whole without verdicts.
    if not settings.question.at_a_table or study.checkpoint.keyed_by_name:
        return
    lineup, rules = settings.lineup, settings.rules
    strong = Side.of(catalog.bidder(STRONG), lineup.player)
    (own, _), *others = labelled([lineup.theirs, strong]).items()
    for scenario in scenarios:
        cases = [Case(VERDICTS, own, scenario, is_asked=True)]
        cases += [Case(VERDICTS, name, facing(scenario, side)) for name, side in others]
        if rules.defenders_score == "never":
            scoring = replace(scenario, rules=replace(rules, defenders_score="always"))
            cases.append(Case(DEFENDERS, own, scoring))
        groups: dict[object, list[Case]] = {}
        for case in cases:
            groups.setdefault(_what_is_shared(case), []).append(case)
        bids = settings.question.bids_for(scenario)
        for group in groups.values():
            yield VerdictJob(group[0].scenario, study.seed, bids, tuple(group))


def _what_is_shared(case: Case) -> object:
    """Cases for which this is equal have the same deals, and play each contract alike."""
    scenario, players = case.scenario, case.scenario.seating.players
    deals = None if verdict_deals.is_open(scenario) else _auctions_depend_on(scenario)
    # A plug-in may read the house rules.
    return deals, players, scenario.rules if any(each.is_plug_in for each in players) else None
