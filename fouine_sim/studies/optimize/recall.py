"""Retracing a search from a checkpoint of the first release, which kept only the scores."""

import hashlib
import sys
from collections.abc import Sequence

import numpy as np

from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.game.rules import Rules
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder
from fouine_sim.studies.arrays import Ints
from fouine_sim.studies.optimize.arena import Arena, Store

# As that release had them, whatever the search now uses.
CARDS_A_JOB, JOBS_AT_ONCE = 24, 4


class NotSaved(Exception):
    """The search asked for a score that the checkpoint does not hold."""


def _as_keyed(card: WrittenCard) -> str:
    return (
        f"WrittenCard(rules={card.rules!r}, count={card.count!r}, name={card.name!r}, "
        f"description={card.description!r})"
    )


class SavedArena(Arena):
    def __init__(self, runner: Runner, store: Store, rules: Rules) -> None:
        super().__init__(runner, store, rules)
        self.most_runners = sys.maxsize
        self.unread = set(runner.checkpoint.jobs)

    def leads(self, cards: Sequence[WrittenCard], opponents: Sequence[Bidder], span: int) -> Ints:
        store = self.store
        rivals, leads = [(each.name, each.data.tobytes()) for each in opponents], []
        for first in range(0, len(cards), CARDS_A_JOB):
            some = ", ".join(map(_as_keyed, cards[first : first + CARDS_A_JOB]))
            what = f"([{some}], {rivals}, {store.size}, {store.blocks}, {self.offset}, {span})"
            key = hashlib.sha256(what.encode()).hexdigest()[:20]
            done, tally = self.runner.checkpoint.standing(key)
            if done < span:
                raise NotSaved
            self.unread.discard(key)
            leads.append(tally["lead"])
        return np.concatenate(leads)

    def has_read_all_it_could(self) -> bool:
        """Whether all that is left is the jobs that were under way when the run stopped."""
        return len(self.unread) <= JOBS_AT_ONCE
