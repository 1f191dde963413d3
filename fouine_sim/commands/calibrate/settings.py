"""What calibrate is asked."""

from dataclasses import dataclass

from fouine_sim import catalog
from fouine_sim.catalog.wording import has_card
from fouine_sim.commands.evaluate import verdicts
from fouine_sim.commands.evaluate.hand_question import HandOptions, HandQuestion, HandSettings
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Lineup, LineupOptions, Side, by_distinct_name
from fouine_sim.options.settings import Machine, Sample, note_no_matches
from fouine_sim.strategy.kinds import Bidder, Player, Strategy


@dataclass(frozen=True, kw_only=True)
class CalibrateSettings(HandSettings):
    command = "calibrate"

    @classmethod
    def read(
        cls,
        hands: HandOptions,
        named: LineupOptions,
        rules: Rules,
        sample: Sample,
        machine: Machine,
    ) -> "CalibrateSettings":
        note_no_matches(rules)
        question, lineup = HandQuestion.read(hands, rules), Lineup.read(named)
        return cls(question=question, rules=rules, sample=sample, machine=machine, lineup=lineup)

    @property
    def strongest(self) -> Bidder:
        return catalog.bidder(catalog.tuned_for(self.rules))

    @property
    def rivals(self) -> dict[str, Side]:
        others = (catalog.bidder("customary"), self.strongest)
        return by_distinct_name(
            [self.lineup.theirs, *(Side.of(each, self.lineup.player) for each in others)]
        )

    @property
    def studied(self) -> dict[str, Side]:
        """The ways of bidding whose contracts are charted."""
        return by_distinct_name([self.lineup.ours, Side.of(self.strongest, self.lineup.player)])

    @property
    def cards(self) -> dict[str, Bidder]:
        """The best short card, then the user's own. Custom needs no card."""
        own = [seat.bidder for seat in self.lineup.ours.partners]
        own = [each for each in own if has_card(each) and each != catalog.bidder("customary")]
        return by_distinct_name([self.strongest, *own])

    @property
    def ladder(self) -> dict[str, Player]:
        return by_distinct_name([*map(catalog.player, catalog.PLAYERS), self.lineup.player])

    def strategies_by_role(self) -> dict[str, Strategy]:
        others = [
            catalog.bidder("customary"),
            self.strongest,
            *map(catalog.player, catalog.PLAYERS),
        ]
        built_in = {f"built-in {each.source}": each for each in others}
        built_in[verdicts.POCKET] = catalog.built_in(catalog.pocket_for(self.rules))
        return super().strategies_by_role() | built_in | verdicts.strategies_by_role(self)
