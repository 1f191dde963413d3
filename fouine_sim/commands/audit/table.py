"""The audited bidder's table: its decisions there, and what other auctions would have scored."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fouine_sim import catalog
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.commands.audit import features
from fouine_sim.commands.audit.features import ANY, FEATURES, HIGH_BID, PLACES, RuleFeature
from fouine_sim.commands.audit.leak import Leak, calls_of
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.records import Contract, Contracts, Deals
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.settling import settle
from fouine_sim.engine.stored_play import StoredPlay
from fouine_sim.game.calls import Auction
from fouine_sim.game.history import MOST_CALLS, NO_CALLS, spell_out, with_call
from fouine_sim.game.rules import Rules
from fouine_sim.strategy.kinds import Bidder

TEAMS = (0, 1)
# Auctions are followed with this dealer, so that the seat which speaks first is 0.
DEALER = 3
# What is noted of each call, before the features of the auction.
SEAT, BEFORE, MADE, LOWEST, NOTES = range(5)


class Rebid(NamedTuple):
    """How the auctions of some deals ended. A deal may come more than once."""

    rows: Int64Array
    contracts: Contracts


def calls_in(history: int) -> list[int]:
    calls, callers = np.zeros((2, MOST_CALLS), np.int64)
    return calls[: spell_out(history, DEALER, calls, callers)].tolist()


@functools.lru_cache(maxsize=2**15)
def _notes(history: int, rules: Rules) -> NDArray[np.int32]:
    """A row for each call of an auction. Past its end, the rows are -1."""
    notes = np.full((MOST_CALLS, NOTES + len(features.OF_THE_AUCTION)), -1, np.int32)
    auction, before = Auction(DEALER, rules), NO_CALLS
    for place, call in enumerate(calls_in(history)):
        own = auction.seat, before, call, auction.lowest_call
        notes[place] = [*own, *features.auction_features(auction)]
        auction.add(call)
        before = with_call(before, call)
    return notes


class Decisions:
    """Each turn that these seats had in these auctions, by deal and then in order."""

    def __init__(self, deals: Deals, contracts: Contracts, seats: list[int], rules: Rules) -> None:
        histories, which = np.unique(contracts["history"], return_inverse=True)
        notes = np.stack([_notes(history, rules) for history in histories.tolist()])
        seat_of = notes[:, :, SEAT, None] + np.arange(4) - DEALER & 3  # for each dealer
        is_ours = np.isin(seat_of, seats) & (notes[:, :, SEAT, None] >= 0)
        self.rows, places = np.nonzero(is_ours.transpose(0, 2, 1)[which, deals.dealer])
        noted = notes[which[self.rows], places].T
        self.hands = deals.hands[self.rows, noted[SEAT] + deals.dealer[self.rows] - DEALER & 3]
        self.before, self.made = noted[BEFORE].astype(np.int64), noted[MADE].copy()
        self.lowest_call = noted[LOWEST].copy()
        self.values = np.empty((len(FEATURES), len(self.rows)), np.uint8)
        self.values[: len(features.OF_THE_AUCTION)] = noted[NOTES:]
        for feature in features.OF_THE_HAND:
            self.values[PLACES[feature]] = feature.of(self.hands)
        self._passing: dict[tuple[RuleFeature, str], BoolArray] = {}

    def covered_by(self, leak: Leak) -> Int64Array:
        """The decisions at which a rule applies."""
        applies = leak.high_bids.take(self.values[PLACES[HIGH_BID]])
        for feature, test in zip(FEATURES, leak.tests, strict=True):
            if test != ANY:
                if (feature, test) not in self._passing:
                    passing = feature.fits[test].take(self.values[PLACES[feature]])
                    self._passing[feature, test] = passing
                applies &= self._passing[feature, test]
        return np.flatnonzero(applies)

    def changed_by(self, leak: Leak, covered: Int64Array) -> Int64Array:
        """Those of them at which it makes another call."""
        calls = calls_of(leak.action).take(self.values[PLACES[HIGH_BID], covered])
        return covered[np.maximum(calls, self.lowest_call[covered]) != self.made[covered]]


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

    def rebid(self, deals: Deals, rows: Int64Array, bidders: Sequence[Bidder]) -> Rebid:
        return Rebid(rows, auctions(deals[rows], [bidders], self.rules)[0])

    def leads(self, deals: Deals, rebids: Sequence[Sequence[Rebid]]) -> list[list[Int64Array]]:
        """Our score less theirs, for each team's rebids."""
        players = [self.seating(team).players for team in TEAMS]
        stored = {each: StoredPlay(deals, each, self.rules) for each in players}
        return [_leads(stored[players[team]], rebids[team], team) for team in TEAMS]


def _leads(stored: StoredPlay, rebids: Sequence[Rebid], team: int) -> list[Int64Array]:
    rows = np.concatenate([each.rows for each in rebids])
    # As plain integers, contracts are copied many times faster.
    packed = np.concatenate([each.contracts.view(np.int64) for each in rebids])
    contracts = packed.view(Contract.DTYPE)[None]
    # Only the totals are read, and they are 0 to 0 in every deal.
    blank = Deals(stored.deals.seed, rows, rows, rows, rows)
    scores = settle(blank, contracts, stored.points(contracts, rows), stored.rules)[:, 0]
    ends = np.cumsum([len(each.rows) for each in rebids[:-1]])
    return np.split(scores[team] - scores[1 - team], ends)
