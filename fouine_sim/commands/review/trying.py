"""Playing one decision's choices out on layouts of the hidden hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis import endings, stats
from fouine_sim.analysis.choices import ChoiceSums, try_choices
from fouine_sim.analysis.endings import Played
from fouine_sim.analysis.match_chances import CERTAIN, MatchChances
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.analysis.positions.layouts import Layouts
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.engine.choice_loop import MADE, STOOD, TEAM_DECLARED, TEAM_MADE
from fouine_sim.engine.drawing import FittingDeals
from fouine_sim.game.cards import Suit

AT_ONCE = 16384


class Candidate(NamedTuple):
    move: int  # a call, a suit or a card
    trump: Suit | None = None  # what a bid goes on to name


class Measured(NamedTuple):
    """What came of some choices. All but the first are by choice."""

    payoffs: Payoffs
    endings: Int64Array  # as `tally_endings` gives them
    make_rates: list[stats.Estimate]  # of a bid when it stands, or else of the contract
    times_taken: Int64Array | None  # for cards


@dataclass
class Trier:
    """A choice pays our score less theirs; or, given `chances`, the chance of the match."""

    layouts: Layouts
    drawn: FittingDeals
    # By card and span of layouts, the declarers' cards. So judging by the match plays few anew.
    won: dict[tuple[int, int, int], Int64Array] = field(default_factory=dict)

    def payoffs(
        self, tried: Sequence[Candidate], first: int, last: int, chances: MatchChances | None
    ) -> Payoffs:
        """On the layouts from `first` up to `last`."""
        position, found = self.layouts.position, Payoffs.none(len(tried))
        for start, stop in _spans(first, last):
            if position.state.stage == "card":
                taken = endings.points_in(self._cards(tried, start, stop))
                paid = (
                    _paid(self._played(taken), chances) if chances else position.leads.take(taken)
                )
                found = found.add(_payoffs(paid, chances))
            elif chances:
                played = Played.after_calls(self._calls(tried, start, stop, by_deal=True))
                found = found.add(_payoffs(chances.after(played), chances))
            else:
                found = found.add(self._calls(tried, start, stop).payoffs())
        return found

    def measured(
        self, tried: Sequence[Candidate], first: int, last: int, chances: MatchChances | None
    ) -> Measured:
        position, payoffs = self.layouts.position, Payoffs.none(len(tried))
        ended, counts, taken = [], [], []
        for start, stop in _spans(first, last):
            if position.state.stage == "card":
                won = self._cards(tried, start, stop)
                played = self._played(endings.points_in(won))
                declarers = played.ours if position.is_declaring else played.theirs
                counts.append([(made, stop - start) for made in (declarers > 0).sum(axis=1)])
                if len(tried) > 1:
                    taken.append(endings.times_taken(position.our_cards(won)))
            else:
                sums = self._calls(tried, start, stop, by_deal=True)
                played = Played.after_calls(sums)
                is_call = position.state.stage == "call"
                counts.append(
                    sums.sums[0][:, [MADE, STOOD] if is_call else [TEAM_MADE, TEAM_DECLARED]]
                )
            paid = _paid(played, chances)
            payoffs = payoffs.add(_payoffs(paid, chances))
            ended.append(endings.tally_endings(played.ending, paid))
        rates = [stats.rate(*each) for each in np.sum(counts, axis=0)]
        return Measured(
            payoffs, np.sum(ended, axis=0), rates, np.sum(taken, axis=0) if taken else None
        )

    def _calls(
        self, tried: Sequence[Candidate], start: int, stop: int, by_deal: bool = False
    ) -> ChoiceSums:
        is_trump = self.layouts.position.state.stage == "trump"
        choices = [
            BidChoice(trump=move) if is_trump else BidChoice(move, trump=suit)
            for move, suit in tried
        ]
        return try_choices(self.layouts.scenario, choices, self.drawn.up_to(stop)[start:], by_deal)

    def _cards(self, tried: Sequence[Candidate], start: int, stop: int) -> Int64Array:
        cards = [each.move for each in tried]
        if new := [card for card in cards if (card, start, stop) not in self.won]:
            found = self.layouts.try_cards(new, self.drawn.up_to(stop)[start:])
            self.won |= {(card, start, stop): won for card, won in zip(new, found, strict=True)}
        return np.array([self.won[card, start, stop] for card in cards])

    def _played(self, taken: Int64Array) -> Played:
        position = self.layouts.position
        ours, theirs = position.scores.take(taken, axis=1)
        return Played.of(ours, theirs, they_declare=not position.is_declaring)


def _spans(first: int, last: int) -> Iterator[tuple[int, int]]:
    return ((start, min(last, start + AT_ONCE)) for start in range(first, last, AT_ONCE))


def _paid(played: Played, chances: MatchChances | None) -> Int64Array:
    return chances.after(played) if chances else played.leads


def _payoffs(paid: Int64Array, chances: MatchChances | None) -> Payoffs:
    """Chances are taken from an even one, which keeps their products small."""
    return Payoffs.of(paid - CERTAIN // 2 if chances else paid)
