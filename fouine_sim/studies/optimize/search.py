"""Improving a card against given opponents, and against its own best replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from cmaes import CMA

from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.strategy.kinds import Bidder
from fouine_sim.studies.optimize import moves
from fouine_sim.studies.optimize.arena import SEATS, Arena

# What one more thing to remember must earn, in points a deal, on a card of up to USUAL_RULES.
PRICE, USUAL_RULES = 0.02, 6
# Each heat of a race: how many cards go into it, and its share of the deals, as one in so many.
HEATS = ((None, 32), (16, 8), (4, 2))
GENERATIONS, POPULATION, FIRST_SPREAD = 24, 24, 1.5
MOST_CHANGES = 40
ROUNDS, PATIENCE = 8, 3
GOOD_ENOUGH = 0.25

Keep = Callable[[WrittenCard], None]


@dataclass
class Search:
    arena: Arena
    max_rules: int
    chance: np.random.Generator
    # A card fitted to habits alone learns tricks that any fighter would punish.
    replies: list[WrittenCard] = field(default_factory=lambda: [moves.PLAIN_FIGHTER])

    @property
    def price(self) -> float:
        """Whoever asks for a longer card will learn more for the same gain."""
        return PRICE * min(1, USUAL_RULES / self.max_rules)

    def reply_to(self, card: WrittenCard) -> WrittenCard:
        """The best card found against this one, starting from it and from the best reply so far."""
        rival = card.bidder()
        known = self.race(self.replies[0], self.replies[1:], [rival])
        self.replies.append(self.best_from([card, known], rival))
        return self.replies[-1]

    def best_from(
        self, starts: Sequence[WrittenCard], rival: Bidder, keep: Keep = lambda _: None
    ) -> WrittenCard:
        """A local search ends near its start, so try more than one."""
        best = self.improve(starts[0], [rival], keep)
        for start in starts[1:]:
            keep(best := self.race(best, [self.improve(start, [rival])], [rival]))
        return best

    def improve(
        self, card: WrittenCard, rivals: Sequence[Bidder], keep: Keep = lambda _: None
    ) -> WrittenCard:
        """Numbers and rules in turn, until no change pays. `keep` hears of each better card."""
        card = self.shorten(card, rivals)
        keep(card := self.tune(card, rivals))
        for _ in range(MOST_CHANGES + self.max_rules):
            better = self.race(card, moves.nudges(card), rivals)
            if better == card:
                better = self.rewrite(card, rivals)
            if better == card:
                break
            keep(card := better)
        return card

    def tune(self, card: WrittenCard, rivals: Sequence[Bidder]) -> WrittenCard:
        """All its numbers at once, by CMA-ES, which crosses the flats that stop single steps."""
        dials = moves.Dials(card)
        if dials.size < 2:
            return card
        seed = int(self.chance.integers(2**31))
        optimizer = CMA(np.zeros(dials.size), FIRST_SPREAD, seed=seed, population_size=POPULATION)
        finalists = []
        for _ in range(GENERATIONS):
            points = [optimizer.ask() for _ in range(POPULATION)]
            cards = [dials.turned(np.rint(point).astype(int).tolist()) for point in points]
            worth = self.worth(cards, rivals, HEATS[0][1])
            optimizer.tell(list(zip(points, -worth, strict=True)))
            centre = dials.turned(np.rint(optimizer.mean).astype(int).tolist())
            finalists += [cards[worth.argmax()], centre]
        return self.race(card, finalists[-16:], rivals)

    def rewrite(self, card: WrittenCard, rivals: Sequence[Bidder]) -> WrittenCard:
        """Drop, move or add a rule. A full card must give up another to take a new one."""
        same_size = self.race(card, moves.removals(card) + moves.rewordings(card), rivals)
        if same_size != card:
            return same_size
        longer = self.race(card, moves.additions(card), rivals)
        if len(longer.rules) <= self.max_rules:
            return longer
        return self.race(card, moves.removals(longer), rivals)

    def shorten(self, card: WrittenCard, rivals: Sequence[Bidder]) -> WrittenCard:
        while len(card.rules) > self.max_rules:
            shorter = moves.removals(card)
            card = self.race(shorter[0], shorter[1:], rivals)
        return card

    def race(
        self, holder: WrittenCard, others: Sequence[WrittenCard], rivals: Sequence[Bidder]
    ) -> WrittenCard:
        """The best, by heats on more and more deals. The holder runs in all, and wins ties."""
        runners = [card for card in dict.fromkeys(others) if card != holder]
        for places, one_in in HEATS:
            if not runners:
                return holder
            runners = runners[:places]
            worth = self.worth([holder, *runners], rivals, one_in)
            # Cards that score just alike bid alike, and one of them is enough.
            _, unlike = np.unique(-worth, return_index=True)
            runners = [runners[place - 1] for place in unlike if place]
        return runners[0] if runners and worth.max() > worth[0] + self.price else holder

    def worth(
        self, cards: Sequence[WrittenCard], rivals: Sequence[Bidder], one_in: int
    ) -> np.ndarray:
        burdens = np.array([moves.burden(card) for card in cards])
        return self.arena.margins(cards, rivals, one_in) - self.price * burdens

    def settle(
        self, card: WrittenCard, habits: Sequence[Bidder], keep: Keep, tell: Callable[[str], None]
    ) -> None:
        """Improve against the card's own best replies and common habits, until none gains much.

        The card that is kept does best when one table in SEATS has the habits, and the rest have
        its best reply. A card that no reply beats jumps high, which wastes points against custom.
        """
        cards: list[WrittenCard] = []
        for number in range(1, ROUNDS + 1):
            tell(f"Round {number} of at most {ROUNDS}")
            rivals = self.table(card, habits)
            card, latest = (self.shorten(each, rivals) for each in (card, self.replies[-1]))
            card = self.race(card, [latest], rivals)
            card = self.improve(card, rivals, keep if number == 1 else lambda _: None)
            cards.append(card)
            self.reply_to(card)
            # Earlier cards are judged again, as a later reply may find their weakness.
            gains = [self.arena.margins(self.replies, [each.bidder()], 2).max() for each in cards]
            merits = self.arena.margins(cards, habits, 2) - (SEATS - 1) * np.array(gains)
            keep(cards[merits.argmax()])
            if gains[merits.argmax()] < GOOD_ENOUGH or number - 1 - merits.argmax() >= PATIENCE:
                break

    def table(self, card: WrittenCard, habits: Sequence[Bidder]) -> list[Bidder]:
        """The rivals for a round: a habit, the card itself, and the replies that hurt it most."""
        replies = self.replies
        gains = self.arena.margins(replies, [card.bidder()], 2)
        worst = [replies[place] for place in np.argsort(-gains, kind="stable")]
        seats = [habits[len(replies) % len(habits)], card.bidder()]
        return seats + [worst[place % len(worst)].bidder() for place in range(SEATS - 2)]
