"""What advise is asked."""

from dataclasses import dataclass

from fouine_sim import catalog
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError, quoted
from fouine_sim.game.cards import Cards
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation.cards import looks_like_cards, parse_hand
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample, house_rules
from fouine_sim.options.values import Given, calls_record
from fouine_sim.strategy.kinds import Bidder, Strategy

DEALS = 40_000
MATCH_DEALS = 10_000


@dataclass(frozen=True, kw_only=True)
class AdviseSettings(DealingSettings):
    command = "advise"

    cards: Cards
    calls: tuple[int, ...]
    score: tuple[int, int] | None
    lineup: Lineup
    # Whether both sides bid as ours in the match's later deals. Against custom, tuned wins from
    # almost any score, which would make every call look alike.
    even_match: bool

    @classmethod
    def read(cls, given: Given) -> "AdviseSettings":
        hand, after, score = map(given.get, ("hand", "after", "score"))
        if not isinstance(hand, str) or not looks_like_cards(hand):
            raise InputError(
                tr(
                    'advise needs your ten cards, as in "♠AK1095 ♥A7 ♦Q86 ♣-", not {hand}. '
                    "For a class of hands, use evaluate.",
                    hand=quoted(hand),
                )
            )
        rules = house_rules(given, in_matches=score is not None)
        return cls(
            cards=parse_hand(str(hand)),
            calls=() if after is None else read.calls(after, rules),
            score=None if score is None else read.score(score, rules),
            rules=rules,
            sample=Sample.read(given, DEALS if score is None else MATCH_DEALS),
            machine=Machine.read(given),
            lineup=Lineup.read(given, catalog.tuned_for(rules), "customary"),
            even_match=score is not None and given.get("opponents") is None,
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
            "after": calls_record(self.calls),
            "score": self.score and list(self.score),
        }
        return own | super().options() | self.lineup.options()

    def unsaid(self) -> tuple[str, ...]:
        return ("opponents",) if self.even_match else ()

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role() | {
            "later opponents": self.habits[1],
            "their partner": self.habits[3],
        }
