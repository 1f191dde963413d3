"""What evaluate is asked."""

from dataclasses import dataclass

from fouine_sim.commands.evaluate import verdicts
from fouine_sim.commands.evaluate.hand_question import HandOptions, HandQuestion, HandSettings
from fouine_sim.game.rules import KINDS, Rules
from fouine_sim.language import marked
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.options.settings import (
    Machine,
    Sample,
    given,
    note_ignored,
    note_no_matches,
)
from fouine_sim.strategy.kinds import Strategy

NO_TABLE = marked("{option} changes nothing with --setting declare, which only plays the hand.")


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings(HandSettings):
    command = "evaluate"
    incidental = ("hands", "full")

    @classmethod
    def read(
        cls,
        hands: HandOptions,
        named: LineupOptions,
        rules: Rules,
        sample: Sample,
        machine: Machine,
        full: object,
    ) -> "EvaluateSettings":
        note_no_matches(rules)
        question, lineup = HandQuestion.read(hands, rules), Lineup.read(named)
        if not question.at_a_table and not question.calls:
            idle = [name for name in rules.unusual() if not KINDS[name].only_in_matches]
            # Opponents still choose the cards of their seats, if either side names a player.
            if not (lineup.theirs.own_players or lineup.ours.own_players):
                idle += given(opponents=named.opponents, table=named.table)
            note_ignored(idle, NO_TABLE)
        return cls(
            question=question,
            rules=rules,
            sample=sample,
            machine=machine,
            lineup=lineup,
            full=read.flag(full, "full"),
        )

    def strategies_by_role(self) -> dict[str, Strategy]:
        return super().strategies_by_role() | verdicts.strategies_by_role(self)
