"""Retracing a search from a checkpoint of the first release, which kept only the scores."""

from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.optimize.edits import AddUp
from fouine_sim.commands.optimize.scorer import CardScorer, Rival, SearchDeals
from fouine_sim.formats.old_releases import job_keys
from fouine_sim.game.rules import Rules
from fouine_sim.runner.gaps import NotSaved
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder


class RetracingScorer(CardScorer):
    def __init__(self, runner: Runner, stored: SearchDeals, rules: Rules, add_up: AddUp) -> None:
        super().__init__(runner, stored, rules)
        self.unread, self.add_up = set(runner.checkpoint.jobs), add_up

    def leads(
        self, cards: Sequence[WrittenCard], opponents: Sequence[Rival], span: int
    ) -> Int64Array:
        stored = self.stored
        # That release had no teams.
        rivals, leads = [each for each in opponents if isinstance(each, Bidder)], []
        for first in range(0, len(cards), job_keys.CARDS_A_JOB):
            some = cards[first : first + job_keys.CARDS_A_JOB]
            key = job_keys.score_key(some, rivals, (stored.size, stored.blocks, self.offset, span))
            done, tally = self.runner.checkpoint.standing(key)
            if done < span:
                raise NotSaved
            self.unread.discard(key)
            leads.append(tally["lead"])
        return np.concatenate(leads)

    def has_read_all_it_could(self) -> bool:
        """Whether all that is left is the jobs that were under way when the run stopped."""
        return len(self.unread) <= job_keys.JOBS_AT_ONCE
