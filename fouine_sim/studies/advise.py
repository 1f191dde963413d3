"""What should I call with these ten cards, and in which suit?"""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fouine_sim import catalog
from fouine_sim.engine.bidding import Way
from fouine_sim.engine.matches import MATCH_CHUNK_SECONDS, decided, play_matches
from fouine_sim.engine.records import Deals
from fouine_sim.engine.situation import Situation
from fouine_sim.errors import InputError, quoted
from fouine_sim.game.auction import BIDS, PASS, call_that_counts, is_legal_bid
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import best_suit
from fouine_sim.game.scoring import NOBODY
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation import SUIT_LETTERS, looks_like_cards, parse_hand
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Bidder
from fouine_sim.studies import options as read
from fouine_sim.studies import stats
from fouine_sim.studies.auction import Played, bid_columns, bid_out, play_out, tally_bids
from fouine_sim.studies.declare import ClassJob
from fouine_sim.studies.hand_question import SEAT_WORDS, calls_of, calls_record, refusal, remedy
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.study import PLAYING, Study

OPTIONS = (*PLAYING, "bidder", "opponents", "checkpoint")
DEALS = 40_000
MATCH_DEALS = 10_000
# A match is as good as over when one side has less chance than this.
DECIDED = 0.01


@dataclass
class AdviceJob(ClassJob):
    """Every call with every trump, on the same deals. Way 4*i + suit is the i-th of `bids`."""

    habits: tuple[Bidder, ...] = ()  # how each seat bids in the rest of the match
    score: tuple[int, int] | None = None
    setting = "advice"
    batch_size = 2048

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.score:
            self.least_seconds = MATCH_CHUNK_SECONDS

    def batch(self, numbers: np.ndarray) -> Tally:
        situation = self.situation
        deals = situation.deals(self.seed, numbers)
        choices = list(itertools.product(self.bids, range(4)))
        ways = [Way(situation.bidders, call=call, trump=suit) for call, suit in choices]
        played = play_out(deals, bid_out(deals, ways, situation), situation, self.player)
        worth = lead = played.lead
        passing = np.tile(lead[:4], (len(self.bids), 1))
        tally = tally_bids([call for call, _ in choices], played, passing)
        if self.score:
            winners = self._winners(deals, played)
            worth = (winners == 0).astype(np.int64)
            tally["unfinished"] = (winners == NOBODY).sum(axis=1)
        # Floats make this product quick, and hold a batch's sums exactly.
        products = np.einsum("ai,bi->ab", *[worth.astype(np.float64)] * 2).astype(np.int64)
        return tally | {"lead": lead.sum(axis=1), "worth": worth.sum(axis=1), "products": products}

    def _winners(self, deals: Deals, played: Played) -> np.ndarray:
        """Play each match out, once for each score that this deal can leave."""
        rules = self.situation.rules
        totals = np.stack([played.ours, played.theirs], axis=-1) + deals.score
        winners = decided(totals.reshape(-1, 2), played.contracts.ravel(), rules)
        winners = winners.reshape(played.ours.shape)
        outcome = (played.ours * 1000 + played.theirs).astype(np.int32)
        twin = np.array(
            [(outcome[: way + 1] == outcome[way]).argmax(axis=0) for way in range(len(outcome))]
        )
        going = (winners == NOBODY) & (twin == np.arange(len(twin))[:, None])
        sides = (self.habits, [self.player] * 2)
        later = play_matches(self.seed, deals.number, deals.dealer + 1, totals, going, sides, rules)
        return np.where(winners == NOBODY, np.take_along_axis(later, twin, axis=0), winners)


def advise(hand: Any, after: Any, score: Any, options: Mapping[str, Any]) -> Findings:
    study = Study("advise", options, OPTIONS, DEALS if score is None else MATCH_DEALS)
    if not isinstance(hand, str) or not looks_like_cards(hand):
        raise InputError(
            f'advise needs your ten cards, as in "♠AK1095 ♥A7 ♦Q86 ♣-", not {quoted(hand)}. '
            "For a class of hands, use evaluate."
        )
    cards, calls = parse_hand(hand), read.calls("none" if after is None else after, study.rules)
    totals = None if score is None else read.score(score, study.rules)
    player = study.player()
    ours, theirs = study.bidder("bidder", catalog.tuned_for(study.rules)), study.bidder("opponents")
    # Against custom, tuned wins from almost any score, which would make every call look alike.
    habits = (ours, theirs if "opponents" in study.given else ours) * 2
    usual = Situation(
        exactly(cards), (ours, theirs) * 2, study.rules, calls=calls, score=totals or (0, 0)
    )
    situation, notes = _reading(usual)
    auction = Auction.of(calls, situation.dealer, study.rules)
    bids = (PASS, *(bid for bid in BIDS if is_legal_bid(bid, auction.high_bid)))
    if totals and "opponents" not in study.given:
        notes.append(f"In later deals the sides are evenly matched: both bid as {ours.name}.")
    job = AdviceJob(situation, player, study.seed, bids, habits, totals)
    question = {
        "hand": situation.north.hand,
        "after": calls_record(calls),
        "score": totals and list(totals),
        "assumed": notes,
    }
    with study.running(question, deals=study.deals) as runner:
        done, tally = runner.tallies([(job, study.deals)])[0]
    stuck = call_that_counts(PASS, auction.high_bid, auction.step, study.rules.dealer_must_bid)
    return study.findings(**_tables(job, tally, done, best_suit(cards), may_pass=not stuck))


def _reading(usual: Situation) -> tuple[Situation, list[str]]:
    """Read as few seats as possible with the other side's bidder, and say which."""
    swaps = (each for size in range(4) for each in itertools.combinations((1, 2, 3), size))
    unfit = set(usual.seats_that_do_not_fit())
    for seats in swaps if unfit else [()]:
        bidders = [usual.bidders[seat + 1 & 3 if seat in seats else seat] for seat in range(4)]
        situation = replace(usual, bidders=bidders)
        if not unfit or (unfit & set(seats) and not situation.seats_that_do_not_fit()):
            return situation, [
                f"{usual.bidders[seat].name} seldom or never {calls_of(usual, seat)}, so "
                f"{SEAT_WORDS[seat]} is read as {bidders[seat].name}."
                for seat in seats
            ]
    ours, theirs = usual.bidders[:2]
    tried = f" No mix of {ours.name} and {theirs.name} fits either." * (ours is not theirs)
    raise InputError(f"{refusal(usual)}{tried} {remedy(usual)}")


def _tables(
    job: AdviceJob, tally: Tally, deals: int, usual_trump: int, may_pass: bool
) -> dict[str, list[Row]]:
    worth, products = tally["worth"], tally["products"]

    def edge(way: int, other: int) -> stats.Estimate:
        squares = products[way, way] + products[other, other] - 2 * products[way, other]
        return stats.mean((worth[way] - worth[other], squares), deals)

    def by_gain(way: int) -> tuple[int, int, bool]:
        # Between equals: the lower call, then the best suit.
        return -tally["lead"][way], way // 4, way % 4 != usual_trump

    ways = range(0 if may_pass else 4, len(worth))
    order = sorted(ways, key=lambda way: (-worth[way], by_gain(way)))
    if job.score and not DECIDED < worth[order[0]] / deals < 1 - DECIDED:
        # The match hangs on a few freak deals, so among calls that cannot be told apart, score.
        level = [way for way in order if stats.sign(*edge(order[0], way)[1:]) == 0]
        order = sorted(level, key=by_gain) + [way for way in order if way not in level]
    suits = []
    for way in order:
        call, behind = job.bids[way // 4], edge(order[0], way)
        row: Row = {
            "call": call or call_text(call),
            "trump": SUIT_LETTERS[way % 4] if call else None,
        }
        row |= {"deals": deals} | bid_columns(tally, way)
        if job.score:
            row |= stats.rate(worth[way], deals).columns("win_rate")
            row |= {"unfinished": int(tally["unfinished"][way])}
        close = way != order[0] and stats.sign(behind.low, behind.high) == 0
        suits.append(row | behind.columns("behind_best") | {"too_close": close})
    calls = {row["call"]: row for row in reversed(suits)}
    return {
        "calls": [row for row in suits if row is calls[row["call"]]],
        "trumps": [row for row in suits if row["trump"]],
    }
