"""Who sits where."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from fouine_sim.strategy.kinds import Bidder, Player


class Seat(NamedTuple):
    bidder: Bidder
    player: Player


class Partners(NamedTuple):
    """The two seats of a team. The first is North or East."""

    first: Seat
    second: Seat

    @classmethod
    def alike(cls, bidder: Bidder, player: Player) -> Self:
        return cls(Seat(bidder, player), Seat(bidder, player))


@dataclass(frozen=True)
class Seating:
    """Each is by seat, from North round to West."""

    bidders: tuple[Bidder, ...]
    players: tuple[Player, ...]

    @classmethod
    def of(cls, north_south: Partners, east_west: Partners) -> Self:
        seats = (north_south.first, east_west.first, north_south.second, east_west.second)
        return cls(tuple(seat.bidder for seat in seats), tuple(seat.player for seat in seats))

    def partners(self, team: int) -> Partners:
        return Partners(
            *(Seat(self.bidders[seat], self.players[seat]) for seat in (team, team + 2))
        )

    def with_bidder(self, seat: int, bidder: Bidder) -> Self:
        return replace(self, bidders=(*self.bidders[:seat], bidder, *self.bidders[seat + 1 :]))
