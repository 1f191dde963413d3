"""Improving a card toward a goal, by local search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from cmaes import CMA

from fouine_sim.arrays import FloatArray
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.optimize import edits
from fouine_sim.commands.optimize.scorer import CardScorer, Rival

# What one more thing to remember must earn, in points a deal, on a card of up to USUAL_RULES.
PRICE, USUAL_RULES = 0.02, 6
# Each stage of `best_of`: how many cards go into it, and its share of the deals, as one in so many.
STAGES = ((None, 32), (16, 8), (4, 2))
GENERATIONS, POPULATION, FIRST_SPREAD = 24, 24, 1.5
MOST_CHANGES = 40

Keep = Callable[[WrittenCard], None]
# What each card is worth, in points a deal, on one in so many of the deals.
Goal = Callable[[Sequence[WrittenCard], int], FloatArray]


@dataclass
class CardSearch:
    scorer: CardScorer
    max_rules: int
    chance: np.random.Generator

    @property
    def price(self) -> float:
        """Whoever asks for a longer card will learn more for the same gain."""
        return PRICE * min(1, USUAL_RULES / self.max_rules)

    def beating(self, *rivals: Rival) -> Goal:
        return lambda cards, one_in: self.scorer.margins(cards, rivals, one_in)

    def best_from(
        self, starts: Sequence[WrittenCard], *rivals: Rival, keep: Keep = lambda _: None
    ) -> WrittenCard:
        """A local search ends near its start, so try more than one."""
        goal = self.beating(*rivals)
        best = self.improve(starts[0], goal, keep)
        for start in list(dict.fromkeys(starts))[1:]:
            keep(best := self.best_of(best, [self.improve(start, goal)], goal))
        return best

    def improve(self, card: WrittenCard, goal: Goal, keep: Keep = lambda _: None) -> WrittenCard:
        """Numbers and rules in turn, until no change pays. `keep` hears of each better card."""
        card = self.shorten(card, goal)
        keep(card := self.tune(card, goal))
        for _ in range(MOST_CHANGES + self.max_rules):
            better = self.best_of(card, edits.nudges(card), goal)
            if better == card:
                better = self.rewrite(card, goal)
            if better == card:
                break
            keep(card := better)
        return card

    def tune(self, card: WrittenCard, goal: Goal) -> WrittenCard:
        """All its numbers at once, by CMA-ES, which crosses the flats that stop single steps."""
        numbers = edits.CardNumbers(card, self.scorer.add_up)
        if numbers.size < 2:
            return card
        seed = int(self.chance.integers(2**31))
        optimizer = CMA(np.zeros(numbers.size), FIRST_SPREAD, seed=seed, population_size=POPULATION)
        finalists = []
        for _ in range(GENERATIONS):
            points = [optimizer.ask() for _ in range(POPULATION)]
            cards = [numbers.shifted(np.rint(point).astype(int).tolist()) for point in points]
            worth = self.worth(cards, goal, STAGES[0][1])
            optimizer.tell(list(zip(points, -worth, strict=True)))
            centre = numbers.shifted(np.rint(optimizer.mean).astype(int).tolist())
            finalists += [cards[worth.argmax()], centre]
        return self.best_of(card, finalists[-16:], goal)

    def rewrite(self, card: WrittenCard, goal: Goal) -> WrittenCard:
        """Drop, move or add a rule. A full card must give up another to take a new one."""
        same_size = self.best_of(card, edits.removals(card) + edits.rewordings(card), goal)
        if same_size != card:
            return same_size
        longer = self.best_of(card, edits.additions(card), goal)
        if len(longer.rules) <= self.max_rules:
            return longer
        return self.best_of(card, edits.removals(longer), goal)

    def shorten(self, card: WrittenCard, goal: Goal) -> WrittenCard:
        while len(card.rules) > self.max_rules:
            shorter = edits.removals(card)
            card = self.best_of(shorter[0], shorter[1:], goal)
        return card

    def best_of(
        self, current: WrittenCard, others: Sequence[WrittenCard], goal: Goal
    ) -> WrittenCard:
        """Fewer cards are scored on more deals at each stage. The current card wins ties."""
        challengers = [card for card in dict.fromkeys(others) if card != current]
        for most, one_in in STAGES:
            if not challengers:
                return current
            challengers = challengers[:most]
            worth = self.worth([current, *challengers], goal, one_in)
            # Cards that score just alike bid alike, and one of them is enough.
            _, unlike = np.unique(-worth, return_index=True)
            challengers = [challengers[place - 1] for place in unlike if place]
        return challengers[0] if challengers and worth.max() > worth[0] + self.price else current

    def worth(self, cards: Sequence[WrittenCard], goal: Goal, one_in: int) -> FloatArray:
        complexities = np.array([edits.complexity(card) for card in cards])
        return goal(cards, one_in) - self.price * complexities
