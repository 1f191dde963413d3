"""The best reply that learning finds to a team's way of bidding."""

import numpy as np

from fouine_sim.analysis.learning.learner import (
    Learner,
    Schedule,
    Sitting,
    TrainingDeals,
    TrialJob,
    fitted,
    packed,
)
from fouine_sim.analysis.learning.trials import Plan
from fouine_sim.bidders.call_models import HOLDING_ROWS, bidder_by_model
from fouine_sim.bidders.solved import MODELS
from fouine_sim.engine.seating import Partners, Seat, Seating
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.runner.checkpoint import Standing
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder, Player

DEALS = 1_200_000
HOLDINGS = MODELS[:HOLDING_ROWS]
# Each stored deal is bid with so many dealers.
DEALERS = 2
MOST_ROUNDS = 100


def schedule_for(store: TrainingDeals) -> Schedule:
    blocks = DEALERS * store.blocks
    rounds = min(max(round((blocks * store.size / 2500) ** 0.5), 4), MOST_ROUNDS)
    return Schedule(rounds, -(-blocks // rounds), (6, 1), (0.1, 0.01), 6)


def best_reply(
    runner: Runner,
    seed: int,
    rival: Partners,
    player: Player,
    rules: Rules,
    deals: int = DEALS,
    partner: Bidder | None = None,
    free_seat: int = 0,
) -> Partners:
    """Both partners learn, starting as the rivals bid. With `partner`, only the free seat does."""

    def team(bidder: Bidder) -> Partners:
        seats = [Seat(partner or bidder, player)] * 2
        seats[free_seat] = Seat(bidder, player)
        return Partners(*seats)

    ours, free = team(rival[free_seat].bidder), 0b0101 if partner is None else 1 << 2 * free_seat
    sittings = [
        Sitting(Seating.of(ours, rival), Plan(free, free, 0)),
        Sitting(Seating.of(rival, ours), Plan(free << 1, free << 1, 0)),
    ]
    store = TrainingDeals.of(seed, deals)
    learner = Learner(TrialJob(store, sittings, rules, HOLDINGS), schedule_for(store))
    key = f"reply | {deals} | {free}"
    learner.done, saved = runner.checkpoint.standing(key)
    if learner.done:
        learner.sums[saved["spots"]] = np.reshape(saved["sums"], (-1, *learner.sums.shape[1:]))
        learner.model = fitted(learner.sums, HOLDINGS)
    if not runner.checkpoint.frozen:
        runner.progress.stage(tr("Learning a reply"))
        for done in learner.rounds(runner):
            runner.checkpoint.record(key, Standing(done, packed(learner.sums)))
    return team(bidder_by_model(HOLDINGS, learner.model or fitted(learner.sums, HOLDINGS), "reply"))
