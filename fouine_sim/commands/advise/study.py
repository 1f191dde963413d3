"""What should I call with these ten cards, and in which suit?"""

import functools
from dataclasses import dataclass, replace

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.assumptions import assumption_in_words
from fouine_sim.analysis.bid_tally import bid_columns, tally_bids
from fouine_sim.analysis.choices import ChoiceSums, try_choices
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.analysis.endings import (
    ENDINGS,
    THEY_FAIL,
    THEY_MAKE,
    Played,
    ending_rows,
    tally_endings,
)
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.analysis.reading_calls import CallReading, read_calls
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.advise.meanings import meaning_rows, tally_holdings
from fouine_sim.commands.advise.settings import AdviseSettings
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.engine.matches import MATCH_CHUNK_SECONDS, decided, play_matches
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.old_releases import job_keys
from fouine_sim.game.auction import BIDS, PASS, is_legal_bid
from fouine_sim.game.calls import call_text
from fouine_sim.game.cards import best_suit
from fouine_sim.game.scoring import NOBODY
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation.cards import SUIT_LETTERS
from fouine_sim.language import english
from fouine_sim.options.lineup import alike_once
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import running
from fouine_sim.strategy.kinds import Bidder

# A match is as good as over when one side has less chance than this.
DECIDED = 0.01
# With no bidder named, each table has a twin for the table that bids by custom.
BY_CUSTOM = {"calls": "by_custom"} | {
    name: f"by_custom_{name}" for name in ("trumps", "meanings", "endings")
}
OF_THE_AUCTION = ("gain_over_pass", "contract_rate", "team_", "partner_", "their_")


@dataclass
class AdviceJob(ClassJob):
    """Every call with every trump, on the same deals. Sitting 4*i + suit is the i-th of `bids`."""

    later_bidders: tuple[Bidder, ...] = ()  # how each seat bids in the rest of the match
    score: tuple[int, int] | None = None
    setting = "advice"
    batch_size = 2048

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.score:
            self.least_seconds = MATCH_CHUNK_SECONDS

    def batch(self, numbers: Int64Array) -> Tally:
        scenario = self.scenario
        deals = scenario.deals(self.seed, numbers)
        choices = [BidChoice(call=call, trump=suit) for call in self.bids for suit in range(4)]
        played = try_choices(scenario, choices, deals, by_deal=True)
        payoffs = played.payoffs()
        tally = tally_bids(played, np.arange(len(choices)) % 4, could_bid=np.ones((1, 1), bool))
        tally["lead"] = payoffs.sums.copy()
        if scenario.calls:
            tally["holdings"] = tally_holdings(deals)
        ended = Played.after_calls(played)
        paid = ended.leads
        if self.score:
            winners = self._winners(deals, played)
            payoffs = Payoffs.of(paid := (winners == 0).astype(np.int64))
            tally["unfinished"] = (winners == NOBODY).sum(axis=1)
        tally["endings"] = tally_endings(ended.ending, paid)
        return tally | {"worth": payoffs.sums, "products": payoffs.products}

    def _winners(self, deals: Deals, played: ChoiceSums) -> Int64Array:
        """Play each match out, once for each score that this deal can leave."""
        rules = self.scenario.rules
        totals = np.stack([played.ours, played.theirs], axis=-1) + deals.score
        winners = decided(totals.reshape(-1, 2), played.contracts.ravel(), rules)
        winners = winners.reshape(played.ours.shape)
        outcome = (played.ours * 1000 + played.theirs).astype(np.int32)
        # For each sitting and deal, the first sitting that leaves the same score.
        same_as = np.array(
            [
                (outcome[: sitting + 1] == outcome[sitting]).argmax(axis=0)
                for sitting in range(len(outcome))
            ]
        )
        going = (winners == NOBODY) & (same_as == np.arange(len(same_as))[:, None])
        later_on = Seating(self.later_bidders, self.scenario.seating.players)
        later = play_matches(
            self.seed, deals.number, deals.dealer + 1, totals, going, later_on, rules
        )
        return np.where(winners == NOBODY, np.take_along_axis(later, same_as, axis=0), winners)


def advise(settings: AdviseSettings) -> Findings:
    scenario, assumptions = _reading(settings)
    assumed = [assumption_in_words(each, english) for each in assumptions]
    remarks = {"assumed": assumed, "assumptions": assumptions, "by_custom_assumptions": []}
    readings = [(settings, scenario)]
    if settings.by_custom:
        custom = replace(settings, lineup=settings.by_custom, even_match=False)
        at_custom, remarks["by_custom_assumptions"] = _reading(custom)
        readings.append((custom, at_custom))
    auction = scenario.auction
    bids = (PASS, *(bid for bid in BIDS if is_legal_bid(bid, auction.high_bid)))
    bids = (auction.high_bid,) if auction.is_over else bids
    with running(settings, remarks=remarks) as study:
        jobs = [AdviceJob(each, study.seed, bids, own.habits, own.score) for own, each in readings]
        study.checkpoint.also_known_as(jobs[0].key, job_keys.advice_key(scenario, bids))
        for job in jobs[1:]:
            job.topic = "by custom"
        standings = study.runner.tallies([(job, settings.sample.deals) for job in jobs])
    may_pass = auction.is_over or auction.lowest_call == PASS
    tables, *by_custom = (
        _tables(job, tally, done, best_suit(settings.cards), may_pass) if done else {}
        for job, (done, tally) in zip(jobs, standings, strict=True)
    )
    tables |= {BY_CUSTOM[name]: rows for each in by_custom for name, rows in each.items()}
    return study.findings(_trumps_alone(tables) if auction.is_over and tables else tables)


def _reading(settings: AdviseSettings) -> CallReading:
    lineup, north, score = settings.lineup, exactly(settings.cards), settings.score or (0, 0)
    usual = Scenario(north, lineup.seating, settings.rules, calls=settings.calls, score=score)
    if usual.auction.is_over:
        usual = replace(usual, dealt_by=(usual.dealer - (usual.auction.declarer or 0)) % 4)
    reading = read_calls(usual)
    if settings.even_match:
        # The opponents take over our bidding alone, not our players.
        ours = "+".join(each.name for each in alike_once(lineup.seating.bidders[::2]))
        name = ours if lineup.ours.own_players else lineup.ours.name
        reading.assumptions.append({"code": "even_match", "bidder": name})
    return reading


def _trumps_alone(tables: dict[str, list[Row]]) -> dict[str, list[Row]]:
    """Once the auction is won, there is no other call, and no pass to gain over."""
    trumps = [
        {name: value for name, value in row.items() if not name.startswith(OF_THE_AUCTION)}
        for row in tables["trumps"]
    ]
    return {"trumps": trumps} | {name: tables[name] for name in tables.keys() & {"meanings"}}


def is_sacrifice(row: Row) -> bool:
    """Whether a bid fails more often than not when it stands."""
    return row["make_rate"] is not None and row["make_rate"] < 0.5


def _tables(
    job: AdviceJob, tally: Tally, deals: int, usual_trump: int, may_pass: bool
) -> dict[str, list[Row]]:
    # With a score, a choice pays 1 for a match won. Otherwise it pays the deal's lead.
    worth, payoffs = tally["worth"], Payoffs(deals, tally["worth"], tally["products"])
    gain = functools.partial(payoffs.gain, widest=1 if job.score else stats.WIDEST_SWING)

    def by_gain(sitting: int) -> tuple[int, int, bool]:
        # Between equals: the lower call, then the best suit.
        return -tally["lead"][sitting], sitting // 4, sitting % 4 != usual_trump

    sittings = range(0 if may_pass else 4, len(worth))
    order = sorted(sittings, key=lambda sitting: (-worth[sitting], by_gain(sitting)))
    if job.score and not DECIDED < worth[order[0]] / deals < 1 - DECIDED:
        # The match hangs on a few freak deals, so among calls that cannot be told apart, score.
        level = [sitting for sitting in order if gain(order[0], sitting).sign == 0]
        order = sorted(level, key=by_gain) + [sitting for sitting in order if sitting not in level]
    suits = []
    for sitting in order:
        call, behind = job.bids[sitting // 4], gain(order[0], sitting)
        row: Row = {
            "call": call or call_text(call),
            "trump": SUIT_LETTERS[sitting % 4] if call else None,
        }
        row |= {"deals": deals} | bid_columns(tally, sitting, is_pass=call == PASS)
        row |= _their_columns(tally["endings"][sitting, :, 0] if "endings" in tally else None)
        row |= {"sacrifice": is_sacrifice(row)}
        if job.score:
            row |= stats.rate(worth[sitting], deals).columns("win_rate")
            row |= {"unfinished": int(tally["unfinished"][sitting])}
        close = sitting != order[0] and behind.sign == 0
        suits.append(row | behind.columns("behind_best") | {"too_close": close})
    calls = {row["call"]: row for row in reversed(suits)}
    tables = {
        "calls": [row for row in suits if row is calls[row["call"]]],
        "trumps": [row for row in suits if row["trump"]],
    }
    if "endings" in tally:  # which an earlier release's checkpoint lacks
        tables["endings"] = [
            {"call": row["call"], "trump": row["trump"]} | ending
            for sitting, row in zip(order, suits, strict=True)
            if row is calls[row["call"]]
            for ending in ending_rows(tally["endings"][sitting])
        ]
    if "holdings" in tally:  # which a checkpoint of the first release lacks
        tables["meanings"] = meaning_rows(job.scenario, tally["holdings"])
    return tables


def _their_columns(endings: Int64Array | None) -> Row:
    """From how many deals had each ending."""
    counts = np.zeros(len(ENDINGS), np.int64) if endings is None else endings
    made, failed = (counts[ENDINGS.index(each)] for each in (THEY_MAKE, THEY_FAIL))
    declared = stats.rate(made + failed, counts.sum()).columns("their_contract_rate")
    return declared | stats.rate(made, made + failed).columns("their_make_rate")
