"""The audited bidder's table: its decisions there, and what other auctions would have scored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fouine_sim import catalog
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.audit.leak import Leak
from fouine_sim.engine.records import Contracts, Deals
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.settling import settle
from fouine_sim.engine.stored_play import StoredPlay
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

    def leads(
        self, deals: Deals, contracts: Sequence[Contracts], rows: Sequence[Int64Array] | None = None
    ) -> list[Int64Array]:
        """Our score less theirs, for the contracts that were reached with us as each team.

        They are by sitting and deal, or else each is for the deal that `rows` names.
        """
        players, found = [self.seating(team).players for team in TEAMS], []
        stored = {each: StoredPlay(deals, each, self.rules) for each in players}
        for team, own in enumerate(contracts):
            taken = stored[players[team]].points(own, None if rows is None else rows[team])
            # The totals are 0 to 0 in every deal.
            scores = settle(np.zeros((own.shape[1], 2), np.int64), own, taken, self.rules)
            found.append(scores[team] - scores[1 - team])
        return found
