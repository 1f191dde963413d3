"""What one seat knows at one of its turns. Nothing else may reach a judgement."""

import functools
import hashlib
from dataclasses import dataclass, fields

import numpy as np

from fouine_sim.analysis.positions.hidden import Hidden
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.deal_state import DealState
from fouine_sim.game.cards import ALL_POINTS, DECK, Card, Cards, Suit, points, suit_of
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import deal_scores
from fouine_sim.game.tricks import NORTH, team_of
from fouine_sim.strategy import PlayView, unseen


@dataclass(frozen=True)
class Position:
    """The table is turned so that this seat is North, as in a Scenario."""

    hand: Cards  # the ten cards dealt
    dealer: int
    rules: Rules
    score: tuple[int, int]  # ours, then theirs
    calls: tuple[int, ...]
    trump: Suit | None = None
    cards: tuple[Card, ...] = ()

    def __getstate__(self) -> dict[str, object]:
        """A worker makes its own records, since numpy does not keep their class."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @functools.cached_property
    def state(self) -> DealState:
        """Each other seat is given all the cards that it may have held."""
        hands = (self.hand, *[DECK ^ self.hand] * 3)
        state = DealState(hands, self.dealer, self.rules, self.score)
        for move in (*self.calls, *(() if self.trump is None else (self.trump,))):
            state.move(move)
        for card in self.cards:
            assert state.play
            state.play.add(card)
        return state

    @functools.cached_property
    def view(self) -> PlayView:
        """For a turn in the play."""
        view = self.state.view
        assert isinstance(view, PlayView)
        return view

    @functools.cached_property
    def hidden(self) -> Hidden:
        if self.trump is None:
            return Hidden(self.hand)
        return Hidden(self.hand, self.view.played_by.tolist(), self.view.void_in.tolist())

    @property
    def is_placed(self) -> bool:
        """Whether the voids shown leave one place for every unseen card."""
        return self.trump is not None and self.hidden.layouts == 1

    @property
    def is_declaring(self) -> bool:
        return team_of(self.view.declarer) == team_of(NORTH)

    def seed(self, run_seed: int) -> int:
        """Each position has chance of its own, wherever it stands in a notebook."""
        known = (run_seed, self.hand, self.dealer, len(self.calls), *self.calls, self.trump)
        text = " ".join(map(str, (*known, *self.cards)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7], "big")

    def lowest_equal(self, card: Card) -> Card:
        """The lowest of our cards that is worth as much, with no card that matters in between."""
        view, lowest = self.view, card
        dividers = unseen(view) | view.winning_card
        for below in (card >> gap for gap in range(1, 10)):
            if not below & DECK or suit_of(below) != suit_of(card) or below & dividers:
                break
            if below & view.hand and points(below) == points(card):
                lowest = below
        return lowest

    @functools.cached_property
    def scores(self) -> Int64Array:
        """Ours and theirs, by the points that the declarers take."""
        auction, total = self.state.auction, self.score[self.is_declaring]
        scores = _scores(self.rules, auction.high_bid, total, auction.contested)
        return scores if self.is_declaring else scores[::-1]

    @functools.cached_property
    def leads(self) -> Int64Array:
        return np.subtract(*self.scores)

    def our_cards(self, declarers: Int64Array) -> Int64Array:
        """From the cards that the declarers win."""
        return declarers if self.is_declaring else DECK ^ declarers

    @property
    def is_settled(self) -> bool:
        """Whether the tricks still to come can change no score."""
        if self.trump is None:
            return False
        won, declarers = self.view.won_by.tolist(), team_of(self.view.declarer)
        least, most = points(won[declarers]), ALL_POINTS - points(won[1 - declarers])
        return not np.ptp(self.leads[least : most + 1])


@functools.lru_cache(maxsize=64)
def _scores(rules: Rules, bid: int, defenders_total: int, contested: bool) -> Int64Array:
    house, taken = house_of(rules), range(ALL_POINTS + 1)
    scores = [deal_scores(house, bid, each, defenders_total, contested) for each in taken]
    return np.array(scores, np.int64).T.copy()
