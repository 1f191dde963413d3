"""What advise is asked, about a call or the trump to name."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from fouine_sim import catalog
from fouine_sim.catalog.teams import Team
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError, quoted
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import Cards
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation.cards import looks_like_cards, parse_hand
from fouine_sim.language import marked, tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Finder, Lineup, LineupOptions
from fouine_sim.options.settings import (
    DealingSettings,
    Machine,
    RunRecord,
    Sample,
    given,
    note_ignored,
    note_no_matches,
)
from fouine_sim.strategy.kinds import Bidder, Strategy

USUAL_TABLE = "customary"
DEALS = 40_000
MATCH_DEALS = 10_000
CALLS_SEAT_YOU = marked("{option} is ignored without --played: the calls say where you sit.")


class TurnOptions(NamedTuple):
    """Your hand and all that came before your turn, as they were given."""

    hand: object
    after: object
    score: object
    played: object
    trump: object
    seat: object
    dealer: object


@dataclass(frozen=True, kw_only=True)
class AdviseSettings(DealingSettings):
    command = "advise"
    argument = "hand"
    incidental = ("full",)

    cards: Cards
    calls: tuple[int, ...]
    score: tuple[int, int] | None
    lineup: Lineup
    # Whether both sides bid as ours in the match's later deals. Against custom, tuned wins from
    # almost any score, which would make every call look alike.
    even_match: bool
    # With no bidder named, a call is advised at this table. `lineup` is then the released default.
    by_custom: Lineup | None = None

    @classmethod
    def read(
        cls,
        turn: TurnOptions,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
        full: object = None,
    ) -> "AdviseSettings":
        if turn.trump is not None:
            raise InputError(
                tr(
                    "--trump is for advice on a card. Add --played with the cards so far, or "
                    "--played none for the opening lead. For advice on a call, drop --trump."
                )
            )
        note_ignored(given(seat=turn.seat or None, dealer=turn.dealer or None), CALLS_SEAT_YOU)
        hand, after, score = turn.hand, turn.after, turn.score
        if not isinstance(hand, str) or not looks_like_cards(hand):
            raise InputError(
                tr(
                    'advise needs your ten cards, as in "♠AK1095 ♥A7 ♦Q86 ♣-", not {hand}. '
                    "For a class of hands, use evaluate.",
                    hand=quoted(hand),
                )
            )
        if score is None:
            note_no_matches(rules)
        cards, calls = parse_hand(str(hand)), () if after is None else _calls(after, rules)
        reader, by_custom = catalog.built_in(catalog.pocket_for(rules)), None
        if named.names_no_bidder and Auction.of(calls, 0, rules).is_over:
            named = named._replace(table=USUAL_TABLE)
        named = named.seated(reader)
        lineup = Lineup.read(named, catalog.tuned_for(rules), USUAL_TABLE)
        if named.names_no_bidder:
            ours = Finder().side(Team(reader, USUAL_TABLE), lineup.player)
            by_custom = replace(lineup, ours=ours)
        return cls(
            cards=cards,
            calls=calls,
            by_custom=by_custom,
            score=None if score is None else read.score(score, rules),
            rules=rules,
            sample=Sample.read(deals, seed, usual=DEALS if score is None else MATCH_DEALS),
            machine=machine,
            full=read.flag(full, "full"),
            lineup=lineup,
            even_match=score is not None and named.opponents is None,
        )

    @property
    def habits(self) -> tuple[Bidder, ...]:
        """How each seat bids in the match's later deals."""
        lineup = self.lineup
        theirs = lineup.ours if self.even_match else lineup.theirs
        return Seating.of(lineup.ours.partners, theirs.partners).bidders

    def options(self) -> RunRecord:
        own: RunRecord = {
            "hand": exactly(self.cards).hand,
            "after": read.calls_record(self.calls),
            "score": self.score and list(self.score),
        }
        return own | super().options() | self.lineup.options()

    def in_a_repeat(self) -> RunRecord:
        if self.by_custom:
            return {"bidder": None, "opponents": None}
        return {"opponents": None} if self.even_match else {}

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role() | {
            "later opponents": self.habits[1],
            "their partner": self.habits[3],
        }


def _calls(after: object, rules: Rules) -> tuple[int, ...]:
    """After a whole auction, it is the declarer who has something to decide."""
    calls = read.calls(after, rules, may_be_over=True)
    if (auction := Auction.of(calls, 0, rules)).is_over and auction.declarer is None:
        raise InputError(tr("All four have passed, so the auction is over and nobody plays."))
    return calls
