"""Improving a card against its own best replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from fouine_sim import catalog
from fouine_sim.arrays import FloatArray
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.optimize.arena import SEATS, Arena
from fouine_sim.commands.optimize.search import HEATS, CardSearch, Goal, Keep
from fouine_sim.commands.optimize.starts import BLOCKER, CREEPER, JUMPER
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder

ROUNDS = 5
HABITS = ("customary", "fighter", "bold")
GOOD_ENOUGH = 0.25
# A card that no reply beats jumps high, which wastes points against custom. So a card's merit is
# the sum of its margins over the habits, less this many times the square of a reply's gain.
WARINESS = 5
SHORTFALL = 10  # the cost of each point under a floor
# Early heats meet only this many replies.
THREATS = 3


@dataclass
class League:
    search: CardSearch
    habits: Sequence[Bidder]
    # Margins that a card must have over these bidders, whatever replies may gain by it.
    floors: list[tuple[Bidder, float]] = field(default_factory=list)
    cards: list[WrittenCard] = field(default_factory=list)
    replies: list[WrittenCard] = field(default_factory=lambda: [CREEPER, JUMPER, BLOCKER])

    @classmethod
    def of(cls, arena: Arena, max_rules: int, seed: int, *more_habits: Bidder) -> "League":
        search = CardSearch(arena, max_rules, np.random.default_rng(seed))
        return cls(search, [*map(catalog.bidder, HABITS), *more_habits])

    def settle(
        self, card: WrittenCard, rounds: int, keep: Keep, tell: Callable[[str], None]
    ) -> WrittenCard:
        """Improve and reply in turn, until no reply gains much or the rounds run out."""
        search, best = self.search, card
        for number in range(1, rounds + 1):
            tell(tr("Round {number} of at most {rounds}", number=number, rounds=rounds))
            # Aimed at merit from the start, a card only learns tricks against the first replies.
            if 2 * number <= rounds:
                goal = self.table(card)
                card, latest = (search.shorten(each, goal) for each in (card, self.replies[-1]))
                card = search.race(card, [latest], goal)
                card = search.improve(card, goal, (lambda _: None) if self.cards else keep)
                best = self.enter(card)
            else:
                best = self.polish(best)
            keep(best)
            if search.arena.margins(self.replies, [best.bidder()], 1).max() < GOOD_ENOUGH:
                break
        return best

    def polish(self, card: WrittenCard) -> WrittenCard:
        return self.enter(self.search.improve(card, self.merit(card)))

    def enter(self, card: WrittenCard) -> WrittenCard:
        """Find its reply, which may hurt earlier cards too. Gives the best card so far."""
        self.cards.append(card)
        self.reply_to(card)
        return self.cards[self.merit(card)(self.cards, 1).argmax()]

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

        def goal(cards: Sequence[WrittenCard], one_in: int) -> FloatArray:
            rivals = threats[:THREATS] if one_in > HEATS[-1][1] else threats
            usual = len(self.habits) * margins(cards, self.habits, one_in)
            for rival, floor in self.floors:
                usual += SHORTFALL * (margins(cards, [rival], one_in) - floor).clip(max=0)
            worst = np.min([margins(cards, [each], one_in) for each in rivals], axis=0)
            return usual - WARINESS * worst.clip(max=0) ** 2

        return goal
