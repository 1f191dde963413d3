"""--vary: one card, with each of several values for one of its named numbers."""

import itertools
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fouine_sim import catalog, limits
from fouine_sim.bidders.bidding_card import CardBidder
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.engine.seating import Partners
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.game.auction import BIDS
from fouine_sim.hands.notation.cards import tidy
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Side
from fouine_sim.strategy.kinds import Bidder

log = logging.getLogger("fouine_sim")
# Every two variants have a tally, so a sweep grows as the square of this.
MOST_VALUES = 128


@dataclass(frozen=True)
class Sweep:
    name: str
    values: tuple[int, ...]  # rising

    @classmethod
    def read(cls, given: object) -> "Sweep":
        with located("--vary"):
            name, written = _name_and_values(given)
            values = _values(written)
            if not 0 < len(values[: MOST_VALUES + 1]) <= MOST_VALUES:
                raise InputError(
                    tr(
                        "give from 1 to {most} values. A step thins a range, as in {name}=0:200:5.",
                        most=MOST_VALUES,
                        name=name,
                    )
                )
        if len(set(values)) < len(values):
            log.warning(tr("--vary names a value more than once. Each is tried once."))
        return cls(name, tuple(sorted(set(values))))

    def __str__(self) -> str:
        """As it would be typed."""
        steps = {after - before for before, after in itertools.pairwise(self.values)}
        if len(steps) != 1 or (steps != {1} and len(self.values) <= 3):
            return f"{self.name}={','.join(map(str, self.values))}"
        span = f"{self.name}={self.values[0]}:{self.values[-1]}"
        return span if steps == {1} else f"{span}:{steps.pop()}"

    def variants(self, side: Side) -> list[Side]:
        """The side for each value. In a team, only the first card that has the number varies."""
        with located("--vary"):
            bidder, card = self._card_in(side)
            cards = [card.with_numbers({self.name: value}) for value in self.values]
            changed = [bidder if each == card else _like(bidder, each) for each in cards]
        self._note_idle_bids(card)
        return [
            replace(
                side,
                partners=_replacing(side.partners, bidder, variant),
                name=f"{side.name} ({self.name}={value})",
                role=f"{side.role} with {value}",
            )
            for value, variant in zip(self.values, changed, strict=True)
        ]

    def _card_in(self, side: Side) -> tuple[Bidder, WrittenCard]:
        cards = {
            seat.bidder: parse_card(catalog.card_text(seat.bidder), seat.bidder.name)
            for seat in side.partners
            if seat.bidder.built_in or (isinstance(seat.bidder, CardBidder) and seat.bidder.text)
        }
        if not cards:
            raise InputError(
                tr(
                    "{name} is not a bidding card. Name first a card that has {number} under "
                    "[numbers].",
                    name=side.name,
                    number=quoted(self.name),
                )
            )
        having = [bidder for bidder, card in cards.items() if self.name in dict(card.numbers)]
        if len(having) > 1:
            log.warning(
                tr(
                    "Both cards of {team} have {number}. Only the first is varied.",
                    team=side.name,
                    number=self.name,
                )
            )
        # Without the number, the likeliest card is left to say what it lacks.
        bidder = having[0] if having else max(cards, key=lambda each: bool(cards[each].numbers))
        return bidder, cards[bidder]

    def _note_idle_bids(self, card: WrittenCard) -> None:
        is_bid = any(rule[1:] == ("bid", self.name) for rule in card.rules)
        if is_bid and not set(self.values) <= set(BIDS):
            log.warning(
                tr(
                    "A rule bids {name}, and does nothing where that is not a bid. "
                    "Bids go by fives, as in {name}=50:70:5.",
                    name=self.name,
                )
            )


def _like(bidder: Bidder, card: WrittenCard) -> Bidder:
    variant = card.bidder(card.toml())
    variant.source = bidder.source
    return variant


def _replacing(partners: Partners, old: Bidder, new: Bidder) -> Partners:
    return Partners(
        *(seat._replace(bidder=new) if seat.bidder is old else seat for seat in partners)
    )


def _name_and_values(given: object) -> tuple[str, object]:
    named: list[tuple[object, object]] = []
    if isinstance(given, Mapping):
        named = list(given.items())
    elif isinstance(given, str):
        named = re.findall(r"([^=]*)=([^=]*)", given)
    if len(named) > 1:
        raise InputError(tr("it varies one number at a time. Make a run for each."))
    if not named or not (name := tidy(str(named[0][0])).lower()):
        raise InputError(
            tr(
                "{value} is not a name and its values. Write base=30:45, or base=30,35,40.",
                value=quoted(given),
            )
        )
    return name, named[0][1]


def _values(written: object) -> Sequence[int]:
    if not isinstance(written, str) or ":" not in written:
        return [_whole(each) for each in read.items(written)]
    first, last, *steps = map(_whole, written.split(":"))
    if len(steps) > 1 or min(steps, default=1) < 1 or last < first:
        raise InputError(
            tr(
                "{value} is not a range. Write the lowest value, the highest, and any step, "
                "as in 30:45 or 30:45:5.",
                value=quoted(written),
            )
        )
    values = range(first, last + 1, *steps)
    if values[-1] != last:
        log.warning(
            tr(
                "--vary stops at {reached}, as steps of {step} pass over {last}.",
                reached=values[-1],
                step=values.step,
                last=last,
            )
        )
    return values


def _whole(written: object) -> int:
    found = re.fullmatch(r"([+-]?[0-9]{1,30})(\.0)?", tidy(str(written)))
    if not found:
        raise InputError(
            tr(
                "{value} is not a whole number. Write a range as 30:45, or a list as 30,35,40.",
                value=quoted(written),
            )
        )
    if abs(int(found[1])) > limits.NUMBER:
        raise InputError(
            tr("{name} is over {most:,}. Use a smaller number.", name=found[1], most=limits.NUMBER)
        )
    return int(found[1])
