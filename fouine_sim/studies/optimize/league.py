"""Improving a card against its own best replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.strategy.kinds import Bidder
from fouine_sim.studies.optimize.arena import SEATS
from fouine_sim.studies.optimize.search import HEATS, Goal, Keep, Search
from fouine_sim.studies.optimize.starts import BLOCKER, CREEPER, JUMPER

ROUNDS = 5
GOOD_ENOUGH = 0.25
# A card that no reply beats jumps high, which wastes points against custom. So a card's merit is
# the sum of its margins over the habits, less this many times the square of a reply's gain.
WARINESS = 5
SHORTFALL = 10
# Early heats meet only this many replies.
THREATS = 3


@dataclass
class League:
    search: Search
    habits: Sequence[Bidder]
    rounds: int = ROUNDS
    least_margin: float | None = None  # over the first habit, whatever replies may gain by it
    replies: list[WrittenCard] = field(default_factory=lambda: [CREEPER, JUMPER, BLOCKER])

    def settle(self, card: WrittenCard, keep: Keep, tell: Callable[[str], None]) -> None:
        """Improve and reply in turn, until no reply gains much or the rounds run out."""
        search, cards = self.search, list[WrittenCard]()
        best, rounds = card, self.rounds
        for number in range(1, rounds + 1):
            tell(f"Round {number} of at most {rounds}")
            # Aimed at merit from the start, a card only learns tricks against the first replies.
            if 2 * number <= rounds:
                goal = self.table(card)
                card, latest = (search.shorten(each, goal) for each in (card, self.replies[-1]))
                card = search.race(card, [latest], goal)
            else:
                card, goal = best, self.merit(best)
            card = search.improve(card, goal, (lambda _: None) if cards else keep)
            cards.append(card)
            self.reply_to(card)
            # Earlier cards are judged again, as a later reply may find their weakness.
            keep(best := cards[self.merit(card)(cards, 1).argmax()])
            if search.arena.margins(self.replies, [best.bidder()], 1).max() < GOOD_ENOUGH:
                break

    def reply_to(self, card: WrittenCard, *starts: WrittenCard) -> WrittenCard:
        """The best card found against this one, starting from its worst threat so far."""
        reply = self.search.best_from([self.threats(card)[0], BLOCKER, *starts], card.bidder())
        self.replies.append(reply)
        return reply

    def threats(self, card: WrittenCard) -> list[WrittenCard]:
        """The replies so far, from the one that gains most against this card."""
        gains = self.search.arena.margins(self.replies, [card.bidder()], 2)
        return [self.replies[place] for place in np.argsort(-gains, kind="stable")]

    def table(self, card: WrittenCard) -> Goal:
        """The margin over a mix: a habit, the card itself, and the replies that hurt it most."""
        threats = [each.bidder() for each in self.threats(card)]
        return self.search.beating(self.habits[0], card.bidder(), *(threats * SEATS)[: SEATS - 2])

    def merit(self, card: WrittenCard) -> Goal:
        """For this card and others near it."""
        margins, threats = self.search.arena.margins, [each.bidder() for each in self.threats(card)]

        def goal(cards: Sequence[WrittenCard], one_in: int) -> np.ndarray:
            rivals = threats[:THREATS] if one_in > HEATS[-1][1] else threats
            usual = len(self.habits) * margins(cards, self.habits, one_in)
            if self.least_margin is not None:
                spare = margins(cards, self.habits[:1], one_in) - self.least_margin
                usual += SHORTFALL * spare.clip(max=0)
            worst = np.min([margins(cards, [each], one_in) for each in rivals], axis=0)
            return usual - WARINESS * worst.clip(max=0) ** 2

        return goal
