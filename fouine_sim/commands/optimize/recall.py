"""Retracing a search from a checkpoint of the first release, which kept only the scores."""

import hashlib
from collections.abc import Sequence

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.bidders.card import HEADER, RULE_COUNT, CardBidder
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.optimize.arena import Arena, Rival, Store
from fouine_sim.commands.optimize.moves import AddUp
from fouine_sim.game.rules import Rules
from fouine_sim.hands.expressions import interpreter
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder

# As that release had them, whatever the search now uses.
CARDS_A_JOB, JOBS_AT_ONCE = 24, 4
STEPS = (
    "INPUT NUMBER COUNT POINTS LONGEST SHORTEST SUITS_OF_LENGTH TRUMP_HAS "
    "ADD SUBTRACT MULTIPLY LESS AT_MOST EQUAL UNEQUAL AND OR"
).split()


class NotSaved(Exception):
    """The search asked for a score that the checkpoint does not hold."""


def _as_keyed(card: WrittenCard) -> str:
    return (
        f"WrittenCard(rules={card.rules!r}, count={card.count!r}, name={card.name!r}, "
        f"description={card.description!r})"
    )


def _data_as_keyed(bidder: Bidder) -> bytes:
    """A card's program, with its steps numbered as they were then."""
    data = np.array([] if bidder.data is None else bidder.data, np.int64)
    if isinstance(bidder, CardBidder):
        numbers = {getattr(interpreter, name): number for number, name in enumerate(STEPS)}
        steps = data[HEADER + 3 * data[RULE_COUNT] :: 3]
        steps[:] = [numbers.get(step, -1) for step in steps]
    return data.tobytes()


class SavedArena(Arena):
    def __init__(self, runner: Runner, store: Store, rules: Rules, add_up: AddUp) -> None:
        super().__init__(runner, store, rules)
        self.unread, self.add_up = set(runner.checkpoint.jobs), add_up

    def leads(
        self, cards: Sequence[WrittenCard], opponents: Sequence[Rival], span: int
    ) -> Int64Array:
        store = self.store
        # That release had no teams.
        lone = [each for each in opponents if isinstance(each, Bidder)]
        rivals, leads = [(each.name, _data_as_keyed(each)) for each in lone], []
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
