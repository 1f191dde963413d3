"""An auction followed one call at a time, for calls that people write down."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fouine_sim.errors import InputError
from fouine_sim.game.auction import (
    PASS,
    call_that_counts,
    is_legal_bid,
    is_over,
    min_bid,
    seat_to_call,
)
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import team_of
from fouine_sim.language import tr


@dataclass
class Auction:
    dealer: int
    rules: Rules
    calls: list[tuple[int, int]] = field(default_factory=list)  # seat and call
    high_bid: int = 0
    declarer: int | None = None
    step: int = 0

    @classmethod
    def of(cls, calls: Sequence[int], dealer: int, rules: Rules) -> "Auction":
        auction = cls(dealer, rules)
        for call in calls:
            auction.add(call)
        return auction

    @property
    def seat(self) -> int:
        return seat_to_call(self.dealer, self.step)

    @property
    def passed(self) -> set[int]:
        return {seat for seat, call in self.calls if call == PASS}

    @property
    def contested(self) -> bool:
        """Whether both teams have bid."""
        return len({team_of(seat) for seat, call in self.calls if call != PASS}) == 2

    @property
    def lowest_call(self) -> int:
        """PASS, or the bid that a pass counts as when the dealer must bid."""
        return call_that_counts(PASS, self.high_bid, self.step, self.rules.dealer_must_bid)

    def calls_of(self, seat: int) -> list[str]:
        return [call_text(call) for caller, call in self.calls if caller == seat]

    def bids_of(self, seat: int) -> list[int]:
        return [call for caller, call in self.calls if caller == seat and call != PASS]

    @property
    def is_over(self) -> bool:
        return is_over(self.high_bid, len(self.passed), self.step, self.rules.once)

    def add(self, call: int) -> None:
        number = len(self.calls) + 1
        if self.is_over:
            raise InputError(
                tr("The auction is over before call {n}. Remove the calls from there on.", n=number)
            )
        if call != PASS and not is_legal_bid(call, self.high_bid):
            raise InputError(
                tr(
                    "Call {n} cannot be {call}: a bid must beat the one before it. "
                    "Write pass, or {least} or more, by fives.",
                    n=number,
                    call=call,
                    least=min_bid(self.high_bid),
                )
            )
        if call_that_counts(call, self.high_bid, self.step, self.rules.dealer_must_bid) != call:
            raise InputError(
                tr("Call {n} cannot be a pass, as the dealer must bid. Write 50 or more.", n=number)
            )
        self.calls.append((self.seat, call))
        if call != PASS:
            self.high_bid, self.declarer = call, self.seat
        self.step += 1
        while not self.is_over and self.seat in self.passed:
            self.step += 1


def call_text(call: int) -> str:
    return "pass" if call == PASS else str(call)
