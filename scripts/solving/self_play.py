"""Self-play under each set of house rules, which gives the models of `solved`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis.learning.freaks import (
    MEETING_WEIGHT,
    PLAIN_TO_STRONG,
    jumping,
    with_strong_hand,
)
from fouine_sim.analysis.learning.learner import (
    Learner,
    Schedule,
    Sitting,
    TrainingDeals,
    TrialJob,
    fitted,
)
from fouine_sim.analysis.learning.trials import RARELY, Objective, Plan
from fouine_sim.arrays import Int64Array
from fouine_sim.bidders.auction_states import (
    AUCTION_STATES,
    HIGH_LEVEL,
    LEVELS,
    SEAT_LEVELS,
    level_of,
)
from fouine_sim.bidders.call_models import HAND_FEATURES, CallModel, bidder_by_model, pack_models
from fouine_sim.bidders.solved import PERCENT
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import EAST, NORTH, SOUTH, WEST
from fouine_sim.runner.runner import Runner
from scripts.solving import hand_features

EVERY_SEAT, NORTH_ALONE = 0b1111, 1 << NORTH
STORED_DEALS, FEATURE_DEALS = 10_000_000, 6_000_000
# In the order of `solved`'s models. From 100 up, defenders under `under-100` must have bid.
SCORINGS = (("never", (0, 0)), ("under-100", (100, 100)), ("always", (0, 0)))
STAKES = (Objective(1, 1), Objective(we_make=PERCENT), Objective(they_make=PERCENT))

# The default rules get the longest schedule. The others start from the nearest that is done.
MAIN = Schedule(120, 60, (20, 3), (0.12, 0.008), 4)
OTHER = Schedule(30, 40, (12, 3), (0.1, 0.015), 4)
MUST_BID = Schedule(12, 50, (5, 3), (0.04, 0.015), 2)
# It plays with less noise than it learns with: that wins more, and is no easier to exploit.
NOISE = 2
STAKES_BLOCKS, STAKES_STRAYING = 150, 0.05
# A state with fewer visits shares its weights with those like it, which keeps the file small.
LEAST_VISITS, STAKES_VISITS = 200, 2000

# For so many plain deals there is one in which a strong hand jumps, and one in which each other
# seat may jump against it.
JUMPS, MEETS_JUMPS = 30, 10
AFTER_JUMP = (level_of(75) <= HIGH_LEVEL) & (np.sort(SEAT_LEVELS)[:, -2] + 1 < HIGH_LEVEL)


@dataclass
class SelfPlayJob(TrialJob):
    """With freak hands and jumps mixed in. Left alone, self-play would meet a jump only as a call
    made at random, and would take it for a bluff."""

    def sums(self, runner: Runner, first: int, blocks: int) -> Int64Array:
        ((seating, plan),) = self.sittings
        jumper = jumping(seating.bidders[NORTH])
        store = with_strong_hand(self.store, NORTH)

        def with_strong_north(one_in: int, tried: int, *jumpers: int) -> Int64Array:
            tables = [seating.with_bidder(seat, jumper) for seat in jumpers] or [seating]
            own = plan._replace(tried=tried, explores=0 if jumpers else plan.explores)
            sittings = [Sitting(table, own) for table in tables]
            job = TrialJob(store, sittings, self.rules, self.holdings, self.score)
            return job.sums(runner, first // one_in, -(-blocks // one_in))

        total = super().sums(runner, first, blocks) + with_strong_north(
            PLAIN_TO_STRONG, NORTH_ALONE
        )
        jumps = with_strong_north(JUMPS, EVERY_SEAT - NORTH_ALONE, NORTH)
        jumps += MEETING_WEIGHT * with_strong_north(MEETS_JUMPS, NORTH_ALONE, EAST, SOUTH, WEST)
        total[AFTER_JUMP] += jumps[AFTER_JUMP]
        return total


class Training(NamedTuple):
    runner: Runner
    store: TrainingDeals
    holdings: np.ndarray
    effort: float

    def job(self, seating: Seating, plan: Plan, rules: Rules, score: tuple[int, int]) -> TrialJob:
        return SelfPlayJob(self.store, [Sitting(seating, plan)], rules, self.holdings, score)

    def self_play(
        self, rules: Rules, score: tuple[int, int], schedule: Schedule, start: CallModel
    ) -> CallModel:
        job = self.job(club_table(), Plan(EVERY_SEAT, EVERY_SEAT, 0), rules, score)
        schedule = replace(schedule, rounds=max(2, round(schedule.rounds * self.effort)))
        learner = Learner(job, schedule, start)
        for _ in learner.rounds(self.runner):
            pass
        return fitted(learner.sums, self.holdings, LEAST_VISITS)._replace(noise=NOISE)

    def stakes(self, rules: Rules, score: tuple[int, int], model: CallModel) -> Iterator[CallModel]:
        """How each call bears on what the score puts a price on, if all then bid by `model`."""
        seating = replace(
            club_table(), bidders=(bidder_by_model(self.holdings, model, "solved"),) * 4
        )
        for payoff in STAKES:
            plan = Plan(EVERY_SEAT, EVERY_SEAT, round(STAKES_STRAYING * RARELY), payoff)
            blocks = max(1, round(STAKES_BLOCKS * self.effort))
            sums = self.job(seating, plan, rules, score).sums(self.runner, 0, blocks)
            yield fitted(sums, self.holdings, STAKES_VISITS)


def club_table() -> Seating:
    team = Partners.alike(catalog.bidder("customary"), catalog.player("club"))
    return Seating.of(team, team)


def solved_models(runner: Runner, seed: int, effort: float = 1) -> np.ndarray:
    holdings = hand_features.holdings(
        TrainingDeals.of(seed, int(FEATURE_DEALS * effort)), club_table(), effort
    )
    training = Training(
        runner, TrainingDeals.of(seed, int(STORED_DEALS * effort)), holdings, effort
    )
    start = CallModel(np.zeros((1, LEVELS, HAND_FEATURES)), np.zeros(AUCTION_STATES, np.int64))
    models: list[CallModel] = []
    for scoring, score in SCORINGS:
        for auction in ("rounds", "once"):
            runner.progress.stage(f"Defenders score {scoring}, auction {auction}")
            rules = Rules(auction=auction, defenders_score=scoring)
            model = training.self_play(rules, score, OTHER if models else MAIN, start)
            must_bid = training.self_play(
                replace(rules, dealer_must_bid=True), score, MUST_BID, model
            )
            models += [model, must_bid, *training.stakes(rules, score, model)]
            start = models[-5] if auction == "rounds" else start
    return pack_models(holdings, models)
