"""The audited bidder's table: its decisions there, and what other auctions would have scored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fouine_sim import catalog
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.audit.leak import Leak
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contract, Contracts, Deals
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.settling import settle
from fouine_sim.game.rules import Rules
from fouine_sim.strategy.kinds import Bidder

TEAMS = (0, 1)


@dataclass(frozen=True)
class AuditTable:
    """The audited bidder is our first seat's. Deals are played with us as each team in turn."""

    ours: Partners
    theirs: Partners
    rules: Rules
    one_seat: bool = False  # even if its partner bids alike

    def seating(self, team: int) -> Seating:
        return Seating.of(*((self.theirs, self.ours) if team else (self.ours, self.theirs)))

    def seats(self, team: int) -> list[int]:
        """Where the audited bidder sits."""
        both = self.ours.second.bidder is self.ours.first.bidder and not self.one_seat
        return [team, team + 2] if both else [team]

    def with_sound_opponents(self) -> "AuditTable | None":
        """If the audited bidder is among its opponents, the table with a sound card there."""
        audited, sound = self.ours.first.bidder, catalog.bidder(catalog.tuned_for(self.rules))
        seats = (
            each._replace(bidder=sound) if each.bidder is audited else each for each in self.theirs
        )
        other = replace(self, theirs=Partners(*seats))
        return None if other == self else other

    def moved_to(self, table: Bidder) -> "AuditTable":
        """With these opponents. A partner who bid as the old ones did bids as the new."""
        ours, theirs = self.ours, Partners(*(each._replace(bidder=table) for each in self.theirs))
        if self.one_seat and all(each.bidder is ours.second.bidder for each in self.theirs):
            ours = ours._replace(second=ours.second._replace(bidder=table))
        return replace(self, ours=ours, theirs=theirs)

    def bidders(self, leaks: Sequence[Leak]) -> list[list[Bidder]]:
        """For each team, by seat, with these rules at the top of the audited bidder's card."""
        mended = self.ours.first.bidder
        for leak in reversed(leaks):
            mended = leak.above(mended)
        return [
            [
                mended if seat in self.seats(team) else bidder
                for seat, bidder in enumerate(self.seating(team).bidders)
            ]
            for team in TEAMS
        ]

    def leads(self, deals: Deals, contracts: Sequence[Contracts]) -> list[Int64Array]:
        """Our score less theirs, for the contracts of each team, by sitting and deal."""
        first, second = (self.seating(team).players for team in TEAMS)
        if first == second:
            both = np.vstack([each.view(np.int64) for each in contracts]).view(Contract.DTYPE)
            taken = np.split(play(deals, both, first, self.rules), [len(contracts[0])])
        else:
            taken = [
                play(deals, *each, self.rules)
                for each in zip(contracts, (first, second), strict=True)
            ]
        return list(map(self.lead, TEAMS, contracts, taken))

    def lead(self, team: int, contracts: Contracts, taken: Int64Array) -> Int64Array:
        # The totals are 0 to 0 in every deal.
        scores = settle(np.zeros((taken.shape[1], 2), np.int64), contracts, taken, self.rules)
        return scores[team] - scores[1 - team]
