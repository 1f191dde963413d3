"""Improving a card against its own best replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from fouine_sim import catalog
from fouine_sim.arrays import FloatArray
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.optimize.scorer import CYCLE, CardScorer
from fouine_sim.commands.optimize.search import STAGES, CardSearch, Goal, Keep
from fouine_sim.commands.optimize.starts import BLOCKER, CREEPER, JUMPER
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Bidder

ROUNDS = 5
USUAL_BIDDERS = ("customary", "fighter", "bold")
GOOD_ENOUGH = 0.25
# A card that no reply beats jumps high, which wastes points against custom. So a card's merit is
# the sum of its margins over the usual bidders, less this many times the square of a reply's gain.
REPLY_PENALTY = 5
FLOOR_PENALTY = 10  # the cost of each point under a floor
# The early stages of `best_of` meet only this many replies.
THREATS = 3


@dataclass
class SelfPlay:
    search: CardSearch
    usual_bidders: Sequence[Bidder]
    # Margins that a card must have over these bidders, whatever replies may gain by it.
    floors: list[tuple[Bidder, float]] = field(default_factory=list)
    cards: list[WrittenCard] = field(default_factory=list)
    replies: list[WrittenCard] = field(default_factory=lambda: [CREEPER, JUMPER, BLOCKER])

    @classmethod
    def of(cls, scorer: CardScorer, max_rules: int, seed: int, *more_bidders: Bidder) -> "SelfPlay":
        search = CardSearch(scorer, max_rules, np.random.default_rng(seed))
        return cls(search, [*map(catalog.bidder, USUAL_BIDDERS), *more_bidders])

    def run(
        self, card: WrittenCard, rounds: int, keep: Keep, tell: Callable[[str], None]
    ) -> WrittenCard:
        """Improve and reply in turn, until no reply gains much or the rounds run out."""
        search, best = self.search, card
        for number in range(1, rounds + 1):
            tell(tr("Round {number} of at most {rounds}", number=number, rounds=rounds))
            # Aimed at merit from the start, a card only learns tricks against the first replies.
            if 2 * number <= rounds:
                goal = self.beating_a_mix(card)
                card, latest = (search.shorten(each, goal) for each in (card, self.replies[-1]))
                card = search.best_of(card, [latest], goal)
                card = search.improve(card, goal, (lambda _: None) if self.cards else keep)
                best = self.add(card)
            else:
                best = self.polish(best)
            keep(best)
            if search.scorer.margins(self.replies, [best.bidder()], 1).max() < GOOD_ENOUGH:
                break
        return best

    def polish(self, card: WrittenCard) -> WrittenCard:
        return self.add(self.search.improve(card, self.merit(card)))

    def add(self, card: WrittenCard) -> WrittenCard:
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
        gains = self.search.scorer.margins(self.replies, [card.bidder()], 2)
        return [self.replies[place] for place in np.argsort(-gains, kind="stable")]

    def beating_a_mix(self, card: WrittenCard) -> Goal:
        """The margin over a usual bidder, the card itself, and the replies that hurt it most."""
        threats = [each.bidder() for each in self.threats(card)]
        return self.search.beating(
            self.usual_bidders[0], card.bidder(), *(threats * CYCLE)[: CYCLE - 2]
        )

    def merit(self, card: WrittenCard) -> Goal:
        """For this card and others near it."""
        margins = self.search.scorer.margins
        threats = [each.bidder() for each in self.threats(card)]

        def goal(cards: Sequence[WrittenCard], one_in: int) -> FloatArray:
            rivals = threats[:THREATS] if one_in > STAGES[-1][1] else threats
            usual = len(self.usual_bidders) * margins(cards, self.usual_bidders, one_in)
            for rival, floor in self.floors:
                usual += FLOOR_PENALTY * (margins(cards, [rival], one_in) - floor).clip(max=0)
            worst = np.min([margins(cards, [each], one_in) for each in rivals], axis=0)
            return usual - REPLY_PENALTY * worst.clip(max=0) ** 2

        return goal
